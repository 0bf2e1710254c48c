"""Clients that damage tool definitions, or send what the provider refuses."""

from msgspec.structs import replace

from blockproof import ToolDefinitionBlock
from tests.conformance.clients.bug import ANTHROPIC, BEDROCK, CHAT, GEMINI, RESPONSES, bug
from tests.conformance.clients.changed import sent_with
from tests.conformance.clients.edits import drop, nodes, rewrite, with_options


@bug(
    GEMINI,
    "schemas/rare-keywords",
    "schema-keyword-supported",
    report="https://github.com/langchain-ai/langchainjs/pull/11606",
)
def full_schema_in_subset_field(body):
    _as_subset(body)


@bug(
    CHAT,
    "schemas/strict-nested",
    "strict-closed",
    report="https://github.com/lastmile-ai/openai-agents-mcp/issues/2",
)
def only_root_closed(body):
    for schema in nodes(body, "parameters"):
        drop(schema["parameters"]["properties"], "additionalProperties")


@bug(
    ANTHROPIC,
    "schemas/root-combinator",
    "schema-root-no-combinator",
    report="https://github.com/anomalyco/opencode/issues/35516",
    guard=True,
)
def root_combinator_forwarded(send, call):
    return sent_with(
        replace(call, tools=[replace(t, schema={}) for t in call.tools]),
        lambda body: rewrite(body, "input_schema", lambda _: call.tools[0].schema),
    )


@bug(GEMINI, "schemas/untyped-array", "array-has-items", guard=True)
def array_without_items(body):
    _as_subset(body)


@bug(GEMINI, "schemas/integer-enum", "enum-on-string", warns=True)
def integer_enum_as_strings(body):
    _as_subset(body)
    rewrite(body, "enum", lambda values: list(map(str, values)))


@bug(GEMINI, "schemas/keyword-names", "required-is-defined")
def property_stripped_as_keyword(body):
    _as_subset(body)
    drop(body, "title", "additionalProperties")


@bug(GEMINI, "schemas/references", "tools.schema")
def references_stripped(body):
    drop(body, "$ref", "$defs")


@bug(GEMINI, "schemas/const", "tools.schema")
def const_stripped(body):
    drop(body, "const")


@bug(CHAT, "schemas/strict-optional", "strict-required")
def strict_leaves_optional(body, call):
    asked = {tool.name: tool.schema.get("required", []) for tool in call.tools}
    for function in nodes(body, "parameters", strict=True):
        function["parameters"]["required"] = asked[function["name"]]


@bug(CHAT, "schemas/strict", "tools.strict")
def strict_flag_lost(body):
    drop(body, "strict")


@bug(RESPONSES, "schemas/optional-parameter", "tools.strict")
def strict_left_unset(body):
    drop(body, "strict")


@bug(CHAT, "schemas/optional-parameter", "tools.schema")
def optional_made_required(body):
    for schema in nodes(body, "properties", type="object"):
        schema["required"] = list(schema["properties"])


@bug(BEDROCK, "schemas/no-description", "description-not-empty", guard=True)
def empty_description_sent(body):
    for tool in nodes(body, "inputSchema"):
        tool.setdefault("description", "")


@bug(BEDROCK, "content/text", "tools-not-empty")
def empty_tool_list_sent(body):
    body.setdefault("toolConfig", {"tools": []})


@bug(ANTHROPIC, "schemas/long-description", "tools.description")
def description_cut(body):
    rewrite(body, "description", lambda text: text[:256] if type(text) is str else text)


@bug(ANTHROPIC, "schemas/many-tools", "tools.lost")
def tools_capped(call):
    return replace(call, tools=call.tools[:32])


@bug(ANTHROPIC, "schemas/changed-tools", "tools.leaked")
def tools_accumulate(call, state):
    state |= {tool.name: tool for tool in call.tools}
    return replace(call, tools=list(state.values()))


@bug(CHAT, "schemas/changed-tools", "tools.schema")
def schemas_cached_by_name(call, state):
    return replace(call, tools=[state.setdefault(tool.name, tool) for tool in call.tools])


def _as_subset(body):
    for tool in nodes(body, "parametersJsonSchema"):
        tool["parameters"] = tool.pop("parametersJsonSchema")


@bug(GEMINI, "schemas/enum-within-nullable", "tools.schema")
def only_the_type_of_a_branch_kept(body):
    for union in nodes(body, "anyOf"):
        union["anyOf"] = [{"type": branch.get("type")} for branch in union["anyOf"]]


@bug(CHAT, "schemas/map", "tools.schema", report="https://github.com/vercel/ai/pull/18046")
def every_object_closed(body):
    for node in nodes(body, type="object"):
        node["additionalProperties"] = False


@bug(GEMINI, "schemas/tool-nullable-union", "tools.schema")
def first_alternative_chosen(body):
    rewrite(body, "anyOf", lambda branches: branches[:1])


@bug(
    CHAT,
    "schemas/strict-optional-kinds",
    "tools.schema",
    report="https://github.com/mastra-ai/mastra/pull/23179",
)
def enum_left_beside_null(body):
    for union in nodes(body, "anyOf"):
        union |= {key: value for key, value in union["anyOf"][0].items() if key == "enum"}


@bug(RESPONSES, "schemas/strict-optional-kinds", "tools.schema")
def only_scalars_made_nullable(body):
    for array in nodes(body, type=["array", "null"]):
        array["type"] = "array"


def _always_strict(body):
    for form in nodes(body.get("text"), type="json_schema"):
        form["strict"] = True


@bug(
    RESPONSES,
    "schemas/output-lookahead",
    "strict-keywords",
    report="https://github.com/vercel/ai/pull/21037",
)
def lookaround_in_strict_output(body):
    _always_strict(body)


