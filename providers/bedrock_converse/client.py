"""Assembles a Converse request: roles, system content, document names and cache points."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from msgspec.structs import replace

from blockproof.providers.bedrock_converse import wire
from blockproof.providers.bedrock_converse.encoders import ENCODERS
from blockproof.providers.bedrock_converse.settings import settings
from blockproof.providers.shared.caching import Breakpoint, choose_breakpoints
from blockproof.providers.shared.claude.images import check_images
from blockproof.providers.shared.claude.turns import MOVED, NO_ANSWER, put_text_before_calls
from blockproof.providers.shared.history import Limits, check_tool_names, portable, split_system
from blockproof.providers.shared.shapes import member
from blockproof.reference.client import AbstractLLMClient, Wire
from blockproof.reference.conversation import CacheTtl, Conversation, Message
from blockproof.reference.encoders import EncoderMap, TextWrapper, with_encoders
from blockproof.reference.errors import Unsupported
from blockproof.reference.models import Model
from blockproof.reference.registry import get_dialect

LIMITS = Limits(wire.NAME, wire.CALL_ID, wire.TOOL_NAME)
FILLER = "."
"""Stands where Bedrock wants a turn, or text beside a document, and the caller gave none."""

Place = tuple[list[Wire], int]
"""A turn's content, and the position in it for a cache point."""


class BedrockClient(AbstractLLMClient):
    def build_encoders(self) -> EncoderMap:
        return with_encoders(super().build_encoders(), ENCODERS)

    def text_wrapper(self) -> TextWrapper[Wire]:
        return lambda text: {"text": text}

    def build_body(self, conversation: Conversation) -> Wire:
        dialect, automatic = get_dialect(wire.NAME, conversation.host), conversation.options.cache
        model, features = dialect.spec(conversation.model), dialect.features_of(conversation.model)
        if wire.is_claude(conversation.model, model):
            model = replace(model, vendor="anthropic")
            check_images(conversation.messages)
        limits = replace(LIMITS, signs_thinking="signatures" in features or not model.thinking)
        system, spoken = split_system(portable(self.messages(conversation), limits))
        wanted: list[Breakpoint[Place]] = []
        body: Wire = {}
        for turn in self._turns(system, model, automatic and "system", wanted):
            body["system"] = turn["content"]
        turns = body["messages"] = self._turns(spoken, model, automatic and "user", wanted)
        _fit_ends(turns, model)
        _name_documents(turns)
        tools = self.gather_tools(conversation)
        check_tool_names(tools, LIMITS)
        body |= settings(conversation, model, tools, turns)
        if "cache-markers" in features:
            _insert_cache_points(wanted, model)
        return body

    def _turns(
        self,
        messages: Sequence[Message],
        model: Model,
        cached_role: object,
        wanted: list[Breakpoint[Place]],
    ) -> list[Wire]:
        """Merge messages into turns, and note where cache points are wanted."""
        turns: list[Wire] = []
        for role, group in groupby(self._encoded(messages, model, cached_role), itemgetter(0)):
            content: list[Wire] = []
            ends: dict[int, CacheTtl | None] = {}
            for _, blocks, marked, ttl in group:
                content += blocks
                if marked:
                    ends[len(content)] = ttl or ends.get(len(content))
            if len(content) > 1 or "text" not in content[0]:
                ends = _fit_turn(role, content, ends, model)
            turns += (
                _split_results(role, content)
                if model.has("results-alone")
                else [_turn(role, content)]
            )
            if ends:
                places = {_cache_position(content, end, model): ttl for end, ttl in ends.items()}
                wanted += [Breakpoint((content, at), ttl) for at, ttl in places.items() if at]
        return turns

    def _encoded(
        self, messages: Sequence[Message], model: Model, cached_role: object
    ) -> Iterator[tuple[str, list[Wire], bool, CacheTtl | None]]:
        """Each message that adds to a turn: role, blocks, whether it is marked, and how long."""
        last = max((i for i, m in enumerate(messages) if m.role == cached_role), default=-1)
        role = ""
        for i, message in enumerate(messages):
            blocks = _sendable(self.encode_blocks(message.blocks), message.role, model)
            if blocks or message.role == role:
                role = message.role
                yield role, blocks, bool(message.cache) or i == last, message.cache


def _turn(role: str, content: list[Wire]) -> Wire:
    return {"role": role, "content": content}


def _sendable(blocks: list[Wire], role: str, model: Model) -> list[Wire]:
    """Without blank text, which only Claude takes and only beside other text in a turn."""
    if len(blocks) == 1 and "text" in blocks[0]:
        return [] if blocks[0]["text"].isspace() else blocks
    blank = [block for block in blocks if block.get("text", "").isspace()]
    lenient = model.vendor == "anthropic" and role != "system"
    if blank and not (lenient and len(blank) < sum("text" in block for block in blocks)):
        blocks = [block for block in blocks if not block.get("text", "").isspace()]
    return [
        block for block in blocks if "reasoningContent" not in block or _replayable(block, model)
    ]


def _replayable(block: Wire, model: Model) -> bool:
    """A signature that the model did not make is another model's, and so is the thought."""
    thought = member(block, "reasoningContent", "reasoningText")
    foreign = "no-signatures" in model.traits and thought.get("signature")
    return not (foreign or model.has("forgets-reasoning") or (thought and model.has("no-thinking")))


