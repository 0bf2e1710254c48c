"""What the suites share: dialects, the runner, and turning a result into a pytest outcome."""

import os
import re
import shlex
from collections.abc import Callable, Sequence
from functools import cache
from typing import ClassVar

import msgspec
import pytest
from msgspec.structs import replace

from blockproof.conformance.contract import Adapter, AdapterError, as_names
from blockproof.conformance.plugin import BASELINE, BROKEN, RESULT
from blockproof.conformance.report.failure import format_result
from blockproof.conformance.report.secrets import masked
from blockproof.conformance.report.text import printable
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
    client_name: ClassVar[str] = ""
    """Replaces the adapter's name in reports and baselines."""
    command: ClassVar[Sequence[str]] = ()
    """Set by the command line: how to run this suite again."""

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
        runner = runner_for(item, adapter)
        spoken = runner.declared.dialects
        if spoken is not None and dialect.name not in spoken:
            item.stash[RESULT] = {}
            pytest.skip(f"the adapter does not speak {dialect.name}")
        result = work(runner)
    except (AdapterError, UnknownDialect) as error:
        name = str(getattr(adapter, "name", type(adapter).__name__))
        result = Result(
            id=id, dialect=dialect.name, outcome="error", client=name, reason=str(error)
        )
    if result.outcome != "error":
        result.client_version = str(getattr(adapter, "version", None) or "")
    conclude(item, result)


def conclude(item: pytest.Item, result: Result) -> None:
    """Record a result, and pass, skip, xfail or fail the running test to match."""
    config = item.config
    if result.outcome == "warned" and config.getoption("--blockproof-strict"):
        result.outcome = "failed"
    if result.outcome == "error":
        said = config.stash.setdefault(_ERRORS, set())
        if (key := result.client + result.reason) in said:
            pytest.skip("blockproof: the adapter is broken; see the first error")
        said.add(key)
    suite = getattr(item, "cls", None) or Suite
    result.suite, result.client = suite.__name__, suite.client_name or result.client
    result = _masked(result)
    if BASELINE in config.stash:
        result = config.stash[BASELINE].judge(result)
    if result.findings:
        result.rerun = masked(_rerun(item, result))
    item.stash[RESULT] = msgspec.to_builtins(result)
    if result.outcome == "unsupported":
        pytest.skip(printable(result.reason))
    if result.outcome == "known":
        # Without a traceback, which pytest would spend most of the run formatting.
        raise pytest.xfail.Exception(printable(result.reason) or "in the baseline", pytrace=False)
    if result.outcome in ("failed", "error"):
        pytest.fail(format_result(result), pytrace=False)


def _masked(result: Result) -> Result:
    if result.outcome == "passed":
        return replace(result, id=masked(result.id), client=masked(result.client))
    return msgspec.convert(masked(msgspec.to_builtins(result)), Result)


def _rerun(item: pytest.Item, result: Result) -> str:
    if command := getattr(getattr(item, "cls", None), "command", None):
        # `-k` has no way to quote, so other ids run with the rest.
        name = result.id if result.id in item.extra_keyword_matches else item.name
        selectable = re.fullmatch(r"[\w:+./\[\]-]+", name)
        return shlex.join([*command, "-k", name] if selectable else command)
    test = f"{os.path.relpath(item.path)}::{item.nodeid.partition('::')[2]}"
    flags = ["--blockproof-strict"] if item.config.getoption("--blockproof-strict") else []
    if baseline := item.config.getoption("--blockproof-baseline"):
        flags.append(f"--blockproof-baseline={baseline}")
    return shlex.join(["pytest", test, *flags])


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
    elif isinstance(error, pytest.FixtureLookupError) and error.argname == "llm_gateway":
        hint = (
            "No `llm_gateway` fixture. Write one that takes `gateway_upstream`, starts your "
            "gateway with that URL as its provider's, and yields the gateway's own URL."
        )
    elif isinstance(error, AdapterError):
        hint = str(error)
    reason = hint or f"{type(error).__name__}: {error}"
    result = Result(id="llm_client", dialect="", outcome="error", reason=reason)
    item.stash[RESULT] = msgspec.to_builtins(_masked(result))
    return hint


def runner_for(item: pytest.Item, adapter: Adapter) -> Runner:
    """One runner for each suite and adapter, so that a dialect is smoke-tested once."""
    stash = (item.parent or item).stash
    if _RUNNER not in stash or stash[_RUNNER][0] is not adapter:
        timeout = item.config.getoption("--blockproof-timeout")
        stash[_RUNNER] = adapter, Runner(adapter, provider_for(item.config), timeout)
    return stash[_RUNNER][1]
