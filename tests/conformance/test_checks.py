"""The lines that the checks draw between a difference and a fault."""

import pytest

from blockproof import JsonBlock, TextBlock
from blockproof.conformance.checks.ending import meaning
from blockproof.conformance.checks.matching import find_in, same_json
from blockproof.conformance.checks.schema_facts import facts
from blockproof.conformance.checks.tools import schema_changes

STRING = {"type": "string"}


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [
        (1, 1.0, True),
        (1, True, False),
        ("1", 1, False),
        ({"a": None}, {}, False),
        ({"a": 1, "b": [2]}, {"b": [2], "a": 1}, True),
        ([1, 2], [2, 1], False),
    ],
)
def test_json_is_compared_by_value(a, b, same):
    assert same_json(a, b) is same


@pytest.mark.parametrize(
    ("wire", "wanted", "found"),
    [
        (TextBlock('{"result": "a \\"b\\""}'), TextBlock('a "b"'), True),
        (JsonBlock({"output": [1, 2]}), TextBlock("[1, 2]"), True),
        (TextBlock('Result: {"n": 1}'), JsonBlock({"n": 1}), True),
        (TextBlock("{'n': 1}"), JsonBlock({"n": 1}), False),
        (TextBlock("False"), JsonBlock(False), False),
    ],
)
def test_a_result_may_be_wrapped_or_parsed(wire, wanted, found):
    assert (find_in(wire, wanted, in_result=True) >= 0) is found


@pytest.mark.parametrize(
    ("given", "sent", "levels"),
    [
        (STRING, {"type": "STRING"}, []),
        ({"const": "a"}, STRING | {"enum": ["a"]}, []),
        ({"type": ["string", "null"]}, STRING | {"nullable": True}, []),
        ({"type": "integer", "enum": [1]}, STRING | {"enum": ["1"]}, []),
        ({"minimum": 1}, {"minimum": 1.0}, []),
        ({"minimum": 1}, {"description": "{minimum: 1}"}, []),
        ({"minimum": 1}, {"minimum": 2}, ["should"]),
        ({"type": "object", "additionalProperties": STRING}, {"type": "object"}, ["should"]),
        ({"required": ["a"]}, {}, ["should"]),
        ({"required": ["a"], "properties": {"a": {}}}, {"properties": {"a": {}}}, ["must"]),
        ({"type": "integer"}, STRING, ["must"]),
        ({"type": ["string", "integer"]}, STRING, ["must"]),
        ({"type": ["string", "null"]}, STRING, ["should"]),
        ({"type": ["number", "integer"]}, {"type": "number"}, ["should"]),
        ({"type": "object"}, {"type": "object", "properties": {}}, []),
        ({"type": "object"}, {"type": "object", "additionalProperties": False}, ["should"]),
        ({"enum": ["a", "b"]}, {"enum": ["a"]}, ["must"]),
    ],
)
def test_a_schema_may_be_rewritten_but_must_say_the_same(given, sent, levels):
    before, after = (facts({"properties": {"field": schema}}) for schema in (given, sent))
    assert [finding.level for finding in schema_changes(before, after, "")] == levels


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("end_turn", "stop"),
        ("MAX_TOKENS", "length"),
        ("tool-calls", "tool_calls"),
        ("content-filter", "filtered"),
        ("new_reason", "other"),
        (None, None),
    ],
)
def test_any_providers_finish_word_is_understood(word, reason):
    assert meaning(word) == reason


@pytest.mark.parametrize("keyword", ["properties", "anyOf"])
def test_definitions_that_all_refer_to_each_other_are_not_unfolded_for_ever(keyword):
    references = {name: {"$ref": f"#/$defs/{name}"} for name in "abcdefghijklmnop"}
    node = {keyword: references if keyword == "properties" else list(references.values())}
    found = facts(node | {"$defs": dict.fromkeys(references, node)})
    assert found is None
    assert not list(schema_changes(facts(STRING), found, ""))


def test_a_union_of_anything_and_null_says_no_more_than_an_empty_schema():
    assert facts({"anyOf": [{}, {"type": "null"}]}) == facts({})
