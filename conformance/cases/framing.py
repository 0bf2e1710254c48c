"""The same events, laid out as other bytes and other reads."""

from typing import Any

from blockproof.conformance.build import call, text, thinking
from blockproof.conformance.cases.case import Case
from blockproof.conformance.cases.common import (
    ANSWER,
    MARKUP,
    SEPARATORS,
    THINK,
    UNICODE,
    hear,
    round_trip,
)
from blockproof.conformance.server import framing
from blockproof.reference.blocks import TextBlock, ThinkingBlock
from blockproof.reference.rules import should

_PARSER = "Use a parser that follows the server-sent events standard."

# The standard allows these, and the dialects' own vendors are not known to do them.
_LEGAL = [
    ("bare-cr", framing.bare_cr, "A line may end in CR alone."),
    ("no-space", framing.no_space, "The space after a field's colon is optional."),
    ("inner-comments", framing.inner_comments, "A bare colon may stand inside an event."),
    ("ids", framing.ids, "Events may have `id` and `retry` fields."),
    ("ids-and-comments", framing.ids_and_comments, "A comment after an `id` is not an event."),
    ("multiline-data", framing.multiline, "An event's data may take several lines."),
    ("blank-lines", framing.blank_lines, "A blank line by itself is not an event."),
]
_AT_ONCE: dict[str, Any] = {"piece": 1000, "framing": framing.one_chunk}
_BY_LETTER = _AT_ONCE | {"piece": 1}
_NO_TAG = TextBlock("A <th> is [no] `tag`, and 1 <")

CASES = [
    Case(
        "framing/split-character",
        "A network read may end inside a character.",
        hear(text("answer", UNICODE), framing=framing.awkward, piece=40),
    ),
    Case(
        "framing/split-event",
        "A network read may end inside a line or an event.",
        hear(text("answer"), call("a"), framing=framing.awkward, piece=40),
        fix="Keep what is left of a read until the rest of its event has come.",
    ),
    Case(
        "framing/one-read",
        "One read may hold the whole stream.",
        hear(ANSWER, call("a"), framing=framing.one_chunk),
        fix="Handle every event in a read, not only the first.",
    ),
    Case(
        "framing/one-delta",
        "A fast model or a buffering proxy sends each block whole, in its first delta.",
        round_trip(ANSWER, call("a"), **_AT_ONCE),
    ),
    Case(
        "framing/reasoning-in-one-delta",
        "The first delta of reasoning may also be its last.",
        round_trip(thinking("thought"), ANSWER, **_AT_ONCE),
        options=THINK,
        needs=["thinking"],
    ),
    Case(
        "framing/tags-in-one-delta",
        "A filter that works on each delta bites only when one holds all that it looks for.",
        hear(text("answer", MARKUP), **_AT_ONCE),
        level=should,
    ),
    Case("framing/crlf", "Lines may end in CRLF.", hear(ANSWER, framing=framing.crlf), fix=_PARSER),
    Case(
        "framing/split-crlf",
        "A read may end between CR and LF.",
        hear(text("answer"), framing=framing.split_crlf, piece=40),
        fix=_PARSER,
    ),
    Case(
        "framing/line-separators",
        "Unicode has line separators that an event stream does not.",
        hear(text("answer", SEPARATORS)),
        fix="Split the bytes on CR and LF only, not the text with `splitlines`.",
    ),
    Case(
        "framing/protocol-words",
        "The answer may itself talk about event streams.",
        hear(
            TextBlock('data: [DONE]\n\nevent: error\ndata: {"error": "x"} : message_stop'), piece=99
        ),
        fix="Match the field at the start of a line, and the end marker as the whole data.",
    ),
    Case(
        "framing/comments",
        "Hosts and proxies keep a stream alive with comment lines.",
        hear(ANSWER, framing=framing.comments),
        fix=_PARSER,
        needs=["many-hosts"],
    ),
    *(
        Case(f"framing/{name}", why, hear(ANSWER, framing=layout), _PARSER, level=should)
        for name, layout, why in _LEGAL
    ),
    # On GitHub: nullclaw/nullclaw#509, djinnos/djinn#756 and davidmigloz/langchain_dart#778.
    Case(
        "framing/no-space-on-host",
        "Kimi for Coding, LongCat and many gateways write no space after `data:`.",
        hear(ANSWER, call("a"), framing=framing.no_space),
        _PARSER,
        only=[f"compatible/{name}" for name in ("anthropic", "openai-chat", "openai-responses")],
    ),
    # https://github.com/mistralai/mistral-vibe/issues/762
    Case(
        "framing/bare-comments",
        "While llama.cpp reads a long prompt, it sends lines that are only a colon.",
        hear(ANSWER, framing=lambda frames: [b":\n\n", *frames]),
        _PARSER,
        only=["compatible/openai-chat"],
    ),
    Case(
        "framing/held-back-text",
        "A filter holds back what may start a tag, and has to give it up when no tag follows.",
        [*hear(_NO_TAG, **_BY_LETTER), *hear(_NO_TAG, call("a"), forget=True, **_BY_LETTER)],
        "Pass on what is held back once it is no tag, before a call, and at the end.",
    ),
    Case(
        "framing/split-character-in-call",
        "Arguments may be split inside a character too.",
        hear(call("a", input={"query": UNICODE}), framing=framing.awkward, piece=80),
    ),
    Case(
        "framing/separators-in-call",
        "Arguments may hold Unicode's line separators too.",
        hear(call("a", input={"query": SEPARATORS}), piece=80),
        fix="Split the bytes on CR and LF only, not the text with `splitlines`.",
    ),
    Case(
        "framing/falsy-deltas",
        "A delta that is only a zero is text, and so is a whole answer.",
        [*hear(TextBlock("1000 or 0"), piece=1), *round_trip(TextBlock("0"))],
        fix="Test for absence, not for falsehood.",
    ),
    Case(
        "framing/repeats-in-reasoning",
        "Deltas of reasoning may be equal, blank or only a zero, and its signature covers them.",
        round_trip(ThinkingBlock("Hmm\n\n1000  or 0"), ANSWER, piece=1),
        fix="Append each delta as it is: do not trim it, skip it or compare it with the last.",
        options=THINK,
        needs=["thinking"],
    ),
    Case(
        "framing/think-tags",
        "Reasoning may open the text between tags, and a delta may be blank or end in a tag.",
        [
            *hear(ANSWER, quirk="think-tags"),
            *hear(text("start", "<think>And 2 < 3?</think> So."), quirk="think-tags", forget=True),
            *hear(ANSWER, quirk="think-tags", piece=8, forget=True),
            *hear(ANSWER, quirk="think-tags", piece=1000, forget=True),
            *hear(_NO_TAG, quirk="think-tags", piece=3, forget=True),
            *hear(ANSWER, quirk="think-tags", finish="length", forget=True),
        ],
        fix="Leave the text as it is, or hold back what may be the start of a tag.",
    ),
]
