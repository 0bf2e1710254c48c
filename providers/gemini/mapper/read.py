"""Gemini replies to canonical events.

A stream has no terminal event: it is complete if it ends with a finish reason for each candidate.
Some models repeat that reason on every chunk, and usage is a running total, so both wait for the
end.
"""

from typing import Any

import msgspec
from msgspec import Struct

from blockproof.providers.gemini import wire
from blockproof.providers.gemini.mapper.calls import assemble_arguments, made_up_id
from blockproof.providers.gemini.request_reader import native_block
from blockproof.providers.gemini.signatures import read_signature
from blockproof.reference.blocks import ThinkingBlock, ToolUseBlock
from blockproof.reference.codecs.base import Frame
from blockproof.reference.dialect import token
from blockproof.reference.events import Error, FinishReason, Usage
from blockproof.reference.reply_reader import ReplyReader, parse_json
from blockproof.reference.reply_writer import dump_json

_MODELLED = frozenset({"content", "index", "finishReason", "finishMessage"})
_CHUNK_FIELDS = frozenset({"candidates", "usageMetadata", "promptFeedback"})


class _Counts(Struct, rename="camel"):
    prompt_token_count: int | None = None
    cached_content_token_count: int | None = None
    tool_use_prompt_token_count: int | None = None
    candidates_token_count: int | None = None
    thoughts_token_count: int | None = None


class _Candidate(Struct):
    choice: int
    calls: int = 0
    pieces: list[Any] = []
    """The parts so far of a call whose arguments are streamed."""
    raw_finish: str = ""


class GeminiReader(ReplyReader):
    provider = wire.NAME

    def __init__(self) -> None:
        super().__init__()
        self._candidates: dict[int, _Candidate] = {}
        self._counts: dict[str, int] = {}
        self._seed = ""
        self._blocked = False
        self._streamed = True

    def read_whole(self, body: Any) -> None:
        self._streamed = type(body) is list
        if self._streamed:
            self.out.clear()  # an array of chunks cannot pass through as a whole reply
        for chunk in body if self._streamed else [body]:
            if self.done:
                raise ValueError("an event follows the end of the reply")
            self._chunk(chunk)
        if not self.done:
            self._require_end()

    def read_frame(self, frame: Frame) -> None:
        if frame.data == b"[DONE]":  # gateways add it
            self._require_end()
        elif not self._chunk(parse_json(frame.data)):
            self.native(frame)

    def read_end(self) -> None:
        candidates = self._candidates.values()
        if not candidates or not all(c.raw_finish and not c.pieces for c in candidates):
            return
        for candidate in candidates:
            self.finish(self._reason(candidate), candidate.raw_finish, candidate.choice)
        if self._counts:
            self.usage(_usage(self._counts))
        self.done = True

    def _require_end(self) -> None:
        self.read_end()
        if not self.done:
            raise ValueError("the reply ends without a finish reason")

    def _reason(self, candidate: _Candidate) -> FinishReason:
        if self._blocked:
            return "filtered"
        reason = wire.FINISH_REASONS.get(candidate.raw_finish, "other")
        return "tool_calls" if reason == "stop" and candidate.calls else reason

    def _chunk(self, chunk: Any) -> bool:
        """False if the chunk holds nothing that we know."""
        if error := chunk.get("error"):
            code = error.get("code")
            status = code if type(code) is int and 400 <= code < 600 else 500
            self.fail(Error(status, error.get("message", ""), error.get("status", "")))
            return True
        if counts := chunk.get("usageMetadata"):
            reported = msgspec.structs.asdict(msgspec.convert(counts, _Counts))
            known = {name: count for name, count in reported.items() if count is not None}
            self._counts = known or self._counts
        for position, raw in enumerate(chunk.get("candidates") or ()):
            # Protobuf leaves out an index of 0, and Vertex leaves out every index of a whole reply.
            self._read_candidate(self._candidate(raw.get("index", position), chunk), raw)
        if reason := (chunk.get("promptFeedback") or {}).get("blockReason"):
            self._candidate(0, chunk).raw_finish = _word(reason, ("", "SAFETY"))
            self._blocked = True
        return not _CHUNK_FIELDS.isdisjoint(chunk)

    def _candidate(self, choice: int, chunk: Any) -> _Candidate:
        if choice not in self._candidates:
            id = chunk.get("responseId") or ""
            self.start(id, chunk.get("modelVersion") or "", choice)
            self._seed = self._seed or id or token(ascii(chunk))
            self._candidates[choice] = _Candidate(choice)
        return self._candidates[choice]

    def _read_candidate(self, candidate: _Candidate, raw: Any) -> None:
        for part in (raw.get("content") or {}).get("parts") or ():
            self._part(candidate, part)
            if not self._streamed:
                self.end_run(candidate.choice)
        if raw.get("finishReason") not in (None, "", 0, "FINISH_REASON_UNSPECIFIED"):
            candidate.raw_finish = _word(raw["finishReason"], wire.NUMBERED_FINISHES)
        if self._streamed and not _MODELLED.issuperset(raw):
            extras = {key: value for key, value in raw.items() if value and key not in _MODELLED}
            if extras:  # grounding, citations, ratings and log probabilities
                data = dump_json({"candidates": [extras | {"index": candidate.choice}]})
                self.native(Frame("", data), choice=candidate.choice)

    def _part(self, candidate: _Candidate, part: Any) -> None:
        text, signature = part.get("text"), read_signature(part.get("thoughtSignature"))
        choice = candidate.choice
        if part.get("thought") and (text or "thinking" in self.runs.get(choice, ())):
            index = self.extend("thinking", text or "", choice)
            if signature:
                self.delta(index, "signature", signature, choice)
                self.end_run(choice)
        elif signature:
            self.add(ThinkingBlock("", signature, wire.NAME), choice)
        if text not in (None, ""):
            if not part.get("thought"):
                self.extend("text", text, choice)
        elif part.get("functionCall") is not None:
            self._call(candidate, part["functionCall"])
        elif native := native_block(part):
            self.add(native, choice)

    def _call(self, candidate: _Candidate, piece: Any) -> None:
        candidate.pieces.append(piece)
        if piece.get("willContinue"):
            return
        call, streamed = candidate.pieces[0], candidate.pieces
        partial = [each for piece in streamed for each in piece.get("partialArgs") or ()]
        id = call.get("id") or made_up_id(self._seed, candidate.calls, candidate.choice)
        arguments = call.get("args") or assemble_arguments(partial)
        self.add(ToolUseBlock(id, call["name"], arguments), candidate.choice)
        candidate.calls += 1
        candidate.pieces = []


def _word(value: Any, numbered: tuple[str, ...]) -> str:
    if type(value) is int:
        return numbered[value] if 0 < value < len(numbered) else "OTHER"
    return msgspec.convert(value, str)


def _usage(counts: dict[str, int]) -> Usage:
    """Cached tokens are inside the prompt count; thoughts and server tools are outside theirs."""
    prompt = counts.get("prompt_token_count", 0) + counts.get("tool_use_prompt_token_count", 0)
    cached = counts.get("cached_content_token_count", 0)
    thoughts = counts.get("thoughts_token_count", 0)
    output = counts.get("candidates_token_count", 0) + thoughts
    return Usage(max(prompt - cached, 0), output, cache_read=cached, reasoning=thoughts)
