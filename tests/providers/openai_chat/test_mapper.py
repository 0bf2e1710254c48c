import openai
import pytest
from hypothesis import given

from blockproof.providers.anthropic import dialect as anthropic
from blockproof.providers.openai_chat import dialect
from blockproof.reference.blocks import (
    NativeBlock,
    RedactedThinkingBlock,
    TextBlock,
    ThinkingBlock,
    ToolUseBlock,
)
from blockproof.reference.codecs.base import Frame
from blockproof.reference.completion import Completion, accumulate, accumulate_choices
from blockproof.reference.errors import DecodeError, ProviderError
from blockproof.reference.events import BlockEnd, BlockStart, Delta, Error, Usage
from blockproof.reference.http import HttpResponse
from blockproof.reference.reply_reader import parse_json
from blockproof.reference.reply_writer import Target, dump_json
from blockproof.reference.translation import Translator
from tests.providers.openai_chat import sdk
from tests.providers.openai_chat.replies import encode, frames_of
from tests.providers.support import mutated

DONE = b"[DONE]"
COUNTS = {
    "prompt_tokens": 30,
    "completion_tokens": 7,
    "prompt_tokens_details": {"cached_tokens": 20},
}
USAGE = {"choices": [], "usage": COUNTS}
REPLY = Completion(
    [
        ThinkingBlock("Let me see"),
        TextBlock("Héllo \u2028 🙂"),
        ToolUseBlock("", "f", {"a": "}{"}),
        ToolUseBlock("", "g"),
    ],
    "tool_calls",
    Usage(10, 7, 20, 5, 3),
    model="gpt-4o",
)


def chunk(delta=None, reason=None, index=0, **fields):
    choice = {"index": index, "delta": delta or {}, "finish_reason": reason, **fields}
    return {"id": "c", "model": "m", "choices": [choice]}


def text(content, **fields):
    return chunk({"content": content}, **fields)


def head(index, id, arguments=""):
    function = {"name": "f", "arguments": arguments}
    return chunk({"tool_calls": [{"index": index, "id": id, "function": function}]})


def more(index, arguments):
    return chunk({"tool_calls": [{"index": index, "function": {"arguments": arguments}}]})


def frame(data):
    return Frame("", data if type(data) is bytes else dump_json(data))


def payloads(frames):
    return [DONE if f.data == DONE else parse_json(f.data) for f in frames]


def read(*chunks):
    return list(dialect.read_events("text/event-stream", [encode(map(frame, chunks))]))


def through(destination, *chunks):
    translator = Translator(dialect, destination)
    return [each for data in chunks for each in payloads(translator.feed(frame(data)))]


def test_anthropic_events_become_chat_chunks_one_by_one():
    translator = Translator(anthropic, dialect)

    def feed(kind, **fields):
        return payloads(translator.feed(Frame(kind, dump_json({"type": kind, **fields}))))

    def deltas(kind, **fields):
        return [data["choices"][0]["delta"] for data in feed(kind, **fields)]

    (first,) = feed("message_start", message={"id": "m", "usage": {"input_tokens": 9}})
    assert (first["choices"][0]["delta"]["role"], first["usage"]) == ("assistant", None)
    assert feed("content_block_start", index=0, content_block={"type": "text", "text": ""}) == []
    assert feed("ping") == []
    piece = {"type": "text_delta", "text": "Hi"}
    assert deltas("content_block_delta", index=0, delta=piece) == [{"content": "Hi"}]
    assert feed("content_block_stop", index=0) == []
    use = {"type": "tool_use", "id": "t", "name": "f", "input": {}}
    call = {"index": 0, "id": "t", "type": "function", "function": {"name": "f", "arguments": ""}}
    assert deltas("content_block_start", index=1, content_block=use) == [{"tool_calls": [call]}]
    piece = {"type": "input_json_delta", "partial_json": '{"a":1}'}
    expected = more(0, '{"a":1}')["choices"][0]["delta"]
    assert deltas("content_block_delta", index=1, delta=piece) == [expected]
    assert feed("content_block_stop", index=1) == []
    finish, last = feed(
        "message_delta", delta={"stop_reason": "tool_use"}, usage={"output_tokens": 4}
    )
    assert finish["choices"][0]["finish_reason"] == "tool_calls"
    assert last["choices"] == []
    assert (last["usage"]["prompt_tokens"], last["usage"]["completion_tokens"]) == (9, 4)
    assert feed("message_stop") == [DONE]


