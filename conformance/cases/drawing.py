"""Images that a model makes, which it needs back in order to edit them."""

from blockproof.conformance import samples
from blockproof.conformance.build import image, text
from blockproof.conformance.cases.case import Case, Turn
from blockproof.conformance.cases.common import ANSWER, QUESTION
from blockproof.providers.shared.media import to_base64
from blockproof.reference.blocks import Block, NativeBlock, ThinkingBlock
from blockproof.reference.dialect import opaque


def _drawn(label: str) -> list[Block]:
    picture = {"mimeType": "image/jpeg", "data": to_base64(samples.jpeg(label))}
    signature = ThinkingBlock("", opaque(label), "gemini")
    return [signature, NativeBlock("gemini", {"inlineData": picture})]


CASES = [
    Case(
        "media/drawn-images",
        "An image in a reply may come alone or between texts, and has a signature of its own.",
        [
            Turn(send=[QUESTION, image("photo")], reply=_drawn("sketch")),
            Turn(send=[text("in colour")], reply=[text("before"), *_drawn("final"), text("after")]),
            Turn(send=[text("follow-up")], reply=[ANSWER]),
        ],
        "Keep each part of a reply, with its signature, and send it back.",
        model="draws",
        only=["gemini"],
        for_guards=True,
    ),
]
