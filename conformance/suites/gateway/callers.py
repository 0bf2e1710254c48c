"""Cases in which the caller writes its request in another way. They are in callers.toml."""

from importlib.resources import files

from msgspec import toml

from blockproof.conformance.build import call, result, system, text, tool
from blockproof.conformance.cases.case import Turn
from blockproof.conformance.cases.common import IN_JSON, QUESTION, ask, round_trip
from blockproof.conformance.suites.gateway import checks, fields
from blockproof.conformance.suites.gateway.route import GatewayCase
from blockproof.conformance.suites.gateway.spellings import Spelling
from blockproof.reference.conversation import Options


class _Row(Spelling, frozen=True, kw_only=True, forbid_unknown_fields=True):
    why: str
    short: bool = False
    options: Options = Options()
    model: str = ""
    streams: bool = False
    may_refuse: bool = False
    only: tuple[str, ...] = ()


_OPENING = (system(text("rules")), QUESTION)
_LOOP = [Turn(send=_OPENING, reply=[text("wait"), call("a"), call("b")]), *ask(*map(result, "ab"))]
_TABLE = (files(__package__) / "callers.toml").read_bytes()


def _turns(row: _Row) -> list[Turn]:
    if row.comes_back:
        return round_trip(call("a", "apply_patch"))
    return IN_JSON if row.options.output_schema else ask(*_OPENING) if row.short else _LOOP


CASES = [
    GatewayCase(
        f"callers/{front.removeprefix('openai-')}-{name}",
        row.why,
        _turns(row),
        "Read each form that the front dialect allows, and send on only what the provider takes.",
        tools=[tool("now", {"type": "object", "properties": {}})] if row.short else None,
        options=row.options,
        model=row.model,
        may_refuse=row.may_refuse,
        checks=[checks.nothing_shed, *[fields.judge] * row.streams],
        streams=row.streams or bool(row.comes_back),
        only=row.only,
        fronts=[front],
        spelling=row,
    )
    for front, rows in toml.decode(_TABLE, type=dict[str, dict[str, _Row]]).items()
    for name, row in rows.items()
]
