import pytest
from hypothesis import given
from msgspec import json
from msgspec.structs import replace

from blockproof.providers.anthropic import dialect
from blockproof.reference.blocks import (
    ImageBlock,
    NativeBlock,
    RedactedThinkingBlock,
    TextBlock,
    ThinkingBlock,
    ToolUseBlock,
)
from blockproof.reference.codecs import codec_for
from blockproof.reference.codecs.base import WHOLE, Frame
from blockproof.reference.codecs.sse import SSE
from blockproof.reference.completion import Completion, accumulate
from blockproof.reference.errors import DecodeError, ProviderError
from blockproof.reference.events import (
    BlockEnd,
    BlockStart,
    Delta,
    Error,
    Finish,
    Keepalive,
    MessageStart,
    Native,
    Usage,
)
from blockproof.reference.http import HttpResponse
from blockproof.reference.reply_writer import Target
from blockproof.reference.translation import translate
from tests.providers.anthropic import sdk
from tests.providers.support import is_general, mutated

BLOCKS = [
    ThinkingBlock("Let me see"),
    RedactedThinkingBlock(""),
    ThinkingBlock(""),
    TextBlock("Two calls, café"),
    ToolUseBlock("", "first", {"city": "Oslo"}),
    ToolUseBlock("", "second", {"days": [1, 2]}),
    ToolUseBlock("", "third"),
]
REPLY = dialect.issue(
    Completion(BLOCKS, "tool_calls", Usage(11, 22, 33, 44, 5), "", "claude", "tool_use"), "seed"
)
MODES = pytest.mark.parametrize("stream", [True, False], ids=["stream", "whole"])

