"""Canonical events to Ollama replies."""

from collections.abc import Sequence

from blockproof.providers.ollama import wire
from blockproof.providers.ollama.mapper.read import made_up_id
from blockproof.reference.blocks import Block, TextBlock, ThinkingBlock, ToolUseBlock
from blockproof.reference.client import Wire
from blockproof.reference.completion import Completion, Draft
from blockproof.reference.dialect import token
from blockproof.reference.events import (
    BlockEnd,
    BlockStart,
    Delta,
    Error,
    Finish,
    FinishReason,
    MessageStart,
    Usage,
)
from blockproof.reference.reply_writer import StreamWriter, Target

_FIELDS = {"text": "content", "thinking": "thinking"}


def created_at(reply_id: str) -> str:
    """A reply has no id, so only its time tells it from the next."""
    return f"2027-01-02T12:00:00.{int(token(reply_id, 8), 16) % 10**9:09}Z"


class _Lines:
    """Writes the lines of one reply."""

    def __init__(self, id: str, model: str) -> None:
        self._head = {"model": model, "created_at": created_at(id)}
        self._calls = 0
        self._broken = False

    def line(self, fields: Wire) -> Wire:
        message = {"role": "assistant", "content": ""} | fields
        return self._head | {"message": message, "done": False}

    def calls(self, blocks: Sequence[Block]) -> Wire:
        calls = []
        for block in blocks:
            if type(block) is ToolUseBlock and block.unparsed is not None:
                self._broken = True  # arguments are an object, and `{}` must not pass for them
            elif type(block) is ToolUseBlock:
                function = {"index": self._calls, "name": block.name, "arguments": block.input}
                unnamed = block.id in ("", made_up_id(self._head["created_at"], self._calls))
                calls.append(({} if unnamed else {"id": block.id}) | {"function": function})
                self._calls += 1
        return {"tool_calls": calls} if calls else {}

    def last(self, fields: Wire, reason: FinishReason, usage: Usage | None) -> Wire:
        """The only word for a reply that did not end cleanly is `length`."""
        clean = reason in ("stop", "tool_calls") and not self._broken
        line = self.line(fields) | {"done": True, "done_reason": "stop" if clean else "length"}
        line |= {"total_duration": 310071723, "load_duration": 21127205}
        if usage:
            line |= {"prompt_eval_count": usage.total_input, "prompt_eval_duration": 8914699}
            line |= {"eval_count": usage.output, "eval_duration": 271271897}
        return line


class OllamaWriter(StreamWriter):
    """A call is sent whole, and the finish reason waits for the usage."""

    provider = wire.NAME

    def __init__(self, target: Target, known_usage: Usage | None = None) -> None:
        super().__init__(target, known_usage)
        self._lines = _Lines("", target.model)
        self._call: Draft | None = None
        self._reason: FinishReason = "stop"
        self._usage: Usage | None = None

    def on_start(self, event: MessageStart) -> None:
        self._lines = _Lines(event.id, event.model or self.target.model)

    def on_block_start(self, event: BlockStart) -> None:
        self._call = Draft(event.block) if type(event.block) is ToolUseBlock else None

    def on_delta(self, event: Delta) -> None:
        if self._call:
            self._call.add(event)
        elif event.kind in _FIELDS:
            self.emit("", self._lines.line({_FIELDS[event.kind]: event.text}))

    def on_block_end(self, event: BlockEnd) -> None:
        if self._call and (fields := self._lines.calls([self._call.finish()])):
            self.emit("", self._lines.line(fields))

    def on_finish(self, event: Finish) -> None:
        self._reason = event.reason

    def on_usage(self, event: Usage) -> None:
        self._usage = event

    def on_error(self, event: Error) -> None:
        self.emit("", {"error": event.message or "error"})

    def on_close(self) -> None:
        self.emit("", self._lines.last({}, self._reason, self._usage))


def write_body(choices: Sequence[Completion]) -> Wire:
    reply = choices[0]
    lines = _Lines(reply.id, reply.model)
    fields = {"content": "".join(b.text for b in reply.blocks if type(b) is TextBlock)}
    if thinking := "".join(b.text for b in reply.blocks if type(b) is ThinkingBlock):
        fields["thinking"] = thinking
    return lines.last(fields | lines.calls(reply.blocks), reply.finish, reply.usage)
