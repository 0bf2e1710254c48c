"""The clients that ship with the suite pass it."""

import random
import re
import subprocess
import sys

import pytest

from blockproof import BodyAdapter, ImageBlock, ReferenceAdapter
from blockproof.conformance.adapters.reference import TextOnlyAdapter, opted_in
from blockproof.reference.registry import all_targets, dialect_names, get_dialect
from tests.conformance.clients.changed import Changed
from tests.conformance.clients.edits import without
from tests.conformance.clients.faulty import BUGS
from tests.conformance.clients.running import catalogue_on, once_each, results_of, with_outcome

SAMPLED = re.compile("temperature|top-p")  # a model whose sampling is fixed refuses all of these


@pytest.mark.parametrize("target", all_targets(), ids=lambda t: f"{t.host.name}/{t.name}")
def test_the_reference_passes_every_run(target):
    pick = catalogue_on if target.on_default_host else once_each
    results = results_of(ReferenceAdapter(), pick(target.name, target.host.name), guards=True)
    if target.host.name == "chatgpt":  # which only streams
        results = [result for result in results if result.gap != "repeat"]
    assert with_outcome(results, "failed", "warned", "unsupported") == {}
    assert len(results) > 300
    # What the reference refuses counts as rejected by the provider, so it has to be little.
    fixed = target.spec(target.models["default"]).sampling == "neither"
    fixed |= "temperature" in target.service.lacks
    unforeseen = [r for r in results if r.refused and not (fixed and SAMPLED.search(r.id))]
    assert len(unforeseen) < 0.1 * len(results)


@pytest.mark.parametrize("dialect", dialect_names())
def test_the_text_only_client_passes_what_it_declares(dialect):
    results = results_of(TextOnlyAdapter(), once_each(dialect), guards=True)
    assert with_outcome(results, "failed", "warned") == {}
    reasons = set(with_outcome(results, "unsupported").values())
    undeclared = reasons - {*TextOnlyAdapter.unsupported.values()}
    assert all(any(f"`{name}`" in reason for name in opted_in()) for reason in undeclared)
    assert len(with_outcome(results, "passed")) > 200


def test_an_encoder_gets_the_request_cases_only():
    adapter = BodyAdapter(get_dialect("anthropic").client().build_body)
    results = results_of(adapter, once_each("anthropic"))
    assert with_outcome(results, "failed", "warned") == {}
    families = {result.family for result in results if result.outcome == "passed"}
    assert families >= {"content", "media", "tools", "schemas", "caching", "handover"}
    assert not families & {"usage", "replies"}


def test_a_faulty_encoder_fails():
    client = get_dialect("anthropic").client()
    adapter = BodyAdapter(lambda call: client.build_body(without(call, ImageBlock)))
    [result] = results_of(adapter, [BUGS["image_dropped"].run])
    assert result.causes == ["content.media-lost"]


def test_verdicts_do_not_depend_on_order():
    adapter = Changed(BUGS["signature_altered"].change, BUGS["input_tokens_lost"].change)
    chosen = [run for run in catalogue_on("anthropic") if run.case.family in ("thinking", "usage")]

    def verdicts():
        return {r.id: (r.outcome, r.findings) for r in results_of(adapter, chosen)}

    in_order = verdicts()
    random.Random(0).shuffle(chosen)
    assert verdicts() == in_order
    assert {outcome for outcome, _ in in_order.values()} >= {"passed", "failed"}


def test_importing_its_adapter_loads_no_dialect():
    code = "import sys, blockproof.conformance.adapters.reference; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [name for name in loaded if name.endswith(".request_reader")] == []
