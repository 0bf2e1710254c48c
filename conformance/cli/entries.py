"""What each rule, check, case, host and model means, as text for a terminal."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import asdict

from blockproof.conformance.cases.case import Case
from blockproof.conformance.checks import CHECKS
from blockproof.conformance.checks.base import Check
from blockproof.conformance.checks.encoders import kinds, state
from blockproof.conformance.engine.narration import narrate_case
from blockproof.conformance.engine.transcript import tools_of
from blockproof.conformance.gate import baseline
from blockproof.conformance.lint import OWN_FINDINGS
from blockproof.conformance.report.wire import body_lines
from blockproof.conformance.suites.gateway.cases import CASES
from blockproof.conformance.suites.gateway.checks import CHECKS as GATEWAY_CHECKS
from blockproof.providers.examples import examples_of
from blockproof.reference.dialect import Dialect
from blockproof.reference.hosts import Host
from blockproof.reference.inspection import UNREADABLE
from blockproof.reference.model_table import table
from blockproof.reference.models import ANY_MODEL, Model
from blockproof.reference.registry import all_dialects, all_hosts, all_targets, get_dialect
from blockproof.reference.rules import Rule, must, should
from blockproof.reference.terminal_text import printable


class Entry(Struct, frozen=True):
    id: str
    kind: str
    group: str
    level: str
    facts: dict[str, str]
    """By label. The first is the summary."""
    more: Callable[[], Iterable[str]] = tuple
    """The lines that follow when it is shown alone."""

    def line(self) -> str:
        return f"{self.id:<52} {self.level or self.kind:<6} {next(iter(self.facts.values()))}"

    def text(self) -> str:
        head = f"{self.id} ({', '.join(filter(None, [self.kind, self.level]))})"
        facts = [f"  {label + ':':<18} {fact}" for label, fact in self.facts.items() if fact]
        return "\n".join(map(printable, [head, *facts, *self.more()]))


def entries(part: str = "") -> list[Entry]:
    """Those whose id has this part."""
    found = [
        *_rules(),
        *(Entry(id, "rule", "lint", should, {"Fix": fix}) for id, fix in OWN_FINDINGS.items()),
        *(_case(case) for case in CASES if part in case.id),
        *(Entry(c.id, "check", "Checks", c.level, {"Fix": c.fix}) for c in _checks()),
        *map(_host, all_hosts().values()),
        *(model_entry(name, row) for name, row in table().rows.items() if part in name),
    ]
    return [entry for entry in found if part in entry.id]


def _checks() -> list[Check]:
    declared = [value for module in (baseline, kinds, state) for value in vars(module).values()]
    by_id = CHECKS | GATEWAY_CHECKS | {c.id: c for c in declared if isinstance(c, Check)}
    return [by_id[id] for id in sorted(by_id)]


def _rules() -> Iterator[Entry]:
    for dialect in all_dialects():
        for name, fix in UNREADABLE.items():
            facts = {"Fix": fix, "Provider says": "", "Evidence": "the vendor SDK's request types"}
            yield Entry(
                f"{dialect.name}.{name}", "rule", dialect.name, must, facts | {"Hosts": "all"}
            )
    holders: dict[str, list[tuple[Dialect, Rule]]] = {}
    for target in all_targets():
        for rule in target.rules:
            holders.setdefault(rule.id, []).append((target, rule))
    for id, held in sorted(holders.items()):
        first, rule = held[0]
        hosts = dict.fromkeys(
            target.host.name + (f" ({own.level})" if own.level != rule.level else "")
            for target, own in held
        )
        facts = {"Fix": rule.fix, "Provider says": rule.provider_says, "Evidence": rule.evidence}
        facts["Hosts"] = ", ".join(hosts)
        yield Entry(id, "rule", id.partition(".")[0], rule.level, facts, partial(_shown, id, first))


def _shown(id: str, dialect: Dialect) -> Iterator[str]:
    if not (examples := examples_of(id.partition(".")[0]).get(id)):
        return
    dialect = get_dialect(*reversed(examples.on.split("/"))) if examples.on else dialect
    findings = [each for each in examples.breaks.inspect(dialect).findings if each.rule == id]
    for label, example in (
        ("This breaks it", examples.breaks),
        ("This does not", examples.near_miss),
    ):
        http = example.http(dialect)
        after = " (after the earlier reply that it sends back)" * bool(example.issued)
        yield from ("", f"  {label}, on {dialect.host.name}{after}:", f"    POST {http.url}")
        yield from (f"    {name}: {text or '(left out)'}" for name, text in example.headers.items())
        for text, marked in body_lines(http.body.decode(), findings):
            yield f"  {'>' if marked else ' '} {text}"


def _case(case: Case) -> Entry:
    dialects = all_dialects()
    fitting = [dialect for dialect in dialects if case.modes(dialect)]
    names = "all" if fitting == dialects else ", ".join(dialect.name for dialect in fitting)
    if not fitting:
        fitting = [target for target in all_targets() if case.modes(target)]
        names = ", ".join(f"{target.name} on {target.host.name}" for target in fitting)
    level = must if any(case.level_on(dialect) == must for dialect in fitting) else should
    facts = {"Why": case.why, "Fix": case.fix, "Dialects": names}

    def conversation() -> list[str]:
        return ["", *(f"  {line}" for line in narrate_case(case, tools_of(case)))]

    return Entry(case.id, "case", case.family, level, facts, conversation)


def served(host: Host) -> list[Dialect]:
    return [target for target in all_targets() if target.host.name == host.name]


def _host(host: Host) -> Entry:
    def services() -> Iterator[str]:
        for target in served(host):
            own = target.service
            facts = {
                "Path": target.path("MODEL", False),
                "Models": ", ".join(target.current_models),
                "Rules": f"{len(target.rules)} hold",
                "Its own rules": ", ".join(rule.id for rule in own.rules),
                "Other levels": ", ".join(f"{name} {level}" for name, level in own.levels.items()),
                "Quirks": ", ".join(target.quirks),
                "Lacks": ", ".join(sorted(own.lacks)),
            }
            yield from ("", f"  {target.name}")
            yield from (f"    {label + ':':<16} {fact}" for label, fact in facts.items() if fact)

    dialects = ", ".join(target.name for target in served(host))
    facts = {"Serves": dialects, "Title": host.title, "Domains": ", ".join(host.domains)}
    facts |= {"Source": host.source, "Checked": host.checked}
    return Entry(host.name, "host", "Hosts", "", facts, services)


def model_entry(name: str, row: Model) -> Entry:
    """What is left out is allowed, or not known."""
    stated = {k: v for k, v in asdict(row).items() if v != getattr(ANY_MODEL, k) and k != "name"}
    facts = {"Vendor": row.vendor}
    if stated.pop("guessed", None):
        facts["In no table"] = f"it is judged like {row.name}, and its limits only warn"
    for field, value in stated.items():
        value = sorted(value) if isinstance(value, frozenset) else value
        text = json.dumps(value, default=str) if isinstance(value, bool | list | tuple) else value
        facts[field.replace("_", " ").capitalize()] = str(text)

    def notes() -> Iterator[str]:
        hosts = (t.host.name for t in all_targets() if row.name in models_of(t))
        yield f"  {'Hosts:':<18} {', '.join(dict.fromkeys(hosts)) or 'none serves it now'}"
        traits = table().traits
        yield from (f"  {each}: {traits[each]}" for each in sorted(row.traits) if each in traits)

    return Entry(name, "model", row.vendor, "", facts, notes)


def models_of(target: Dialect) -> set[str]:
    """The names of the rows that a host serves in a dialect."""
    return {target.spec(id).name for id in target.current_models}
