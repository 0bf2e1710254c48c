import copy
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from blockproof.reference import encoders
from blockproof.reference.blocks import (
    KINDS,
    Block,
    FileBlock,
    ImageBlock,
    JsonBlock,
    PojoBlock,
    RedactedThinkingBlock,
    SkillBlock,
    TextBlock,
    ThinkingBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    ToolUseBlock,
    estimate_tokens,
)
from blockproof.reference.client import AbstractLLMClient
from blockproof.reference.conversation import Conversation, Message
from blockproof.reference.encoders import (
    BASE_ENCODERS,
    AsTextEncoder,
    GatheredToolEncoder,
    TextEncoder,
    with_encoders,
)
from blockproof.reference.errors import Unsupported
from blockproof.reference.registry import dialect_names, get_dialect
from tests.reference.samples import SAMPLES

TEXT, TOOL = SAMPLES[TextBlock], SAMPLES[ToolDefinitionBlock]
ENCODABLE = [kind for kind in KINDS if kind is not PojoBlock]
AS_TEXT = {
    TextBlock: ["plain words"],
    JsonBlock: ['{"key":"é"}'],
    ImageBlock: ["image/png"],
    FileBlock: ["report.pdf"],
    ToolDefinitionBlock: ["lookup", "Finds a city.", '"type":"object"'],
    ToolUseBlock: ["call1", "lookup", '{"city":"Oslo"}'],
    ToolResultBlock: ["Error", "call1", "found it", "image/png", "report.pdf"],
    SkillBlock: ["brevity", "Use few words."],
}


class AudioBlock(Block, frozen=True):
    seconds: int


def client_with(replacements):
    class Client(AbstractLLMClient):
        def build_encoders(self):
            return with_encoders(super().build_encoders(), replacements)

    return Client()


def base_text(block):
    encoder = BASE_ENCODERS[type(block)]()
    encoder.wrapper = str
    return encoder.encode(block)


@pytest.fixture(params=dialect_names())
def client(request):
    return get_dialect(request.param).client()


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_has_a_base_encoder_named_after_it(kind):
    assert BASE_ENCODERS[kind] is getattr(encoders, kind.__name__.replace("Block", "Encoder"))


@pytest.mark.parametrize("kind", AS_TEXT)
def test_a_base_encoder_writes_the_content_as_text(kind):
    assert [part for part in AS_TEXT[kind] if part not in base_text(SAMPLES[kind])] == []


def test_a_file_without_a_name_is_named_by_its_type():
    assert base_text(FileBlock(b"a,b", "text/csv")) == "[file: text/csv]"


@pytest.mark.parametrize(
    "block", [TextBlock(""), SAMPLES[ThinkingBlock], SAMPLES[RedactedThinkingBlock]]
)
def test_empty_text_and_reasoning_emit_nothing(block):
    assert base_text(block) is None


def test_a_definition_is_sent_and_measured_in_its_one_text_form():
    assert base_text(TOOL) == TOOL.render_text()
    assert TOOL.estimate_tokens() == estimate_tokens(TOOL.render_text()) == 19


def test_a_tools_parameter_gathers_definitions_wherever_they_stand():
    inline, newer = ToolDefinitionBlock("inline"), ToolDefinitionBlock(TOOL.name, "Newer.")
    conversation = Conversation("m", [Message("user", [TEXT, inline, newer])], [TOOL])
    gathering = client_with({ToolDefinitionBlock: GatheredToolEncoder})
    assert gathering.gather_tools(conversation) == [newer, inline]
    assert gathering.encode_block(inline) is None
    assert AbstractLLMClient().gather_tools(conversation) == []


@pytest.mark.parametrize(
    "block", [PojoBlock(range(3)), ToolResultBlock("a", (PojoBlock(range(3)),))]
)
def test_an_object_that_reaches_an_encoder_raises_with_its_type(block):
    with pytest.raises(TypeError, match="holding a range"):
        AbstractLLMClient().encode_block(block)


