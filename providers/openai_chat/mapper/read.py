"""OpenAI Chat replies to canonical events.

The wire never closes a block. One ends when the next starts, or at the finish reason; a call whose
arguments are incomplete stays open, since fragments of several calls may interleave.
"""

from typing import Any

from blockproof.providers.openai_chat import wire
from blockproof.providers.openai_chat.mapper.calls import StreamedCall, StreamedCalls
from blockproof.providers.openai_chat.reasoning import call_signatures, read_detail
from blockproof.providers.openai_chat.request_reader import arguments_text
from blockproof.providers.shared.openai_errors import read_error_object
from blockproof.reference.blocks import Block, NativeBlock, TextBlock, ThinkingBlock, ToolUseBlock
from blockproof.reference.codecs.base import Frame
from blockproof.reference.dialect import token
from blockproof.reference.events import Delta, DeltaKind, Keepalive, Usage
from blockproof.reference.reply_reader import ReplyReader, parse_json
from blockproof.reference.reply_writer import dump_json

_REASONS = wire.FINISH_REASONS | wire.HOST_FINISH_REASONS
_MODELLED = frozenset(
    {"role", "content", "refusal", "reasoning", "reasoning_content", "tool_calls", "function_call"}
    | {"reasoning_details"}
)
_EMPTY: dict[str, Block] = {"text": TextBlock(""), "thinking": ThinkingBlock("", "", wire.NAME)}


class _Choice:
    __slots__ = ("calls", "detail", "ids", "index", "kind", "last_call", "number", "reply_id")

    def __init__(self, number: int, reply_id: str) -> None:
        self.number = number
        self.reply_id = reply_id
        self.kind: DeltaKind | None = None
        """The kind of the open text or thinking block, which is at `index`."""
        self.index = 0
        self.detail: object = None
        """The type and index of the open entry of `reasoning_details`."""
        self.calls = StreamedCalls()
        self.ids: set[str] = set()
        self.last_call: StreamedCall | None = None


