"""What Ollama rejects, and what it silently ignores."""

import re
from collections.abc import Iterator

from blockproof.providers.ollama import wire
from blockproof.providers.ollama.request_reader import role_of
from blockproof.providers.ollama.schemas import unreadable
from blockproof.providers.shared.model_rules import tools_supported
from blockproof.providers.shared.turns import orphan_results, unanswered_calls
from blockproof.reference.blocks import ImageBlock, ToolResultBlock, ToolUseBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, shared, should

_SERVER = "the answers of an Ollama 0.24.0 server"
_BASE64 = re.compile(r"[A-Za-z0-9+/]*={0,2}")
_DURATION = re.compile(r"[-+]?(0|((\d+(\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h))+)")
_NOT_AT_THE_TOP = {*wire.NUMBERS, "stop", "max_tokens", "response_format", "reasoning_effort"}


@rule(must, evidence=_SERVER, provider_says="model is required")
def model_named(request: Request) -> Iterator[Violation]:
    """Name the model in the body."""
    if not request.model:
        yield Violation("model")


@rule(should, evidence=_SERVER)
def messages_present(request: Request) -> Iterator[Violation]:
    """Send at least one message, unless you only mean to load the model."""
    if not request.messages and request.body.get("keep_alive") is None:
        yield Violation("messages", "with no messages, the model is loaded and says nothing")


@rule(should, evidence=_SERVER)
def role_valid(request: Request) -> Iterator[Violation]:
    """Use the roles `system`, `user`, `assistant` and `tool`: a template may drop any other."""
    for message in request.messages:
        if role_of(message.raw) not in wire.ROLES:
            yield Violation(f"{message.path}.role", f"{role_of(message.raw)!r} is not a role")


@rule(
    must,
    evidence=_SERVER,
    provider_says="into Go struct field ChatRequest.messages.content of type string",
    everywhere=True,
)
def content_is_text(request: Request) -> Iterator[Violation]:
    """Send `content` as one string, and put images in `images`."""
    for message in request.messages:
        if not isinstance(message.raw.get("content"), str | None):
            yield Violation(f"{message.path}.content", "the content is not a string")


@rule(must, evidence=_SERVER, provider_says="illegal base64 data", everywhere=True)
def image_is_base64(request: Request) -> Iterator[Violation]:
    """Send an image as standard, padded base64: no URL, no path and no `data:` prefix."""
    for message in request.messages:
        for i, image in enumerate(message.raw.get("images") or ()):
            if type(image) is str:
                text = image.replace("\n", "").replace("\r", "")
                valid = len(text) % 4 == 0 and bool(_BASE64.fullmatch(text))
            else:  # Go also reads bytes from a list of numbers
                valid = image is None or (type(image) is list and set(map(type, image)) <= {int})
            if not valid:
                yield Violation(f"{message.path}.images[{i}]", "this is not bare base64")


@rule(
    must,
    evidence="https://github.com/awaescher/OllamaSharp/issues/227; "
    "https://github.com/dottxt-ai/outlines/issues/1892",
    provider_says="model does not support multimodal requests",
)
def image_readable(request: Request) -> Iterator[Violation]:
    """Send only pictures in `images`, and only to a model that can see."""
    for part in request.parts(ImageBlock):
        if not request.spec.reads(kind := part.block.media_type or "image/png"):
            yield Violation(part.path, f"this model does not read {kind}")


@rule(
    must,
    evidence=_SERVER,
    provider_says="Value looks like object, but can't find closing '}' symbol",
    everywhere=True,
)
def arguments_are_object(request: Request) -> Iterator[Violation]:
    """Send a call's `arguments` as an object, and not as JSON in a string."""
    for part in request.parts(ToolUseBlock):
        if not isinstance((part.raw.get("function") or {}).get("arguments"), dict | None):
            yield Violation(f"{part.path}.function.arguments", "the arguments are not an object")


