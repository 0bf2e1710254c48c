import asyncio
from copy import deepcopy

import openai
import pytest

import blockproof as bp
from blockproof import TextBlock, ThinkingBlock, ToolUseBlock, Usage, openai_reply


def chunk(finish=None, **delta):
    return {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}


def fragment(index, arguments, id=None, name=None, **more):
    call = {"index": index, "id": id, "function": {"name": name, "arguments": arguments}}
    return chunk(tool_calls=[call | more])


def test_a_refusal_is_not_text():
    message = {"content": None, "refusal": "No"}
    usage = {"prompt_tokens": 9, "completion_tokens": 2, "prompt_tokens_details": None}
    choice = {"message": message, "finish_reason": "stop"}
    reply = openai_reply({"choices": [choice], "usage": usage})
    assert (reply.blocks, reply.finish, reply.usage) == ([], "filtered", Usage(9, 2))
    assert reply.native is message


@pytest.mark.parametrize("field", ["reasoning", "reasoning_content"])
def test_reasoning_keeps_its_spelling(field):
    reply = openai_reply([chunk(**{field: "H"}), chunk(**{field: "m."}), chunk(content="Yes.")])
    assert reply.blocks == [ThinkingBlock("Hm."), TextBlock("Yes.")]
    assert reply.native == {"role": "assistant", "content": "Yes.", field: "Hm."}


def test_a_stream_that_stops_is_neither_finished_nor_mended():
    reply = openai_reply([fragment(0, '{"a": 1', name="f")])
    assert (reply.finish, reply.usage) == (None, None)
    assert reply.blocks == [ToolUseBlock("", "f", unparsed='{"a": 1')]


@pytest.mark.parametrize("answer", ["<html>", {"choices": None, "error": {"message": "No."}}])
def test_what_is_no_completion_is_an_unfinished_reply_and_no_crash_of_ours(answer):
    assert openai_reply(answer) == bp.Reply([], None, None)


def test_fragments_join_by_index_and_the_chunks_stay_as_they_were():
    signed = {"extra_content": {"google": {"thought_signature": "sig"}}}
    chunks = [
        fragment(0, '{"a"', "one", "f", **signed),
        fragment(1, "{}", "two", "g"),
        fragment(0, ":1}", "one", "f"),
        chunk("tool_calls"),
    ]
    before = deepcopy(chunks)
    reply = openai_reply(chunks)
    assert reply.blocks == [ToolUseBlock("one", "f", {"a": 1}), ToolUseBlock("two", "g")]
    first = {"id": "one", "function": {"name": "f", "arguments": '{"a":1}'}}
    assert (reply.native["tool_calls"][0], chunks) == (first | signed, before)


def test_two_calls_under_one_index_are_not_told_apart_for_the_client():
    [call] = openai_reply([fragment(0, "{}", "one", "f"), fragment(0, "{}", "two", "g")]).blocks
    assert call.unparsed == "{}{}"


def test_reasoning_details_join_up_to_their_signature():
    kind = {"type": "reasoning.text", "index": 0}
    pieces = [{"text": "H"}, {"text": "m."}, {"signature": "sig"}, {"text": "So."}]
    reply = openai_reply([chunk(reasoning_details=[kind | piece]) for piece in pieces])
    joined = [kind | {"text": "Hm.", "signature": "sig"}, kind | {"text": "So."}]
    assert reply.native["reasoning_details"] == joined


@pytest.mark.parametrize("stream", [False, True])
def test_objects_of_the_async_sdk(fake_provider, stream):
    async def ask():
        async with openai.AsyncOpenAI(base_url=fake_provider.url, api_key="any") as client:
            messages = [{"role": "user", "content": "Hi"}]
            made = await client.chat.completions.create(model="m", messages=messages, stream=stream)
            return await bp.openai_reply_async(made)

    fake_provider.reply("A text that comes in several chunks.")
    reply = asyncio.run(ask())
    assert reply.blocks == [TextBlock("A text that comes in several chunks.")]
    assert reply.finish == "stop"


class OpenAISdk:
    dialects = ["openai-chat"]
    unsupported = ["cache", "cache-markers", "error-flag", "result-media"]
    sdk = openai.OpenAI(api_key="unused", max_retries=0)

    def send(self, call):
        client = self.sdk.with_options(base_url=call.base_url, api_key=call.api_key)
        options = bp.openai_options(call)
        messages = bp.openai_messages(call)
        return bp.openai_reply(
            client.chat.completions.create(model=call.model, messages=messages, **options)
        )


@pytest.fixture(scope="module")
def llm_client():
    return OpenAISdk()


class TestTheSdkInTwelveLines(bp.ClientSuite):
    dialects = OpenAISdk.dialects
    cases = [case for case in bp.ClientSuite.cases if case.family in ("assembly", "usage")]


@pytest.mark.parametrize("name", ["prompt_cache_hit_tokens", "cached_tokens"])
def test_cached_tokens_may_stand_beside_the_other_counts(name):
    usage = {"prompt_tokens": 9, name: 7}
    assert openai_reply({"choices": [{"message": {}}], "usage": usage}).usage.cache_read == 7


@pytest.mark.parametrize(("indexes", "names"), [((None, None), ["a", "b"]), ((0, 1), ["a"])])
def test_choices_with_no_index_are_parts_of_one_answer(indexes, names):
    calls = [{"id": name, "function": {"name": name, "arguments": "{}"}} for name in "ab"]
    choices = [
        {"index": i, "message": {"tool_calls": [c]}} for i, c in zip(indexes, calls, strict=True)
    ]
    assert [block.name for block in openai_reply({"choices": choices}).blocks] == names