class ChatReader(ReplyReader):
    provider = wire.NAME

    def __init__(self) -> None:
        super().__init__()
        self._choices: dict[int, _Choice] = {}
        self._counts: Any = None
        self._usage_sent = False
        self._closed = False
        """Whether the latest chunk had both the last finish reason and the usage."""

    def read_whole(self, body: Any) -> None:
        if body.get("error"):
            self.fail(read_error_object(body["error"]))
            return
        for position, raw in enumerate(_joined(body["choices"])):
            choice = self._start(body, raw.get("index") or position)
            # Azure leaves out a message that its filter withheld.
            message = (raw.get("message") or {}) if raw.get("finish_reason") else raw["message"]
            calls = [call | {"index": i} for i, call in enumerate(message.get("tool_calls") or ())]
            self._message(choice, message | {"tool_calls": calls}, None)
            self._finish(choice, raw.get("finish_reason") or "")
        self._counts = body.get("usage")
        self._stop()

    def read_frame(self, frame: Frame) -> None:
        if frame.data[0] != 123 and self._marker(frame):  # not "{"
            return
        chunk = parse_json(frame.data)
        if chunk.get("error") or frame.name == "error":
            self.fail(read_error_object(chunk.get("error") or chunk))
            return
        choices, counts = chunk.get("choices"), chunk.get("usage")
        for raw in choices or ():
            self._choice(chunk, raw)
        if "x_groq" in chunk:
            counts = counts or (chunk["x_groq"] or {}).get("usage")
        self._closed = False
        if counts:
            self._counts = counts
            if self.finished and len(self.finished) == len(self.started):
                if choices:  # it may be a running total, so it waits for the end
                    self._closed = True
                else:
                    self._send_usage()
        elif not choices:
            self.native(frame)

    def read_end(self) -> None:
        # Some hosts close with such a chunk in place of the end marker. OpenAI never sends one.
        if self._closed:
            self._stop()

    def read_after_end(self, frame: Frame) -> None:
        failed = len(self.finished) < len(self.started)  # counts may follow an error
        if not (failed or frame.data.lstrip().startswith(b":")):
            super().read_after_end(frame)

    def _marker(self, frame: Frame) -> bool:
        data = frame.data.strip()
        if data == wire.DONE:
            self._stop()
        elif data[:1] in (b":", b""):  # a gateway wrapped a comment as data
            self.out.append(Keepalive())
        else:
            return False
        return True

    def _start(self, chunk: Any, number: int) -> _Choice:
        id = chunk.get("id") or ""
        self.start(id, chunk.get("model") or "", number)
        return self._choices.setdefault(number, _Choice(number, id))

    def _choice(self, chunk: Any, raw: Any) -> None:
        number, delta, reason = raw.get("index") or 0, raw.get("delta"), raw.get("finish_reason")
        if delta is None and not reason:  # Azure's filter results
            self._unmodelled(chunk, raw, number)
            return
        choice = self._choices.get(number) or self._start(chunk, number)
        logprobs = raw.get("logprobs")
        logprob = _single_logprob(logprobs) if logprobs else None
        if delta and len(delta) == 1 and type(text := delta.get("content")) is str:
            self._text(choice, "text", text, logprob)
        elif delta:
            self._message(choice, delta, logprob)
            if not _MODELLED.issuperset(delta):
                extras = {key: value for key, value in delta.items() if key not in _MODELLED}
                if any(extras.values()):
                    self._unmodelled(chunk, {"index": number, "delta": extras}, number)
        if logprobs and logprob is None and any(logprobs.values()):
            self._unmodelled(chunk, {"index": number, "delta": {}, "logprobs": logprobs}, number)
        if reason and number not in self.finished:
            self._finish(choice, reason)

    def _unmodelled(self, chunk: Any, choice: Any, number: int) -> None:
        """Pass on a chunk that holds only what no canonical event has carried."""
        rest = chunk | {"choices": [{"finish_reason": None} | choice]}
        if rest.get("usage"):
            rest["usage"] = None
        self.native(Frame("", dump_json(rest)), choice=number)

    def _message(self, choice: _Choice, message: Any, logprob: float | None) -> None:
        reasoning = message.get("reasoning_content") or message.get("reasoning")
        if details := message.get("reasoning_details"):
            for entry in details:
                self._detail(choice, entry)
        elif type(reasoning) is str:
            self._text(choice, "thinking", reasoning)
        if (content := message.get("content")) is not None:
            self._content(choice, "text", content, logprob)
        if refusal := message.get("refusal"):
            self._text(choice, "text", refusal, logprob)
        for raw in message.get("tool_calls") or ():
            self._fragment(choice, raw)
        if function := message.get("function_call"):
            self._fragment(choice, {"function": function})

    def _detail(self, choice: _Choice, entry: Any) -> None:
        """Its text comes in pieces, and its signature last. Encrypted reasoning comes whole."""
        block, key = read_detail(entry), (entry.get("type"), entry.get("index"))
        if not isinstance(block, ThinkingBlock) or block.id:
            self._add(choice, block)
        elif block.text or block.signature:
            if choice.kind != "thinking" or choice.detail != key:
                choice.index, choice.kind = self._open(choice, _EMPTY["thinking"]), "thinking"
            choice.detail = None if block.signature else key
            self.delta(choice.index, "thinking", block.text, choice.number)
            self.delta(choice.index, "signature", block.signature, choice.number)

    def _add(self, choice: _Choice, block: Block) -> None:
        self._close(choice)
        self.add(block, choice.number)

    def _content(
        self, choice: _Choice, kind: DeltaKind, content: Any, logprob: float | None = None
    ) -> None:
        if type(content) is not list:  # Cloudflare gives structured output as an object
            self._text(choice, kind, arguments_text(content), logprob)
            return
        for part in content:  # Mistral's reasoning models
            if part["type"] == "text":
                self._text(choice, kind, part["text"])
            elif part["type"] == "thinking":
                self._content(choice, "thinking", part["thinking"])

    def _text(
        self, choice: _Choice, kind: DeltaKind, text: str, logprob: float | None = None
    ) -> None:
        if type(text) is not str:
            raise TypeError(f"a {kind} delta is not a string")
        if text:
            if choice.kind != kind:
                choice.index = self._open(choice, _EMPTY[kind])
                choice.kind = kind
            self.out.append(Delta(choice.index, kind, text, choice.number, logprob))

    def _open(self, choice: _Choice, block: Block) -> int:
        self._close(choice)
        return self.open(block, choice.number)

    def _close(self, choice: _Choice) -> None:
        if choice.kind:
            self.end(choice.index, choice.number)
        call, choice.kind, choice.last_call = choice.last_call, None, None
        if call and call.index is not None and call.is_complete():
            self.end(call.index, choice.number)
            call.ended = True

    def _fragment(self, choice: _Choice, raw: Any) -> None:
        if "extra_content" in raw:
            for signature in call_signatures(raw):
                self._add(choice, signature)
        function, custom = raw.get("function") or {}, raw.get("custom")
        text = arguments_text(custom.get("input") if custom else function.get("arguments"))
        name = (custom or function).get("name") or ""
        call = choice.calls.find(raw.get("index"), raw.get("id") or "", name, text)
        call.custom = call.custom or bool(custom)
        if text == "null" and not (call.pieces or call.custom):  # Groq's word for no arguments
            text = ""
        if call.ended and text.strip():
            raise ValueError(f"arguments follow the end of call {call.id!r}")
        if choice.number in self.finished and not call.ended:
            raise ValueError("a call comes after the finish reason")
        if text != "" and not call.ended:
            call.pieces.append(text)
            if call.index is not None:
                self.delta(call.index, "arguments", text, choice.number)
        if call.index is None and call.name and (call.id or call.pieces) and not call.custom:
            self._open_call(choice, call)

    def _open_call(self, choice: _Choice, call: StreamedCall) -> None:
        if not call.name:
            raise ValueError("a call has no name")
        id = call.id
        if not id or id in choice.ids:
            id = f"call_{token(f'{choice.reply_id}/{choice.number}/{call.number}')}"
        choice.ids.add(id)
        text = "".join(call.pieces)
        if call.custom:
            data = {"id": id, "type": "custom", "custom": {"name": call.name, "input": text}}
            call.index = self._open(choice, NativeBlock(wire.NAME, data))
        else:
            call.index = self._open(choice, ToolUseBlock(id, call.name))
            self.delta(call.index, "arguments", text, choice.number)
            choice.last_call = call

    def _finish(self, choice: _Choice, raw: str) -> None:
        for call in choice.calls.all:
            if call.index is None and (call.name or call.id or call.pieces):
                self._open_call(choice, call)
        for call in choice.calls.all:
            call.ended = True
        choice.kind = choice.last_call = None
        self.finish(_REASONS.get(raw, "other"), raw, choice.number)

    def _stop(self) -> None:
        if not self._choices:
            raise ValueError("the reply has no choice")
        for number, choice in self._choices.items():
            if number not in self.finished:
                self._finish(choice, "")
        self._send_usage()
        self.done = True

    def _send_usage(self) -> None:
        if self._counts and not self._usage_sent:
            self._usage_sent = True
            self.usage(_usage(self._counts))


