"""For adapters of clients that return OpenAI-style completions or chunks.

Chunks are joined as OpenAI's documents tell a caller to, and nothing that is missing is made up.
"""

from collections.abc import AsyncIterable, Iterable, Mapping
from typing import Any

from blockproof.conformance.adapters.contract import Reply
from blockproof.reference.blocks import Block, TextBlock, ThinkingBlock, ToolUseBlock
from blockproof.reference.client import Wire
from blockproof.reference.events import Usage

_REASONING = ("reasoning_content", "reasoning")
_IN_PIECES = ("content", "refusal", *_REASONING, "arguments", "text", "summary")


def openai_reply(completion: Any, native: Any = None) -> Reply:
    """A `Reply` from a Chat completion or an iterable of its chunks, as dicts or as SDK objects.

    `native` defaults to the completion's message. A refusal is not text: it ends as `filtered`.
    """
    whole = isinstance(completion, Mapping | str) or hasattr(completion, "choices")
    if not whole and not isinstance(completion, Iterable):
        kind = type(completion).__name__
        hint = "for an async stream, use `await openai_reply_async(stream)`"
        raise TypeError(f"{kind} is neither a completion nor its chunks; {hint}")
    fields = _plain(completion) if whole else _joined(map(_plain, completion))
    if isinstance(fields, str) or not fields.get("choices"):
        return Reply([], None, None)  # the client handed on a page or an error as if it were one
    choice = fields["choices"][0]
    message, finish = choice["message"], choice.get("finish_reason")
    for more in (each for each in fields["choices"][1:] if not each.get("index")):
        _merge(message, more["message"])  # Copilot spreads one answer over choices with no index
    if native is None:
        own = completion if whole else fields
        native = own["choices"][0] if isinstance(own, Mapping) else own.choices[0]
        native = native["message"] if isinstance(native, Mapping) else native.message
    finish = "filtered" if message.get("refusal") and finish == "stop" else finish
    usage = _usage(fields["usage"]) if fields.get("usage") else None
    return Reply(_blocks(message), finish, usage, native)


async def openai_reply_async(completion: Any, native: Any = None) -> Reply:
    """The same as `openai_reply`, and it also takes an async iterable of chunks."""
    if isinstance(completion, AsyncIterable):
        completion = [_plain(chunk) async for chunk in completion]
    return openai_reply(completion, native)


def _plain(value: Any) -> Any:
    """A copy in dicts and lists, so that joining never changes what the client holds."""
    if hasattr(value, "model_dump"):
        value = value.model_dump(warnings=False)
    if isinstance(value, Mapping):
        return {name: _plain(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return (
        _plain(vars(value)) if hasattr(value, "__dict__") and not isinstance(value, str) else value
    )


def _joined(chunks: Iterable[Wire]) -> Wire:
    message: Wire = {"role": "assistant", "content": None}
    calls: dict[object, Wire] = {}
    finish = usage = None
    for chunk in chunks:
        usage = chunk.get("usage") or usage
        for choice in chunk.get("choices") or ():
            if not choice.get("index"):
                finish = choice.get("finish_reason") or finish
                delta = choice.get("delta") or {}
                for fragment in delta.pop("tool_calls", None) or ():
                    _merge(calls.setdefault(_place(fragment, calls), {}), fragment)
                for detail in delta.pop("reasoning_details", None) or ():
                    _add_detail(message.setdefault("reasoning_details", []), detail)
                _merge(message, delta)
    if calls:
        message["tool_calls"] = list(calls.values())
    return {"choices": [{"message": message, "finish_reason": finish}], "usage": usage}


def _place(fragment: Wire, calls: dict[object, Wire]) -> object:
    """A fragment goes by its index. With none, it goes by its id, or else to the last call."""
    index = fragment.pop("index", None)
    if index is not None:
        return index
    named = (fragment.get("function") or {}).get("name")
    return fragment.get("id") or (object() if named else next(reversed(calls), None))


def _add_detail(details: list[Wire], detail: Wire) -> None:
    same = details and all(details[-1].get(key) == detail.get(key) for key in ("type", "index"))
    if same and not (detail.get("data") or details[-1].get("signature")):
        _merge(details[-1], detail)
    else:
        details.append(detail)


def _merge(whole: Wire, piece: Wire) -> None:
    """Text and lists grow. Any other field, such as an id or a name, is set once."""
    for name, value in piece.items():
        held = whole.get(name)
        if value is None or (held and not value):
            continue
        if isinstance(value, dict):
            _merge(whole.setdefault(name, {}), value)
        elif not held:
            whole[name] = value
        elif isinstance(held, list) or isinstance(value, list):
            whole[name] = [*_parts(held), *_parts(value)]
        elif name in _IN_PIECES:
            whole[name] += value


def _parts(content: str | list[Any] | None) -> list[Any]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content or []


def _text(content: str | list[Any] | None) -> str:
    return "".join(part.get("text") or "" for part in _parts(content))


def _blocks(message: Wire) -> list[Block]:
    # A host that fills more than one of these places says the same in each.
    thoughts = (
        *(message.get(name) for name in _REASONING),
        "".join(_text(part.get("thinking")) for part in _parts(message.get("content"))),
        _text(message.get("reasoning_details")),
    )
    thinking = next((each for each in thoughts if each and isinstance(each, str)), "")
    blocks: list[Block] = [ThinkingBlock(thinking)] if thinking else []
    if text := _text(message.get("content")):
        blocks.append(TextBlock(text))
    return [*blocks, *map(_call, message.get("tool_calls") or ())]


def _call(call: Wire) -> ToolUseBlock:
    function = call.get("function") or {}
    id, name, arguments = (
        call.get("id") or "",
        function.get("name") or "",
        function.get("arguments"),
    )
    if isinstance(arguments, dict):
        return ToolUseBlock(id, name, arguments)
    return ToolUseBlock.parse(id, name, arguments)


def _usage(counts: Wire) -> Usage:
    prompt = counts.get("prompt_tokens_details") or {}
    cached = counts.get("prompt_cache_hit_tokens") or counts.get("cached_tokens")
    return Usage(
        input=counts.get("prompt_tokens") or 0,
        output=counts.get("completion_tokens") or 0,
        cache_read=prompt.get("cached_tokens") or cached or 0,
        cache_write=prompt.get("cache_write_tokens") or prompt.get("cache_creation_tokens") or 0,
        reasoning=(counts.get("completion_tokens_details") or {}).get("reasoning_tokens") or 0,
    )
