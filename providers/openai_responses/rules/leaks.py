"""Rules on forms that belong to Chat Completions or to another provider."""

import re
from collections.abc import Iterator

from blockproof.providers.openai_responses import wire
from blockproof.providers.openai_responses.rules.walks import native_items
from blockproof.providers.shared.openai_rules import foreign_parameters
from blockproof.providers.shared.shapes import member
from blockproof.reference.blocks import NativeBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Level, Violation, must, rule, should

_FIELDS = {
    "messages": "input",
    "system": "instructions",
    "max_tokens": "max_output_tokens",
    "max_completion_tokens": "max_output_tokens",
    "response_format": "text.format",
    "reasoning_effort": "reasoning.effort",
    "thinking": "reasoning",
    "verbosity": "text.verbosity",
    "functions": "tools",
    "function_call": "tool_choice",
    **dict.fromkeys(("stop", "seed", "n"), ""),
}
# Other APIs' fields, those of a stream's events, what SDKs and frameworks add, and names in a style
# that OpenAI never uses.
_INNER_FIELDS = re.compile(
    r"input\[.*\.(tool_calls|tool_call_id|cache_control|is_error|reasoning_content|signature|name"
    r"|item_id|event_id|(output|content|summary)_index|sequence_number|obfuscation"
    r"|extra_content|provider_specific_fields|parsed_arguments|created_by|index|_\w+|[a-z]+[A-Z]\w*"
    r"|parsed|provider_data|reasoning_details|thought_signature|media_type|mime_type|function"
    r"|function_call|tool_name|tool_use_id|thinking|reasoning|images|attachments|timestamp|pinned"
    r"|(finish|stop)_reason|usage|additional_kwargs|response_metadata"
    # The API's own, on a kind of item or part that does not have them.
    r"|role|content|text|annotations|arguments|call_id|output|summary|encrypted_content)"
    r"|reasoning\.(type|enabled|exclude|max_tokens|budget_tokens)|text\.(type|name|schema|strict)"
    # A setting of the request, this API's or Chat's, one level too deep.
    r"|(text|reasoning)\.(stop(_sequences)?|seed|temperature|top_p|max_\w*tokens|\w+_penalty"
    r"|response_format|reasoning_effort)|reasoning\.verbosity"
)
_ADDED = re.compile(r"index|cache_control|provider_\w+|_\w+|[a-z]+[A-Z]\w*").fullmatch
"""What is foreign even to an item whose own fields are not modelled."""
_TYPES = ("text", "image_url", "image", "file", "document", "tool_use", "tool_result", "thinking")


@rule(must, evidence=wire.SDK_TYPES, provider_says="Unknown parameter", code="unknown_parameter")
def no_foreign_parameter(request: Request) -> Iterator[Violation]:
    """Use this API's name for the setting. It has none for `stop`, `seed` or `n`."""
    for path in request.unknown:
        if path in _FIELDS and path in request.body:
            instead = f"; use {_FIELDS[path]!r}" if _FIELDS[path] else ""
            level: Level | None = should if request.body[path] is None else None
            yield Violation(path, f"{path!r} belongs to another API{instead}", level=level)
    others = foreign_parameters(request, "logit_bias", "logprobs", "web_search_options")
    yield from (found for found in others if found.path not in _FIELDS)
    if "include_usage" in (request.body.get("stream_options") or ()):
        yield Violation("stream_options.include_usage", "usage is always in the terminal event")


@rule(must, evidence=wire.SDK_TYPES, provider_says="Unknown parameter", code="unknown_parameter")
def no_foreign_field(request: Request) -> Iterator[Violation]:
    """Send calls and outputs as items of their own, and leave out other providers' fields, those
    of a stream's events, and those that an SDK or a framework has added."""
    found = [*filter(_INNER_FIELDS.fullmatch, request.unknown)]
    for path, raw in native_items(request):
        found += [f"{path}.{key}" for key in raw if raw["type"] in wire.ITEMS and _ADDED(key)]
        # https://github.com/pydantic/pydantic-ai/issues/3653
        action = member(raw, "action")
        if action.get("type") in ("open_page", "find_in_page") and "query" in action:
            found.append(f"{path}.action.query")
    for path in found:
        yield Violation(path, "this field belongs to another API, an event or the client")


@rule(
    must,
    evidence="https://github.com/MervinPraison/PraisonAI/issues/3934",
    provider_says="Supported values are: 'input_text', 'input_image', ...",
)
def no_foreign_type(request: Request) -> Iterator[Violation]:
    """Name the parts of a message `input_text`, `input_image`, `input_file` and `output_text`."""
    for part in request.parts(NativeBlock):
        if (kind := part.raw.get("type")) in _TYPES:
            yield Violation(f"{part.path}.type", f"the type {kind!r} belongs to another API")
