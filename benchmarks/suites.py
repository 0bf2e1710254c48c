"""The suites with the reference client, against pytest with as many empty tests."""

import json
import re
import sys

from benchmarks.measure import BLOCKPROOF, Row, command, peak_megabytes, side_by_side
from blockproof import Call, Message, ProcessAdapter, ReferenceAdapter, ScriptedProvider, TextBlock

PYTEST = (sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider")
SUITE = """
import pytest, blockproof as bp
from blockproof.reference.registry import get_dialect

@pytest.fixture(scope="session")
def llm_client():
    return bp.ReferenceAdapter()

class TestIt(bp.{}):
    {}
"""
EMPTY = "import pytest\n@pytest.mark.parametrize('n', range({}))\ndef test_empty(n): pass"


def beside_empty(folder, suite, body="pass"):
    """How many tests the suite has, the command that runs it, and one with empty tests."""
    (folder / "test_suite.py").write_text(SUITE.format(suite, body))
    ours = command(*PYTEST, "test_suite.py", cwd=folder)
    count = int(re.findall(rb"(\d+) passed", ours())[-1])
    (folder / "test_empty.py").write_text(EMPTY.format(count))
    return count, ours, command(*PYTEST, "test_empty.py", cwd=folder)


def rows(folder):
    count, ours, empty = beside_empty(folder, "ClientSuite", "cases = bp.ClientSuite.cases[::10]")
    yield Row(f"`ClientSuite`, {count} runs", *side_by_side(ours, empty), "empty tests", 4)

    count, ours, empty = beside_empty(folder, "ClientSuite")
    report = folder / "report.json"
    by_command = command(BLOCKPROOF, "run", "--json", report)
    suite, run, floor = side_by_side(ours, by_command, empty, rounds=3)
    yield Row(f"`ClientSuite`, {count} runs", suite, floor, "empty tests", 4)
    yield Row(f"`run`, {count} runs", run, floor, "empty tests", 4)
    yield Row("`run`, peak memory", peak_megabytes(BLOCKPROOF, "run"), 200, "limit", 1, "MB")

    [generated] = side_by_side(beside_empty(folder, "PropertySuite")[1], rounds=3)
    yield Row("`PropertySuite`, default profile", generated, floor, "the same empty tests", 4)
    for suite, body in [
        ("ReplaySuite", "pass"),
        ("EncoderSuite", "make_client = lambda self, name: get_dialect(name).client()"),
    ]:
        count, ours, empty = beside_empty(folder, suite, body)
        yield Row(f"`{suite}`, {count} tests", *side_by_side(ours, empty), "empty tests", 4)
    yield from report_rows(folder, json.loads(report.read_text()))
    yield protocol_row()


def report_rows(folder, report):
    def page(size):
        results = [report["results"][i % 1000] | {"client": f"c{i // 1000}"} for i in range(size)]
        path = folder / f"{size}.json"
        path.write_text(json.dumps(report | {"results": results}))
        return command(BLOCKPROOF, "report", path, "--html", folder / "page.html")

    yield Row(
        "`report --html`, 10,000 results", *side_by_side(page(10_000), page(1000)), "1,000", 10
    )


def protocol_row(calls=300):
    def sending(adapter):
        def send():
            with ScriptedProvider() as provider:
                messages = [Message("user", [TextBlock("hi")])]
                call = Call("m", messages, base_url=provider.url, dialect="anthropic")
                for _ in range(calls):
                    adapter.send(call)

        return send

    with ProcessAdapter([BLOCKPROOF, "adapter", "reference"]) as piped:
        ours, direct = (
            t / calls for t in side_by_side(sending(piped), sending(ReferenceAdapter()))
        )
    return Row("A call over stdin and stdout", ours, direct, "in process", 1 + 0.001 / direct)
