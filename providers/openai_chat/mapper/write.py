"""Canonical events to OpenAI Chat replies."""

from collections.abc import Sequence

from msgspec.structs import replace

from blockproof.providers.openai_chat import wire
from blockproof.providers.openai_chat.encoders import ChatToolUseEncoder
from blockproof.providers.openai_chat.reasoning import Thought, add_reasoning, own_seal
from blockproof.providers.shared.openai_errors import error_object
from blockproof.providers.shared.openai_hosts import Reasoning
from blockproof.providers.shared.replies import finish_word
from blockproof.reference.blocks import (
    Block,
    NativeBlock,
    RedactedThinkingBlock,
    ThinkingBlock,
    ToolUseBlock,
)
from blockproof.reference.client import Wire
from blockproof.reference.codecs.base import Frame
from blockproof.reference.completion import Completion
from blockproof.reference.events import (
    BlockEnd,
    BlockStart,
    Delta,
    Error,
    Finish,
    MessageStart,
    Usage,
)
from blockproof.reference.reply_writer import StreamWriter, Target, dump_json

CREATED = 1_767_225_600  # fixed, so that equal replies are equal bytes


class ChatWriter(StreamWriter):
    provider = wire.NAME
    has_choices = True
    overlaps = True
    form: Reasoning = "reasoning_content"

    def __init__(self, target: Target, known_usage: Usage | None = None) -> None:
        super().__init__(target, known_usage)
        self._chunk: Wire = {}
        self._call_counts: dict[int, int] = {}
        self._calls: dict[tuple[int, int], int] = {}
        """The tool index of each open call, by choice and block."""
        self._without_arguments: set[tuple[int, int]] = set()
        self._thoughts: dict[tuple[int, int], tuple[int, ThinkingBlock]] = {}
        """Each reasoning block that has started, with its number."""
        self._signed: list[Block] = []
        """Signatures that wait for the call which carries them."""

    def send(
        self, choice: int, delta: Wire, logprobs: Wire | None = None, reason: str | None = None
    ) -> None:
        entry = {"index": choice, "delta": delta, "logprobs": logprobs, "finish_reason": reason}
        self._chunk["choices"] = [entry]
        self.out.append(Frame("", dump_json(self._chunk)))

    def on_start(self, event: MessageStart) -> None:
        if not self._chunk:
            head = _head("chat.completion.chunk", event.id, event.model or self.target.model)
            self._chunk = head | {"choices": []} | ({"usage": None} if self.target.usage else {})
        self.send(event.choice_index, {"role": "assistant", "content": "", "refusal": None})

    def on_block_start(self, event: BlockStart) -> None:
        call, choice = _call(event.block), event.choice_index
        if isinstance(event.block, Thought):
            self._start_thought(event.block, (choice, event.index))
        if call is None:
            return
        number = self._calls[choice, event.index] = self._call_counts.get(choice, 0)
        self._call_counts[choice] = number + 1
        if type(event.block) is ToolUseBlock:
            call["function"]["arguments"] = ""
            self._without_arguments.add((choice, event.index))
        delta = {"tool_calls": [{"index": number, **call}]}
        if self._signed:
            add_reasoning(delta, [self._signed.pop()], self.form, self.target.model)
        self.send(choice, delta)

    def on_delta(self, event: Delta) -> None:
        if event.kind == "text":
            logprobs = None if event.logprob is None else _logprobs(event)
            self.send(event.choice_index, {"content": event.text}, logprobs)
        elif event.kind == "arguments":
            self._send_arguments((event.choice_index, event.index), event.text)
        else:
            number, block = self._thoughts[event.choice_index, event.index]
            field = "text" if event.kind == "thinking" else "signature"
            self._send_thought(event.choice_index, number, replace(block, **{field: event.text}))

    def on_block_end(self, event: BlockEnd) -> None:
        key = (event.choice_index, event.index)
        if key in self._without_arguments:  # arguments must add up to an object
            self._send_arguments(key, "{}")
        self._calls.pop(key, None)

    def on_finish(self, event: Finish) -> None:
        reason = finish_word(wire.FINISH_REASONS, event.reason, event.raw)
        self.send(event.choice_index, {}, reason=reason)

    def on_usage(self, event: Usage) -> None:
        if self.target.usage:
            self.emit("", self._chunk | {"choices": [], "usage": _usage(event)})

    def on_error(self, event: Error) -> None:
        self.emit("", {"error": error_object(event)})

    def on_close(self) -> None:
        self.out.append(Frame("", wire.DONE))

    def _start_thought(self, block: Thought, key: tuple[int, int]) -> None:
        number = len(self._thoughts)
        self._thoughts[key] = (
            number,
            block if isinstance(block, ThinkingBlock) else ThinkingBlock(""),
        )
        if isinstance(block, RedactedThinkingBlock):
            self._send_thought(key[0], number, block)

    def _send_thought(self, choice: int, number: int, piece: Thought) -> None:
        delta: Wire = {}
        if self.form == "extra_content":
            self._signed += [piece] if own_seal(piece) else []
        elif getattr(piece, "text", "") or own_seal(piece):
            add_reasoning(delta, [piece], self.form, self.target.model)
        for entry in delta.get("reasoning_details", ()):
            entry["index"] = number
        if delta:
            self.send(choice, delta)

    def _send_arguments(self, key: tuple[int, int], text: str) -> None:
        self._without_arguments.discard(key)
        fragment = {"index": self._calls[key], "function": {"arguments": text}}
        self.send(key[0], {"tool_calls": [fragment]})


