"""Encoders keep nothing, share nothing, and can be used from several threads."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from copy import copy, deepcopy
from typing import Any

from blockproof.conformance.checks.base import Check
from blockproof.conformance.checks.encoders.subject import EncoderClient, Subject
from blockproof.reference.rules import Finding, must

STATEFUL = Check("encoders.stateful", must, "Build a new block each time, from the input alone.")
SHARED = Check("encoders.shared", must, "Keep encoder instances on the client, not on its class.")
RACE = Check(
    "encoders.race", must, "Use local variables, and cache an encoder only once it is ready."
)

_THREADS = 4


def stateless(subject: Subject) -> Iterator[Finding]:
    client = subject.make_client()
    for (block, own), (_, other) in zip(subject.samples(), subject.samples("other"), strict=True):
        kind, before = type(block).__name__, deepcopy(own)
        first = client.encode_block(own)
        original = deepcopy(first)
        client.encode_block(other)
        if first != original:
            yield STATEFUL.at(kind, "encoding another block changed an earlier result")
        if isinstance(first, dict):
            first["cache_control"] = {}  # as a client does when it marks a breakpoint
        if _plain(own) != _plain(before):
            yield STATEFUL.at(kind, "encoding changed the block")
        elif (again := client.encode_block(own)) != original:
            yield STATEFUL.at(kind, "the same block gave another result", original, again)


def _plain(block: Any) -> Any:
    """Something to compare, also for a block class with no equality of its own."""
    return block if block == copy(block) else repr(vars(block))


def unshared(subject: Subject) -> Iterator[Finding]:
    with subject.watching_encoders() as used:
        first, second = subject.make_client(), subject.make_client()
        for block, own in subject.samples():
            used.clear()
            first.encode_block(own)
            mine = used[:1]
            used.clear()
            second.encode_block(own)
            if mine and used and mine[0] is used[0]:
                yield SHARED.at(type(block).__name__, "two clients used the same encoder instance")


def thread_safe(subject: Subject) -> Iterator[Finding]:
    def encode_all(client: EncoderClient, number: int) -> list[Any]:
        return [client.encode_block(own) for _, own in subject.samples(f"thread{number}")]

    alone = [encode_all(subject.make_client(), number) for number in range(_THREADS)]
    # The pause makes threads meet inside encoders and their set-up, where they rarely would.
    with (
        subject.watching_wrapper(pause=lambda: time.sleep(0.002)) as (client, _),
        ThreadPoolExecutor(_THREADS) as pool,
    ):
        futures = [pool.submit(encode_all, client, number) for number in range(_THREADS)]
        for expected, future in zip(alone, futures, strict=True):
            if error := future.exception():
                yield RACE.at("", f"one of {_THREADS} threads on one client raised {error!r:.80}")
                return
            if future.result() != expected:
                yield RACE.at("", f"one of {_THREADS} threads on one client got another result")
                return
