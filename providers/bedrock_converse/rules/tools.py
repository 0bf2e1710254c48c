"""Rules on tool definitions, tool choice and schemas."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from blockproof.providers.anthropic import schemas
from blockproof.providers.bedrock_converse import wire
from blockproof.providers.bedrock_converse.models import family_of
from blockproof.providers.bedrock_converse.reader import output_definition
from blockproof.providers.bedrock_converse.wire import member
from blockproof.providers.shared.strict_schemas import malformed
from blockproof.providers.shared.turns import repeats
from blockproof.reference.blocks import ToolResultBlock, ToolUseBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

_OUTPUT = "outputConfig.textFormat.structure.jsonSchema.schema"


@rule(
    must,
    evidence="https://github.com/vxcontrol/pentagi/pull/196",
    provider_says="The toolConfig field must be defined when using toolUse and toolResult "
    "content blocks.",
)
def tool_config_present(request: Request) -> Iterator[Violation]:
    """Keep sending the tools for as long as the history holds calls or results."""
    used = bool(request.parts(ToolUseBlock)) or bool(request.parts(ToolResultBlock))
    if used and not request.body.get("toolConfig") and ":prompt/" not in request.model:
        yield Violation("toolConfig")


@rule(must, evidence=wire.SERVICE_MODEL)
def tools_not_empty(request: Request) -> Iterator[Violation]:
    """Leave out `toolConfig` when there are no tools."""
    if member(request.body, "toolConfig").get("tools") == []:
        yield Violation("toolConfig.tools", "it must list at least one tool")


@rule(must, evidence=wire.SERVICE_MODEL)
def tool_has_member(request: Request) -> Iterator[Violation]:
    """Wrap each definition as `{"toolSpec": ...}`."""
    for i, tool in enumerate(member(request.body, "toolConfig").get("tools", ())):
        bare = not tool or not tool.keys().isdisjoint(("name", "function", *wire.TOOLS))
        if bare and all(tool.get(key) is None for key in wire.TOOLS):
            yield Violation(
                f"toolConfig.tools[{i}]", f"it must set one of: {', '.join(wire.TOOLS)}"
            )


@rule(
    must,
    evidence="https://github.com/openclaw/openclaw/issues/12892",
    provider_says="Member must satisfy regular expression pattern: [a-zA-Z0-9_-]+",
)
def tool_name_pattern(request: Request) -> Iterator[Violation]:
    """Name a tool with 1 to 64 letters, digits, underscores and hyphens, in the history too."""
    calls = [(f"{p.path}.toolUse.name", p.block.name) for p in request.parts(ToolUseBlock)]
    for path, name in (*_names(request), *calls):
        if not wire.TOOL_NAME.fullmatch(name):
            yield Violation(path, f"the name {name[:80]!r} is too long or has other characters")


@rule(
    must,
    evidence="https://github.com/anthropics/claude-code/issues/10687",
    provider_says="Tool names must be unique.",
)
def tool_name_unique(request: Request) -> Iterator[Violation]:
    """Define each tool once."""
    for found in repeats(_names(request), "the tool name"):
        yield replace(found, level=None if family_of(request.model).claude else should)


@rule(
    must,
    evidence="https://github.com/vercel/ai/pull/10260",
    provider_says="Member must have length greater than or equal to 1",
)
def description_not_empty(request: Request) -> Iterator[Violation]:
    """Leave out the description of a tool that has none."""
    for tool in request.tools:
        if tool.raw.get("description") == "":
            yield Violation(f"{tool.path}.description")


@rule(
    must,
    evidence="https://github.com/earendil-works/pi/issues/8279",
    provider_says="The value at toolSpec.inputSchema.json.type must be one of the following: "
    "object.",
)
def schema_root_object(request: Request) -> Iterator[Violation]:
    """Send a tool's schema as an object with the type `object`, even when it takes no arguments."""
    for tool in request.tools:
        if tool.block.schema.get("type") != "object":
            # For other models, the refusal of a missing type is reported as recent.
            untyped = (
                type(tool.raw["inputSchema"]["json"]) is dict and "type" not in tool.block.schema
            )
            lenient = untyped and not family_of(request.model).claude
            yield Violation(f"{tool.path}.inputSchema.json", level=should if lenient else None)


