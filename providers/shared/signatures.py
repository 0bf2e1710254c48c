"""For rules: holds replayed reasoning to what the fake provider issued."""

from collections.abc import Iterator

from blockproof.providers.shared.turns import open_turns
from blockproof.reference.blocks import Block, RedactedThinkingBlock, ThinkingBlock
from blockproof.reference.request import Request, once_per_request
from blockproof.reference.rules import Violation


def seal(block: Block) -> str:
    """The opaque value of a reasoning block; empty for any other block."""
    if type(block) is ThinkingBlock:
        return block.signature
    return block.data if type(block) is RedactedThinkingBlock else ""


@once_per_request
def issued_reasoning(request: Request) -> dict[str, Block]:
    return {seal(block): block for reply in request.issued for block in reply.blocks if seal(block)}


def altered_seals(request: Request, kind: type[Block], field: str) -> Iterator[Violation]:
    """Opaque values that were never issued. `field` leads from a part's path to the value."""
    issued = issued_reasoning(request)
    for part in request.parts(kind):
        sent = seal(part.block)
        if issued and sent and sent not in issued:
            nearest = max(issued, key=lambda value: sum(map(str.__eq__, value, sent)))
            yield Violation(part.path + field, "this is not the value issued", nearest, sent)


def edited_thinking(request: Request) -> Iterator[Violation]:
    """Signed thinking whose text is not the text that was signed."""
    for part in request.parts(ThinkingBlock):
        original = issued_reasoning(request).get(part.block.signature)
        if type(original) is ThinkingBlock and original.text != part.block.text:
            yield Violation(part.path, "the signed text changed", original.text, part.block.text)


def rearranged_reasoning(request: Request) -> Iterator[Violation]:
    """A latest tool turn that keeps some of its reasoning, but not all of it and in order."""
    for turn in open_turns(request)[-1:]:
        sent = [seal(part.block) for part in turn.parts if seal(part.block)]
        for reply in request.issued:
            given = [seal(block) for block in reply.blocks if seal(block)]
            if sent and set(sent) <= set(given) and sent != given:
                order = ", ".join(str(given.index(value) + 1) for value in sent)
                message = f"of {len(given)} reasoning blocks issued, the turn holds: {order}"
                yield Violation(turn.messages[0].path, message)
                break
