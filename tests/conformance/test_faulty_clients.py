"""Each faulty client is caught by the case that is about its bug, for the right cause."""

from functools import cache

import pytest

from blockproof.conformance.checks import CHECKS
from tests.conformance.clients.faulty import BUGS
from tests.conformance.clients.running import results_of

COMMON_BUGS = [
    "image_dropped",
    "signature_dropped",
    "signature_altered",
    "result_orphaned",
    "five_breakpoints",
    "tool_indexes_mixed_up",
    "each_read_decoded_alone",
    "error_event_ignored",
    "input_tokens_lost",
]


@cache
def result_of(name):
    bug = BUGS[name]
    timeout = 1 if bug.cause in ("client.timeout", "self.buffered") else 10
    return results_of(bug.adapter(), [bug.run], timeout, bug.run.case.for_guards)[0]


@pytest.mark.parametrize("name", BUGS)
def test_a_bug_is_caught_for_its_cause(name):
    bug, result = BUGS[name], result_of(name)
    outcome = "failed" if result.guards else bug.outcome
    assert (result.outcome, result.causes[:1]) == (outcome, [bug.cause])
    assert result.findings[0].blame == bug.blame
    assert result.findings[0].fix.endswith(".")


def test_every_check_is_failed_by_some_client():
    found = {finding.rule for name in BUGS for finding in result_of(name).findings}
    assert CHECKS.keys() - found == set()


@pytest.mark.parametrize("name", COMMON_BUGS)
def test_a_common_bug_fails_under_pytest_with_cause_and_fix(pytester, name):
    bug = BUGS[name]
    pytester.makepyfile(
        f"""
        import pytest
        from blockproof import ClientSuite
        from tests.conformance.clients.changed import Changed
        from tests.conformance.clients.faulty import BUGS

        @pytest.fixture
        def llm_client():
            return Changed(BUGS[{name!r}].change)

        class TestClient(ClientSuite):
            dialects = [{bug.dialect!r}]
            cases = [BUGS[{name!r}].run.case]
        """
    )
    outcome = pytester.runpytest_inprocess("-k", "stream and not whole")
    assert outcome.parseoutcomes()["failed"] == 1
    outcome.stdout.fnmatch_lines(
        [
            f"FAILED {bug.case}?{bug.dialect}-stream?",
            f"  must  {bug.cause}*",
            "  Fix:    ?*",
            "  Rerun:  pytest *",
        ]
    )
    assert len(result_of(name).causes) <= 2
