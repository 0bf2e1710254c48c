"""Rules on generation settings, caching and credentials."""

from collections.abc import Iterator

from blockproof.providers.gemini import wire
from blockproof.providers.gemini.fields import Node
from blockproof.providers.gemini.rules.walks import SDK, body, generation_config
from blockproof.providers.shared.recordings import unless_recorded
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

_WHOLE_NUMBERS = ("maxOutputTokens", "candidateCount", "seed", "logprobs")


def _settings(request: Request) -> Iterator[tuple[Node, str]]:
    config = generation_config(request)
    return ((config, name) for name in wire.RANGES if config.raw and config.get(name) is not None)


@rule(must, evidence=SDK)
def setting_in_range(request: Request) -> Iterator[Violation]:
    """Keep temperature from 0 to 2, topP from 0 to 1, penalties from -2 to 2, counts positive."""
    for config, name in _settings(request):
        value, (low, high) = config.number(name), wire.RANGES[name]
        if value is not None and not low <= value <= high:
            yield Violation(config.at(name), f"{name} must be from {low} to {high}, not {value}")


@rule(must, evidence=SDK, provider_says="Invalid value")
def setting_is_number(request: Request) -> Iterator[Violation]:
    """Send a number, and a whole one for a count."""
    for config, name in _settings(request):
        value = config.number(name)
        if value is None or (name in _WHOLE_NUMBERS and value % 1):
            yield Violation(config.at(name), f"{config.get(name)!r:.40} is not a valid {name}")


@rule(should, evidence="the API reference of GenerationConfig")
def stop_sequences_limited(request: Request) -> Iterator[Violation]:
    """Send at most five stop sequences."""
    if len(request.options.stop) > wire.MAX_STOP_SEQUENCES:
        path = generation_config(request).at("stopSequences")
        yield Violation(path, f"there are {len(request.options.stop)} stop sequences")


@rule(must, evidence=SDK)
def output_schema_has_type(request: Request) -> Iterator[Violation]:
    """Beside a response schema, set `responseMimeType` to `application/json`."""
    config = generation_config(request)
    if request.options.output_schema and config.get("responseMimeType") in (None, "text/plain"):
        level = None if config.get("responseSchema") else unless_recorded(request)
        yield Violation(config.at("responseMimeType"), "plain text takes no schema", level=level)


@rule(must, evidence=SDK)
def one_output_schema(request: Request) -> Iterator[Violation]:
    """Send `responseSchema` or `responseJsonSchema`, not both."""
    config = generation_config(request)
    if config.get("responseSchema") and config.get("responseJsonSchema"):
        message = "the two schema fields exclude each other"
        yield Violation(config.path, message, level=unless_recorded(request))


@rule(must, evidence=SDK)
def safety_setting_valid(request: Request) -> Iterator[Violation]:
    """Use the full names, such as HARM_CATEGORY_HARASSMENT and BLOCK_NONE."""
    starts = {"category": ("HARM_CATEGORY_",), "threshold": ("BLOCK_", "OFF", "HARM_BLOCK_")}
    for setting in body(request).children("safetySettings"):
        for field, start in starts.items():
            if setting.word(field) and not setting.word(field).startswith(start):
                yield Violation(setting.at(field), f"{setting.get(field)!r} is not a {field}")


@rule(
    must,
    evidence="https://github.com/BerriAI/litellm/issues/17304",
    provider_says="CachedContent can not be used with GenerateContent request setting"
    " system_instruction, tools or tool_config.",
)
def cache_holds_setup(request: Request) -> Iterator[Violation]:
    """With cached content, leave the system instruction and the tools to the cache."""
    for name in ("systemInstruction", "tools", "toolConfig") if request.continues else ():
        if body(request).get(name):
            yield Violation(body(request).at(name))


@rule(should, evidence="the google-genai SDK's client", status=403)
def api_key(request: Request) -> Iterator[Violation]:
    """Send the key in `x-goog-api-key`, or a token in `authorization`."""
    http = request.http
    sent = http.headers.get("x-goog-api-key") or http.headers.get("authorization")
    if request.live and not sent and "key=" not in http.query:
        yield Violation("", "the request has no credentials")
