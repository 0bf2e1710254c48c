"""Translation between any two dialects, with the destination's official SDK as the witness."""

import tracemalloc
from itertools import chain, permutations, product, repeat

import pytest
from msgspec.structs import replace

from blockproof.reference.blocks import (
    NativeBlock,
    RedactedThinkingBlock,
    TextBlock,
    ThinkingBlock,
    ToolUseBlock,
)
from blockproof.reference.codecs import codec_for
from blockproof.reference.completion import Completion, accumulate, accumulate_choices, block_events
from blockproof.reference.errors import DecodeError, ProviderError
from blockproof.reference.events import Delta, Error, Finish, Keepalive, MessageStart, Usage
from blockproof.reference.registry import get_dialect
from blockproof.reference.reply_writer import Target
from blockproof.reference.translation import translate
from tests.providers.sdks import DIALECTS, meaning, sdk_decode
from tests.providers.streams import (
    as_ollama_says,
    events_of,
    pieces,
    read,
    translated,
    translating,
    written,
)

pairs = pytest.mark.parametrize(("source", "destination"), list(permutations(DIALECTS, 2)))
destinations = pytest.mark.parametrize("destination", DIALECTS)

USAGE = Usage(input=31, output=17, cache_read=900)
TEXT = TextBlock('Zoë said "hi" 👋\ndata: [DONE]\n\n')
CALLS = [
    ToolUseBlock("call_a", "look", {"city": "Århus", "days": [1, 2.5, None]}),
    ToolUseBlock("call_b", "now"),
]
HELLO = Completion([TEXT], "stop", USAGE, "id1", "a-model")
REPLIES = [
    HELLO,
    replace(HELLO, blocks=[TEXT, *CALLS], finish="tool_calls"),
    replace(HELLO, finish="length"),
    replace(HELLO, finish="filtered"),
]


def through(source, destination, reply=HELLO, **changes):
    data = written(source, replace(reply, **changes))
    return read(destination, translated(data, source, destination))


def events_through(source, destination, events):
    return events_of(destination, translating(pieces(source, events), source, destination))


@pairs
def test_the_sdk_decodes_the_same_text_calls_finish_and_usage(source, destination):
    for reply, stream_in, stream_out in product(REPLIES, (True, False), (True, False)):
        data = written(source, reply, stream_in)
        data = translated(data, source, destination, stream_in, stream_out)
        decoded = sdk_decode(destination, data, stream_out)
        assert meaning(decoded) == meaning(reply)
        # The ollama SDK drops the ids that it is sent.
        named = read(destination, data, stream_out) if destination == "ollama" else decoded
        assert [call.id for call in named.calls] == [call.id for call in reply.calls]
        expected = as_ollama_says(reply) if "ollama" in (source, destination) else reply
        assert (decoded.finish, decoded.usage) == (expected.finish, expected.usage)


@pairs
@pytest.mark.parametrize("reported", [True, False], ids=["error", "cut"])
def test_a_failure_stays_a_failure(source, destination, reported):
    events = [*list(HELLO.events(5))[:4], Error(429, "Slow down.")]
    chunks = pieces(source, events) if reported else pieces(source, HELLO.events(5))[:3]
    output = []
    with pytest.raises(ProviderError if reported else DecodeError):
        output.extend(translating(chunks, source, destination))
    with pytest.raises(ProviderError, match="Slow down" if reported else "terminal event"):
        read(destination, b"".join(output))


@pytest.mark.parametrize("destination", [name for name in DIALECTS if name != "openai-responses"])
def test_memory_does_not_grow_with_the_stream(destination):
    start, block, delta, *end = pieces("anthropic", HELLO.events())

    def peak(events):
        tracemalloc.start()
        chunks = chain([start, block], repeat(delta, events), end)
        size = sum(map(len, translating(chunks, "anthropic", destination)))
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert size > events * len(TEXT.text)
        return used

    assert peak(100) + 10_000 > peak(3000)


