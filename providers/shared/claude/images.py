"""How large an image Claude takes. The limit falls once a request has many."""

from collections.abc import Iterator, Sequence

from blockproof.providers.shared.media import longest_side
from blockproof.reference.blocks import ImageBlock, ToolResultBlock
from blockproof.reference.conversation import Message
from blockproof.reference.errors import Unsupported
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

MAX_SIDE, MAX_SIDE_AMONG_MANY, MANY = 8000, 2000, 21


def _limit(count: int) -> int:
    return MAX_SIDE_AMONG_MANY if count >= MANY else MAX_SIDE


@rule(
    must,
    evidence="https://github.com/NousResearch/hermes-agent/issues/25837",
    provider_says="At least one of the image dimensions exceed max allowed size",
)
def image_dimensions(request: Request) -> Iterator[Violation]:
    """Scale an image down to 8000 pixels a side, or to 2000 in a request with more than 20."""
    images = request.parts(ImageBlock)
    for part in images:
        if (side := longest_side(part.block)) > (limit := _limit(len(images))):
            # The reports of the lower limit are all about the vendor's own host.
            level = None if side > MAX_SIDE or request.host == "anthropic" else should
            yield Violation(part.path, f"a side of {side} pixels is over {limit}", level=level)


def check_images(messages: Sequence[Message]) -> None:
    blocks = [block for message in messages for block in message.blocks]
    blocks += [each for b in blocks if type(b) is ToolResultBlock for each in b.content]
    sides = [longest_side(block) for block in blocks if type(block) is ImageBlock]
    if max(sides, default=0) > (limit := _limit(len(sides))):
        raise Unsupported(f"an ImageBlock has a side of {max(sides)} pixels, which is over {limit}")
