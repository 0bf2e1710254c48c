"""Canonical events to Gemini replies."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from blockproof.providers.gemini import wire
from blockproof.providers.gemini.encoders import ENCODERS
from blockproof.providers.gemini.mapper.calls import made_up_id
from blockproof.providers.gemini.signatures import as_base64, join_signatures
from blockproof.providers.shared.google_errors import error_body
from blockproof.providers.shared.replies import finish_word
from blockproof.reference.blocks import Block, NativeBlock, TextBlock, ThinkingBlock, ToolUseBlock
from blockproof.reference.client import Wire
from blockproof.reference.codecs.base import Frame
from blockproof.reference.codecs.whole import JSON
from blockproof.reference.completion import Completion, Draft
from blockproof.reference.events import (
    BlockEnd,
    BlockStart,
    Delta,
    Error,
    Finish,
    FinishReason,
    MessageStart,
    Native,
    Usage,
)
from blockproof.reference.reply_writer import StreamWriter, Target, dump_json

ARRAY_SEPARATOR = b",\r\n"


class _Candidate(Struct):
    """Turns the blocks of one choice into parts."""

    choice: int = 0
    calls: int = 0
    malformed: bool = False

    def parts(self, block: Block, reply_id: str) -> list[Wire]:
        if type(block) is TextBlock:
            return [{"text": block.text}] if block.text else []
        if type(block) is ToolUseBlock:
            return self._call(block, reply_id)
        if type(block) is ThinkingBlock:
            block = replace(block, signature=_own_signature(block))
        elif type(block) is not NativeBlock or block.provider != wire.NAME:
            return []
        part = ENCODERS[type(block)]().encode(block)
        return [part] if part else []

    def _call(self, block: ToolUseBlock, reply_id: str) -> list[Wire]:
        if block.unparsed is not None:
            self.malformed = True
            return []
        call = {"name": block.name, "args": block.input}
        if block.id and block.id != made_up_id(reply_id, self.calls, self.choice):
            call["id"] = block.id
        self.calls += 1
        return [{"functionCall": call}]

    def body(self, parts: list[Wire]) -> Wire:
        content = {"parts": parts or [{"text": ""}], "role": "model"}
        return {"content": content, "index": self.choice}

    def last_body(self, parts: list[Wire], reason: FinishReason, raw: str) -> Wire:
        if reason in ("stop", "tool_calls"):
            reason = "error" if self.malformed else "stop"
        word = finish_word(wire.FINISH_REASONS, reason, raw)
        return self.body(join_signatures(parts)) | {"finishReason": word}


class GeminiWriter(StreamWriter):
    """Finish reasons wait for the last chunk: only they tell a whole stream from a cut one."""

    provider = wire.NAME
    has_choices = True

    def __init__(self, target: Target, known_usage: Usage | None = None) -> None:
        super().__init__(target, known_usage)
        self._start = MessageStart()
        self._candidates: dict[int, _Candidate] = {}
        self._drafts: dict[int, Draft] = {}
        self._signatures: dict[int, list[Wire]] = defaultdict(list)
        """Bare signatures that wait for their part."""
        self._last: list[Wire] = []
        self._usage = Usage(known_usage.total_input) if known_usage else None
        self._separator = b"["

    def on_start(self, event: MessageStart) -> None:
        self._start = event
        self._candidates[event.choice_index] = _Candidate(event.choice_index)

    def on_block_start(self, event: BlockStart) -> None:
        self._drafts[event.choice_index] = Draft(event.block)

    def on_delta(self, event: Delta) -> None:
        if event.kind == "text":
            self._send_parts(event.choice_index, [{"text": event.text}])
        elif event.kind == "thinking":
            self._send_parts(event.choice_index, [{"text": event.text, "thought": True}])
            self._drafts[event.choice_index].pieces[:] = [""]  # marks a block that had text
        else:
            self._drafts[event.choice_index].add(event)

    def on_block_end(self, event: BlockEnd) -> None:
        choice = event.choice_index
        draft = self._drafts.pop(choice)
        block = event.block or draft.finish()
        parts = self._candidates[choice].parts(block, self._start.id)
        if parts and type(block) is not ThinkingBlock:
            self._send_parts(choice, parts)
        elif parts and draft.pieces:
            self._send_parts(choice, [{"text": "", "thought": True} | parts[0]])
        else:
            self._signatures[choice] += parts

    def on_native(self, event: Native) -> None:
        self._send(event.frame.data)

    def on_finish(self, event: Finish) -> None:
        parts = self._signatures.pop(event.choice_index, [])
        candidate = self._candidates[event.choice_index]
        self._last.append(candidate.last_body(parts, event.reason, event.raw))

    def on_usage(self, event: Usage) -> None:
        self._usage = event

    def on_error(self, event: Error) -> None:
        self._send(dump_json(error_body(event)), last=True)

    def on_close(self) -> None:
        self._send(self._chunk(self._last), last=True)

    def _send_parts(self, choice: int, parts: list[Wire]) -> None:
        if waiting := self._signatures.pop(choice, None):
            parts = join_signatures(waiting + parts)
        self._send(self._chunk([self._candidates[choice].body(parts)]))

    def _chunk(self, candidates: list[Wire]) -> bytes:
        model = self._start.model or self.target.model
        return dump_json(_reply(candidates, self._usage, model, self._start.id))

    def _send(self, data: bytes, last: bool = False) -> None:
        if self.target.content_type == JSON.content_type:
            data = self._separator + data + (b"]" if last else b"")
            self._separator = ARRAY_SEPARATOR
        self.out.append(Frame("", data))


def write_body(choices: Sequence[Completion]) -> Wire:
    candidates = []
    for choice, reply in enumerate(choices):
        candidate = _Candidate(choice)
        parts = [part for block in reply.blocks for part in candidate.parts(block, reply.id)]
        candidates.append(candidate.last_body(parts, reply.finish, reply.raw_finish))
    return _reply(candidates, choices[0].usage, choices[0].model, choices[0].id)


def _own_signature(block: ThinkingBlock) -> str:
    """Another provider's is left out: it would come back in a request as Gemini's."""
    return as_base64(block.signature) if block.provider in ("", wire.NAME) else ""


def _reply(candidates: list[Wire], usage: Usage | None, model: str, id: str) -> Wire:
    reply: Wire = {"candidates": candidates}
    if usage:
        reply["usageMetadata"] = _usage(usage)
    return reply | {"modelVersion": model, "responseId": id}


def _usage(usage: Usage) -> Wire:
    counts = {
        "candidatesTokenCount": max(usage.output - usage.reasoning, 0),
        "cachedContentTokenCount": usage.cache_read,
        "thoughtsTokenCount": usage.reasoning,
    }
    return {
        "promptTokenCount": usage.total_input,
        **{name: count for name, count in counts.items() if count},
        "totalTokenCount": usage.total_input + usage.output,
        "promptTokensDetails": [{"modality": "TEXT", "tokenCount": usage.total_input}],
    }
