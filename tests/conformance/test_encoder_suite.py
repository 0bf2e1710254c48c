"""The reference keeps every invariant, and each has a broken client that fails it."""

import base64
from dataclasses import dataclass

import pytest
from msgspec.structs import asdict

from blockproof import EncoderSuite
from blockproof.conformance.checks.encoders import INVARIANTS
from blockproof.conformance.checks.encoders.subject import Subject
from blockproof.providers.anthropic.client import AnthropicClient
from blockproof.reference.blocks import (
    KINDS,
    ImageBlock,
    PojoBlock,
    SkillBlock,
    TextBlock,
    ThinkingBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.client import AbstractLLMClient
from blockproof.reference.encoders import BlockEncoder
from blockproof.reference.registry import get_dialect


class TestReference(EncoderSuite):
    def make_client(self, dialect):
        return get_dialect(dialect).client()


class TestTextOnly(EncoderSuite):
    dialects = ["openai-chat"]

    def make_client(self, dialect):
        return AbstractLLMClient()


@dataclass
class Item:
    fields: dict


OWN_KINDS = {kind: type(f"Own{kind.__name__}", (Item,), {}) for kind in KINDS}


class Echo:
    def encode(self, item):
        return {"item": dict(item.fields)}


class Words:
    def encode(self, item):
        return self.wrap(repr(item.fields))


class Refuse:
    def encode(self, item):
        raise ValueError(f"cannot send a {type(item.fields['value']).__name__}")


class Standalone:
    """It inherits nothing from the reference, and has block classes of its own."""

    def __init__(self):
        self.encoders = {kind: encoder() for kind, encoder in self.build_encoders().items()}
        for encoder in self.encoders.values():
            encoder.wrap = self.text_wrapper()

    def build_encoders(self):
        chosen = {"Text": Words, "Json": Words, "Skill": Words, "Pojo": Refuse}
        return {own: chosen.get(kind.__name__[:-5], Echo) for kind, own in OWN_KINDS.items()}

    def text_wrapper(self):
        return lambda text: {"words": text}

    def encode_block(self, block):
        return self.encoders[type(block)].encode(block)


class TestStandalone(EncoderSuite):
    dialects = ["anthropic"]

    def make_client(self, dialect):
        return Standalone()

    def convert(self, block):
        return OWN_KINDS[type(block)](asdict(block))


def with_encoder(kind, encode):
    class Broken(AnthropicClient):
        def build_encoders(self):
            encoders = {**super().build_encoders(), kind: encoder}
            return {kind: each for kind, each in encoders.items() if each}

    encoder = encode and type("Encoder", (BlockEncoder,), {"encode": encode})
    return Broken


def with_extra_key(self, block):
    wire = self.wrapper(block.text)
    wire["citations"] = None
    return wire


def counting(self, block):
    self.count = getattr(self, "count", 0) + 1
    return {"type": "tool_use", "id": f"call_{self.count}"}


def reusing(self, block):
    return vars(self).setdefault("cache", {}).setdefault(block.text, self.wrapper(block.text))


def emptying(self, block):
    return {"type": "tool_use", "input": block.input.pop("query", None)}


def stashing(self, block):
    self.block = block
    self.wrapper("")
    return self.wrapper(self.block.text)


def thinking_as(change):
    def encode(self, block):
        text, signature = change(block.text, block.signature)
        return None if text is None else {"thinking": text, "signature": signature}

    return with_encoder(ThinkingBlock, encode)


class DropsUnknown(AnthropicClient):
    def encode_block(self, block):
        return super().encode_block(block) if type(block) in self.encoders else None


class SharesEncoders(AnthropicClient):
    _instances = {}

    def __init__(self):
        pass


class PublishesEarly(AnthropicClient):
    def encoder_for(self, block):
        encoder = self._instances[type(block)] = self.encoders[type(block)]()
        encoder.wrapper = self.text_wrapper()
        return encoder


def bypassing(self, block):
    return {"content": [AnthropicClient().encode_block(inner) for inner in block.content]}


def url_safe(signature):
    return base64.urlsafe_b64encode(base64.b64decode(signature)).decode()


BROKEN = [
    ("every-kind", with_encoder(SkillBlock, None)),
    ("text-is-wrapped", with_encoder(TextBlock, with_extra_key)),
    ("text-is-wrapped", with_encoder(ImageBlock, lambda _, b: {"type": "text", "text": "image"})),
    ("native-is-not-wrapped", with_encoder(ToolResultBlock, lambda e, b: {"in": e.wrapper("x")})),
    ("results-use-encoders", with_encoder(ToolResultBlock, bypassing)),
    ("object-raises", with_encoder(PojoBlock, lambda e, b: e.wrapper(str(b.value)))),
    ("object-raises", with_encoder(PojoBlock, lambda e, b: 1 / 0)),
    ("unknown-kind-raises", DropsUnknown),
    ("signature-unchanged", thinking_as(lambda text, signature: (text, url_safe(signature)))),
    ("signature-unchanged", thinking_as(lambda text, signature: (text.strip(), signature))),
    ("signature-unchanged", thinking_as(lambda text, signature: (text or None, signature))),
    ("stateless", with_encoder(ToolUseBlock, counting)),
    ("stateless", with_encoder(TextBlock, reusing)),
    ("stateless", with_encoder(ToolUseBlock, emptying)),
    ("unshared", SharesEncoders),
    ("thread-safe", with_encoder(TextBlock, stashing)),
    ("thread-safe", PublishesEarly),
]


@pytest.mark.parametrize(("invariant", "client"), BROKEN)
def test_a_broken_client_fails_its_invariant(invariant, client):
    subject = Subject(get_dialect("anthropic"), client, lambda block: block)
    assert {finding.level for finding in INVARIANTS[invariant](subject)} == {"must"}


def test_every_invariant_has_a_broken_client():
    assert {invariant for invariant, _ in BROKEN} == set(INVARIANTS)


def test_a_suite_without_a_client_says_so_once(pytester):
    pytester.makepyfile("import blockproof\nclass TestMine(blockproof.EncoderSuite): pass")
    result = pytester.runpytest()
    assert result.parseoutcomes()["failed"] == 1
    result.stdout.fnmatch_lines(["*Give TestMine a method make_client(self, dialect).*"])
