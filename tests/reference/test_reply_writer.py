import pytest

from blockproof.reference.blocks import NativeBlock, TextBlock, ToolUseBlock
from blockproof.reference.codecs.base import WHOLE, Frame
from blockproof.reference.completion import Completion
from blockproof.reference.errors import DecodeError
from blockproof.reference.events import (
    BlockEnd,
    BlockStart,
    Delta,
    Error,
    Finish,
    MessageStart,
    Native,
)
from blockproof.reference.reply_writer import StreamWriter, Target, WholeWriter

CALL = ToolUseBlock("id", "f")
FRAME = Frame("novel", b"{}")


class Echo(StreamWriter):
    """Gives back the events that reach it, in place of frames."""

    provider = "own"

    def echo(self, event):
        self.out.append(event)

    on_start = on_block_start = on_delta = on_block_end = on_finish = on_usage = on_error = echo

    def on_close(self):
        self.out.append("closed")


class Roomy(Echo):
    has_choices = overlaps = True


def start(index):
    return BlockStart(index, CALL)


def piece(index, text="x"):
    return Delta(index, "arguments", text)


def written(events, kind=Echo):
    writer = kind(Target())
    return [writer.write(event) for event in events]


OVERLAPPING = [start(0), start(1), piece(1, "a"), piece(0), BlockEnd(0), piece(1, "b"), BlockEnd(1)]


def test_a_block_is_held_only_until_the_one_before_it_ends():
    assert written(OVERLAPPING) == [
        [start(0)],
        [],
        [],
        [piece(0)],
        [BlockEnd(0), start(1), piece(1, "a")],
        [piece(1, "b")],
        [BlockEnd(1)],
    ]


def test_held_blocks_that_already_ended_follow_in_order_of_their_start():
    events = [start(0), start(1), start(2), BlockEnd(2), Native("own", FRAME, 1), BlockEnd(1)]
    released = [BlockEnd(0), start(1), FRAME, BlockEnd(1), start(2), BlockEnd(2)]
    assert written([*events, BlockEnd(0)])[-1] == released


def test_nothing_is_held_where_blocks_may_overlap():
    assert written(OVERLAPPING, Roomy) == [[event] for event in OVERLAPPING]


def test_a_foreign_block_neither_holds_others_up_nor_leaves_a_gap():
    foreign = [BlockStart(0, NativeBlock("other", {})), Native("other", FRAME, 0)]
    events = [*foreign, start(1), piece(1), BlockEnd(0), BlockEnd(1)]
    assert written(events) == [[], [], [start(0)], [piece(0)], [], [BlockEnd(0)]]


def test_a_native_event_goes_only_to_its_own_dialect():
    events = [Native("own", FRAME), Native("other", FRAME), Native("own", Frame(WHOLE, b"{}"))]
    assert written(events) == [[FRAME], [], []]


def test_later_choices_are_dropped_unless_the_dialect_has_them():
    events = [MessageStart(choice_index=1), BlockStart(0, CALL, 1), Finish("stop", choice_index=1)]
    assert written(events) == [[], [], []]
    assert written([start(0), *events], Roomy)[1:] == [[event] for event in events]


@pytest.mark.parametrize(("last", "closing"), [(Finish("stop"), ["closed"]), (Error(500, "x"), [])])
def test_a_failed_stream_gets_no_terminal_event(last, closing):
    writer = Echo(Target())
    assert (writer.write(last), writer.close()) == ([last], closing)


def whole(events):
    writer = WholeWriter("own", lambda choices: choices[0].text)
    assert [frame for event in events for frame in writer.write(event)] == []
    return writer.close()


@pytest.mark.parametrize(("source", "body"), [("own", b"original"), ("other", b'"Hi"')])
def test_a_whole_reply_goes_back_unchanged_only_to_its_own_dialect(source, body):
    events = [Native(source, Frame(WHOLE, b"original")), *Completion([TextBlock("Hi")]).events()]
    assert whole(events) == [Frame(WHOLE, body)]


def test_an_unfinished_reply_is_not_written_whole():
    with pytest.raises(DecodeError):
        whole([MessageStart()])


@pytest.mark.parametrize(("own", "named"), [("", b'"asked"'), ("told", b'"told"')])
def test_a_whole_reply_names_the_target_model_only_where_it_has_none(own, named):
    writer = WholeWriter("own", lambda choices: choices[0].model, "asked")
    for event in Completion([], model=own).events():
        writer.write(event)
    assert writer.close() == [Frame(WHOLE, named)]