def _fit_turn(
    role: str, content: list[Wire], ends: dict[int, CacheTtl | None], model: Model
) -> dict[int, CacheTtl | None]:
    """Make the content acceptable, in place, and return the marked ends as they now stand."""
    size = len(content)
    results = [block["toolResult"] for block in content if "toolResult" in block]
    if role == "user":
        content += [media for result in results for media in _fit_result(result, model)]
    elif model.has("calls-last"):
        put_text_before_calls(content)
    _check_placement(role, content, model)
    if model.vendor == "anthropic" and "reasoningContent" in content[-1]:
        content.append({"text": NO_ANSWER})
    if any("document" in block for block in content) and not any("text" in b for b in content):
        content.append({"text": FILLER})
    return {len(content) if end == size else end: ttl for end, ttl in ends.items()}


def _check_placement(role: str, content: list[Wire], model: Model) -> None:
    for block in content:
        if "reasoningContent" in block and role != "assistant":
            raise Unsupported(f"a ThinkingBlock cannot go in a {role} message")
        for kind in block.keys() & wire.FORMATS:
            if role != "user" or _is_unreadable(block, kind, model):
                name = "an ImageBlock" if kind == "image" else "a FileBlock"
                raise Unsupported(f"{name} ({kind}) cannot go in this model's {role} turn")


def _is_unreadable(block: Wire, kind: str, model: Model) -> bool:
    return not wire.reads(model, kind, member(block, kind)) or (
        model.has("inline-media") and "s3Location" in member(block, kind, "source")
    )


def _fit_result(result: Wire, model: Model) -> list[Wire]:
    """Take out of a result what the model refuses there; the media follow the results."""
    if model.has("plain-results") and result.pop("status", None) == "error":
        result["content"] = [{"text": "Error:"}, *result["content"]]
    if model.vendor == "anthropic" and result.get("status") == "error":
        moved = [block for block in result["content"] if block.keys() & wire.FORMATS]
    else:
        moved = [block for block in result["content"] if not _fits_result(block, model)]
    if moved:
        kept = [block for block in result["content"] if block not in moved]
        result["content"] = kept or [{"text": MOVED}]
    return moved


def _fits_result(block: Wire, model: Model) -> bool:
    return "audio" not in block and all(
        wire.reads(model, kind, member(block, kind), in_result=True)
        and (kind == "document" or not _is_unreadable(block, kind, model))
        for kind in block.keys() & wire.FORMATS
    )


def _split_results(role: str, content: list[Wire]) -> list[Wire]:
    """Bedrock joins turns of one role again, so it takes an assistant turn to part them."""
    results = [block for block in content if "toolResult" in block]
    if role != "user" or len(results) in (0, len(content)):
        return [_turn(role, content)]
    filler = _turn("assistant", [{"text": FILLER}])
    return [_turn(role, results), filler, _turn(role, content[len(results) :])]


def _fit_ends(turns: list[Wire], model: Model) -> None:
    if not any(turn["role"] == "user" for turn in turns):
        raise Unsupported("the conversation has no block that can be sent as a user message")
    if turns[0]["role"] != "user" and model.vendor != "anthropic":
        turns.insert(0, _turn("user", [{"text": FILLER}]))
    if turns[-1]["role"] == "assistant":
        if not model.prefill:
            raise Unsupported("this model cannot continue a final assistant message")
        if model.vendor == "anthropic" and turns[-1]["content"][-1].get("text", "")[-1:].isspace():
            raise Unsupported("the TextBlock of a final assistant message ends in whitespace")


def _name_documents(turns: list[Wire]) -> None:
    """Names must differ across the whole request, tool results included."""
    names: set[str] = set()
    for block in (block for turn in turns for block in turn["content"] if "text" not in block):
        for holder in block["toolResult"]["content"] if "toolResult" in block else (block,):
            if "document" not in holder:
                continue
            if len(names) == wire.MAX_DOCUMENTS:
                raise Unsupported(f"a request can hold {wire.MAX_DOCUMENTS} FileBlock documents")
            given = holder["document"]["name"]
            numbered = (f"{given} ({n})" for n in range(2, wire.MAX_DOCUMENTS + 2))
            name = next(name for name in (given, *numbered) if name not in names)
            holder["document"] = holder["document"] | {"name": name}
            names.add(name)


def _cache_position(content: list[Wire], end: int, model: Model) -> int:
    """The nearest position after a block that the model lets a cache point follow."""
    while end and (
        "reasoningContent" in content[end - 1]
        or (model.has("few-cache-points") and wire.of_call(content[end - 1]))
        or content[end - 1].get("document", {"format": "pdf"}).get("format") != "pdf"
    ):
        end -= 1
    return end


def _insert_cache_points(wanted: list[Breakpoint[Place]], model: Model) -> None:
    for (content, at), ttl in reversed(choose_breakpoints(wanted)):
        lifetime = {"ttl": ttl} if ttl == "1h" and not model.has("few-cache-points") else {}
        content.insert(at, {"cachePoint": {"type": "default", **lifetime}})
