"""Rules on item ids, and on what the provider holds between requests."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from blockproof.providers.openai_responses import wire
from blockproof.providers.openai_responses.items import identified, type_of
from blockproof.providers.openai_responses.rules.walks import items, native_items, previous_reply
from blockproof.providers.shared.turns import repeats
from blockproof.reference.blocks import ThinkingBlock
from blockproof.reference.request import Answer, Request, WireMessage
from blockproof.reference.rules import Violation, must, rule, should

MAX_ID = 64
_FOREIGN_ID = re.compile(r"(call|toolu|tooluse|resp|chatcmpl|item|msg|fc|ctc|rs)[_-]|$")


@rule(must, evidence="https://github.com/oracle/wayflow/pull/100")
def item_id_prefix(request: Request) -> Iterator[Violation]:
    """Send the id that the item came with, or none. A `call_id` is not an item id."""
    for message, id in _ids(request):
        prefix = wire.ID_PREFIXES.get(type_of(message.raw))
        if prefix and not id.startswith(prefix):
            wanted = f"Expected an ID that begins with {prefix.rstrip('_')!r}"
            yield Violation(f"{message.path}.id", f"{id!r:.70}. {wanted}.")
        # https://github.com/langchain-ai/langchainjs/issues/11044
        elif prefix and not re.fullmatch(r"[\w-]+", id):
            yield Violation(f"{message.path}.id", f"{id!r:.70} has characters that no id has")


@rule(
    must,
    evidence="https://github.com/openai/codex/issues/39133",
    provider_says="string too long. Expected a string with maximum length 64",
)
def item_id_length(request: Request) -> Iterator[Violation]:
    """Leave out an item id of over 64 characters, which comes from another host."""
    for message, id in _ids(request):
        if len(id) > MAX_ID and type_of(message.raw) in wire.ID_PREFIXES:
            yield Violation(f"{message.path}.id", f"it has {len(id)} characters")


@rule(
    must,
    evidence="https://github.com/vercel/ai/issues/7883",
    provider_says="Duplicate item found with id",
)
def item_id_unique(request: Request) -> Iterator[Violation]:
    """Send each item once: not again for each of its parts, and not if the provider holds it."""
    sent = [(f"{m.path}.id", id) for m, id in _ids(request)]
    reply = previous_reply(request)
    held = [("previous_response_id", id) for id, _ in identified(reply)] if reply else []
    if name := request.body.get("conversation"):
        own = (r for r in request.issued if getattr(r, "body", {}).get("conversation") == name)
        held += [("conversation", id) for each in own for id, _ in identified(each)]
    # Unstored, two hosts are known to mind. On GitHub: HKUDS/nanobot@055c9be35, github/app#540.
    unsure = request.options.store is False and request.host not in ("chatgpt", "copilot")
    for violation in repeats(held + sent, "the id"):
        yield replace(violation, level=should) if unsure else violation


@rule(
    must,
    evidence="https://github.com/vercel/ai/issues/7543",
    provider_says="Items are not persisted when `store` is set to false",
    status=404,
)
def reference_needs_store(request: Request) -> Iterator[Violation]:
    """With `store` false, send items in full, and reasoning only with its encrypted content."""
    if request.options.store is False and not request.continues:
        for message in items(request):
            raw, kind = message.raw, type_of(message.raw)
            bare = kind == "reasoning" and raw.get("id") and not raw.get("encrypted_content")
            if bare or kind == "item_reference":
                level = should if _withheld(request, raw["id"]) else None
                yield Violation(message.path, f"item {raw['id']!r} was not stored", level=level)


def _withheld(request: Request, id: str) -> bool:
    """OpenAI gives encrypted content whenever it is asked for; only other hosts may not."""
    blocks = (block for reply in request.issued for block in reply.blocks)
    bare = any(type(b) is ThinkingBlock and b.id == id and not b.signature for b in blocks)
    return bare and wire.ENCRYPTED_REASONING in (request.body.get("include") or ())


@rule(
    must,
    evidence="https://github.com/vercel/ai/issues/7543",
    provider_says="Item with id not found",
    status=404,
)
def reference_exists(request: Request) -> Iterator[Violation]:
    """Refer only to item ids that the provider issued."""
    if request.issued:
        for path, raw in native_items(request):
            if raw["type"] == "item_reference":
                yield Violation(f"{path}.id", f"no item {raw['id']!r} was issued")
        issued = {id for reply in request.issued for id, _ in identified(reply)}
        for part in request.parts(ThinkingBlock) if request.options.store is not False else ():
            if (id := part.block.id) and id not in issued and not part.block.signature:
                yield Violation(f"{part.path}.id", f"no reasoning {id!r:.70} was issued")


@rule(
    must,
    evidence="a recorded rejection",
    provider_says="Previous response with id not found",
    code="previous_response_not_found",
)
def previous_exists(request: Request) -> Iterator[Violation]:
    """Continue only from a response that the provider issued and stored."""
    id, reply = request.body.get("previous_response_id"), previous_reply(request)
    if id and request.issued and not reply:
        yield Violation("previous_response_id", f"no response {id!r} was issued")
    elif isinstance(reply, Answer) and reply.body.get("store") is False:
        yield Violation("previous_response_id", f"the response {id!r} was not stored")


@rule(must, evidence=wire.SDK_TYPES, provider_says="Mutually exclusive parameters")
def one_kind_of_state(request: Request) -> Iterator[Violation]:
    """Send `previous_response_id` or `conversation`, not both."""
    if request.body.get("previous_response_id") and request.body.get("conversation"):
        yield Violation("conversation")


@rule(must, evidence=wire.SDK_TYPES, provider_says="Expected an ID that begins with 'resp'")
def previous_id_prefix(request: Request) -> Iterator[Violation]:
    """Send a response's own id as `previous_response_id`, not the id of one of its items."""
    id = request.body.get("previous_response_id")
    if id and not id.startswith("resp") and _FOREIGN_ID.match(id) and not previous_reply(request):
        yield Violation("previous_response_id", f"{id!r:.70} is not a response's id")


def _ids(request: Request) -> list[tuple[WireMessage, str]]:
    return [(m, id) for m in items(request) if type(id := m.raw.get("id")) is str]
