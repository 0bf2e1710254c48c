import json

import openai
import pytest
from hypothesis import given
from msgspec.structs import replace

from blockproof.providers.openai_responses import dialect
from blockproof.reference.blocks import (
    NativeBlock,
    RedactedThinkingBlock,
    TextBlock,
    ThinkingBlock,
    ToolUseBlock,
)
from blockproof.reference.codecs.base import Frame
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
    Usage,
)
from blockproof.reference.http import HttpResponse
from blockproof.reference.reply_writer import Target
from blockproof.reference.translation import translate
from tests.providers.openai_responses import sdk
from tests.providers.support import is_general, mutated

BLOCKS = [
    ThinkingBlock("First this.\n\nThen that."),
    TextBlock("Looking it up, café \U0001f600"),
    ToolUseBlock("", "weather", {"city": "Zürich"}),
    ToolUseBlock("", "time"),
]
USAGE = Usage(input=10, output=9, cache_read=5, cache_write=3, reasoning=4)
REPLY = dialect.issue(Completion(BLOCKS, "tool_calls", USAGE, model="gpt-5.4"), "seed")
MODES = pytest.mark.parametrize("stream", [True, False])


def frames_of(events, stream=True):
    writer = dialect.writer(Target("gpt-5", stream))
    return [frame for event in events for frame in writer.write(event)] + writer.close()


def encoded(frames, stream=True):
    return b"".join(map(SSE.encode, frames)) if stream else frames[0].data


def written(events, stream=True):
    return encoded(frames_of(events, stream), stream)


def payloads(events):
    return [json.loads(frame.data) for frame in frames_of(events)]


def sse(events):
    return encoded([Frame("", json.dumps(event).encode()) for event in events])


def read(body):
    return dialect.read_response(HttpResponse(200, {}, body))


def events_of(body):
    return list(dialect.read_events(SSE.content_type, [body]))


def quirked(name, reply, stream):
    """The reply that a client should decode, and its bytes."""
    quirk = dialect.quirks[name]
    reply = quirk.completion(reply) if quirk.completion else reply
    frames = frames_of(reply.events(3), stream)
    if stream:
        return reply, encoded(quirk.stream(frames) if quirk.stream else frames)
    body = json.loads(frames[0].data)
    return reply, json.dumps(quirk.whole(body)).encode() if quirk.whole else frames[0].data


def meaning(reply):
    return list(reply.blocks), reply.finish, reply.usage


@MODES
@pytest.mark.parametrize("finish", ["tool_calls", "length", "filtered"])
def test_the_sdk_and_the_reader_decode_what_is_written(stream, finish):
    reply = replace(REPLY, finish=finish)
    body = written(reply.events(4), stream)
    assert meaning(read(body)) == meaning(sdk.decode(body, stream)) == meaning(reply)


def test_a_whole_reply_is_the_terminal_event_of_its_stream():
    assert payloads(REPLY.events(2))[-1]["response"] == dialect.write_body([REPLY])


def test_written_events_are_valid_for_the_sdk_types():
    from pydantic import TypeAdapter

    adapter = TypeAdapter(openai.types.responses.ResponseStreamEvent)
    events = payloads(REPLY.events(9))
    assert [adapter.validate_python(e).sequence_number for e in events] == list(range(len(events)))


def test_text_is_written_and_read_event_by_event():
    steps = [
        (MessageStart("resp_1", "gpt-5"), ["created", "in_progress"]),
        (BlockStart(0, TextBlock("")), ["output_item.added", "content_part.added"]),
        (Delta(0, "text", "Hi", logprob=-0.5), ["output_text.delta"]),
        (BlockEnd(0), ["output_text.done", "content_part.done", "output_item.done"]),
        (Finish("stop", "completed"), []),
        (USAGE, []),
    ]
    writer = dialect.writer(Target())
    for event, names in steps:
        assert [frame.name for frame in writer.write(event)] == [f"response.{n}" for n in names]
    assert [frame.name for frame in writer.close()] == ["response.completed"]
    events = [event for event, _ in steps]
    assert events_of(written(events)) == events