def test_chat_chunks_become_anthropic_events_one_by_one():
    translator = Translator(dialect, anthropic)

    def feed(data):
        return [each["type"] for each in payloads(translator.feed(frame(data)))]

    assert feed(chunk({"role": "assistant", "content": ""})) == ["message_start"]
    assert feed(text("a")) == ["content_block_start", "content_block_delta"]
    assert feed(text("b")) == ["content_block_delta"]
    assert feed(head(0, "a")) == ["content_block_stop", "content_block_start"]
    (event,) = payloads(translator.feed(frame(more(0, "{}"))))
    assert (event["index"], event["delta"]["type"]) == (1, "input_json_delta")
    assert feed(chunk(reason="tool_calls")) == ["content_block_stop"]
    (event,) = payloads(translator.feed(frame(USAGE)))
    assert (event["type"], event["delta"]["stop_reason"]) == ("message_delta", "tool_use")
    assert (event["usage"]["input_tokens"], event["usage"]["cache_read_input_tokens"]) == (10, 20)
    assert feed(DONE) == ["message_stop"]


def test_without_usage_the_reason_is_held_until_the_end_marker():
    translator = Translator(dialect, anthropic)
    assert translator.feed(frame(text("a", reason="length")))[-1].name == "content_block_stop"
    delta, stop = payloads(translator.feed(frame(DONE)))
    assert (delta["delta"]["stop_reason"], stop["type"]) == ("max_tokens", "message_stop")


def test_toward_anthropic_input_tokens_arrive_late():
    start, *_, delta, _ = through(anthropic, text("a", reason="stop"), USAGE, DONE)
    assert (start["message"]["usage"]["input_tokens"], delta["usage"]["input_tokens"]) == (0, 10)


def test_reasoning_first_opens_a_thinking_block():
    events = through(anthropic, chunk({"reasoning_content": "hm"}), text("a"))
    assert [e["content_block"]["type"] for e in events if "content_block" in e] == [
        "thinking",
        "text",
    ]


def test_a_complete_call_ends_when_the_next_starts():
    events = read(head(0, "a", "{}"), head(1, "b"), chunk(reason="tool_calls"), DONE)
    assert events[3:5] == [BlockEnd(0), BlockStart(1, ToolUseBlock("b", "f"))]


def test_an_incomplete_call_stays_open_for_interleaved_fragments():
    chunks = [head(0, "a", '{"x":{}'), head(1, "b", '{"y"'), more(0, "}"), more(1, ":2}")]
    chunks += [chunk(reason="tool_calls"), DONE]
    assert [call.input for call in accumulate(read(*chunks)).calls] == [{"x": {}}, {"y": 2}]
    indexes = [event["index"] for event in through(anthropic, *chunks) if "index" in event]
    assert indexes == [0, 0, 0, 0, 1, 1, 1, 1]


def test_calls_without_ids_get_distinct_ones():
    reply = accumulate(read(head(0, "", "{}"), head(0, "", "{}"), chunk(reason="stop"), DONE))
    assert len({call.id for call in reply.calls} - {""}) == 2


