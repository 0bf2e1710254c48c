"""What the suites share: dialects, the runner, and turning a result into a pytest outcome."""

import os
import re
import shlex
from collections.abc import Callable, Sequence
from functools import cache
from typing import ClassVar

import msgspec
import pytest

from blockproof.conformance.adapters.contract import Adapter, AdapterError, as_names, targets
from blockproof.conformance.engine.result import Result
from blockproof.conformance.engine.runner import Runner
from blockproof.conformance.gate.fixtures import provider_for
from blockproof.conformance.gate.plugin import BASELINE, RESULT
from blockproof.conformance.report.failure import format_result
from blockproof.conformance.report.secrets import masked, masked_result
from blockproof.conformance.report.summary import WORST_FIRST
from blockproof.reference.dialect import Dialect
from blockproof.reference.errors import SetupError
from blockproof.reference.terminal_text import printable

_RUNNER = pytest.StashKey[tuple[Adapter, Runner]]()
_ERRORS = pytest.StashKey[set[str]]()


class Suite:
    dialects: ClassVar[Sequence[str] | None] = None
    """Say it here or on the adapter. Said here, the other dialects are not even collected."""
    hosts: ClassVar[Sequence[str] | None] = None
    """Replaces the adapter's `hosts`."""
    client_name: ClassVar[str] = ""
    """Replaces the adapter's name in reports and baselines."""
    command: ClassVar[Sequence[str]] = ()
    """Set by the command line: how to run this suite again."""

    @classmethod
    def chosen_dialects(cls) -> list[Dialect]:
        """The dialects, each on every host that the suite names, or else on its vendor."""
        dialects, hosts = (None if x is None else as_names(x) for x in (cls.dialects, cls.hosts))
        try:
            chosen = targets(dialects, hosts)
        except SetupError as error:
            problem = str(error)
        else:
            if chosen:
                return chosen
            problem = "The list is empty, or no host serves it, so nothing would be judged."
        pytest.fail(f"{cls.__name__}.dialects: {problem}", pytrace=False)


@cache
def mark(family: str, dialect: str) -> pytest.MarkDecorator:
    """Every test of a suite has this mark."""
    return pytest.mark.blockproof(family=family, dialect=dialect)


def judge_client(
    item: pytest.Item,
    adapter: Adapter,
    id: str,
    dialect: Dialect,
    work: Callable[[Runner], Result | Sequence[Result]],
) -> None:
    """Do one test's work with the adapter's runner, and end the test as its results say."""
    try:
        runner = runner_for(item, adapter)
        done = work(runner) if runner.declared.speaks(dialect) else []
    except (AdapterError, SetupError) as error:
        name = str(getattr(adapter, "name", type(adapter).__name__))
        done = Result(id=id, dialect=dialect.name, outcome="error", client=name, reason=str(error))
    results = [done] if isinstance(done, Result) else done
    if not results:
        item.stash[RESULT] = []
        pytest.skip(f"the adapter does not speak {dialect.name}, or not on a host with this case")
    for result in results:
        if result.outcome != "error":
            result.client_version = str(getattr(adapter, "version", None) or "")
    conclude(item, *results)


def conclude(item: pytest.Item, *results: Result) -> None:
    """Record a test's results, one for each host, and end the test as the worst of them says."""
    settled = [_settled(item, result) for result in results]
    item.stash[RESULT] = msgspec.to_builtins(settled)
    worst = min(settled, key=lambda result: WORST_FIRST.index(result.outcome))
    if worst.outcome == "unsupported":
        pytest.skip(printable(worst.reason))
    if worst.outcome == "known":
        # Without a traceback, which pytest would spend most of the run formatting.
        raise pytest.xfail.Exception(printable(worst.reason) or "in the baseline", pytrace=False)
    if worst.outcome in ("failed", "error"):
        pytest.fail(format_result(worst), pytrace=False)


def _settled(item: pytest.Item, result: Result) -> Result:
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
    result = masked_result(result)
    if BASELINE in config.stash:
        result = config.stash[BASELINE].judge(result)
    if result.findings:
        result.rerun = masked(_rerun(item, result))
    return result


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


def runner_for(item: pytest.Item, adapter: Adapter) -> Runner:
    """One runner for each suite and adapter, so that a dialect is smoke-tested once."""
    stash = (item.parent or item).stash
    if _RUNNER not in stash or stash[_RUNNER][0] is not adapter:
        names = ("timeout", "guards", "wire")
        options = {name: item.config.getoption(f"--blockproof-{name}") for name in names}
        stash[_RUNNER] = adapter, Runner(adapter, provider_for(item.config), **options)
    return stash[_RUNNER][1]