@bug(RESPONSES, "schemas/output-link", "strict-keywords")
def any_format_in_strict_output(body):
    _always_strict(body)


@bug(RESPONSES, "schemas/output-set", "strict-keywords")
def unique_items_in_strict_output(body):
    _always_strict(body)


@bug(RESPONSES, "schemas/output-zod-reused", "strict-keywords")
def inner_reference_in_strict_output(body):
    _always_strict(body)


@bug(RESPONSES, "schemas/tool-letter-class", "schema-pattern-supported", guard=True)
def property_escape_forwarded(send, call):
    return sent_with(
        replace(call, tools=[replace(t, schema={}) for t in call.tools]),
        lambda body: rewrite(body, "parameters", lambda _: call.tools[0].schema),
    )


@bug(CHAT, "schemas/no-parameters", "schema-has-properties")
def empty_properties_omitted(body):
    drop(body, "properties")


@bug(CHAT, "schemas/no-parameters", "schema-well-formed")
def no_names_written_as_null(body):
    for schema in nodes(body, "properties"):
        schema.setdefault("required", None)


@bug(CHAT, "schemas/rare-keywords", "schema-well-formed")
def bounds_in_the_style_of_openapi(body):
    for number in nodes(body, "exclusiveMinimum"):
        number |= {"minimum": number["exclusiveMinimum"], "exclusiveMinimum": True}


@bug(GEMINI, "schemas/tool-true-value", "client.crash")
def every_schema_taken_for_an_object(body):
    for schema in nodes(body, "properties"):
        for child in schema["properties"].values():
            child.pop("title", None)


@bug(CHAT, "schemas/strict-empty", "strict-closed", guard=True)
def empty_schema_left_open(body):
    rewrite(body, "parameters", lambda _: {})


@bug(CHAT, "schemas/nested", "schema-root")
def root_written_as_a_reference(body):
    rewrite(body, "parameters", lambda root: {"$ref": "#/$defs/Args", "$defs": {"Args": root}})


@bug(CHAT, "schemas/nested", "schema-well-formed", warns=True)
def title_given_as_id(body):
    rewrite(body, "parameters", lambda root: root | {"$id": "The parameters"})


@bug(GEMINI, "tools/parallel-results", "text-not-empty", warns=True)
def empty_text_beside_results(body):
    for content in body["contents"]:
        content["parts"] += [{"text": ""}] * bool(nodes(content, "functionResponse"))


@bug(GEMINI, "schemas/outputs-names", "tools.schema")
def strips_a_property_named_title_from_an_output(body):
    drop(body.get("generationConfig"), "title")


@bug(GEMINI, "schemas/outputs-enum-within", "tools.schema")
def loses_an_enum_among_the_alternatives_of_an_output(body):
    for node in nodes(body.get("generationConfig"), "anyOf"):
        drop(node["anyOf"], "enum")


@bug(
    CHAT,
    "schemas/tool-default-list",
    "tools.schema",
    report="https://github.com/NousResearch/hermes-agent/issues/55077",
)
def default_walked_as_a_schema(body):
    rewrite(body, "default", lambda values: [{"type": "object"} for _ in values])


@bug(CHAT, "schemas/references", "tools.schema")
def missing_type_filled_in_beside_a_reference(body):
    for node in nodes(body, "$ref"):
        node["type"] = "string"


@bug(CHAT, "schemas/tool-enum-untyped", "tools.schema")
def missing_type_taken_for_an_object(body):
    for node in nodes(body, "enum"):
        node["type"] = "object"


@bug(CHAT, "schemas/integer-enum", "tools.schema", report="https://github.com/symfony/ai/pull/490")
def choices_quoted_under_their_own_type(body):
    rewrite(body, "enum", lambda values: list(map(str, values)))


@bug(
    ANTHROPIC,
    "schemas/tool-map-of-references",
    "tools.schema",
    report="https://github.com/langchain4j/langchain4j/pull/5499",
)
def definitions_of_a_map_left_behind(body):
    drop(body, "$defs")


@bug(
    CHAT,
    "schemas/tool-reused-branch",
    "tools.schema",
    report="https://github.com/NousResearch/hermes-agent/pull/67137",
)
def union_collapsed_under_a_reference(body):
    for union in nodes(body, "anyOf"):
        union |= union.pop("anyOf")[0] | {"type": ["object", "null"]}


@bug(ANTHROPIC, "schemas/outputs-nesting", "tools.schema")
def output_tool_without_definitions(call):
    schema = {key: value for key, value in call.options.output_schema.items() if key != "$defs"}
    output = ToolDefinitionBlock("answer", "The answer.", schema)
    return replace(with_options(call, output_schema=None), tools=[output])


@bug(CHAT, "schemas/tool-described-kinds", "tools.schema")
def array_rebuilt_without_its_description(body):
    for array in nodes(body, type="array"):
        del array["description"]


@bug(
    CHAT,
    "schemas/strict-tools-unions",
    "strict-closed",
    report="https://github.com/laravel/ai/pull/357",
    guard=True,
)
def alternatives_of_a_strict_tool_left_open(body):
    for union in nodes(body, "anyOf"):
        drop(union["anyOf"], "additionalProperties")


@bug(
    GEMINI,
    "schemas/output-nullable-list",
    "tools.schema",
    report="https://github.com/MoonlightByte/NeverEndingQuest/issues/148",
)
def null_taken_out_of_an_output(body):
    rewrite(body, "anyOf", lambda branches: [b for b in branches if b != {"type": "null"}])


@bug(
    CHAT,
    "schemas/tool-open-to-any",
    "client.crash",
    report="https://github.com/JetBrains/koog/pull/1872",
)
def every_schema_for_other_keys_has_a_type(body):
    rewrite(body, "additionalProperties", lambda other: other is not False and other["type"])
