"""Choices that real clients make and that are no fault, each beside a choice that is one."""

import json

import pytest
from msgspec.structs import replace

from blockproof import BodyAdapter, ReferenceAdapter
from blockproof.conformance.case import runs
from blockproof.conformance.cases import CATALOGUE
from blockproof.conformance.runner import Runner
from blockproof.conformance.server.fake import FakeProvider
from blockproof.reference.registry import get_dialect


@pytest.fixture(scope="module")
def fails():
    def fails(adapter, dialect, case_id):
        cases = [case for case in CATALOGUE if case.id == case_id]
        result = Runner(adapter, provider).run(runs(cases, [get_dialect(dialect)])[0])
        assert result.outcome != "unsupported"
        return result.outcome == "failed"

    with FakeProvider() as provider:
        yield fails


def editing(dialect, edit):
    def build_body(call):
        body = get_dialect(dialect).client().build_body(call)
        edit(body, call)
        return body

    return BodyAdapter(build_body)


def test_only_a_refusal_may_be_reported_as_filtered(fails):
    class Filtered(ReferenceAdapter):
        def send(self, call):
            return replace(super().send(call), finish="content-filter")

    assert not fails(Filtered(), "openai-chat", "endings/refusal")
    assert fails(Filtered(), "openai-chat", "content/system-midway")


def test_only_a_breakpoint_on_reasoning_may_be_skipped(fails):
    class Unmarked(ReferenceAdapter):
        def send(self, call):
            messages = [replace(message, cache=None) for message in call.messages]
            return super().send(replace(call, messages=messages))

    assert not fails(Unmarked(), "anthropic", "caching/after-reasoning")
    assert fails(Unmarked(), "anthropic", "caching/on-assistant")


@pytest.mark.parametrize(
    ("added", "failed"), [({}, False), ({"additionalProperties": False}, True)]
)
def test_an_open_strict_schema_fails_only_a_client_that_rewrote_it(fails, added, failed):
    def edit(body, call):
        for wire, tool in zip(body.get("tools", ()), call.tools, strict=True):
            wire["function"]["parameters"] = tool.schema | added

    assert fails(editing("openai-chat", edit), "openai-chat", "schemas/strict-nested") is failed


def test_what_an_alternative_requires_is_not_optional(fails):
    def edit(body, call):
        for tool in body.get("tools", ()):
            del tool["strict"]

    adapter = editing("openai-responses", edit)
    assert not fails(adapter, "openai-responses", "schemas/union")
    assert fails(adapter, "openai-responses", "schemas/optional-parameter")


@pytest.mark.parametrize(("turn", "failed"), [(2, False), (0, True)])
def test_media_may_stand_before_its_result_in_the_same_turn(fails, turn, failed):
    def edit(body, call):
        if len(body["contents"]) > 2:
            body["contents"][turn]["parts"][:0] = body["contents"].pop()["parts"]

    assert fails(editing("gemini", edit), "gemini", "media/result-image") is failed


@pytest.mark.parametrize(("change", "failed"), [({}, False), ({"n": 2}, True)])
def test_data_in_a_result_may_be_wrapped_in_json_twice(fails, change, failed):
    def edit(body, call):
        if body["messages"][-1]["role"] == "tool":
            caption, data = call.messages[-1].blocks[0].content
            texts = [caption.text, json.dumps(data.value | change)]
            body["messages"][-1]["content"] = json.dumps([{"text": text} for text in texts])

    adapter = editing("openai-chat", edit)
    assert fails(adapter, "openai-chat", "tools/result-text-and-object") is failed
