"""Ollama replies to canonical events. A whole reply has the form of a stream's last line."""

from typing import Any

from blockproof.providers.ollama import wire
from blockproof.reference.blocks import ToolUseBlock
from blockproof.reference.codecs.base import Frame
from blockproof.reference.dialect import token
from blockproof.reference.events import Error, Usage
from blockproof.reference.reply_reader import ReplyReader, parse_json


def made_up_id(created_at: str, number: int) -> str:
    """The id of a call that has none on the wire, as from older servers."""
    return "call_" + token(f"{created_at}/{number}")


class OllamaReader(ReplyReader):
    provider = wire.NAME
    _calls = 0

    def read_frame(self, frame: Frame) -> None:
        line = parse_json(frame.data)
        if line.keys().isdisjoint(("message", "done", "error")):
            self.native(frame)
        else:
            self._line(line)

    def read_whole(self, body: Any) -> None:
        self._line(body)
        if not self.done:
            raise ValueError("the reply is not marked as done")

    def _line(self, line: Any) -> None:
        if error := line.get("error"):
            status = line.get("status")
            self.fail(Error(status if status in range(400, 600) else 500, str(error)))
            return
        if not self.started:
            self.start("", line.get("model") or "")
        message = line.get("message") or {}
        if (thinking := message.get("thinking")) not in (None, ""):
            self.extend("thinking", thinking)
        if (text := message.get("content")) not in (None, ""):
            self.extend("text", text)
        for call in message.get("tool_calls") or ():
            id = call.get("id") or made_up_id(line.get("created_at", ""), self._calls)
            function = call["function"]
            self.add(ToolUseBlock(id, function["name"], function.get("arguments") or {}))
            self._calls += 1
        if line.get("done") is True:
            self._finish(line)

    def _finish(self, line: Any) -> None:
        word = line.get("done_reason") or ""
        reason = wire.FINISH_REASONS.get(word or "stop", "other")
        self.finish("tool_calls" if reason == "stop" and self._calls else reason, word)
        if "prompt_eval_count" in line or "eval_count" in line:
            self.usage(Usage(line.get("prompt_eval_count") or 0, line.get("eval_count") or 0))
        self.done = True