START = {
    "type": "message_start",
    "message": {"id": "m", "model": "c", "usage": {"input_tokens": 7}},
}
END = {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": {"output_tokens": 3}}
STOP = {"type": "message_stop"}


def opens(index, **block):
    return {"type": "content_block_start", "index": index, "content_block": block}


def delta(index, **fields):
    return {"type": "content_block_delta", "index": index, "delta": fields}


def closes(index):
    return {"type": "content_block_stop", "index": index}


TEXT = [opens(0, type="text", text=""), delta(0, type="text_delta", text="Hi"), closes(0)]


def frame(event):
    return Frame(event["type"], json.encode(event))


def sse(*events):
    return b"".join(SSE.encode(frame(event)) for event in events)


def read(body):
    return dialect.read_response(HttpResponse(200, {}, body))


def frames(events, stream=True, known=None):
    writer = dialect.writer(Target("claude", stream), known)
    return [each for event in events for each in writer.write(event)] + writer.close()


def write(reply, stream, quirk=None):
    written = frames(reply.events(3), stream, reply.usage)
    if quirk and stream and quirk.stream:
        written = quirk.stream(written)
    if quirk and not stream and quirk.whole:
        written = [Frame(WHOLE, json.encode(quirk.whole(json.decode(written[0].data))))]
    return b"".join(map(codec_for(dialect.content_type(Target(stream=stream))).encode, written))


def payloads(written):
    return [json.decode(each.data) for each in written]


def modelled(reply):
    return replace(reply, blocks=[b for b in reply.blocks if type(b) is not NativeBlock])


def test_each_event_is_read_at_once_and_input_tokens_are_held():
    reader = dialect.reader()
    assert [reader.read(frame(e)) for e in (START, {"type": "ping"}, *TEXT, END, STOP)] == [
        [MessageStart("m", "c")],
        [Keepalive()],
        [],
        [BlockStart(0, TextBlock("")), Delta(0, "text", "Hi")],
        [BlockEnd(0)],
        [Finish("stop", "end_turn"), Usage(7, 3)],
        [],
    ]


def test_each_event_is_written_at_once_and_the_reason_is_held():
    writer = dialect.writer(Target())
    events = Completion([TextBlock("Hi")], usage=Usage(7, 3)).events()
    assert [[each.name for each in writer.write(event)] for event in events] == [
        ["message_start"],
        ["content_block_start"],
        ["content_block_delta"],
        ["content_block_stop"],
        [],
        ["message_delta"],
    ]
    assert payloads(writer.close()) == [STOP]


def test_a_delta_has_the_type_of_its_block():
    reply = Completion([ThinkingBlock("a", "s"), TextBlock("b"), ToolUseBlock("c", "f")])
    assert [
        e["delta"] for e in payloads(frames(reply.events())) if "index" in e and "delta" in e
    ] == [
        {"type": "thinking_delta", "thinking": "a"},
        {"type": "signature_delta", "signature": "s"},
        {"type": "text_delta", "text": "b"},
        {"type": "input_json_delta", "partial_json": ""},
    ]


@MODES
def test_we_and_the_sdk_read_back_what_was_written(stream):
    body = write(REPLY, stream)
    assert read(body) == sdk.decode(body, stream) == REPLY


@MODES
@pytest.mark.parametrize("word", dialect.finish_reasons)
def test_every_stop_reason_survives(word, stream):
    reply = Completion([], dialect.finish_reasons[word], raw_finish=word)
    decoded = read(write(reply, stream))
    assert (decoded.finish, decoded.raw_finish, decoded.usage) == (reply.finish, word, None)


def test_a_new_stop_reason_is_not_a_clean_stop():
    assert read(sse(START, END | {"delta": {"stop_reason": "novel"}}, STOP)).finish == "other"


@pytest.mark.parametrize(
    ("name", "stream"),
    [
        (n, mode)
        for n, quirk in dialect.quirks.items()
        for mode in (True, False)
        if quirk.applies(mode) and is_general(quirk)
        if n not in ("unsigned-thinking", "no-signature-field", "no-reply-id")  # they take away
        if n != "null-input-at-start"  # the SDK leaves a call with no arguments at null
        if n != "toolset-calls"  # it needs the call of a toolset
    ],
)
def test_a_quirk_changes_the_bytes_and_keeps_the_meaning(name, stream):
    quirk = dialect.quirks[name]
    reply = quirk.completion(REPLY) if quirk.completion else REPLY
    body = write(reply, stream, quirk)
    assert body != write(REPLY, stream)
    assert read(body) == reply
    assert sdk.decode(body, stream) == modelled(reply)
    assert [block for block in reply.blocks if block in REPLY.blocks] == REPLY.blocks


def test_a_server_call_streams_its_input_as_a_client_call_does():
    reply = dialect.quirks["server-tool"].completion(Completion([]))
    start, *deltas = [e for e in payloads(frames(reply.events())) if e.get("index") == 0][:-1]
    assert start["content_block"]["input"] == {}
    streamed = "".join(each["delta"]["partial_json"] for each in deltas)
    assert json.decode(streamed) == reply.blocks[0].data["input"]


def test_a_compaction_block_is_filled_in_by_its_delta():
    block = [
        opens(0, type="compaction", content=None),
        delta(0, type="compaction_delta", content="S"),
    ]
    reply = read(sse(START, *block, closes(0), END, STOP))
    assert reply.blocks == [NativeBlock("anthropic", {"type": "compaction", "content": "S"})]


@pytest.mark.parametrize(
    ("final", "usage"),
    [
        ({"input_tokens": 9, "cache_read_input_tokens": 0}, Usage(9, 3)),
        ({"input_tokens": 0, "cache_read_input_tokens": 0}, Usage(7, 3, 50)),
        ({"input_tokens": None}, Usage(7, 3, 50)),
    ],
)
def test_final_counts_replace_the_first_unless_they_are_blank(final, usage):
    start = START | {"message": {"usage": {"input_tokens": 7, "cache_read_input_tokens": 50}}}
    assert read(sse(start, END | {"usage": final | END["usage"]}, STOP)).usage == usage


def test_native_events_go_back_to_this_dialect_under_their_blocks_new_index():
    unknown, citation = {"type": "novel", "x": 1}, {"type": "citations_delta", "citation": {}}
    cited = [
        opens(1, type="text", text=""),
        delta(1, **citation),
        delta(1, type="text_delta", text="a"),
    ]
    body = sse(START, unknown, TEXT[0], closes(0), *cited, closes(1), END, STOP)
    output = b"".join(translate([body], dialect, dialect))
    assert sse(unknown) in output
    assert sse(delta(0, **citation)) in output


@MODES
def test_other_choices_log_probabilities_and_foreign_content_are_lost(stream):
    events = [
        *(MessageStart(choice_index=i) for i in (0, 1)),
        Native("other", Frame("novel", b"{}")),
        BlockStart(0, NativeBlock("other", {"novel": 1})),
        BlockEnd(0),
        BlockStart(1, ImageBlock(b"BM", "image/bmp")),
        BlockEnd(1),
        *(BlockStart(2, TextBlock("")), Delta(2, "text", "first", logprob=-0.25), BlockEnd(2)),
        *(BlockStart(0, TextBlock(""), 1), Delta(0, "text", "second", 1), BlockEnd(0, 1)),
        *(Finish("stop", choice_index=i) for i in (0, 1)),
    ]
    written = frames(events, stream)
    reader = dialect.reader()
    assert accumulate(e for each in written for e in reader.read(each)).blocks == [
        TextBlock("first")
    ]
    assert not any(b"0.25" in each.data or b"novel" in each.data for each in written)


def test_input_tokens_that_come_late_are_written_late():
    start, *_, end, _ = payloads(frames(REPLY.events()))
    assert (start["message"]["usage"]["input_tokens"], end["usage"]["input_tokens"]) == (0, 11)


def test_arguments_cut_short_survive_a_stream_and_are_lost_in_a_whole_reply():
    reply = Completion([ToolUseBlock("a", "f", unparsed='{"x": ')], "length")
    assert read(write(reply, True)).blocks == reply.blocks
    assert read(write(reply, False)).blocks == [ToolUseBlock("a", "f")]


def test_a_reason_that_the_dialect_lacks_is_written_as_a_cut():
    assert read(write(Completion([], "other", raw_finish="RECITATION"), True)).finish == "length"


@pytest.mark.parametrize("before", [[], [MessageStart(), BlockStart(0, TextBlock(""))]])
def test_an_error_ends_the_stream_and_keeps_its_kind(before):
    written = frames([*before, Error(529, "Overloaded")])
    assert written[-1].name == "error"
    with pytest.raises(ProviderError, match="529 overloaded_error: Overloaded"):
        read(b"".join(map(SSE.encode, written)))


def test_an_http_error_is_read_from_json_or_from_a_proxys_page():
    error = Error(429, "Slow down", "rate_limit_error")
    assert dialect.read_error(dialect.write_error(error)) == error
    assert dialect.read_error(HttpResponse(502, {}, b"<h1>Bad</h1>")) == Error(502, "<h1>Bad</h1>")


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        (sse(START, *TEXT, END), "without its terminal event"),
        (sse(START, *TEXT, STOP), "event 5: message_stop comes before any stop reason"),
        (sse(*TEXT), "event 2: content comes before the message starts"),
        (sse(START, START), "event 2: the message starts twice"),
        (sse(START, TEXT[1]), "event 2: block 0 is not open"),
        (sse(START, TEXT[0], TEXT[0]), "event 3: block 0 starts twice"),
        (sse(START, *TEXT[:2], delta(0, type="thinking_delta", thinking="a")), "no open block"),
        (sse(START, END, STOP, START), "event 4: an event follows the end"),
        (sse(START) + b"data: {\n\n", "event 2"),
        (b'{"type": "message", "content": []}', "'stop_reason' is missing"),
    ],
)
def test_a_bad_reply_says_where_it_went_wrong(body, problem):
    with pytest.raises(DecodeError, match=problem):
        read(body)


SEARCHED = dialect.quirks["server-tool"].completion(REPLY)


@given(mutated([payloads(frames(SEARCHED.events(), mode)) for mode in (True, False)]))
def test_any_json_anywhere_decodes_or_raises_a_documented_error(events):
    name = WHOLE if len(events) == 1 else ""
    reader = dialect.reader()
    try:
        found = [e for event in events for e in reader.read(Frame(name, json.encode(event)))]
        reply = accumulate(found + reader.close())
    except (DecodeError, ProviderError):
        return
    assert frames(found)[-1].name == "message_stop"
    assert read(write(reply, False)).text == reply.text
