"""What each rule, check and case means, as text for a terminal and as the reference pages."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec import Struct

from blockproof.conformance.cases.case import Case
from blockproof.conformance.checks import CHECKS
from blockproof.conformance.checks.base import Check
from blockproof.conformance.checks.encoders import kinds, state
from blockproof.conformance.gate import baseline
from blockproof.conformance.lint import OWN_FINDINGS
from blockproof.conformance.suites.gateway.cases import CASES
from blockproof.conformance.suites.gateway.checks import CHECKS as GATEWAY_CHECKS
from blockproof.reference.dialect import Dialect
from blockproof.reference.inspection import UNREADABLE
from blockproof.reference.registry import all_dialects
from blockproof.reference.rules import must, should

_GENERATED = "Generated from the code by `blockproof explain --markdown docs`."
_RULES_INTRO = """\
A *must* fails a run, and the fake provider rejects the request. A *should* warns. A *must* rule
gives a *should* where its evidence does not reach the model or the form at hand. Rules apply to
the vendor's own hosts, and to compatible ones only where the Hosts column says `all`."""
_CASES_INTRO = """\
Each case runs on every dialect that it fits, streamed and whole. The checks judge what the client
sent and returned, and their ids appear in findings beside those of the [rules](rules.md)."""


class Entry(Struct, frozen=True):
    id: str
    kind: str
    group: str
    level: str
    facts: dict[str, str]
    """By label. The first is the summary."""

    def line(self) -> str:
        return f"{self.id:<52} {self.level:<6} {next(iter(self.facts.values()))}"

    def text(self) -> str:
        facts = [f"  {label + ':':<15}{fact}" for label, fact in self.facts.items() if fact]
        return "\n".join([f"{self.id} ({self.kind}, {self.level})", *facts])


def entries() -> list[Entry]:
    dialects = all_dialects()
    return [
        *(entry for dialect in dialects for entry in _rules(dialect)),
        *(Entry(id, "rule", "lint", should, {"Fix": fix}) for id, fix in OWN_FINDINGS.items()),
        *(_case(case, dialects) for case in CASES),
        *(Entry(c.id, "check", "Checks", c.level, {"Fix": c.fix}) for c in _checks()),
    ]


def pages() -> dict[str, str]:
    """The Markdown of each page, by its file name."""
    known = entries()
    return {
        "rules.md": _page("Rules", _RULES_INTRO, [e for e in known if e.kind == "rule"]),
        "cases.md": _page("Cases and checks", _CASES_INTRO, [e for e in known if e.kind != "rule"]),
    }


def _checks() -> list[Check]:
    declared = [value for module in (baseline, kinds, state) for value in vars(module).values()]
    by_id = CHECKS | GATEWAY_CHECKS | {c.id: c for c in declared if isinstance(c, Check)}
    return [by_id[id] for id in sorted(by_id)]


def _rules(dialect: Dialect) -> Iterator[Entry]:
    def entry(id: str, level: str, fix: str, says: str, evidence: str, all_hosts: bool) -> Entry:
        hosts = "all" if all_hosts else "vendor"
        facts = {"Fix": fix, "Provider says": says, "Evidence": evidence, "Hosts": hosts}
        return Entry(id, "rule", dialect.name, level, facts)

    for name, fix in UNREADABLE.items():
        yield entry(f"{dialect.name}.{name}", must, fix, "", "the vendor SDK's request types", True)
    for r in sorted(dialect.rules, key=lambda rule: rule.id):
        yield entry(r.id, r.level, r.fix, r.provider_says, r.evidence, r.everywhere)


def _case(case: Case, dialects: list[Dialect]) -> Entry:
    fitting = [dialect for dialect in dialects if case.modes(dialect)]
    names = "all" if fitting == dialects else ", ".join(dialect.name for dialect in fitting)
    level = must if any(case.level_on(dialect) == must for dialect in fitting) else should
    facts = {"Why": case.why, "Fix": case.fix, "Dialects": names}
    return Entry(case.id, "case", case.family, level, facts)


def _page(title: str, intro: str, listed: list[Entry]) -> str:
    lines = [f"# {title}", "", intro, "", _GENERATED]
    first_seen = list(dict.fromkeys(entry.group for entry in listed))
    in_order = sorted(listed, key=lambda entry: first_seen.index(entry.group))
    for group, members in groupby(in_order, lambda entry: entry.group):
        rows = list(members)
        labels = ["Id", "Level", *rows[0].facts]
        lines += ["", f"## {group}", "", _row(labels), _row("---" for _ in labels)]
        lines += [_row([f"`{e.id}`", e.level, *map(_cell, e.facts.values())]) for e in rows]
    return "\n".join([*lines, ""])


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _cell(text: str) -> str:
    """Providers' messages hold patterns and brackets, which must not become markup."""
    words = " ".join(text.split())
    escaped = re.sub(r"(`[^`]*`)|[<*\[\\]", lambda match: match[1] or f"\\{match[0]}", words)
    return escaped.replace("|", r"\|")