def test_each_choice_has_its_own_message_and_only_the_first_reaches_anthropic():
    chunks = [text("a"), text("x", index=1), text("b", reason="stop")]
    chunks += [text("y", index=1, reason="length"), USAGE, DONE]
    for events in (read(*chunks), read(*through(dialect, *chunks))):
        choices = accumulate_choices(events)
        assert [(c.text, c.finish) for c in choices] == [("ab", "stop"), ("xy", "length")]
    written = [e["delta"].get("text") for e in through(anthropic, *chunks) if "delta" in e]
    assert written == ["a", "b", None]


def test_a_log_probability_rides_on_its_delta_and_is_dropped_toward_anthropic():
    token = {"token": "a", "logprob": -0.5, "bytes": [97], "top_logprobs": []}
    scored = text("a", logprobs={"content": [token]})
    assert Delta(0, "text", "a", 0, -0.5) in read(scored, DONE)
    assert through(dialect, scored)[-1]["choices"][0]["logprobs"]["content"] == [token]
    assert through(anthropic, scored) == through(anthropic, text("a"))


def test_richer_log_probabilities_stay_native():
    logprobs = {"content": [{"token": "a", "logprob": -1, "top_logprobs": [{"token": "b"}]}]}
    written = through(dialect, text("a", logprobs=logprobs))
    assert [data["choices"][0]["logprobs"] for data in written] == [None, None, logprobs]


def test_an_unknown_chunk_reaches_only_its_own_dialect():
    unknown = {"choices": [], "moderation": {"flagged": False}}
    assert through(dialect, text("a"), unknown)[-1] == unknown
    assert through(anthropic, text("a"), unknown) == through(anthropic, text("a"))


def test_a_custom_call_passes_through():
    start = {"index": 0, "id": "a", "type": "custom", "custom": {"name": "f", "input": "x"}}
    chunks = [chunk({"tool_calls": [c]}) for c in (start, {"index": 0, "custom": {"input": "y"}})]
    reply = accumulate(read(*through(dialect, *chunks, chunk(reason="tool_calls"), DONE)))
    assert [block.data["custom"] for block in reply.blocks] == [{"name": "f", "input": "xy"}]


@pytest.mark.parametrize("stream", [True, False])
def test_the_sdk_and_our_reader_decode_what_we_write(stream):
    issued = dialect.issue(REPLY, "seed")
    body = encode(frames_of(issued, stream), stream)
    for reply in (sdk.decode(body, stream), dialect.read_response(HttpResponse(200, {}, body))):
        assert (reply.blocks, reply.usage) == (issued.blocks, issued.usage)
        assert (reply.finish, reply.id, reply.model) == ("tool_calls", issued.id, "gpt-4o")


def test_a_call_without_arguments_adds_up_to_an_empty_object():
    body = encode(frames_of(Completion([ToolUseBlock("a", "f")], "tool_calls")))
    fragments = [f for c in sdk.create(body, True) for f in c.choices[0].delta.tool_calls or ()]
    assert "".join(fragment.function.arguments for fragment in fragments) == "{}"


@pytest.mark.parametrize("stream", [True, False])
def test_signatures_redacted_thinking_and_foreign_blocks_are_lost(stream):
    blocks = [
        ThinkingBlock("hm", "sig", "anthropic"),
        RedactedThinkingBlock("data", "anthropic"),
        NativeBlock("anthropic", {"type": "server_tool_use"}),
    ]
    reply = sdk.decode(encode(frames_of(Completion(blocks), stream), stream), stream)
    assert reply.blocks == [ThinkingBlock("hm", "", dialect.name)]


def test_a_whole_reply_joins_its_text_before_its_calls():
    reply = Completion([TextBlock("a"), ToolUseBlock("c", "f"), TextBlock("b")], "tool_calls")
    decoded = sdk.decode(encode(frames_of(reply, False), False), False)
    assert decoded.blocks == [TextBlock("ab"), ToolUseBlock("c", "f")]


@pytest.mark.parametrize(
    ("reason", "read_as"), [("paused", "length"), ("other", "length"), ("error", "filtered")]
)
def test_a_reason_that_the_dialect_lacks_is_never_a_clean_stop(reason, read_as):
    assert sdk.decode(encode(frames_of(Completion([], reason))), True).finish == read_as


