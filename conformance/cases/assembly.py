"""Putting streamed calls together, in each way that servers take them apart."""

from collections.abc import Sequence

from blockproof.conformance.build import call, text
from blockproof.conformance.cases.case import Case
from blockproof.conformance.cases.common import (
    ESCAPES,
    NO_ARGUMENTS,
    TWO_CALLS,
    UNICODE,
    hear,
    round_trip,
)
from blockproof.reference.blocks import Block

_ONE, _NONE, _WITH_TEXT = (call("a"),), (NO_ARGUMENTS,), (text("let me look"), call("a"))
# What a repair of arguments looks for, here inside a string of valid JSON.
_LOOKS_BROKEN = "{a}{b} [1,] {c: 'd',} True None NaN // e /* f */ ```json “g” <think>h</think> {["

_QUIRKS: list[tuple[str, Sequence[Block], str]] = [
    ("interleaved-calls", TWO_CALLS, "A fragment belongs to its index, not to the latest call."),
    ("calls-in-one-chunk", TWO_CALLS, "One chunk may hold several calls."),
    ("whole-calls", TWO_CALLS, "A call's first chunk may hold all its arguments."),
    ("call-in-first-chunk", _ONE, "The chunk with the role may also start a call."),
    ("content-with-call", _WITH_TEXT, "One chunk may hold text and a call."),
    ("text-after-call", _WITH_TEXT, "Text may come after a call has started."),
    ("fragments-in-one-chunk", _ONE, "One chunk may hold several fragments of one call."),
    ("no-call-index", TWO_CALLS, "With no index, a new id starts a new call."),
    ("same-call-index", TWO_CALLS, "With every call at index 0, a new id starts a new call."),
    ("sparse-call-index", TWO_CALLS, "An index is a key, not a position in a list."),
    ("index-gaps", TWO_CALLS, "An output index is a key, not a position in a list."),
    ("repeated-call-id", _ONE, "An id and name that come again are not more text."),
    ("blank-call-id", _ONE, "An empty id or name must not replace the real one."),
    ("changing-call-id", _ONE, "A new id at the same index may still be the same call."),
    ("split-call-head", _ONE, "Id, name and arguments may each have a chunk."),
    ("input-in-start", _ONE, "A call's input may be whole in its start event."),
    ("arguments-only-in-done", _ONE, "Arguments may come only in the done event."),
    ("arguments-only-in-item", _ONE, "Arguments may come only in the finished item."),
    ("object-arguments", _ONE, "Some hosts give arguments as an object, not as text."),
    ("empty-deltas", TWO_CALLS, "An empty fragment neither ends nor starts a call."),
    ("empty-arguments", _NONE, "No arguments at all means an empty object."),
    ("empty-object-arguments", _NONE, "An empty object may be spelt out."),
    ("null-arguments", _NONE, "Null arguments mean an empty object."),
    ("empty-text-beside-calls", _ONE, "An empty string beside a call is not a text block."),
    ("empty-text-block", _ONE, "An empty text block beside a call cannot be sent back."),
    ("untyped-calls", _ONE, "A call may lack its optional type."),
    ("punctuated-ids", _ONE, "An id is opaque, and must go back as it came."),
    ("call-ids", [call("a"), call("b")], "Where ids are optional, those given must be used."),
    ("no-call-ids", [call("a"), call("b")], "Calls without ids still need to be told apart."),
    ("calls-finish-stop", _ONE, "Calls count even when the finish reason does not name them."),
    ("finish-with-content", _ONE, "The chunk that finishes may hold the call."),
    ("content-with-finish", _ONE, "The chunk that finishes may hold the last fragment."),
    ("repeated-finish", _ONE, "A second finish reason must not emit the call again."),
    ("server-tool-after-call", _ONE, "A server-run call's input is not the client call's."),
]

CASES = [
    Case(
        "assembly/tiny-fragments",
        "A fragment may end inside an escape, a number or a key.",
        hear(call("a", input={"query": f"{UNICODE} {ESCAPES}", "n": 1100}), piece=2),
        fix="Join all the fragments, and parse once at the end.",
    ),
    Case(
        "assembly/json-like-fragments",
        "A fragment that is valid JSON by itself is still only a fragment.",
        hear(call("a", input={"a": {}, "b": "{}  {}", "c": _LOOKS_BROKEN}), piece=1),
        fix="Join all the fragments, and parse once at the end.",
    ),
    Case(
        "assembly/falsy-fragments",
        "A fragment that is only a zero or a space is part of the arguments.",
        hear(call("a", input={"query": "1 0  00\x1c", "n": 1000}), piece=1),
        fix="Skip a fragment only if it is absent, and append it as it is.",
    ),
    Case(
        "assembly/many-calls",
        "Indexes sorted as text put the tenth call before the second.",
        hear(*(call(str(i)) for i in range(12)), piece=100),
    ),
    Case(
        "assembly/text-then-calls",
        "Block indexes count text too.",
        hear(text("let me look"), *TWO_CALLS),
    ),
    Case(
        "assembly/empty-call-between",
        "A buffer that is not cleared gives a call the arguments of the one before.",
        hear(call("x"), NO_ARGUMENTS, call("y", "search")),
    ),
    *(
        Case(f"assembly/{quirk}", why, round_trip(*reply, quirk=quirk))
        for quirk, reply, why in _QUIRKS
    ),
    Case(
        "assembly/calls-in-choices",
        "The text and each call of one answer may have a choice of their own.",
        round_trip(text("let me look"), *TWO_CALLS, quirk="calls-in-choices"),
        "Where one answer was asked for, gather the calls of every choice.",
    ),
    Case(
        "assembly/shared-call-id",
        "Two calls are two, even if the host gives them one id.",
        hear(*TWO_CALLS, quirk="shared-call-id"),
        "Tell calls apart by their index, and make a new id for one that is taken.",
    ),
]
