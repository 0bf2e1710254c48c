"""Rules on what belongs to another dialect, and is known to be refused."""

from collections.abc import Iterator

from blockproof.providers.gemini.rules.walks import SDK
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule

_FOREIGN = {
    *("messages", "input", "system", "stream", "max_tokens", "temperature", "tool_choice"),
    *("content", "tool_calls", "tool_call_id", "type", "image_url", "source", "cache_control"),
    *("arguments", "function", "input_schema", "strict", "response_format", "stop"),
}


@rule(must, evidence=SDK, provider_says="Invalid JSON payload received. Unknown name")
def no_foreign_field(request: Request) -> Iterator[Violation]:
    """Translate this field of another API, or leave it out: Gemini refuses names it lacks."""
    for path in request.unknown:
        if (name := path.rpartition(".")[2]) in _FOREIGN:
            yield Violation(path, f'Unknown name "{name}": Cannot find field.')
