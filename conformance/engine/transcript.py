"""The conversation of one running case, kept twice: as the client has it, and as it should be.

They differ in the assistant's turns. The client gets back its own message and the call ids that it
decoded, and is judged against what the provider really said.
"""

from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from blockproof.conformance import build
from blockproof.conformance.adapters.contract import Reply
from blockproof.conformance.cases.case import Case, Turn
from blockproof.reference.blocks import (
    Block,
    RedactedThinkingBlock,
    TextBlock,
    ThinkingBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.completion import Completion
from blockproof.reference.conversation import Message
from blockproof.reference.dialect import Dialect, token
from blockproof.reference.objects import lower_block
from blockproof.reference.registry import all_dialects

K = TypeVar("K", bound=Block)
_JSON_TYPES = {str: "string", bool: "boolean", int: "integer", float: "number", dict: "object"}


class Transcript:
    def __init__(self, dialect: Dialect, copy: int = 0) -> None:
        self.given: list[Message] = []
        self.expected: list[Message] = []
        self._dialect = dialect
        self._copy = copy
        self._decoded_ids: dict[str, str] = {}
        self._issued_ids: dict[str, str] = {}

    def begin(self, turn: Turn) -> Turn:
        """Add what the turn sends, and return it as the script for the provider."""
        if turn.forget:
            self.given, self.expected = [], []
        for message in turn.messages():
            blocks = [self._vary(lower_block(block)) for block in message.blocks]
            for messages, ids in (self.given, self._decoded_ids), (self.expected, self._issued_ids):
                messages.append(replace(message, blocks=[self._resolve(b, ids) for b in blocks]))
        return replace(turn, reply=[_without_label(self._vary(block)) for block in turn.reply])

    def end(self, turn: Turn, issued: Completion, reply: Reply) -> bool:
        """Add the reply. False if the conversation cannot go on from what the client decoded."""
        labels = [block.id for block in turn.reply if type(block) is ToolUseBlock]
        decoded = [block.id for block in reply.blocks if type(block) is ToolUseBlock]
        if not len(labels) == len(decoded) == len(issued.calls):
            return False
        self._decoded_ids |= zip(labels, decoded, strict=True)
        self._issued_ids |= zip(labels, (call.id for call in issued.calls), strict=True)
        self.given.append(Message("assistant", reply.blocks, turn.cache_reply, reply.native))
        self.expected.append(Message("assistant", issued.blocks, turn.cache_reply))
        return True

    def _resolve(self, block: Block, ids: dict[str, str]) -> Block:
        if type(block) is ToolUseBlock:
            return replace(block, id=self._id(block.id, ids))
        if type(block) is ToolResultBlock:
            return replace(block, call_id=self._id(block.call_id, ids))
        reasoning = ThinkingBlock | RedactedThinkingBlock
        if isinstance(block, reasoning) and block.provider == build.OTHER_PROVIDER:
            return replace(block, provider=_other_provider(self._dialect))
        return block

    def _id(self, id: str, ids: dict[str, str]) -> str:
        if id.startswith(build.LABEL):
            return ids.get(id, self._dialect.call_prefix + token(id))
        return id

    def _vary(self, block: K) -> K:
        """Give each concurrent copy its own markers, so that a leak between them shows."""
        if not self._copy:
            return block
        if isinstance(block, TextBlock | ThinkingBlock):
            return replace(block, text=self._remark(block.text))
        if isinstance(block, ToolUseBlock):
            return replace(block, input={k: self._remark(v) for k, v in block.input.items()})
        if isinstance(block, ToolResultBlock):
            return replace(block, content=tuple(map(self._vary, block.content)))
        return block

    def _remark(self, value: Any) -> Any:
        if type(value) is not str:
            return value
        return build.MARKER.sub(lambda match: token(f"{match[0]}/{self._copy}", 6), value)


def tools_of(case: Case) -> Sequence[ToolDefinitionBlock]:
    if case.tools is not None:
        return case.tools
    inputs: dict[str, dict[str, Any]] = {}
    for block in case.blocks():
        if type(block) is ToolUseBlock:
            inputs.setdefault(block.name, {}).update(block.input)
    return [build.tool(name, _schema_of(input)) for name, input in inputs.items()]


def _schema_of(value: Any) -> dict[str, Any]:
    if type(value) is list:
        return {"type": "array", "items": _schema_of(value[0] if value else "")}
    schema: dict[str, Any] = {"type": _JSON_TYPES.get(type(value), "string")}
    if type(value) is dict:
        schema["properties"] = {key: _schema_of(item) for key, item in value.items()}
        schema |= {"required": list(value)} if value else {}
    return schema


def _without_label(block: Block) -> Block:
    """The provider makes up the id of a call that has none."""
    if type(block) is ToolUseBlock and block.id.startswith(build.LABEL):
        return replace(block, id="")
    return block


def _other_provider(own: Dialect) -> str:
    # From the end of the list: two of the first serve the same models and share signatures.
    signers = [d.name for d in all_dialects() if d is not own and "signatures" in d.features]
    return signers[-1]