@rule(should, evidence=_SERVER)
def call_answered(request: Request) -> Iterator[Violation]:
    """Follow each call with a `tool` message, so that the model does not invent the result."""
    return unanswered_calls(request)


@rule(should, evidence=_SERVER)
def result_has_call(request: Request) -> Iterator[Violation]:
    """Keep and trim a call and its result together."""
    return orphan_results(request)


@rule(should, evidence="the ollama SDK's types")
def result_named(request: Request) -> Iterator[Violation]:
    """Give a `tool` message its `tool_name`, so that the model can tell which call it answers."""
    for part in request.parts(ToolResultBlock):
        if not (part.raw.get("tool_name") or part.raw.get("tool_call_id")):
            yield Violation(f"{part.path}.tool_name", "nothing ties this result to a call")


_TOOLS = shared(tools_supported, must, evidence=_SERVER, provider_says="does not support tools")


@rule(
    must,
    evidence=_SERVER,
    provider_says="into Go struct field ToolFunctionParameters",
    everywhere=True,
)
def schema_readable(request: Request) -> Iterator[Violation]:
    """Write `{}` for the schema `true`, `required` as a list, and one `type` at the root."""
    for tool in request.tools:
        for path, problem in unreadable(tool.block.schema, f"{tool.path}.parameters"):
            yield Violation(path, problem)


@rule(must, evidence=_SERVER, provider_says="does not support thinking")
def model_thinks(request: Request) -> Iterator[Violation]:
    """Switch `think` on only for a model for which `/api/show` lists the capability."""
    if request.body.get("think") and not request.spec.thinking:
        yield Violation("think", "this model does not think")


@rule(must, evidence=_SERVER, provider_says="invalid think value", everywhere=True)
def think_level_known(request: Request) -> Iterator[Violation]:
    """Send a boolean, or `low`, `medium`, `high` or `max`, unless the model has other levels."""
    think = request.body.get("think")
    if type(think) is str and think not in (*wire.LEVELS, *(request.spec.efforts or ())):
        yield Violation("think", f"{think!r:.40} is not a level")


@rule(must, evidence=_SERVER, provider_says="must be of", status=500, everywhere=True)
def option_type(request: Request) -> Iterator[Violation]:
    """In `options`, send numbers unquoted, and `stop` as a list of strings."""
    for name, value in (request.body.get("options") or {}).items():
        if name in wire.NUMBERS and value is not None and type(value) not in (int, float):
            yield Violation(f"options.{name}", f"{name} is not a number")
        elif name == "stop" and value is not None and value != list(request.options.stop):
            yield Violation("options.stop", "stop is not a list of strings")


@rule(should, evidence=_SERVER)
def setting_in_place(request: Request) -> Iterator[Violation]:
    """Put Ollama's options, such as sampling, in `options`, and `think` and `format` beside it."""
    misplaced = [name for name in request.body if name in _NOT_AT_THE_TOP]
    inside = request.body.get("options") or ()
    for path in (*misplaced, *(f"options.{name}" for name in inside if name not in wire.OPTIONS)):
        yield Violation(path, "the server ignores this setting here")


@rule(must, evidence=_SERVER, provider_says="invalid format", status=500, everywhere=True)
def format_valid(request: Request) -> Iterator[Violation]:
    """Set `format` to `json` or to the bare schema, without OpenAI's wrapper."""
    value = request.body.get("format")
    wrapped = type(value) is dict and value.get("type") in ("json_schema", "json_object")
    if wrapped or (type(value) is not dict and value not in (None, "", "json")):
        yield Violation("format", "this is neither `json` nor a schema")


@rule(must, evidence=_SERVER, provider_says="in duration", everywhere=True)
def keep_alive_valid(request: Request) -> Iterator[Violation]:
    """Send `keep_alive` as a number of seconds, or as a string with a unit, such as `5m`."""
    if type(value := request.body.get("keep_alive")) is str and not _DURATION.fullmatch(value):
        yield Violation("keep_alive", f"{value!r:.40} is not a duration")
