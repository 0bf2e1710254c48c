"""What holds for every stream of every dialect, sound or damaged."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from blockproof.conformance.server.framing import split_at
from blockproof.conformance.server.script import Script, render
from blockproof.reference.blocks import TextBlock, ThinkingBlock, ToolUseBlock
from blockproof.reference.codecs import codec_for
from blockproof.reference.completion import Completion, accumulate
from blockproof.reference.errors import DecodeError, ProviderError
from blockproof.reference.events import BlockEnd, BlockStart, Delta, Finish, MessageStart, Usage
from blockproof.reference.registry import get_dialect
from blockproof.reference.reply_writer import Target
from tests.providers.sdks import DIALECTS, meaning
from tests.providers.streams import (
    as_ollama_says,
    content_type,
    events_of,
    pieces,
    read,
    translated,
    written,
)
from tests.providers.support import json_values, mutated

pytestmark = pytest.mark.parametrize("name", DIALECTS)

texts = st.text(min_size=1, max_size=12)
counts = st.integers(1, 10**6)
arguments = st.dictionaries(texts, json_values, max_size=2)
blocks = (
    st.builds(TextBlock, texts)
    | st.builds(ThinkingBlock, texts, st.just("c2ln"))
    | st.builds(ToolUseBlock, st.just(""), st.sampled_from(["look", "now"]), arguments)
)


@st.composite
def replies(draw):
    content = [
        replace(block, id=f"call_{i}") if type(block) is ToolUseBlock else block
        for i, block in enumerate(draw(st.lists(blocks, max_size=4)))
    ]
    natural = "tool_calls" if any(type(block) is ToolUseBlock for block in content) else "stop"
    finish = draw(st.sampled_from([natural, "length", "filtered"]))
    return Completion(content, finish, draw(st.builds(Usage, counts, counts, counts)), "id1", "m")


def thinking(reply):
    return "".join(block.text for block in reply.blocks if type(block) is ThinkingBlock)


def assert_well_formed(events):
    """For each choice: a start, blocks numbered from 0 that all end, a finish. Then usage."""
    started, open_blocks, finished = {}, set(), set()
    for event in events:
        choice = getattr(event, "choice_index", 0)
        if isinstance(event, BlockStart | Delta | BlockEnd | Finish):
            assert choice in started.keys() - finished
        match event:
            case MessageStart():
                assert choice not in started
                started[choice] = 0
            case BlockStart(index):
                assert index == started[choice]
                started[choice] += 1
                open_blocks.add((choice, index))
            case Delta(index, _, text):
                assert (choice, index) in open_blocks
                assert text
            case BlockEnd(index):
                open_blocks.remove((choice, index))
            case Finish():
                finished.add(choice)
            case Usage():
                assert finished == started.keys()
    assert (open_blocks, finished) == (set(), started.keys())
    assert sum(type(event) is Usage for event in events) <= 1


def assert_only_documented_errors(name, data, stream):
    with suppress(DecodeError, ProviderError):
        events = events_of(name, [data], stream)
        accumulate(events)
        assert_well_formed(events)
    for destination in DIALECTS:
        for stream_out in (True, False):
            with suppress(DecodeError, ProviderError):
                translated(data, name, destination, stream, stream_out)


def quirky_frames(name, stream):
    """A reply with each of the dialect's quirks, since those bring its rarer events."""
    dialect, target = get_dialect(name), Target("a-model", stream)
    content = [ThinkingBlock("Hm."), TextBlock("Let me see."), ToolUseBlock("", "look", {"a": 1})]
    quirks = [quirk for quirk in dialect.quirks if dialect.quirks[quirk].applies(stream)]
    for quirk in ["", *quirks]:
        script = Script(reply=content, quirk=quirk)
        body = render(script, script.issue(dialect, "a-model", "seed"), dialect, target).body
        decoder = codec_for(content_type(name, stream)).decoder()
        yield decoder.feed(b"".join(body) if stream else body) + decoder.close()


@given(reply=replies(), offsets=st.lists(st.integers(0, 3000)), stream=st.booleans())
def test_any_split_decodes_the_same(name, reply, offsets, stream):
    data = written(name, reply, stream)
    assert events_of(name, split_at(data, offsets), stream) == events_of(name, [data], stream)


@given(reply=replies(), piece=st.integers(1, 9), stream=st.booleans())
def test_write_then_read_keeps_the_meaning_and_is_well_formed(name, reply, piece, stream):
    events = events_of(name, [written(name, reply, stream, piece)], stream)
    assert_well_formed(events)
    again = accumulate(events)
    assert (meaning(again), thinking(again)) == (meaning(reply), thinking(reply))
    expected = as_ollama_says(reply) if name == "ollama" else reply
    assert (again.finish, again.usage) == (expected.finish, expected.usage)
    assert TextBlock("") not in again.blocks


@given(reply=replies(), data=st.data())
def test_a_cut_is_never_a_success(name, reply, data):
    frames = pieces(name, reply.events(4))
    if name == "bedrock-converse":  # `messageStop` is terminal; the usage after it is optional
        frames.pop()
    whole = b"".join(frames)
    between = [len(b"".join(frames[:count])) for count in range(len(frames))]
    # The blank line that closes the last event may be missing.
    size = data.draw(st.sampled_from(between) | st.integers(0, len(whole) - 3))
    with pytest.raises(DecodeError):
        read(name, whole[:size])


@given(reply=replies(), stream=st.booleans(), noise=st.binary(max_size=20), data=st.data())
def test_damaged_bytes_raise_only_documented_errors(name, reply, stream, noise, data):
    sound = written(name, reply, stream)
    start = data.draw(st.integers(0, len(sound)))
    end = data.draw(st.integers(start, min(start + 3, len(sound))) | st.just(len(sound)))
    assert_only_documented_errors(name, sound[:start] + noise + sound[end:], stream)


@pytest.mark.parametrize("stream", [True, False], ids=["stream", "whole"])
def test_changed_events_raise_only_documented_errors(name, stream):
    samples, encode = (
        list(quirky_frames(name, stream)),
        codec_for(content_type(name, stream)).encode,
    )

    @given(st.data())
    def check(data):
        frames = list(samples[data.draw(st.integers(0, len(samples) - 1))])
        places = st.sampled_from(range(len(frames)))
        at, action = data.draw(places), data.draw(st.sampled_from(["edit", "edit", "move", "copy"]))
        if action == "edit" and frames[at].data.startswith(b'{"'):
            payload = data.draw(mutated([json.loads(frames[at].data)]))
            frames[at] = replace(frames[at], data=json.dumps(payload).encode())
        else:
            frames.insert(data.draw(places), frames.pop(at) if action == "move" else frames[at])
        assert_only_documented_errors(name, b"".join(map(encode, frames)), stream)

    check()
