"""The grammar of a Converse stream. Only a call's block has a start event."""

from collections.abc import Iterator, Sequence

from blockproof.reference.grammar import Breach, Parsed, add_up_to_object
from blockproof.reference.rules import should

_KINDS = ("text", "reasoningContent", "toolUse")


def breaches(events: Sequence[Parsed]) -> Iterator[Breach]:
    if events[0].frame.name != "messageStart":
        yield Breach("order", events[0], "the stream does not open with messageStart")
    blocks: dict[int, list[Parsed]] = {}
    for event in events:
        if event.frame.name.startswith("contentBlock"):
            blocks.setdefault(event.data["contentBlockIndex"], []).append(event)
    for index, block in blocks.items():
        yield from _block(index, block)


def _block(index: int, events: Sequence[Parsed]) -> Iterator[Breach]:
    first = events[0]
    payloads = [event.data.get("start") or event.data.get("delta") or {} for event in events]
    kinds = [kind for kind in _KINDS if any(kind in payload for payload in payloads)]
    if again := [event for event in events[1:] if event.frame.name == "contentBlockStart"]:
        yield Breach("index", again[0], f"two blocks share the index {index}")
    elif len(kinds) > 1:
        yield Breach("delta-type", first, f"block {index} mixes {' and '.join(kinds)}")
    elif kinds == ["toolUse"] and first.frame.name != "contentBlockStart":
        yield Breach("order", first, "a call's input comes without its contentBlockStart")
    elif arguments := "".join(p.get("toolUse", {}).get("input", "") for p in payloads):
        yield from add_up_to_object(first, arguments)
    if events[-1].frame.name != "contentBlockStop":
        yield Breach("order", events[-1], f"block {index} has no contentBlockStop", should)
