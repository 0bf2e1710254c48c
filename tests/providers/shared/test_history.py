import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from blockproof.providers.shared.history import Limits, check_tool_names, portable
from blockproof.reference.blocks import (
    NativeBlock,
    RedactedThinkingBlock,
    SkillBlock,
    TextBlock,
    ThinkingBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.conversation import Message
from blockproof.reference.errors import Unsupported

LIMITS = Limits("own", re.compile(r"\w{1,40}"), re.compile(r"\w{1,64}"))
TEXT = TextBlock("Hi")
FOREIGN = NativeBlock("other", {})


def user(*blocks, cache=None):
    return Message("user", list(blocks), cache)


def assistant(*blocks):
    return Message("assistant", list(blocks))


def call(id):
    return ToolUseBlock(id, "f")


def step(*ids):
    return [assistant(*map(call, ids)), user(*map(ToolResultBlock, ids))]


def test_history_that_already_fits_is_unchanged():
    own = [
        ThinkingBlock("", "sig", "own"),
        RedactedThinkingBlock("x", "own"),
        NativeBlock("own", {}),
    ]
    messages = [user(TEXT, cache="1h"), assistant(*own), *step("a", "b")]
    assert portable(messages, LIMITS) == messages


IDS = st.sampled_from(["a", "b", "", "a.b", "a:b", "x" * 41])


@given(st.lists(st.lists(IDS, min_size=1, max_size=3), min_size=1, max_size=4))
def test_ids_become_valid_and_unique_stay_paired_and_never_change_later(steps):
    messages = [message for ids in steps for message in step(*ids)]
    sent = portable(messages, LIMITS)
    calls = [block.id for message in sent[::2] for block in message.blocks]
    assert calls == [block.call_id for message in sent[1::2] for block in message.blocks]
    assert len(set(calls)) == sum(map(len, steps))
    assert all(map(LIMITS.call_id.fullmatch, calls))
    assert portable(messages[:-2], LIMITS) == sent[:-2]


def test_a_call_gets_a_valid_name_and_loses_arguments_that_were_cut_short():
    broken = ToolUseBlock("a", "files.read", unparsed='{"x":')
    [sent] = portable([assistant(broken), user(ToolResultBlock("a"))], LIMITS)[0].blocks
    assert LIMITS.tool_name.fullmatch(sent.name)
    assert ("files_read" in sent.name, sent.arguments) == (True, "{}")


def test_results_come_before_other_content_that_follows_the_calls():
    a, b = ToolResultBlock("a"), ToolResultBlock("b")
    messages = [assistant(call("a"), call("b")), user(TEXT, a, cache="5m"), user(b)]
    assert portable(messages, LIMITS)[1:] == [user(a), user(b), user(TEXT, cache="5m")]


def test_calls_may_be_spread_over_consecutive_assistant_messages():
    messages = [assistant(call("a")), assistant(call("b")), step("a", "b")[1]]
    assert portable(messages, LIMITS) == messages


@pytest.mark.parametrize(
    ("messages", "problem"),
    [
        ([assistant(call("a"))], "ToolUseBlock 'a' has no result"),
        ([assistant(call("a")), user(TEXT), assistant(TEXT)], "'a' has no result"),
        (
            [assistant(call("a")), user(TEXT), assistant(TEXT), user(ToolResultBlock("a"))],
            "'a' has no result",
        ),
        ([assistant(call("a"), call("b")), user(ToolResultBlock("a")), *step("c")], "'b' has no"),
        ([user(ToolResultBlock("a"))], "ToolResultBlock 'a' follows no call"),
        ([*step("a"), user(ToolResultBlock("a"))], "ToolResultBlock 'a' follows no call"),
        ([user(call("a"))], "is in a user message"),
        ([user(FOREIGN)], "NativeBlock of other"),
        ([assistant(call("a")), user(ToolResultBlock("a", (FOREIGN,)))], "NativeBlock of other"),
    ],
)
def test_what_cannot_be_carried_is_named(messages, problem):
    with pytest.raises(Unsupported, match=problem):
        portable(messages, LIMITS)


@pytest.mark.parametrize(
    ("block", "changes", "kept"),
    [
        (ThinkingBlock("Hmm", "sig", "other"), {}, [TextBlock("Hmm")]),
        (ThinkingBlock("Hmm", "", "own"), {}, [TextBlock("Hmm")]),
        (ThinkingBlock("", "sig", "other"), {}, []),
        (ThinkingBlock("Hmm", "sig", "other"), {"thinking_as_text": False}, []),
        (
            ThinkingBlock("Hmm", "", "own"),
            {"signs_thinking": False},
            [ThinkingBlock("Hmm", "", "own")],
        ),
        (RedactedThinkingBlock("x", "other"), {}, []),
        (FOREIGN, {}, []),
    ],
)
def test_what_only_another_provider_can_read_is_never_sent(block, changes, kept):
    assert portable([assistant(block)], replace(LIMITS, **changes)) == [assistant(*kept)]


def test_skills_move_to_the_front_as_system_content():
    skill = SkillBlock("s", "Do.")
    assert portable([user(TEXT, skill)], LIMITS) == [Message("system", [skill]), user(TEXT)]


def test_a_badly_named_definition_is_refused_and_not_renamed():
    with pytest.raises(Unsupported, match="'a b' must be named like"):
        check_tool_names([ToolDefinitionBlock("ab"), ToolDefinitionBlock("a b")], LIMITS)
