"""Did each tool definition arrive, and does its schema still say the same?"""

from collections import defaultdict
from collections.abc import Collection, Iterator

from blockproof.conformance.build import MARKER
from blockproof.conformance.checks.base import Check, Observation
from blockproof.conformance.checks.matching import text_of
from blockproof.conformance.checks.schema_facts import Fact, facts
from blockproof.providers.shared.shapes import member
from blockproof.reference.blocks import TextBlock, ToolDefinitionBlock, ToolUseBlock
from blockproof.reference.request import Part, Request
from blockproof.reference.rules import Finding, Level, must, should

LOST = Check("tools.lost", must, "Send every definition, on every request of the conversation.")
LEAKED = Check("tools.leaked", must, "Build the list of tools afresh for each call.")
DESCRIPTION = Check("tools.description", must, "Send the description whole.")
SCHEMA = Check(
    "tools.schema", must, "Rewrite only what the provider refuses, and only where it is a keyword."
)
STRICT = Check(
    "tools.strict", must, "Send the strict flag as the caller set it, and say so when it is false."
)

_LESSER = ("limit", "values", "type", "keyword", "order")
_MAY_GO = ("alternative", "no keys", "no null", "keyword", "order", "default", "clash")


def judge(seen: Observation, request: Request) -> Iterator[Finding]:
    options = seen.expected.options
    for tool in seen.expected.tools:
        if part := _find(request, tool):
            yield from _compare(seen, tool, part)
        elif "tools" in seen.declared.as_text:
            if not any(tool.name in text_of(part.block) for part in request.parts(TextBlock)):
                yield LOST.at("", f"the tool {tool.name!r} is not in the request's text")
        # Leaving tools out is one way to forbid them, or to force another.
        elif options.tool_choice != "none" and options.force_tool in (None, tool.name):
            yield LOST.at("", f"the tool {tool.name!r} is not in the request")
    yield from _leaked(seen, request)
    if options.output_schema and not request.options.output_schema:
        yield from _output_tool(seen, request)


def _output_tool(seen: Observation, request: Request) -> Iterator[Finding]:
    """An output schema may travel as a tool. One that is wrapped on the way is not compared."""
    schema, own = seen.expected.options.output_schema or {}, seen.expected.tools
    for part in request.tools:
        same = member(part.block.schema, "properties").keys() == member(schema, "properties").keys()
        if same and schema.get("properties") and all(_find(request, t) is not part for t in own):
            yield from schema_changes(facts(schema), facts(part.block.schema), part.path)


def _leaked(seen: Observation, request: Request) -> Iterator[Finding]:
    """A tool of any earlier case shows by the marker in its description."""
    own = " ".join(tool.description for tool in seen.expected.tools)
    before = {tool.name for tool in seen.previous.expected.tools} if seen.previous else set()
    before -= {tool.name for tool in seen.expected.tools}
    before -= {p.block.name for p in request.parts(ToolUseBlock)}  # Converse wants these declared
    for part in request.tools:
        markers = MARKER.findall(part.block.description)
        if part.block.name in before or any(marker not in own for marker in markers):
            yield LEAKED.at(part.path, f"the tool {part.block.name!r} belongs to an earlier call")


def _find(request: Request, tool: ToolDefinitionBlock) -> Part[ToolDefinitionBlock] | None:
    """By description, or else by name: a name that the provider forbids may be mapped."""
    named = [part for part in request.tools if part.block.name == tool.name]
    alike = [part for part in request.tools if part.block.description == tool.description != ""]
    return next(iter([part for part in alike if part in named] or alike or named), None)


def _compare(
    seen: Observation, tool: ToolDefinitionBlock, part: Part[ToolDefinitionBlock]
) -> Iterator[Finding]:
    wire = part.block
    if tool.description.strip() not in wire.description:
        yield DESCRIPTION.at(part.path, "it changed", tool.description, wire.description)
    whole = seen.promised("whole-schemas") and not (tool.strict or wire.strict)
    if repr(wire.schema) == repr(tool.schema) and wire.strict == tool.strict:
        return
    given, sent = facts(tool.schema), facts(wire.schema)
    firm = [*_LESSER] if whole else []
    # Google's own form of a schema has the choices of any type in quotes.
    if seen.dialect.name != "gemini" and seen.dialect.spec(seen.expected.model).vendor != "google":
        firm.append("quotes")
    yield from schema_changes(given, sent, part.path, tool.strict, firm)
    if given and sent is not None and not tool.strict:
        # Only OpenAI's own strict mode is known to have no optional properties.
        fills = wire.strict and any(rule.name == "strict-required" for rule in seen.dialect.rules)
        yield from _forced(STRICT if wire.strict else SCHEMA, given, sent, part.path, fills)
    if tool.strict and not wire.strict and "strict-tools" in seen.features:
        yield STRICT.at(part.path, "the tool is no longer strict")