@destinations
def test_only_chat_and_gemini_keep_further_choices(destination):
    second = [MessageStart("id1", "m", 1), *block_events(TextBlock("two"), 0, 1)]
    *first, usage = HELLO.events()
    events = events_through(
        "openai-chat", destination, [*first, *second, Finish("stop", "", 1), usage]
    )
    kept = ["two"] if destination in ("openai-chat", "gemini") else []
    assert [choice.text for choice in accumulate_choices(events)] == [TEXT.text, *kept]


@destinations
def test_only_openai_keeps_log_probabilities(destination):
    scored = [replace(e, logprob=-0.5) if type(e) is Delta else e for e in HELLO.events()]
    events = events_through("openai-chat", destination, scored)
    expected = -0.5 if destination.startswith("openai") else None
    assert [event.logprob for event in events if type(event) is Delta] == [expected]


@destinations
def test_thinking_text_is_kept_but_not_every_signature(destination):
    reply = through("anthropic", destination, blocks=[ThinkingBlock("Hm.", "c2ln"), TEXT])
    signature = "c2ln" if destination in ("anthropic", "bedrock-converse") else ""
    assert (reply.blocks[0].text, reply.blocks[0].signature) == ("Hm.", signature)


@destinations
def test_only_anthropic_and_bedrock_keep_redacted_thinking(destination):
    reply = through("anthropic", destination, blocks=[RedactedThinkingBlock("QUJD"), TEXT])
    kept = destination in ("anthropic", "bedrock-converse")
    assert [type(block) for block in reply.blocks] == [RedactedThinkingBlock] * kept + [TextBlock]


@destinations
def test_native_content_reaches_only_its_own_dialect(destination):
    search = {"type": "server_tool_use", "id": "s1", "name": "web_search", "input": {"q": "x"}}
    native = NativeBlock("anthropic", search)
    reply = through("anthropic", destination, blocks=[native, TEXT])
    assert reply.blocks == [native] * (destination == "anthropic") + [TEXT]


@destinations
def test_counts_without_a_field_join_the_wider_count(destination):
    usage = Usage(input=10, output=20, cache_read=300, cache_write=4000, reasoning=5)
    expected = {
        "gemini": replace(usage, input=4010, cache_write=0),
        "bedrock-converse": replace(usage, reasoning=0),
        "ollama": Usage(4310, 20),
    }
    assert through("anthropic", destination, usage=usage).usage == expected.get(destination, usage)


@destinations
def test_missing_usage_is_zero_where_the_format_requires_it(destination):
    data = translated(
        written("openai-chat", replace(HELLO, usage=None)), "openai-chat", destination
    )
    expected = None if destination in ("openai-chat", "gemini") else Usage()
    assert sdk_decode(destination, data, True).usage == expected


def test_input_tokens_arrive_late():
    data = translated(written("openai-chat", HELLO), "openai-chat", "anthropic")
    start, _, rest = data.partition(b"\n\n")
    assert b'"input_tokens":0' in start
    assert b'"input_tokens":31' in rest


@destinations
def test_a_finish_reason_without_a_word_is_never_a_clean_stop(destination):
    paused = "paused" if destination in ("anthropic", "gemini") else "length"
    failed = "filtered" if destination.startswith("openai") else "error"
    failed = "length" if destination == "ollama" else failed
    assert through("anthropic", destination, finish="paused").finish == paused
    assert through("anthropic", destination, finish="error").finish == failed


def test_the_providers_own_finish_word_is_not_carried():
    reply = through("gemini", "anthropic", finish="filtered", raw_finish="RECITATION")
    assert reply.raw_finish == "refusal"


def test_gemini_drops_a_call_whose_arguments_are_not_json():
    broken = ToolUseBlock.parse("call_a", "look", '{"city": "Os')
    reply = through("openai-chat", "gemini", blocks=[broken], finish="tool_calls")
    assert (reply.calls, reply.finish) == ([], "error")


