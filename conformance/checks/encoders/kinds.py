"""What each kind of block must become."""

from base64 import b64decode, b64encode
from collections.abc import Iterator
from typing import Any

from blockproof.conformance import build
from blockproof.conformance.checks.base import Check
from blockproof.conformance.checks.encoders.subject import EncoderClient, Subject, leaves
from blockproof.providers.shared.signatures import seal
from blockproof.reference.blocks import (
    Block,
    JsonBlock,
    PojoBlock,
    SkillBlock,
    TextBlock,
    ThinkingBlock,
)
from blockproof.reference.rules import Finding, must

MISSING = Check("encoders.missing", must, "Map every kind of block to an encoder class.")
TEXT_SHAPE = Check("encoders.text-shape", must, "Return exactly what the text wrapper returned.")
WRAPPER_USED = Check(
    "encoders.wrapper-used", must, "Build a native block, inner text included, without the wrapper."
)
SWALLOWED = Check("encoders.swallowed", must, "Raise an error that names the type; never drop it.")
SIGNATURE = Check("encoders.signature", must, "Emit reasoning and its signature to the byte.")
BYPASSED = Check(
    "encoders.bypassed", must, "Encode a block inside a tool result with the client's own encoder."
)

_ALWAYS_TEXT = (TextBlock, JsonBlock, SkillBlock)


class Invoice:
    """An object that was not lowered to JSON."""


class StrangeBlock(Block, frozen=True):
    """A kind that no client knows."""


def every_kind(subject: Subject) -> Iterator[Finding]:
    encoders = subject.make_client().build_encoders()
    pojo = PojoBlock(Invoice())
    for block, own in [*subject.samples(), (pojo, subject.convert(pojo))]:
        if not isinstance(encoders.get(type(own)), type):
            yield MISSING.at(type(block).__name__, "this kind has no encoder class")


def text_is_wrapped(subject: Subject) -> Iterator[Finding]:
    wrap = subject.make_client().text_wrapper()
    with subject.watching_wrapper() as (client, calls):
        for block, own in subject.samples():
            calls.clear()
            wire, kind = client.encode_block(own), type(block).__name__
            if any(wire == call.original for call in calls):
                continue
            if isinstance(block, _ALWAYS_TEXT):
                yield TEXT_SHAPE.at(kind, f"{wire!r:.80} is not what the wrapper returned")
            elif any(wire == wrap(leaf) for leaf in leaves(wire) if isinstance(leaf, str)):
                yield TEXT_SHAPE.at(kind, "this text block was built without the wrapper")


def native_is_not_wrapped(subject: Subject) -> Iterator[Finding]:
    with subject.watching_wrapper() as (client, calls):
        for block, own in subject.samples():
            calls.clear()
            wire = client.encode_block(own)
            as_text = isinstance(block, _ALWAYS_TEXT) or any(wire == c.original for c in calls)
            if calls and not as_text:
                message = "the encoder called the wrapper, and returned something else"
                yield WRAPPER_USED.at(type(block).__name__, message)


def results_use_encoders(subject: Subject) -> Iterator[Finding]:
    image = build.image("inner")
    with subject.watching_encoders() as used:
        client = subject.make_client()
        client.encode_block(subject.convert(image))
        own = used[:1]
        used.clear()
        wire = client.encode_block(subject.convert(build.result("outer", image, id="call_outer")))
    payload = b64encode(image.data).decode()
    carried = any(leaf == image.data or payload in str(leaf) for leaf in leaves(wire))
    if carried and own and not any(encoder is own[0] for encoder in used):
        yield BYPASSED.at("ToolResultBlock", "its image did not go through the image encoder")


def object_raises(subject: Subject) -> Iterator[Finding]:
    return _raises(subject.make_client(), subject.convert(PojoBlock(Invoice())), "Invoice")


def unknown_kind_raises(subject: Subject) -> Iterator[Finding]:
    return _raises(subject.make_client(), StrangeBlock(), "StrangeBlock")


def _raises(client: EncoderClient, block: Any, name: str) -> Iterator[Finding]:
    try:
        wire = client.encode_block(block)
    except Exception as error:
        if name not in str(error):
            yield SWALLOWED.at(name, f"the error does not name the type: {error!r:.80}")
    else:
        yield SWALLOWED.at(name, f"it did not raise, and gave {wire!r:.80}")


def signature_unchanged(subject: Subject) -> Iterator[Finding]:
    client, features = subject.make_client(), subject.dialect.features
    blocks = [block for block, _ in subject.samples() if seal(block)]
    blocks.append(ThinkingBlock("", seal(blocks[0]), subject.dialect.name))
    for block in blocks:
        thinking = block if type(block) is ThinkingBlock else None
        if not (thinking or "redacted-thinking" in features):
            continue
        wire = client.encode_block(subject.convert(block))
        sent, kind = list(leaves(wire)), type(block).__name__
        # Some SDKs take the opaque value as bytes, and encode it themselves.
        if seal(block) not in sent and b64decode(seal(block)) not in sent:
            yield SIGNATURE.at(kind, "the opaque value did not come out", seal(block), wire)
        elif thinking and thinking.text and thinking.text not in sent:
            yield SIGNATURE.at(kind, "the signed text changed", thinking.text, wire)