def test_cached_tokens_are_inside_the_input_count():
    usage = dialect.write_body([REPLY])["usage"]
    assert (usage["input_tokens"], usage["output_tokens"], usage["total_tokens"]) == (18, 9, 27)


@MODES
def test_arguments_cut_short_are_kept_as_they_came(stream):
    call = ToolUseBlock("call_1", "weather", {}, '{"city": "Zü')
    body = written(Completion([call], "length").events(), stream)
    assert meaning(read(body)) == meaning(sdk.decode(body, stream)) == ([call], "length", Usage())


@MODES
def test_what_only_another_provider_can_read_is_left_out(stream):
    blocks = [
        RedactedThinkingBlock("abc", "anthropic"),
        NativeBlock("anthropic", {"type": "server_tool_use"}),
        ThinkingBlock("Hm.", "foreign", "anthropic"),
        TextBlock("Hi"),
    ]
    thinking, text = sdk.decode(written(Completion(blocks).events(), stream), stream).blocks
    assert (thinking.text, thinking.signature, text) == ("Hm.", "", TextBlock("Hi"))


@MODES
def test_choices_after_the_first_are_dropped(stream):
    second = [MessageStart(choice_index=1), BlockStart(0, TextBlock(""), 1)]
    second += [Delta(0, "text", "B", 1), BlockEnd(0, 1), Finish("length", "", 1)]
    reply = read(written([*Completion([TextBlock("A")]).events(), *second], stream))
    assert (reply.text, reply.finish) == ("A", "stop")


@pytest.mark.parametrize(("finish", "arrives"), [("paused", "length"), ("error", "filtered")])
def test_a_reason_with_no_word_here_is_not_a_clean_stop(finish, arrives):
    assert read(written(Completion([TextBlock("A")], finish).events())).finish == arrives


def test_a_keepalive_never_comes_before_the_start():
    start, *rest = REPLY.events()
    names = [event["type"] for event in payloads([Keepalive(), start, Keepalive(), *rest])]
    assert names[:3] == ["response.created", "response.in_progress", "keepalive"]


@pytest.mark.parametrize("name", ["server-tool", "citations", "unknown-event"])
def test_native_events_return_to_this_dialect(name):
    _, body = quirked(name, REPLY, True)

    def lines(body):
        events = [json.loads(line[6:]) for line in body.splitlines() if line.startswith(b"data")]
        return [event | {"sequence_number": 0} for event in events]

    assert lines(b"".join(translate([body], dialect, dialect))) == lines(body)


def test_a_phase_is_kept_and_a_refusal_becomes_plain_text():
    for name, mark in (("phases", b"commentary"), ("refusal", b"refusal")):
        _, body = quirked(name, REPLY, True)
        again = b"".join(translate([body], dialect, dialect))
        assert (mark in body, mark in again, read(again).text) == (
            True,
            name == "phases",
            REPLY.text,
        )


FAILURE_QUIRKS = ("failed-only", "error-only")
USAGES = {
    "no-usage": None,
    "no-usage-details": Usage(input=18, output=9),
    "empty-usage-details": Usage(input=18, output=9),
    "null-fields": replace(USAGE, reasoning=0),
}
# Its stream helper cannot follow these hosts.
PAST_THE_SDK = ("no-part-events", "no-indexes", "no-empty-lists", "null-text")


@pytest.mark.parametrize(
    ("name", "stream"),
    [
        (name, stream)
        for name, quirk in dialect.quirks.items()
        for stream in (True, False)
        if quirk.applies(stream) and name not in FAILURE_QUIRKS and is_general(quirk)
        if name != "builtin-items"  # it needs a request that offers such a tool
        if name not in ("always-completed", "one-message")  # each has a test of its own
    ],
)
def test_a_quirk_changes_the_bytes_and_not_the_meaning(name, stream):
    reply, body = quirked(name, REPLY, stream)
    plain = written(REPLY.events(3), stream)
    assert body.replace(b" ", b"") != plain.replace(b" ", b"")
    assert stream or json.loads(body) != json.loads(plain)
    reply = replace(reply, usage=USAGES.get(name, USAGE))
    assert meaning(read(body)) == meaning(reply)
    modelled = [block for block in reply.blocks if type(block) is not NativeBlock]
    modelled = [TextBlock(b.text) if type(b) is TextBlock else b for b in modelled]
    assert name in PAST_THE_SDK or sdk.decode(body, stream).blocks == modelled


