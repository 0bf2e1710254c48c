"""For rules: whether a prompt is too long for a model, judged without a tokenizer."""

from collections.abc import Iterator

from blockproof.reference.blocks import TextBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation


def overflow(request: Request, window: int | None, path: str = "") -> Iterator[Violation]:
    """A word is at least one token, so more words than the window holds cannot fit."""
    if window and len(request.http.body) > window:
        words = sum(len(part.block.text.split()) for part in request.parts(TextBlock))
        if words > window:
            yield Violation(path, f"prompt is too long: over {words} tokens > {window} maximum")