def _joined(choices: list[Any]) -> list[Any]:
    """Copilot gives each call of one answer a choice of its own, and numbers none of them."""
    if len(choices) < 2 or any("index" in each for each in choices):
        return choices
    calls = [call for each in choices for call in each["message"].get("tool_calls") or ()]
    message = choices[0]["message"] | {"tool_calls": calls}
    return [choices[-1] | {"message": message}] if calls else choices


def _single_logprob(logprobs: Any) -> float | None:
    """The log probability of a chunk that has one token and no alternatives."""
    tokens = logprobs.get("content") or []
    if len(tokens) != 1 or tokens[0].get("top_logprobs"):
        return None
    return float(tokens[0]["logprob"])


def _usage(counts: Any) -> Usage:
    prompt, output = counts.get("prompt_tokens") or 0, counts.get("completion_tokens") or 0
    details = counts.get("prompt_tokens_details") or {}
    read = details.get("cached_tokens") or counts.get("prompt_cache_hit_tokens")
    read = read or counts.get("cached_tokens") or 0
    written = details.get("cache_write_tokens") or 0
    reasoning = (counts.get("completion_tokens_details") or {}).get("reasoning_tokens") or 0
    if reasoning and counts.get("total_tokens") == prompt + output + reasoning:
        output += reasoning  # xAI counts reasoning apart from the completion
    cached = read + written  # some hosts count these beside the prompt, and not in it
    return Usage(prompt - cached if cached <= prompt else prompt, output, read, written, reasoning)
