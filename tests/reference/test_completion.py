import pytest

from blockproof.reference.blocks import (
    NativeBlock,
    RedactedThinkingBlock,
    TextBlock,
    ThinkingBlock,
    ToolUseBlock,
)
from blockproof.reference.completion import Completion, accumulate, accumulate_choices
from blockproof.reference.errors import DecodeError, ProviderError
from blockproof.reference.events import (
    BlockEnd,
    BlockStart,
    Delta,
    Error,
    Finish,
    MessageStart,
    Usage,
)

CALLS = [
    ToolUseBlock("a", "f", {"x": "é"}),
    ToolUseBlock("b", "f"),
    ToolUseBlock("c", "f", {}, "{"),
]
BLOCKS = [
    ThinkingBlock("Hmm", "signature", "p", "id"),
    RedactedThinkingBlock("opaque", "p"),
    TextBlock("One "),
    NativeBlock("p", {"a": 1}),
    TextBlock("two"),
    *CALLS,
]
REPLY = Completion(BLOCKS, "tool_calls", Usage(1, 2, 3, 4, 1), "id", "model", "raw")


@pytest.mark.parametrize("piece", [None, 1, 2, 100])
def test_a_reply_survives_being_streamed(piece):
    assert accumulate(REPLY.events(piece)) == REPLY


def test_text_calls_and_total_input():
    assert (REPLY.text, REPLY.calls, REPLY.usage.total_input) == ("One two", CALLS, 8)


def test_text_comes_in_pieces_a_signature_whole_and_empty_text_not_at_all():
    assert list(Completion([TextBlock(""), ThinkingBlock("abc", "sig")]).events(2)) == [
        MessageStart(),
        BlockStart(0, ThinkingBlock("")),
        Delta(0, "thinking", "ab"),
        Delta(0, "thinking", "c"),
        Delta(0, "signature", "sig"),
        BlockEnd(0),
        Finish("stop"),
    ]


def test_choices_are_kept_apart_and_share_the_usage():
    events = [
        *(MessageStart(choice_index=i) for i in (1, 0)),
        *(BlockStart(0, TextBlock(""), i) for i in (0, 1)),
        *(Delta(0, "text", text, i) for text, i in (("a", 0), ("x", 1), ("b", 0))),
        *(BlockEnd(0, i) for i in (0, 1)),
        Finish("length", choice_index=1),
        Finish("stop"),
        Usage(1, 2),
    ]
    assert [(c.text, c.finish, c.usage) for c in accumulate_choices(events)] == [
        ("ab", "stop", Usage(1, 2)),
        ("x", "length", Usage(1, 2)),
    ]


def test_the_end_of_a_native_block_may_give_its_finished_form():
    start, final = NativeBlock("p", {}), NativeBlock("p", {"input": 1})
    events = [MessageStart(), BlockStart(0, start), BlockEnd(0, block=final), Finish("stop")]
    assert accumulate(events).blocks == [final]


@pytest.mark.parametrize(
    "events", [[], [MessageStart()], [MessageStart(), MessageStart(choice_index=1), Finish("stop")]]
)
def test_a_reply_without_every_finish_is_an_error(events):
    with pytest.raises(DecodeError, match="before its finish reason"):
        accumulate(events)


def test_an_error_wins_even_after_a_finish():
    with pytest.raises(ProviderError, match="529 busy: Try later"):
        accumulate([*REPLY.events(), Error(529, "Try later", "busy")])
