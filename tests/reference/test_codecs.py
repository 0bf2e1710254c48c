from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockproof.reference import codecs
from blockproof.reference.codecs import codec_for, register_codec
from blockproof.reference.codecs.base import MAX_FRAME, WHOLE, Codec, Frame
from blockproof.reference.codecs.sse import SSE
from blockproof.reference.codecs.whole import JSON
from blockproof.reference.errors import DecodeError

BOM = b"\xef\xbb\xbf"
SEPARATORS = "é\x85\u2028\u2029\x0b\x0c\x1c".encode()
A, B = Frame("", b"a"), Frame("", b"b")
FRAMING = {
    "lf": (b"event: e\ndata: a\n\ndata: b\n\n", [Frame("e", b"a"), B]),
    "crlf": (b"event: e\r\ndata: a\r\n\r\ndata: b\r\n\r\n", [Frame("e", b"a"), B]),
    "cr": (b"event: e\rdata: a\r\rdata: b\r\r", [Frame("e", b"a"), B]),
    "mixed": (b"data: a\r\n\ndata: b\n\r", [A, B]),
    "no-space": (b"event:e\ndata:a\n\n", [Frame("e", b"a")]),
    "one-space-is-stripped": (b"data:  a \n\n", [Frame("", b" a ")]),
    "colon-in-data": (b"data: a: b\n\n", [Frame("", b"a: b")]),
    "several-data-lines": (b"data: a\ndata\ndata: b\n\n", [Frame("", b"a\n\nb")]),
    "name-after-data": (b"data: a\nevent: e\n\n", [Frame("e", b"a")]),
    "comments": (b":\n: hello\ndata: a\n:data: b\n\n", [A]),
    "comment-after-id": (b"id: 1\ndata: a\n\n: ping\n\n", [A]),
    "other-fields": (b"retry: 5\nnovel: x\nData: b\ndata: a\n\n", [A]),
    "name-without-data": (b"event: e\n\ndata: a\n\n", [A]),
    "empty-data": (b"data:\n\n", [Frame("", b"")]),
    "blank-lines": (b"\n\ndata: a\n\n\n\n", [A]),
    "byte-order-mark": (BOM + b"data: a\n\n", [A]),
    "later-byte-order-mark": (b"data: a\n\n" + BOM + b"data: b\n\n", [A]),
    "unicode-separators": (b"data: " + SEPARATORS + b"\n\n", [Frame("", SEPARATORS)]),
    "no-last-blank-line": (b"data: a\n\ndata: b", [A, B]),
    "nothing": (b"", []),
}


def decode(codec, chunks):
    decoder = codec.decoder()
    return [frame for chunk in chunks for frame in decoder.feed(chunk)] + decoder.close()


def split(data, cuts):
    return [data[a:b] for a, b in pairwise([0, *sorted(cuts), len(data) + 1000])]


@pytest.mark.parametrize("name", FRAMING)
def test_sse_framing_at_every_split(name):
    data, frames = FRAMING[name]
    for cuts in (range(len(data)), *([cut] for cut in range(len(data) + 1))):
        assert decode(SSE, split(data, cuts)) == frames


PIECES = st.sampled_from([b"data:", b"event:", b"\r", b"\n", b"\r\n", b" ", b":", b"x", BOM])


@given(st.lists(PIECES, max_size=20).map(b"".join), st.lists(st.integers(0, 60)))
def test_any_split_decodes_the_same(data, cuts):
    for codec in (SSE, JSON):
        assert decode(codec, split(data, cuts)) == decode(codec, [data])


@given(st.lists(st.builds(Frame, st.text("ab._"), st.text("a :\né").map(str.encode)), max_size=4))
def test_encoded_frames_decode_to_themselves(frames):
    assert decode(SSE, map(SSE.encode, frames)) == frames


def test_a_carriage_return_in_data_cannot_start_a_field():
    frame = Frame("e", b"{\r\n\revent: other\r}")
    assert decode(SSE, [SSE.encode(frame)]) == [Frame("e", b"{\n\nevent: other\n}")]


@pytest.mark.parametrize("ending", [b"\n\n", b"\r\r", b"\r\n\r"])
def test_an_event_is_given_as_soon_as_it_is_complete(ending):
    assert SSE.decoder().feed(b"data: a" + ending) == [A]


def test_an_event_name_that_is_not_utf8_says_where():
    with pytest.raises(DecodeError, match="event 2: its name is not UTF-8"):
        decode(SSE, [b"data: a\n\nevent: \xff\ndata: b\n\n"])


def test_a_whole_reply_is_one_frame():
    frames = decode(JSON, [BOM[:1], BOM[1:] + b'{"a":', b"1}"])
    assert frames == [Frame(WHOLE, b'{"a":1}')]
    assert JSON.encode(frames[0]) == b'{"a":1}'


@pytest.mark.parametrize(("codec", "line"), [(SSE, b"%b"), (SSE, b"data: %b\n"), (JSON, b"%b")])
def test_an_endless_frame_is_refused_at_the_limit(codec, line):
    decoder, chunk = codec.decoder(), line % (b"x" * (MAX_FRAME // 8 - 100))
    for _ in range(8):
        assert decoder.feed(chunk) == []
    with pytest.raises(DecodeError, match="event 1 is over the limit of 64 MiB"):
        decoder.feed(chunk)


def test_the_limit_is_on_each_event_and_not_on_the_stream():
    decoder, event = SSE.decoder(), b"data: %b\n\n" % (b"x" * (MAX_FRAME // 8))
    assert sum(len(decoder.feed(event)) for _ in range(9)) == 9
    with pytest.raises(DecodeError, match="event 10 is over the limit"):
        decoder.feed(event[:-1] * 9 + b"\n")


@pytest.mark.parametrize(
    "name", ["text/event-stream", "application/json", "application/vnd.amazon.eventstream"]
)
def test_a_codec_is_found_by_content_type(name):
    assert codec_for(f"{name.upper()} ; charset=utf-8").content_type == name


def test_an_unknown_content_type_is_an_error_until_it_is_registered(monkeypatch):
    monkeypatch.setattr(codecs, "_CODECS", dict(codecs._CODECS))
    with pytest.raises(DecodeError, match="no codec for content type 'text/x-new'"):
        codec_for("text/x-new")
    codec = Codec("text/x-new", SSE.decoder, SSE.encode)
    register_codec(codec)
    assert codec_for("text/x-new") is codec
