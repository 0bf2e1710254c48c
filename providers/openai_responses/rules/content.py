"""Rules on what the input and its messages hold."""

from collections.abc import Iterator

from blockproof.providers.openai_responses import wire
from blockproof.providers.openai_responses.rules.walks import items, native_items, native_parts
from blockproof.providers.shared.shapes import objects
from blockproof.reference.blocks import TextBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

_OUTPUT_PARTS = ("output_text", "refusal")
_ANNOTATIONS = {
    "url_citation": ("url", "start_index", "end_index"),
    "container_file_citation": ("container_id", "file_id", "start_index", "end_index"),
    "file_citation": ("file_id", "index"),
    "file_path": ("file_id", "index"),
}


@rule(must, evidence=wire.SDK_TYPES, provider_says="Missing required parameter")
def model_and_input(request: Request) -> Iterator[Violation]:
    """Name the model, and send some input unless the provider holds the conversation."""
    if request.body.get("prompt"):  # a saved prompt brings both
        return
    if not request.model:
        yield Violation("model", "no model is named")
    if not (request.body.get("input") or request.continues):
        absent = request.body.get("input") is None or not request.body.get("instructions")
        yield Violation("input", "there is no input", level=None if absent else should)


@rule(
    must,
    evidence="https://github.com/camunda/connectors/pull/8356",
    provider_says="Invalid value: 'input_text'. Supported values are: 'output_text' and 'refusal'",
)
def assistant_parts(request: Request) -> Iterator[Violation]:
    """Send an assistant's text as a string or as `output_text`, and media in a user message."""
    for message in items(request):
        if message.role == "assistant" and type(message.raw.get("content")) is list:
            for part in message.parts:
                if part.path != message.path and part.raw["type"].startswith("input_"):
                    problem = f"an assistant message cannot hold {part.raw['type']!r}"
                    yield Violation(f"{part.path}.type", problem)


@rule(must, evidence=wire.SDK_TYPES, provider_says="Invalid value: 'output_text'")
def input_parts(request: Request) -> Iterator[Violation]:
    """Send text as `input_text` in a function's output and in any message but an assistant's."""
    for message in items(request):
        if message.role != "assistant":
            for outer in message.parts:
                for part in outer.inner or (outer,):
                    if type(part.raw) is dict and part.raw.get("type") in _OUTPUT_PARTS:
                        problem = f"only an assistant message can hold {part.raw['type']!r}"
                        yield Violation(f"{part.path}.type", problem)


@rule(must, evidence=wire.SDK_TYPES, provider_says="Invalid value")
def parts_and_items_apart(request: Request) -> Iterator[Violation]:
    """Put text and media inside a message, and calls, outputs and reasoning beside it."""
    for path, raw in native_items(request):
        if raw["type"] in wire.PARTS:
            yield Violation(path, f"{raw['type']!r} is a part of a message, not an item")
    for path, raw in native_parts(request):
        if raw["type"] in wire.ITEMS:
            yield Violation(path, f"{raw['type']!r} is an item, not a part of a message")


@rule(should, evidence=wire.SDK_TYPES)
def content_not_empty(request: Request) -> Iterator[Violation]:
    """Leave out a message that has no parts."""
    for message in items(request):
        if not message.parts:
            yield Violation(f"{message.path}.content")


@rule(
    must,
    evidence="the error as quoted in the code of clients that handle it",
    provider_says="string too long. Expected a string with maximum length 10485760",
)
def text_length(request: Request) -> Iterator[Violation]:
    """Keep each text and each function's output within 10,485,760 characters."""
    if len(request.http.body) > wire.MAX_TEXT:
        for part in request.parts(TextBlock):
            if len(part.block.text) > wire.MAX_TEXT:
                yield Violation(part.path, f"it has {len(part.block.text)} characters")


@rule(
    must,
    evidence="https://github.com/langchain-ai/langchainjs/pull/9940",
    provider_says="Missing required parameter",
)
def annotations_complete(request: Request) -> Iterator[Violation]:
    """Send annotations back in the form in which they came, or leave them out."""
    for part in request.parts(TextBlock):
        for i, note in enumerate(objects(type(part.raw) is dict and part.raw.get("annotations"))):
            path, needed = f"{part.path}.annotations[{i}]", _ANNOTATIONS.get(str(note.get("type")))
            if needed is None:  # a new type of OpenAI's would not be named like these
                level = None if note.get("type") in (None, "citation", "url") else should
                yield Violation(f"{path}.type", "this is not a type of annotation", level=level)
            elif missing := [key for key in needed if note.get(key) is None]:
                yield Violation(f"{path}.{missing[0]}", f"the annotation has no {missing[0]!r}")
