"""Rules on tool definitions, tool choice and schemas."""

from collections.abc import Iterator

from blockproof.providers.bedrock_converse import wire
from blockproof.providers.shared.shapes import member
from blockproof.reference.blocks import ToolResultBlock, ToolUseBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

NEEDS = ("toolConfig", "outputConfig", ToolUseBlock, ToolResultBlock)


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
            lenient = untyped and not wire.to_claude(request)
            yield Violation(f"{tool.path}.inputSchema.json", level=should if lenient else None)


@rule(must, evidence=wire.SERVICE_MODEL)
def output_schema_is_json(request: Request) -> Iterator[Violation]:
    """Send the output schema as a string that holds a JSON object."""
    definition = member(request.body, "outputConfig", "textFormat", "structure", "jsonSchema")
    if definition and request.options.output_schema is None:
        yield Violation(request.path_of("output_schema"), "this string is not a JSON object")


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