def test_the_encoder_map_is_immutable_and_replaces_only_native_kinds(client):
    found = client.build_encoders()
    with pytest.raises(TypeError):
        found[TextBlock] = TextEncoder
    assert all(isinstance(found[kind], type) for kind in KINDS)
    replaced = {kind for kind in KINDS if found[kind] is not BASE_ENCODERS[kind]}
    assert replaced >= {ImageBlock, FileBlock, ToolUseBlock, ToolResultBlock, ToolDefinitionBlock}
    assert replaced.isdisjoint({TextBlock, JsonBlock, PojoBlock, SkillBlock})


def test_an_encoder_is_built_once_for_each_client():
    first, second = AbstractLLMClient(), AbstractLLMClient()
    assert first.encoder_for(TEXT) is first.encoder_for(TextBlock("other"))
    assert first.encoder_for(TEXT) is not second.encoder_for(TEXT)


def test_threads_that_race_to_build_an_encoder_end_up_with_the_same_one():
    barrier = Barrier(4, timeout=10)

    class Racing(TextEncoder):
        def __init__(self):
            barrier.wait()

    shared = client_with({TextBlock: Racing})
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(shared.encoder_for, [TEXT] * 4))
    assert len(set(found)) == 1
    assert found[0].encode(TEXT) == {"type": "text", "text": TEXT.text}


class Whisper(TextBlock, frozen=True):
    pass


@pytest.mark.parametrize("block", [AudioBlock(3), Whisper("hush")])
def test_a_class_with_no_encoder_of_its_own_is_an_error_that_names_it(client, block):
    with pytest.raises(Unsupported, match=type(block).__name__):
        client.build_body(Conversation("m", [Message("user", [TEXT, block])]))


@pytest.mark.parametrize("kind", ENCODABLE)
def test_only_text_encoders_call_the_wrapper_and_they_return_its_value(client, kind):
    wrapped = []
    encoder = client.encoder_for(SAMPLES[kind])
    encoder.wrapper = lambda text: wrapped.append({"wrapped": text}) or wrapped[-1]
    wire = encoder.encode(SAMPLES[kind])
    expected = [id(wire)] if isinstance(encoder, AsTextEncoder) else []
    assert [id(value) for value in wrapped] == expected


@pytest.mark.parametrize("kind", ENCODABLE)
def test_an_encoder_keeps_only_what_its_client_gave_it_and_leaves_the_block_alone(client, kind):
    block = copy.deepcopy(SAMPLES[kind])
    assert client.encode_block(block) == client.encode_block(block)
    assert vars(client.encoder_for(block)).keys() == {"wrapper", "encoder_for"}
    assert block == SAMPLES[kind]


@pytest.mark.parametrize("kind", [AudioBlock, ImageBlock, SkillBlock])
def test_a_kind_is_added_or_replaced_by_an_encoder_class_alone(client, kind):
    class Replacement(AsTextEncoder):
        def render(self, block):
            return "from the new encoder"

    class Extended(type(client)):
        def build_encoders(self):
            return with_encoders(super().build_encoders(), {kind: Replacement})

    block = SAMPLES.get(kind, AudioBlock(3))
    body = Extended().build_body(Conversation("m", [Message("user", [TEXT, block])]))
    assert "from the new encoder" in repr(body)


def test_a_client_that_overrides_nothing_sends_all_but_thinking_as_text():
    conversation = Conversation(
        "m", [Message("user", [SAMPLES[kind] for kind in ENCODABLE])], [TOOL]
    )
    system, user = AbstractLLMClient().build_body(conversation)["messages"]
    assert system == {"role": "system", "content": [{"type": "text", "text": TOOL.render_text()}]}
    assert user["content"] == [{"type": "text", "text": base_text(SAMPLES[k])} for k in AS_TEXT]
