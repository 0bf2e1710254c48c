"""The start and end of a pytest run: the baseline, the reports and the exit status."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from blockproof.cassettes.masking import masked
from blockproof.cassettes.outputs import check_outputs
from blockproof.cassettes.skipped import Skipped
from blockproof.conformance.engine.result import Result
from blockproof.conformance.gate.baseline import Baseline, Scope
from blockproof.conformance.gate.plugin import BASELINE, COMMAND, REPORTS, SCOPE, SKIPPED, Gatherer
from blockproof.conformance.report.files import write_report
from blockproof.conformance.report.summary import About, Conclusion, by_client
from blockproof.reference.errors import SetupError
from blockproof.reference.model_table import table
from blockproof.reference.registry import served_by

_FILTERS = ("keyword", "markexpr", "deselect", "ignore", "ignore_glob", "lf", "stepwise")
_FINISHED = (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED)


def prepare(config: pytest.Config) -> None:
    """Refuse bad options before any case runs, and load the baseline."""
    if not 0 < config.getoption("--blockproof-timeout") < 1e6:
        raise pytest.UsageError("The timeout must be above 0 and under a million seconds.")
    path, updating = _path(config, "baseline"), config.getoption("--blockproof-update-baseline")
    if updating and not path:
        raise pytest.UsageError("Name the baseline to update: --blockproof-baseline FILE.")
    outputs = {f"--blockproof-{kind}": _path(config, kind) for kind in REPORTS}
    outputs["--junitxml"] = getattr(config.option, "xmlpath", None)
    try:
        table()
        for host in config.option.blockproof_host:
            served_by(host.partition("/")[0])
        check_outputs(outputs, [path], appended=["--blockproof-markdown"])
        if (folder := _path(config, "save")) and folder.is_file():
            raise SetupError(f"{folder} is a file. Name a folder to save the bugs in.")
        if path:
            config.stash[BASELINE] = Baseline(path, updating)
        if path and updating:
            path.parent.mkdir(parents=True, exist_ok=True)
    except (SetupError, OSError) as error:
        raise pytest.UsageError(str(error)) from error


def finish(session: pytest.Session, gathered: Gatherer) -> Conclusion:
    config = session.config
    results = _without_repeated_errors(msgspec.convert(gathered.results, list[Result]))
    conclusion, all_ran = Conclusion(results), gathered.finished >= session.testscollected
    conclusion.about, conclusion.wire = [_about(config)], config.option.blockproof_wire
    skipped = masked(msgspec.to_builtins(config.stash.get(SKIPPED, [])))
    conclusion.skipped += msgspec.convert(skipped, list[Skipped])
    scope = _scope(session, results, gathered.complete and all_ran)
    stopped = 0 < (config.option.maxfail or 0) <= session.testsfailed  # an interrupt, to xdist
    if not stopped and not (session.exitstatus in _FINISHED and (all_ran or session.testsfailed)):
        conclusion.problems.append("The run did not finish.")
    else:
        conclusion.problems += _unjudged(results, scope, gathered.skipped)
    try:
        if BASELINE in config.stash:
            _apply(config, conclusion, scope)
        conclusion.results.sort(key=lambda result: result.id)
        for kind in REPORTS:
            if path := _path(config, kind):
                write_report(kind, path, conclusion)
                conclusion.notes.append(f"Wrote {config.getoption(f'--blockproof-{kind}')}")
        if folder := _path(config, "save"):
            from blockproof.conformance.report.saving import save_bugs

            conclusion.notes.append(save_bugs(folder, conclusion))
    except (SetupError, OSError) as error:
        conclusion.problems.append(f"Cannot write: {error}")
        session.exitstatus = pytest.ExitCode.USAGE_ERROR
    if not conclusion.passed and session.exitstatus in _FINISHED:
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
    return conclusion


def _about(config: pytest.Config) -> About:
    words = config.stash.get(COMMAND, ["pytest", *config.invocation_params.args])
    keyword, baseline = config.option.keyword.strip(), config.option.blockproof_baseline
    return About(
        command=masked(shlex.join(words)),
        filter=masked(keyword and f"-k {shlex.quote(keyword)}"),
        baseline=masked(baseline or ""),
    )


def _path(config: pytest.Config, name: str) -> Path | None:
    given: str | None = config.getoption(f"--blockproof-{name}")
    return config.invocation_params.dir / Path(given).expanduser() if given else None


def _without_repeated_errors(results: list[Result]) -> list[Result]:
    """Each xdist worker reports a broken adapter once, with its own port in the message."""
    errors = [result for result in reversed(results) if result.outcome == "error"]
    first = {(error.client, re.sub(r"\d+", "", error.reason)): error for error in errors}
    return [result for result in results if result.outcome != "error"] + [*first.values()]


def _scope(session: pytest.Session, results: Sequence[Result], complete: bool) -> Scope:
    config = session.config
    given, option = config.stash.get(SCOPE, Scope("all")), config.option
    deep = option.blockproof_deep and any(result.client == "reference" for result in results)
    if option.blockproof_host or option.blockproof_model or deep:
        return Scope("part", borrowed=True)
    if (
        not complete
        or session.exitstatus not in _FINISHED
        or given.extent == "part"
        or any(config.getoption(name, None) for name in _FILTERS)
        or any("::" in argument for argument in config.args)
        or any(result.outcome == "error" for result in results)
    ):
        return replace(given, extent="part")
    from_the_top = config.invocation_params.dir == config.rootpath
    chosen_files = config.args_source == pytest.Config.ArgsSource.ARGS or not from_the_top
    return replace(given, extent="suites" if chosen_files else "all")


def _unjudged(results: Sequence[Result], scope: Scope, skipped: str) -> list[str]:
    if any(result.outcome == "error" for result in results):
        return []  # the error says it better
    if not results:
        cause = masked(skipped) or "Check the filters and the adapter's dialects."
        return [f"Nothing was judged: no case ran. {cause}"]
    groups = {"": results} if scope.extent == "part" else by_client(results)
    return [
        f"Nothing was judged{name and f' for {name}'}: every case is unsupported. "
        f"The first says: {own[0].reason}"
        for name, own in groups.items()
        if not any(result.judged for result in own)
    ]


def _apply(config: pytest.Config, conclusion: Conclusion, scope: Scope) -> None:
    baseline, results = config.stash[BASELINE], list(conclusion.results)
    if len({(result.client, result.id) for result in results}) < len(results):
        conclusion.problems.append(
            "Two suites ran the same case under one client name, so a baseline cannot tell them "
            "apart. Give each suite its own `client_name`."
        )
    elif not baseline.updating:
        conclusion.results += baseline.missing(results, scope)
        conclusion.notes += baseline.notes(conclusion.results, scope)
    elif any(result.judged for result in results):
        from blockproof.conformance.gate.update import update

        strict = config.getoption("--blockproof-strict")
        conclusion.notes += update(baseline.path, results, scope, strict)
