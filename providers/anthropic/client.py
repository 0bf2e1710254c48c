"""Assembles an Anthropic request: roles, system content and cache breakpoints."""

from collections.abc import Sequence

from blockproof.providers.anthropic import wire
from blockproof.providers.anthropic.encoders import ENCODERS
from blockproof.providers.anthropic.settings import settings
from blockproof.providers.shared.caching import Breakpoint, choose_breakpoints
from blockproof.providers.shared.claude import REASONING
from blockproof.providers.shared.claude import turns as claude_turns
from blockproof.providers.shared.claude.images import check_images
from blockproof.providers.shared.claude.settings import require
from blockproof.providers.shared.history import Limits, check_tool_names, portable
from blockproof.providers.shared.media import refuse_links
from blockproof.reference.blocks import NativeBlock, TextBlock
from blockproof.reference.builtins import Call
from blockproof.reference.client import AbstractLLMClient, Wire, text_part
from blockproof.reference.conversation import Conversation, Message
from blockproof.reference.encoders import EncoderMap, with_encoders
from blockproof.reference.errors import Unsupported
from blockproof.reference.models import Model
from blockproof.reference.registry import get_dialect

LIMITS = Limits(wire.NAME, wire.CALL_ID, wire.TOOL_NAME)
_PLAIN_BLOCKS = {"text", "image", "document", "tool_use", "tool_result"}


class AnthropicClient(AbstractLLMClient):
    def build_encoders(self) -> EncoderMap:
        return with_encoders(super().build_encoders(), ENCODERS)

    def build_body(self, conversation: Conversation) -> Wire:
        dialect, options = get_dialect(wire.NAME, conversation.host), conversation.options
        model, features = dialect.spec(conversation.model), dialect.features_of(conversation.model)
        tools = self.gather_tools(conversation)
        check_tool_names(tools, LIMITS)
        require(features >= {*options.server_tools}, "server_tools", "this host lacks one of them")
        if "media-url" not in features:
            refuse_links(conversation.messages)
        check_images(conversation.messages)
        body: Wire = {}
        system, spoken = _split(portable(self.messages(conversation), LIMITS), model)
        breakpoints: list[Breakpoint[Wire]] = []
        for turn in self._turns(system, "system" if options.cache else "", breakpoints):
            body["system"] = turn["content"]
        turns = body["messages"] = self._turns(spoken, "user" if options.cache else "", breakpoints)
        for block, ttl in choose_breakpoints(breakpoints):
            block["cache_control"] = {"type": "ephemeral"} | ({"ttl": ttl} if ttl == "1h" else {})
        _arrange(turns, model)
        if not {block["type"] for turn in turns for block in turn["content"]} <= _PLAIN_BLOCKS:
            for turn in turns[:-1]:
                if turn["content"][-1]["type"] in wire.REASONING:  # a turn may not end on it
                    turn["content"].append(self.encode_block(TextBlock(claude_turns.NO_ANSWER)))
            _check_server_calls(turns)
            for turn in turns:
                _put_calls_last(turn["content"])
        for name in options.builtin_tools or ():
            if (row := dialect.builtins.get(name)) and row.call:
                _mark_calls(turns, row.call)
        _think_before_calls(turns, model.has("echoes-reasoning") and model.thinks(options))
        fields = settings(options, model, tools, claude_turns.loop_lacks_thinking(turns))
        _check_ending(turns, model, options.reasons)
        return {"model": conversation.model, **fields, **body}

    def _turns(
        self, messages: Sequence[Message], cached_role: str, breakpoints: list[Breakpoint[Wire]]
    ) -> list[Wire]:
        """Merge messages into turns, and note where breakpoints are wanted."""
        turns: list[Wire] = []
        role = ""
        places = reversed(range(len(messages))) if cached_role else ()
        last = next((i for i in places if messages[i].role == cached_role), -1)
        for i, message in enumerate(messages):
            content = self.encode_blocks(message.blocks)
            for block in content:
                kind = block["type"]
                if (
                    block["text"].isspace()
                    if kind == "text"
                    else kind in wire.REFUSED_BLOCKS[message.role]
                ):
                    content = _sendable(content, message.role)
                    break
            if message.role == role:
                turns[-1]["content"] += content
            elif content:
                role = message.role
                turns.append({"role": role, "content": content})
            if (message.cache or i == last) and message.role == role:
                _add_breakpoint(breakpoints, turns[-1]["content"], message)
        return turns


def _sendable(content: list[Wire], role: str) -> list[Wire]:
    for block in content:
        if block["type"] in wire.REFUSED_BLOCKS[role]:
            raise Unsupported(f"a {role} message cannot hold this {block['type']} block")
    # Whitespace is accepted only beside other text, and never in the system prompt.
    kept = [block for block in content if block["type"] != "text" or not block["text"].isspace()]
    return content if role != "system" and any(b["type"] == "text" for b in kept) else kept


