"""What the suites share: dialects, the runner, and turning a result into a pytest outcome."""

import os
import shlex
from collections.abc import Callable, Sequence
from functools import cache
from typing import ClassVar

import msgspec
import pytest

from blockproof.conformance.contract import Adapter, AdapterError, as_names
from blockproof.conformance.plugin import BROKEN, RESULT
from blockproof.conformance.report.failure import format_result
from blockproof.conformance.result import Result
from blockproof.conformance.runner import Runner
from blockproof.conformance.server.fake import FakeProvider
from blockproof.reference.dialect import Dialect
from blockproof.reference.errors import UnknownDialect
from blockproof.reference.registry import all_dialects, get_dialect

_PROVIDER = pytest.StashKey[FakeProvider]()
_RUNNER = pytest.StashKey[tuple[Adapter, Runner]]()
_ERRORS = pytest.StashKey[set[str]]()


class Suite:
    dialects: ClassVar[Sequence[str] | None] = None
    """Say it here or on the adapter. Said here, the other dialects are not even collected."""

    @classmethod
    def chosen_dialects(cls) -> list[Dialect]:
        if cls.dialects is None:
            return all_dialects()
        try:
            chosen = [get_dialect(name) for name in as_names(cls.dialects)]
        except UnknownDialect as error:
            problem = str(error)
        else:
            if chosen:
                return chosen
            problem = "The list is empty, so nothing would be judged."
        pytest.fail(f"{cls.__name__}.dialects: {problem}", pytrace=False)


@cache
def mark(family: str, dialect: str) -> pytest.MarkDecorator:
    """Every test of a suite has this mark."""
    return pytest.mark.blockproof(family=family, dialect=dialect)


def provider_for(config: pytest.Config) -> FakeProvider:
    """The fake provider of this pytest process, started on first use."""
    if _PROVIDER not in config.stash:
        config.stash[_PROVIDER] = provider = FakeProvider().__enter__()
        config.add_cleanup(provider.__exit__)
    return config.stash[_PROVIDER]


def judge_client(
    item: pytest.Item, adapter: Adapter, id: str, dialect: Dialect, work: Callable[[Runner], Result]
) -> None:
    """Do one test's work with the adapter's runner, and end the test as its result says."""
    try:
        runner = _runner(item, adapter)
        spoken = runner.declared.dialects
        if spoken is not None and dialect.name not in spoken:
            pytest.skip(f"the adapter does not speak {dialect.name}")
        result = work(runner)
    except (AdapterError, UnknownDialect) as error:
        name = str(getattr(adapter, "name", type(adapter).__name__))
        result = Result(
            id=id, dialect=dialect.name, outcome="error", client=name, reason=str(error)
        )
    conclude(item, result)


def conclude(item: pytest.Item, result: Result) -> None:
    """Record a result, and pass, skip or fail the running test to match."""
    if result.outcome == "warned" and item.config.getoption("--blockproof-strict"):
        result.outcome = "failed"
    if result.outcome == "error":
        said = item.config.stash.setdefault(_ERRORS, set())
        if (key := result.client + result.reason) in said:
            pytest.skip("blockproof: the adapter is broken; see the first error")
        said.add(key)
    if result.findings:
        test = f"{os.path.relpath(item.path)}::{item.nodeid.partition('::')[2]}"
        result.rerun = f"pytest {shlex.quote(test)}"
    item.stash[RESULT] = msgspec.to_builtins(result)
    if result.outcome == "unsupported":
        pytest.skip(result.reason)
    if result.outcome in ("failed", "error"):
        pytest.fail(format_result(result), pytrace=False)


def setup_failed(item: pytest.Item, error: BaseException) -> str | None:
    """Report a failed fixture for this test only. Returns better words than pytest's, if any."""
    item.config.stash[BROKEN].add(item.parent)
    hint = None
    if isinstance(error, pytest.FixtureLookupError) and error.argname == "llm_client":
        hint = (
            "No `llm_client` fixture. Put this in conftest.py, or run `blockproof init`:\n\n"
            '    @pytest.fixture(scope="session")\n'
            "    def llm_client():\n"
            "        return MyAdapter()"
        )
    elif isinstance(error, AdapterError):
        hint = str(error)
    reason = hint or f"{type(error).__name__}: {error}"
    result = Result(id=item.name, dialect="", outcome="error", reason=reason)
    item.stash[RESULT] = msgspec.to_builtins(result)
    return hint


def _runner(item: pytest.Item, adapter: Adapter) -> Runner:
    stash = (item.parent or item).stash
    if _RUNNER not in stash or stash[_RUNNER][0] is not adapter:
        timeout = item.config.getoption("--blockproof-timeout")
        stash[_RUNNER] = adapter, Runner(adapter, provider_for(item.config), timeout)
    return stash[_RUNNER][1]