def write_body(choices: Sequence[Completion], form: Reasoning) -> Wire:
    first = choices[0]
    return _head("chat.completion", first.id, first.model) | {
        "choices": [_choice(index, reply, form) for index, reply in enumerate(choices)],
        "usage": _usage(first.usage or Usage()),
    }


def _head(kind: str, id: str, model: str) -> Wire:
    return {
        "id": id or "chatcmpl-0",
        "object": kind,
        "created": CREATED,
        "model": model,
        "service_tier": "default",
        "system_fingerprint": "fp_0000000000",
    }


def _choice(index: int, reply: Completion, form: Reasoning) -> Wire:
    calls = [call for block in reply.blocks if (call := _call(block))]
    message: Wire = {"role": "assistant", "content": reply.text or (None if calls else "")}
    if calls:
        message["tool_calls"] = calls
    add_reasoning(message, reply.blocks, form, reply.model)
    return {
        "index": index,
        "message": message | {"refusal": None, "annotations": []},
        "logprobs": None,
        "finish_reason": finish_word(wire.FINISH_REASONS, reply.finish, reply.raw_finish),
    }


def _call(block: Block) -> Wire | None:
    if type(block) is NativeBlock and block.provider == wire.NAME and "custom" in block.data:
        return block.data
    return ChatToolUseEncoder().encode(block) if type(block) is ToolUseBlock else None


def _logprobs(event: Delta) -> Wire:
    entry = {"token": event.text, "logprob": event.logprob, "bytes": list(event.text.encode())}
    return {"content": [entry | {"top_logprobs": []}], "refusal": None}


def _usage(usage: Usage) -> Wire:
    written = {"cache_write_tokens": usage.cache_write} if usage.cache_write else {}
    return {
        "prompt_tokens": usage.total_input,
        "completion_tokens": usage.output,
        "total_tokens": usage.total_input + usage.output,
        "prompt_tokens_details": {"cached_tokens": usage.cache_read, "audio_tokens": 0, **written},
        "completion_tokens_details": {
            "reasoning_tokens": usage.reasoning,
            "audio_tokens": 0,
            "accepted_prediction_tokens": 0,
            "rejected_prediction_tokens": 0,
        },
    }