def schema_changes(
    given: set[Fact] | None,
    sent: set[Fact] | None,
    path: str,
    strict: bool = True,
    firm: Collection[str] = (),
) -> Iterator[Finding]:
    """The gravest loss, if there is one.

    `strict`: whether the caller wants strict mode. `firm`: lesser facts that have to stay.
    """
    if given is None or sent is None:
        return
    # Strict mode may cost optional properties their absence, unless the client keeps it for some.
    if strict and any(Fact(place, "type", "null") in sent - given for place in _optional(given)):
        yield from _forced(SCHEMA, given, sent, path)
    before, after = _by_place(given), _by_place(sent)
    yield from _spoilt(sent - given, before, path, firm)
    # Where a map's values have no schema any more, that is the one loss.
    gone = tuple(fact.place + "{}" for fact in given - sent if fact.keyword == "values")
    given = {fact for fact in given if not fact.place.startswith(gone)}
    graded = ((_gravity(f, before[f.place], after[f.place], strict), f) for f in given - sent)
    raised = ((must if fact.keyword in firm else level, fact) for level, fact in graded)
    lost = [(level, fact) for level, fact in raised if level]
    if lost:
        level, fact = min(lost, key=lambda item: (item[0], item[1].keyword != "property", item))
        what = f"{fact.keyword} {fact.value!r}" if fact.value else fact.keyword
        more = {f"{f.keyword} at {f.place[1:]}" for at, f in lost if at == level and f != fact}
        also = f"; also: {', '.join(sorted(more))}" if more else ""
        message = f"at {fact.place[1:] or 'the root'!r} the schema lost: {what}{also}"
        yield SCHEMA.at(path, message, level=level)


def _spoilt(
    added: set[Fact], given: dict[str, list[Fact]], path: str, firm: Collection[str]
) -> Iterator[Finding]:
    """What a rewriting put in, and that says something else than the caller did."""
    for fact in sorted(added):
        at, had = repr(fact.place[1:] or "the root"), given[fact.place]
        if fact.keyword == "clash" and (fact.value != "quoted choices" or "quotes" in firm):
            yield SCHEMA.at(path, f"at {at} no value fits: the type rules out the {fact.value}")
            return
        if fact.keyword == "default" and (old := [f.value for f in had if f.keyword == "default"]):
            yield SCHEMA.at(path, f"at {at} the default was rewritten", old[0], fact.value)
            return


def _by_place(found: set[Fact]) -> dict[str, list[Fact]]:
    places = defaultdict(list)
    for fact in found:
        places[fact.place].append(fact)
    return places


def _gravity(fact: Fact, given: list[Fact], sent: list[Fact], strict: bool) -> Level | None:
    """`given` and `sent` are the facts at its place."""
    described = " ".join(other.value for other in sent if other.keyword == "description")
    if fact.keyword in ("description", "limit", "enum") and _told(fact) in described:
        return None  # what a provider has no keyword for may move into the description
    if fact.keyword == "enum" and Fact(fact.place, "type", "boolean") in given:
        word = fact.value.lower()  # as JSON spells it, where an enum holds only strings
        if word in described or fact._replace(value=word) in sent:
            return None
    if fact.keyword in _MAY_GO:
        return None  # a union may be merged into one object, and a schema may be loosened
    if fact.keyword == "free keys":  # a map that is closed can only be empty
        return (should if strict else must) if Fact(fact.place, "no keys") in sent else None
    if fact.keyword == "required" and Fact(fact.place, "property") not in given:
        return should  # some providers refuse a required name that is not a property
    if fact.keyword == "type":
        # Some providers have enums only of strings, and no null.
        chosen = any(f.keyword == "enum" for f in given)
        types = {f for f in given if f.keyword == "type"}
        if chosen or not fact.place:
            return None
        left = {f.value for f in sent if f.keyword == "type"}
        wider = not left or (fact.value == "integer" and "number" in left)
        if fact.value == "null" and strict and left and Fact(fact.place, "required") in sent:
            return must  # the model is held to the schema, and has to make a value up
        return should if len(types) > 1 and (wider or fact.value == "null") else must
    return should if fact.keyword in ("limit", "values") else must


def _told(fact: Fact) -> str:
    return fact.value.partition(" ")[0] if fact.keyword == "limit" else fact.value


def _optional(given: set[Fact]) -> list[str]:
    places = (fact.place for fact in given if fact.keyword == "property")
    return sorted(place for place in places if Fact(place, "required") not in given)


def _forced(
    check: Check, given: set[Fact], sent: set[Fact], path: str, strict: bool = False
) -> Iterator[Finding]:
    """The first optional property that became required, with no null to stand for its absence."""
    for place in _optional(given):
        all_required = strict and Fact(place, "alternative") not in given
        takes_null = Fact(place, "type", "null") in sent and Fact(place, "no null") not in sent
        if (all_required or Fact(place, "required") in sent) and not takes_null:
            yield check.at(path, f"the model now has to fill the optional {place[1:]!r}")
            return