@MODES
def test_the_parts_of_a_message_add_up_to_its_text(stream):
    texts = [TextBlock("High water. "), TextBlock("At noon.")]
    _, body = quirked("one-message", replace(REPLY, blocks=texts, finish="stop"), stream)
    assert read(body).blocks == sdk.decode(body, stream).blocks == texts


def test_the_status_counts_for_more_than_the_name_of_the_terminal_event():
    _, body = quirked("always-completed", replace(REPLY, finish="length"), True)
    assert b"response.incomplete" not in body
    assert read(body).finish == sdk.decode(body, True).finish == "length"


@pytest.mark.parametrize("name", [None, *FAILURE_QUIRKS])
@pytest.mark.parametrize("after", [0, 5])
def test_an_error_in_a_stream_is_never_a_finish(name, after):
    frames = frames_of([*list(REPLY.events(4))[:after], Error(429, "Slow down")])
    body = encoded(dialect.quirks[name].stream(frames) if name else frames)
    with pytest.raises(ProviderError, match="429 rate_limit_exceeded: Slow down"):
        read(body)
    with pytest.raises((openai.APIError, RuntimeError), match="Slow down"):
        sdk.decode(body, True)


def test_a_whole_reply_that_failed_is_an_error():
    body = {"status": "failed", "output": [], "error": {"code": "server_error", "message": "Oh"}}
    with pytest.raises(ProviderError, match="500 server_error: Oh"):
        read(json.dumps(body).encode())


def test_a_reply_that_is_still_queued_is_not_a_clean_stop():
    assert read(b'{"id": "resp_1", "status": "queued", "output": []}').finish == "other"


@pytest.mark.parametrize(
    ("status", "kind"), [(400, openai.BadRequestError), (429, openai.RateLimitError)]
)
def test_the_sdk_raises_its_own_class_for_an_http_error(status, kind):
    response = dialect.write_error(Error(status, "No"))
    with pytest.raises(kind, match="No"):
        sdk.answering(response.body, False, status).create(model="m", input="")
    assert dialect.read_error(response).message == "No"


def test_a_stream_of_only_its_terminal_event_is_read_from_that():
    assert meaning(read(sse(payloads(REPLY.events())[-1:]))) == meaning(REPLY)


def test_a_stream_cut_anywhere_is_an_error():
    frames = frames_of(REPLY.events(9))
    for end in range(1, len(frames)):
        with pytest.raises(DecodeError, match="without its terminal event"):
            read(encoded(frames[:end]))


@pytest.mark.parametrize(
    ("edit", "problem"),
    [
        (lambda e: e[2:], "event 1: content comes before the message starts"),
        (lambda e: e[:2] + e[3:], "event 4: item 0 is not open"),
        (lambda e: e[:3] + e[2:], "event 4: item 0 starts twice"),
        (lambda e: [*e, e[3]], "an event follows the end"),
        (lambda e: [*e[:4], e[4] | {"delta": 5}], "event 5: a field has the wrong type"),
    ],
)
def test_an_event_out_of_place_says_where(edit, problem):
    with pytest.raises(DecodeError, match=problem):
        read(sse(edit(payloads(REPLY.events()))))


@given(mutated([payloads(REPLY.events())]))
def test_a_damaged_stream_decodes_or_raises_a_documented_error(events):
    try:
        reply = accumulate(events_of(sse(events)))
    except (DecodeError, ProviderError):
        return
    assert read(written(reply.events())).text == reply.text


def test_parts_that_are_numbered_from_one_are_read_once():
    body = written(REPLY.events(3), True).replace(b'"content_index":0', b'"content_index":1')
    assert b'"content_index":1' in body
    assert read(body).text == REPLY.text