def test_a_stream_has_usage_only_on_request():
    writer = dialect.writer(Target("gpt-4o", usage=False))
    assert not [f for event in REPLY.events() for f in writer.write(event) if b"usage" in f.data]


def test_reasoning_counted_apart_from_the_completion_is_added_to_it():
    counts = COUNTS | {"total_tokens": 42, "completion_tokens_details": {"reasoning_tokens": 5}}
    reply = accumulate(read(text("a", reason="stop"), USAGE | {"usage": counts}, DONE))
    assert reply.usage == Usage(10, 12, 20, 0, 5)


def test_a_stream_cut_anywhere_is_an_error():
    frames = frames_of(dialect.issue(REPLY, "seed"))
    for end in range(len(frames)):
        with pytest.raises(DecodeError, match="terminal event"):
            read(*(each.data for each in frames[:end]))


def test_a_chunk_with_the_reason_and_the_usage_stands_for_the_end_marker():
    assert accumulate(read(text("a", reason="stop") | {"usage": COUNTS})).finish == "stop"
    with pytest.raises(DecodeError, match="terminal event"):
        read(text("a") | {"usage": COUNTS}, text("b", reason="stop"))


def test_a_filtered_choice_may_have_no_message():
    body = b'{"id": "a", "choices": [{"index": 0, "finish_reason": "content_filter"}]}'
    reply = dialect.read_response(HttpResponse(200, {}, body))
    assert (reply.finish, list(reply.blocks)) == ("filtered", [])


def test_the_end_marker_without_a_reason_is_not_a_clean_stop():
    assert accumulate(read(text("a"), DONE)).finish == "other"


@pytest.mark.parametrize(
    "chunks",
    [
        [],
        [b"{"],
        [b"[1]"],
        [b'{"choices": [{"delta": {"content": "\xff"}}]}'],
        [text(5)],
        [text("a", reason="stop"), text("b")],
        [text("a", reason="stop"), head(0, "a")],
        [head(0, "a", "{}"), head(1, "b"), more(0, "{}")],
        [more(0, "{}")],
        [text("a"), DONE, text("b")],
    ],
)
def test_a_malformed_stream_says_where(chunks):
    with pytest.raises(DecodeError, match=r"event \d"):
        read(*chunks, DONE)


@given(mutated([payloads(frames_of(dialect.issue(REPLY, "s"), s))[:12] for s in (True, False)]))
def test_any_json_anywhere_is_a_reply_or_a_documented_error(chunks):
    for body in (encode(map(frame, [*chunks, DONE])), *map(dump_json, chunks[:1])):
        try:
            assert dialect.read_response(HttpResponse(200, {}, body)).finish
        except (DecodeError, ProviderError):
            continue


@pytest.mark.parametrize("before", [0, 3])
def test_an_error_inside_a_stream_raises_in_the_sdk_and_here(before):
    writer = dialect.writer(Target())
    events = [*list(REPLY.events())[:before], Error(429, "Slow down")]
    body = encode([f for event in events for f in writer.write(event)] + writer.close())
    with pytest.raises(openai.APIError, match="Slow down"):
        sdk.decode(body, True)
    with pytest.raises(ProviderError, match=r"429 .*Slow down"):
        dialect.read_response(HttpResponse(200, {}, body))


@pytest.mark.parametrize(
    ("status", "kind"),
    [
        (400, openai.BadRequestError),
        (401, openai.AuthenticationError),
        (429, openai.RateLimitError),
        (529, openai.InternalServerError),
    ],
)
def test_a_failed_response_raises_the_proper_sdk_error(status, kind):
    response = dialect.write_error(Error(status, "No"))
    with pytest.raises(kind) as raised:
        sdk.create(response.body, False, response.status)
    assert raised.value.body["message"] == dialect.read_error(response).message == "No"
