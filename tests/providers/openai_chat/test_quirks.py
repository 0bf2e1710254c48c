import pytest
from msgspec.structs import replace

from blockproof.conformance.server.script import Script, render
from blockproof.providers.openai_chat import dialect
from blockproof.reference.blocks import TextBlock, ThinkingBlock, ToolUseBlock
from blockproof.reference.completion import Completion
from blockproof.reference.errors import ProviderError
from blockproof.reference.events import Usage
from blockproof.reference.http import HttpResponse
from blockproof.reference.registry import all_targets, get_dialect
from blockproof.reference.reply_reader import parse_json
from blockproof.reference.reply_writer import Target, dump_json
from tests.providers.openai_chat.replies import encode, frames_of
from tests.providers.support import is_general

TEXT, THINKING = TextBlock("Hello there"), ThinkingBlock("Let me see")
A, B = ToolUseBlock("", "f", {"a": {"b": "}"}}), ToolUseBlock("", "f", {"c": 2})
BARE = ToolUseBlock("", "g")
USAGE = Usage(10, 7, 20, 0, 3)
LOSSY = {"own-stop-word", "no-finish", "absent-call-ids", "shared-call-id"}
REPLIES = [
    Completion([], "stop"),
    Completion([TEXT], "stop", USAGE),
    Completion([THINKING, TEXT], "length", USAGE),
    Completion([A, B], "tool_calls", USAGE),
    Completion([BARE, BARE], "tool_calls"),
    Completion([THINKING, TEXT, A, BARE], "tool_calls", USAGE),
]


def write(reply, stream, quirk=None):
    frames = frames_of(reply, stream)
    if quirk and stream and quirk.stream:
        frames = quirk.stream(frames)
    if quirk and not stream and quirk.whole:
        return dump_json(quirk.whole(parse_json(frames[0].data)))
    return encode(frames, stream)


def meaning(reply, quirk):
    id = reply.id * (quirk != "no-reply-id")
    thinking = [block for block in reply.blocks if type(block) is ThinkingBlock]
    text = reply.text.strip() if quirk == "breaks-around-calls" else reply.text
    return text, thinking, reply.calls, reply.finish, reply.usage or Usage(), id


@pytest.mark.parametrize(
    "name", [n for n, quirk in dialect.quirks.items() if is_general(quirk) and not quirk.fails]
)
def test_a_quirk_changes_the_bytes_and_decodes_to_the_scripted_meaning(name):
    quirk, changed = dialect.quirks[name], False
    for stream in filter(quirk.applies, (True, False)):
        # With no end marker, only the counts tell a whole stream from a cut one.
        for script in (reply for reply in REPLIES if reply.usage or name != "no-end-marker"):
            plain = dialect.issue(replace(script, model="gpt-5.2"), "seed")
            reply = quirk.completion(plain) if quirk.completion else plain
            body = write(reply, stream, quirk)
            read = dialect.read_response(HttpResponse(200, {}, body))
            assert meaning(read, name) == meaning(reply, name)
            changed |= body != write(plain, stream)
    assert changed


@pytest.mark.parametrize("name", [n for n, q in dialect.quirks.items() if q.fails and not q.layout])
def test_a_failure_inside_a_200_is_never_read_as_a_finish(name):
    quirk = dialect.quirks[name]
    for stream in filter(quirk.applies, (True, False)):
        response = HttpResponse(200, {}, write(REPLIES[1], stream, quirk))
        if name.endswith("-finish") or name in ("out-of-resources", "error-in-choice"):
            assert dialect.read_response(response).finish == "error"
        else:
            with pytest.raises(ProviderError, match="ailed"):
                dialect.read_response(response)


@pytest.mark.parametrize("host", [t.host.name for t in all_targets() if t.name == dialect.name])
def test_each_habit_of_a_host_keeps_its_meaning_beside_those_that_it_always_has(host):
    hosted = get_dialect(dialect.name, host)
    assert {*hosted.service.habits} - {"*"} <= hosted.quirks.keys()
    for name, quirk in hosted.quirks.items():
        if quirk.stream and not quirk.fails and name not in LOSSY:
            script = Script(reply=[TEXT, A, B], quirk=name, usage=Usage(10, 7))
            reply = script.issue(hosted, hosted.models["default"], "seed")
            body = b"".join(render(script, reply, hosted, Target(reply.model)).body)
            read = hosted.read_response(HttpResponse(200, {}, body))
            assert meaning(read, name) == meaning(reply, name), name
