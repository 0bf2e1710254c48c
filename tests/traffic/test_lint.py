"""The rules against what real providers accepted and rejected."""

import re

import pytest

from blockproof.conformance.lint import lint_interaction
from blockproof.reference.inspection import inspect
from blockproof.reference.registry import recognise

ALTERED = (
    # Their recorder left bodies that are not valid JSON.
    "test_bedrock_model_guardrail_config.yaml",
    "test_bedrock_model_other_parameters.yaml",
    "test_bedrock/test_video_as_binary_content_input.yaml",
)
INVISIBLE_CAUSE = re.compile(
    r"api key|download|fetch content"  # credentials, and what a URL held
    r"|too long|too many total|context (length|window)|token count|tokens exceeded"  # text cut out
    r"|does not exist|model identifier is invalid"  # which models there were on that date
    r"|tool_use_failed"  # what the model generated
    r"|input tag 'file'",  # depends on a beta header, which the recorder removed
    re.IGNORECASE,
)


@pytest.fixture(scope="module")
def linted(traffic):
    results = [(lint_interaction(item, name, index), item) for name, index, item in traffic]
    return [(result, item) for result, item in results if result.dialect]


def musts(findings):
    return [finding.rule for finding in findings if finding.level == "must"]


def test_nothing_that_was_accepted_draws_a_must(linted):
    assert [
        (r.file, musts(r.findings)) for r, _ in linted if r.status == 200 if musts(r.findings)
    ] == []


def test_only_the_altered_recordings_need_an_excuse(linted):
    accepted = [(r.file, item.request) for r, item in linted if r.status == 200]
    rejected = [
        name for name, http in accepted if http.body and inspect(recognise(http), http).rejection
    ]
    assert [name for name in rejected if not name.endswith(ALTERED)] == []


def test_few_accepted_requests_draw_a_should(linted):
    accepted = [result for result, _ in linted if result.status == 200]
    assert sum(bool(result.findings) for result in accepted) < 0.05 * len(accepted)


def test_each_rejection_with_a_visible_cause_is_flagged(linted):
    missed = [
        (result.file, item.response.body[:200])
        for result, item in linted
        if result.status == 400 and not musts(result.findings)
        if not INVISIBLE_CAUSE.search(item.response.body.decode(errors="replace"))
    ]
    assert missed == []