@rule(
    must,
    evidence="https://github.com/anomalyco/opencode/issues/35516",
    provider_says="input_schema does not support oneOf, allOf, or anyOf at the top level",
)
def schema_root_no_combinator(request: Request) -> Iterator[Violation]:
    """For Claude, flatten the root of the schema, or move the combinator into a property."""
    for path, schema in _claude_schemas(request):
        yield from schemas.root_combinators(schema, path)


@rule(
    must,
    evidence="https://github.com/anthropics/claude-code/issues/79418",
    provider_says="Property keys should match pattern '^[a-zA-Z0-9_.-]{1,64}$'",
)
def schema_property_keys(request: Request) -> Iterator[Violation]:
    """For Claude, name an argument with at most 64 letters, digits and any of `_ . -`."""
    for path, schema in _claude_schemas(request):
        yield from schemas.bad_property_keys(schema, path)


@rule(
    must,
    evidence="https://github.com/anthropics/claude-code/issues/86664",
    provider_says="JSON schema is invalid. It must match JSON Schema draft 2020-12",
)
def schema_valid(request: Request) -> Iterator[Violation]:
    """For Claude, write the schema in JSON Schema draft 2020-12, with lower-case type names."""
    for path, schema in _claude_schemas(request):
        yield from malformed(schema, path)


@rule(
    must,
    evidence="https://github.com/ax-llm/ax/issues/458",
    provider_says="For 'object' type, 'additionalProperties' must be explicitly set to false",
)
def strict_objects_closed(request: Request) -> Iterator[Violation]:
    """For Claude, close every object of an output schema or a strict tool."""
    for path, schema in _strict_schemas(request):
        yield from schemas.open_objects(schema, path)


@rule(
    must,
    evidence="https://github.com/agentjido/req_llm/issues/302",
    provider_says="For 'integer' type, property 'minimum' is not supported",
)
def strict_constraints_supported(request: Request) -> Iterator[Violation]:
    """For Claude, move the bounds in an output schema or a strict tool into descriptions."""
    for path, schema in _strict_schemas(request):
        yield from schemas.unsupported_constraints(schema, path)


@rule(must, evidence=wire.SERVICE_MODEL)
def output_schema_is_json(request: Request) -> Iterator[Violation]:
    """Send the output schema as a string that holds a JSON object."""
    if output_definition(request.body) and request.options.output_schema is None:
        yield Violation(_OUTPUT, "this string is not a JSON object")


@rule(must, evidence=wire.SERVICE_MODEL)
def tool_choice_valid(request: Request) -> Iterator[Violation]:
    """Choose exactly one of `auto`, `any` and `tool`. There is no `none` and no `type`."""
    choice = member(request.body, "toolConfig").get("toolChoice")
    keys = {key for key, value in (choice or {}).items() if value is not None}
    chosen = keys & wire.ToolChoice.__annotations__.keys()
    if choice is not None and len(chosen) != 1:
        known = chosen or keys & {"none", "required", "type"}
        problem = "it must set exactly one of: auto, any, tool"
        yield Violation("toolConfig.toolChoice", problem, level=None if known else should)


@rule(must, evidence=wire.SERVICE_MODEL)
def forced_tool_declared(request: Request) -> Iterator[Violation]:
    """Force only a tool that the request defines."""
    config = member(request.body, "toolConfig")
    name = member(config, "toolChoice", "tool").get("name")
    tools = (member(tool, kind) for tool in config.get("tools", ()) for kind in tool)
    if name is not None and all(tool.get("name") != name for tool in tools):
        yield Violation("toolConfig.toolChoice.tool.name", f"there is no tool named {name!r}")


def _names(request: Request) -> list[tuple[str, str]]:
    return [(f"{tool.path}.name", tool.block.name) for tool in request.tools]


def _claude_schemas(request: Request, strict: bool = False) -> list[tuple[str, dict[str, Any]]]:
    tools = request.tools if family_of(request.model).claude else ()
    return [
        (f"{t.path}.inputSchema.json", t.block.schema) for t in tools if t.block.strict >= strict
    ]


def _strict_schemas(request: Request) -> Iterator[tuple[str, dict[str, Any]]]:
    yield from _claude_schemas(request, strict=True)
    schema = request.options.output_schema
    if schema and family_of(request.model).claude and output_definition(request.body):
        yield _OUTPUT, schema
