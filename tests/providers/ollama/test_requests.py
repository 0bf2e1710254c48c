import json

import pytest
from hypothesis import given

from blockproof.providers.examples import examples_of
from blockproof.reference.blocks import (
    FileBlock,
    ImageBlock,
    TextBlock,
    ThinkingBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.conversation import Conversation, Message, Options
from blockproof.reference.errors import Unsupported
from blockproof.reference.http import HttpRequest
from blockproof.reference.inspection import inspect, read_request
from blockproof.reference.registry import get_dialect, recognise
from tests.providers.support import findings, mutated

dialect = get_dialect("ollama")
TEXT, PNG = TextBlock("Hello"), ImageBlock(b"\x89PNG\r\n\x1a\n", "image/png")
TOOL = ToolDefinitionBlock("a", "Does a.", {"type": "object", "properties": {}})
BODIES = [e.body for pair in examples_of("ollama").values() for e in (pair.breaks, pair.near_miss)]


def chat(*blocks, model="qwen3.5", tools=(), **options):
    return Conversation(model, [Message("user", blocks or [TEXT])], tools, Options(**options))


def sent(conversation):
    return json.loads(dialect.write_request(conversation).body)


def read(**body):
    return read_request(dialect, HttpRequest("POST", "/api/chat", {}, json.dumps(body).encode()))


def test_a_request_reads_back_as_it_was_given():
    thought = ThinkingBlock("Hm", provider="ollama")
    messages = [
        Message("system", [TEXT]),
        Message("user", [TEXT, PNG]),
        Message("assistant", [thought, TEXT, ToolUseBlock("1", "a", {"x": 1})]),
        Message("user", [ToolResultBlock("1", (TEXT, PNG))]),
    ]
    options = Options(True, 9, 0, 0.5, ("x",), output_schema={"type": "object"}, effort="none")
    conversation = Conversation("qwen3.5", messages, [TOOL], options, "ollama")
    inspection = inspect(dialect, dialect.write_request(conversation))
    assert (inspection.request.conversation(), inspection.findings) == (conversation, [])


def test_a_stream_is_the_default():
    assert read(model="a").options.stream
    assert sent(chat())["stream"] is False


def test_results_without_ids_are_paired_by_name_and_then_by_order():
    calls = [{"function": {"name": name}} for name in "aba"]
    results = [{"role": "tool", "tool_name": "b"}, {"role": "tool"}, {"role": "tool"}]
    request = read(messages=[{"role": "assistant", "tool_calls": calls}, *results])
    first, second, third = (part.block.id for part in request.parts(ToolUseBlock))
    assert [p.block.call_id for p in request.parts(ToolResultBlock)] == [second, first, third]


def test_a_caption_stays_with_its_image():
    messages = sent(chat(TextBlock("one"), PNG, TextBlock("two"), PNG))["messages"]
    assert [(each["content"], len(each["images"])) for each in messages] == [("one", 1), ("two", 1)]


@pytest.mark.parametrize(
    ("conversation", "think"),
    [
        (chat(thinking=2000), True),
        (chat(thinking=2000, model="gpt-oss:20b"), "low"),
        (chat(effort="high"), "high"),
        (chat(effort="none", model="llama3.1:8b"), False),
    ],
)
def test_reasoning_is_a_flag_or_a_level(conversation, think):
    assert sent(conversation)["think"] == think


@pytest.mark.parametrize(
    "conversation",
    [
        chat(FileBlock(b"%PDF-1", "application/pdf")),
        chat(ImageBlock(b"", "image/png", url="https://example.com/a.png")),
        chat(tools=[TOOL], tool_choice="required"),
        chat(tools=[TOOL], model="gemma3:4b"),
        chat(tools=[ToolDefinitionBlock("a", "", {"properties": {"x": True}})]),
        chat(thinking=2000, model="llama3.1"),
        chat(effort="minimal"),
    ],
)
def test_what_the_server_would_reject_or_ignore_is_refused(conversation):
    with pytest.raises(Unsupported):
        sent(conversation)


@pytest.mark.parametrize("place", ["localhost:11434", "gpu.example:11434", "ollama.com"])
def test_the_host_is_known_by_its_port_or_its_domain(place):
    assert recognise(HttpRequest("POST", f"http://{place}/api/chat")) is dialect


@given(mutated(BODIES))
def test_any_json_anywhere_gives_findings_and_no_error(body):
    assert all(finding.message for finding in findings(dialect, body))
