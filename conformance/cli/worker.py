"""The pytest plugin of `blockproof run -n`, in the main process and in each worker.

Only the workers load the client. They tell the main process what it claims, or what is wrong.
"""

import argparse
import marshal
from collections.abc import Generator
from contextlib import ExitStack
from typing import Any

import pytest
from msgspec import convert, to_builtins

from blockproof.cassettes.credentials import WITHHELD
from blockproof.conformance.cli import mistakes
from blockproof.conformance.cli.run import suites
from blockproof.conformance.cli.session import MISTAKE, Supplier
from blockproof.conformance.gate.baseline import Scope
from blockproof.conformance.gate.plugin import SCOPE

_DIED = "A process ended while it loaded the client. Leave out -n to see why."


def pytest_configure(config: Any) -> None:
    if not (given := getattr(config, "workerinput", None)):
        return
    WITHHELD.update(given["withheld"])
    args, stack = argparse.Namespace(**given["arguments"]), ExitStack()
    config.add_cleanup(stack.close)
    try:
        found, scope = suites(args, stack)
    except mistakes() as error:
        config.workeroutput["mistake"] = str(error)
    else:
        config.workeroutput["scope"] = to_builtins(scope)
        config.pluginmanager.register(Supplier(found, args))


def pytest_testnodedown(node: Any) -> None:
    told = getattr(node, "workeroutput", {})
    if "scope" in told:
        node.config.stash[SCOPE] = convert(told["scope"], Scope)
    elif "mistake" in told or not hasattr(node, "workerinfo"):  # which it sends once it is ready
        node.config.stash[MISTAKE] = words = told.get("mistake", _DIED)
        pytest.exit(words, pytest.ExitCode.USAGE_ERROR)


@pytest.hookimpl(wrapper=True)
def pytest_report_to_serializable() -> Generator[None, dict[str, Any], dict[str, Any]]:
    """xdist would pack each field in Python, three times for each run."""
    return {"packed": marshal.dumps((yield))}


@pytest.hookimpl(wrapper=True)
def pytest_report_from_serializable(data: dict[str, Any]) -> Generator[None, object, object]:
    data.update(marshal.loads(data.pop("packed")))
    return (yield)
