"""Each rule fires on its breaking request, and not on its near miss."""

import pytest

from blockproof.providers.examples import examples_of
from blockproof.reference.registry import all_dialects, all_targets, get_dialect

OWNERS = {}
for target in all_targets():
    for rule in target.rules:
        OWNERS.setdefault(rule.id, target)


@pytest.mark.parametrize("id", OWNERS)
def test_a_rule_tells_its_examples_apart(id):
    examples = examples_of(id.partition(".")[0])[id]
    dialect = get_dialect(*reversed(examples.on.split("/"))) if examples.on else OWNERS[id]
    level = next(rule.level for rule in dialect.rules if rule.id == id)
    assert (id, level) in {(f.rule, f.level) for f in examples.breaks.inspect(dialect).findings}
    spared = examples.near_miss.inspect(dialect).findings
    assert [f for f in spared if f.rule == id or f.level == "must"] == []


def test_every_example_has_its_rule():
    owners = {id.partition(".")[0] for id in OWNERS}
    assert {id for owner in owners for id in examples_of(owner)} - OWNERS.keys() == set()


@pytest.mark.parametrize("dialect", all_dialects(), ids=lambda dialect: dialect.name)
def test_a_rule_that_is_passed_over_would_have_found_nothing(dialect):
    passed_over = 0
    for examples in examples_of(dialect.name).values():
        for example in (examples.breaks, examples.near_miss):
            if "$repeat" not in repr(example.body):
                request = example.inspect(dialect).request
                for rule in dialect.rules:
                    if rule.needs and rule.needs.isdisjoint(request.signs()):
                        passed_over += 1
                        assert list(rule.check(request)) == [], rule.id
    assert passed_over or not any(rule.needs for rule in dialect.rules)