def _split(messages: list[Message], model: Model) -> tuple[list[Message], list[Message]]:
    """The system prompt and the turns. A native system block, a tool change, keeps its place.

    So does system text after thinking that is bound to the prompt. It follows the user's turn.
    """
    system: list[Message] = []
    spoken: list[Message] = []
    late: list[Message] = []
    binds, bound = model.has("binds-thinking"), False
    for message in messages:
        if binds and message.role == "assistant":
            if late and spoken[-1].role == "user":
                spoken += late
                late.clear()
            bound = bound or any(type(block) in REASONING for block in message.blocks)
        if message.role != "system":
            spoken.append(message)
        elif not any(type(block) is NativeBlock for block in message.blocks):
            (late if bound else system).append(message)
        elif spoken and not model.has("system-apart"):
            spoken.append(message)
        else:
            raise Unsupported("a NativeBlock cannot be part of the system prompt")
    return system, spoken + late


def _add_breakpoint(wanted: list[Breakpoint[Wire]], content: list[Wire], message: Message) -> None:
    block = next((b for b in reversed(content) if b["type"] not in wire.REASONING), None)
    if block and not (wanted and wanted[-1].place is block):
        wanted.append(Breakpoint(block, message.cache))


def _arrange(turns: list[Wire], model: Model) -> None:
    for content in (turn["content"] for turn in turns):
        if content[0]["type"] == "tool_result":
            _move_media_of_failures(content)
        elif len(content) > 1 and model.has("calls-last"):
            claude_turns.put_text_before_calls(content)


def _move_media_of_failures(content: list[Wire]) -> None:
    results, moved = [block for block in content if block["type"] == "tool_result"], []
    for result in filter(lambda result: result.get("is_error"), results):
        moved += [b for b in result["content"] if b["type"] in ("image", "document")]
        kept = [block for block in result["content"] if block not in moved]
        result["content"] = kept or [text_part(claude_turns.MOVED)]
    content[len(results) : len(results)] = moved


def _put_calls_last(content: list[Wire]) -> None:
    """No result of a server-run call may stand between a client's call and its own result."""
    ends = [i + 1 for i, block in enumerate(content) if block["type"] in wire.SERVER_RESULTS]
    for end in ends[-1:]:
        content[:end] = sorted(content[:end], key=lambda block: block["type"] == "tool_use")


def _think_before_calls(turns: list[Wire], wanted: bool) -> None:
    """DeepSeek wants a thinking block even in a turn that another model wrote."""
    for content in (turn["content"] for turn in turns) if wanted else ():
        kinds = {block["type"] for block in content}
        if "tool_use" in kinds and "thinking" not in kinds:
            content.insert(0, {"type": "thinking", "thinking": "", "signature": ""})


def _mark_calls(turns: list[Wire], kind: Call) -> None:
    """A toolset's call and its result name the set, since a function may have the same name."""
    blocks = [block for turn in turns for block in turn["content"]]
    ids = {b["id"] for b in blocks if b["type"] == "tool_use" and b["name"] == kind.name}
    for block in blocks:
        if block.get("tool_use_id", block.get("id")) in ids:
            block |= kind.marks


def _check_server_calls(turns: list[Wire]) -> None:
    """Only a paused turn, or one that waits for a client call, may leave a server call open."""
    waiting: dict[str, Wire] = {}
    for turn in turns:
        for block in turn["content"]:
            if block["type"] in wire.SERVER_CALLS:
                waiting[block["id"]] = turn
            elif block["type"] in wire.SERVER_RESULTS and not waiting.pop(
                block["tool_use_id"], None
            ):
                raise Unsupported(f"the NativeBlock of type {block['type']} follows no server call")
    for id, turn in waiting.items():
        if turn is not turns[-1] and all(block["type"] != "tool_use" for block in turn["content"]):
            raise Unsupported(f"the NativeBlock of server call {id!r} has no result")


def _check_ending(turns: list[Wire], model: Model, thinking: bool) -> None:
    if not turns:
        raise Unsupported("the conversation has no block that can be sent as a message")
    if turns[-1]["role"] != "assistant":
        return
    content = turns[-1]["content"]
    if content[-1]["type"] == "text" and content[-1]["text"][-1].isspace():
        raise Unsupported("the TextBlock that ends a final assistant message ends in whitespace")
    is_prefill = all(block["type"] in ("text", *wire.REASONING) for block in content)
    if is_prefill and (thinking or not model.prefill):
        cause = "while thinking is on" if model.prefill else "for this model"
        raise Unsupported(f"a final assistant message cannot be continued {cause}")