def test_a_whole_chat_reply_has_its_text_before_its_calls():
    reply = replace(HELLO, blocks=[TextBlock("a"), CALLS[0], TextBlock("b")], finish="tool_calls")
    data = translated(written("anthropic", reply, False), "anthropic", "openai-chat", False, False)
    assert read("openai-chat", data, False).blocks == [TextBlock("ab"), CALLS[0]]


def test_bedrock_carries_no_reply_id_or_model():
    reply = through("anthropic", "bedrock-converse")
    assert (reply.id, reply.model) == ("", "")


@destinations
def test_only_anthropic_and_responses_keep_keepalives(destination):
    start, *rest = HELLO.events()
    events = events_through("anthropic", destination, [start, Keepalive(), *rest])
    assert (Keepalive() in events) == (destination in ("anthropic", "openai-responses"))


def test_an_error_takes_the_destinations_name_for_its_status():
    chunks = pieces("anthropic", [MessageStart(), Error(429, "Slow down.")])
    output = []
    with pytest.raises(ProviderError, match="rate_limit_error"):
        output.extend(translating(chunks, "anthropic", "gemini"))
    error = list(get_dialect("gemini").read_events("text/event-stream", output))[-1]
    assert error == Error(429, "Slow down.", "RESOURCE_EXHAUSTED")


@pytest.mark.parametrize("destination", ["anthropic", "bedrock-converse", "gemini"])
def test_a_whole_reply_does_not_pass_broken_arguments_off_as_none(destination):
    broken = ToolUseBlock("call_c", "delete", unparsed='{"only": "tmp')
    data = written("openai-chat", replace(HELLO, blocks=[CALLS[0], broken], finish="tool_calls"))
    reply = read(destination, translated(data, "openai-chat", destination, True, False), False)
    assert (reply.finish, [call.name for call in reply.calls]) == ("error", ["look"])


@pytest.mark.parametrize("destination", ["anthropic", "bedrock-converse", "openai-responses"])
@pytest.mark.parametrize(("index", "cause"), [(1, "lacks choice 0"), (-1, "0 to"), (1024, "0 to")])
def test_a_reply_without_its_first_choice_is_no_success(destination, index, cause):
    choice = b'{"index":%d,"delta":{"content":"Hi"},"finish_reason":"stop"}' % index
    with pytest.raises(DecodeError, match=cause):
        translated(
            b'data: {"choices":[%b]}\n\ndata: [DONE]\n\n' % choice, "openai-chat", destination
        )


@pytest.mark.parametrize("source", ["gemini", "openai-chat"])
def test_an_event_called_message_is_one_without_a_name(source):
    data = written(source, HELLO)
    named = b"event: message\n" + data.replace(b"\n\ndata:", b"\n\nevent: message\ndata:")
    assert events_of(source, [named]) == events_of(source, [data])


@pytest.mark.parametrize("name", DIALECTS)
@pytest.mark.parametrize("stream", [True, False])
def test_a_call_with_no_name_is_refused_where_it_is_read(name, stream):
    data = written(name, Completion([ToolUseBlock("call_1", "")], "tool_calls"), stream)
    with pytest.raises(DecodeError, match="no name"):
        read(name, data, stream)


def test_a_stream_is_translated_into_and_out_of_a_hosts_envelope():
    chat, invoke = get_dialect("openai-chat"), get_dialect("anthropic", "bedrock")
    writer = chat.writer(Target())
    events = Completion([TextBlock("High water is at noon.")]).events(5)
    frames = [frame for event in events for frame in writer.write(event)] + writer.close()

    sealed = list(translate(chat.encode(frames, Target()), chat, invoke))
    opened = translate(sealed, invoke, chat)

    decoder = codec_for(invoke.stream_type).decoder()
    assert {frame.name for frame in decoder.feed(b"".join(sealed))} == {"chunk"}
    assert accumulate(chat.read_events(chat.stream_type, opened)).text == "High water is at noon."
