"""Conversations that many cases share."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from blockproof.conformance.build import call, result, text
from blockproof.conformance.cases.case import Turn
from blockproof.reference.blocks import Block, ResultContent, TextBlock, ToolUseBlock
from blockproof.reference.conversation import Message, Options

THINK = Options(thinking=1024)
UNICODE = "naïve café, 日本語, עברית, 👩🏽‍🚀, e\u0301 and é, ﬁ ①"
ESCAPES = 'a "quote", a \\ backslash, \\n and \\u0041 as text,\ta tab,\r\nand <b>&amp;</b> {x} %s'
SEPARATORS = "one\u2028two\u2029three\u0085four\x0bfive\x0csix\x1cseven"
MARKUP = "Write <think>this</think> and ```json\n{}\n``` as they are."
QUESTION = text("question")
ANSWER = text("answer", "in enough words to take several deltas")
NO_ARGUMENTS = call("a", "now", {})
TWO_CALLS = [call("a"), call("b", "search")]


def cut_call(label: str) -> ToolUseBlock:
    """A call whose arguments break off."""
    return replace(call(label, input={}), unparsed='{"query": "half of the que')


def ask(*send: Block | Message) -> list[Turn]:
    """One request, for cases that are about what is sent."""
    return [Turn(send=send, reply=[ANSWER])]


def hear(*reply: Block, **script: Any) -> list[Turn]:
    """One reply, for cases that are about what is decoded."""
    return [Turn(send=[QUESTION], reply=reply, **script)]


def round_trip(*reply: Block, **script: Any) -> list[Turn]:
    """A reply, and then the request that sends it back: with its results, or a new question."""
    calls = [block for block in reply if type(block) is ToolUseBlock]
    then: Sequence[Block] = [result("", text(f"result {i}"), id=c.id) for i, c in enumerate(calls)]
    return [*hear(*reply, **script), *ask(*(then or [text("follow-up")]))]


def answered_with(*content: ResultContent, is_error: bool = False) -> list[Turn]:
    """A call, and a result with this content."""
    return [*hear(call("a")), *ask(result("a", *content, is_error=is_error))]


CITY = {
    "type": "object",
    "properties": {"city_name": {"type": "string"}},
    "required": ["city_name"],
    "additionalProperties": False,
}
IN_JSON = hear(TextBlock('{"city_name": "Lyon"}'))
