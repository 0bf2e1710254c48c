import json
import struct
from zlib import crc32

import pytest
from botocore.eventstream import EventStreamBuffer
from hypothesis import given
from hypothesis import strategies as st

from blockproof.reference.codecs.base import MAX_FRAME, Frame
from blockproof.reference.codecs.eventstream import EventStreamDecoder, encode
from blockproof.reference.errors import DecodeError

FRAMES = [
    Frame("messageStart", b'{"role":"assistant"}'),
    Frame("contentBlockDelta", '{"text":"é🙂"}'.encode()),
    Frame("throttlingException", b'{"message":"slow down"}', is_error=True),
]
STREAM = b"".join(map(encode, FRAMES))


def decode(*chunks):
    decoder = EventStreamDecoder()
    return [frame for chunk in chunks for frame in decoder.feed(chunk)] + decoder.close()


def botocore_messages(data):
    buffer = EventStreamBuffer()
    buffer.add_data(data)
    return list(buffer)


def prelude(total, header_size):
    lengths = struct.pack(">II", total, header_size)
    return lengths + crc32(lengths).to_bytes(4)


def message(headers, payload=b""):
    body = prelude(16 + len(headers) + len(payload), len(headers)) + headers + payload
    return body + crc32(body).to_bytes(4)


def header(name, value):
    return bytes([len(name)]) + name + b"\x07" + len(value).to_bytes(2) + value


def test_botocore_reads_what_is_written():
    event, _, exception = messages = botocore_messages(STREAM)
    assert [each.payload for each in messages] == [frame.data for frame in FRAMES]
    assert event.headers == {
        ":event-type": "messageStart",
        ":content-type": "application/json",
        ":message-type": "event",
    }
    assert exception.headers[":message-type"] == "exception"
    assert exception.headers[":exception-type"] == "throttlingException"


@given(st.lists(st.integers(0, len(STREAM))).map(sorted))
def test_any_split_gives_the_same_frames(cuts):
    spans = zip([0, *cuts], [*cuts, None], strict=True)
    assert decode(*(STREAM[start:end] for start, end in spans)) == FRAMES


def test_a_frame_comes_out_with_its_last_byte():
    decoder, data = EventStreamDecoder(), encode(FRAMES[0])
    assert (decoder.feed(data[:-1]), decoder.feed(data[-1:])) == ([], FRAMES[:1])


def test_headers_of_every_type_are_stepped_over_as_botocore_does():
    sizes = {0: 0, 1: 0, 2: 1, 3: 2, 4: 4, 5: 8, 8: 8, 9: 16}
    others = b"".join(bytes([1, 97 + kind, kind]) + bytes(size) for kind, size in sizes.items())
    data = message(others + b"\x01z\x06\x00\x02\xff\xfe" + header(b":event-type", b"last"), b"{}")
    assert botocore_messages(data)[0].headers[":event-type"] == "last"
    assert decode(data) == [Frame("last", b"{}")]


def test_an_error_message_is_a_failure_too():
    fields = {b":message-type": b"error", b":error-code": b"Boom", b":error-message": b"it broke"}
    [frame] = decode(message(b"".join(header(*field) for field in fields.items())))
    assert (frame.name, frame.is_error) == ("Boom", True)
    assert json.loads(frame.data) == {"message": "it broke"}


def test_any_changed_byte_fails_a_checksum_and_names_the_event():
    start = len(encode(FRAMES[0]))
    for at in range(start, start + len(encode(FRAMES[1]))):
        part = "prelude" if at < start + 12 else "message"
        with pytest.raises(DecodeError, match=f"event 2: bad {part} checksum"):
            decode(STREAM[:at] + bytes([STREAM[at] ^ 1]) + STREAM[at + 1 :])


def test_a_stream_cut_inside_a_frame_is_an_error():
    data = encode(FRAMES[0])
    for size in range(1, len(data)):
        with pytest.raises(DecodeError, match="event 1: the stream ended inside the frame"):
            decode(data[:size])


def test_a_frame_over_the_limit_is_refused_at_its_prelude():
    assert EventStreamDecoder().feed(prelude(MAX_FRAME, 0)) == []
    with pytest.raises(DecodeError, match="over the limit"):
        EventStreamDecoder().feed(prelude(MAX_FRAME + 1, 0))


@pytest.mark.parametrize("lengths", [(0, 0), (15, 0), (20, 5)])
def test_impossible_lengths_are_refused(lengths):
    with pytest.raises(DecodeError, match="longer than the frame"):
        decode(prelude(*lengths) + bytes(20))


@pytest.mark.parametrize(
    "headers", [b"\x05ab", b"\x01a\x63", b"\x01a\x07\x00\x09x", b"\x01a\x04", header(b"a", b"\xff")]
)
def test_malformed_headers_are_refused(headers):
    with pytest.raises(DecodeError, match="malformed headers"):
        decode(message(headers))
