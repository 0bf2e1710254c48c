"""Keeps a client that ends the process from passing for a run that went well."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

EXITED = "The client or its set-up ended the process, so nothing was judged."
_EXIT = os._exit  # the real one, so that nested uses speak once


@contextmanager
def no_silent_exit() -> Iterator[None]:
    """`os._exit` runs no handler, so it is replaced. The client's own children may still use it."""
    outer, process, stderr = os._exit, os.getpid(), os.dup(2)

    def loud(status: int) -> None:
        if os.getpid() == process:
            os.write(stderr, f"blockproof: os._exit({status}). {EXITED}\n".encode())
            status = status or 2
        _EXIT(status)

    vars(os)["_exit"] = loud
    try:
        yield
    finally:
        vars(os)["_exit"] = outer
        os.close(stderr)
