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
LOSSY = """
import blockproof as bp

class Lossy(bp.ReferenceAdapter):
    def send(self, call):
        reply = super().send(call)
        return bp.Reply([b for b in reply.blocks if type(b) is not bp.ThinkingBlock], reply.finish)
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
    yield Row(f"`ClientSuite`, {count} runs", *side_by_side(ours, empty), "empty tests", 3)

    count, ours, empty = beside_empty(folder, "ClientSuite")
    by_command = command(BLOCKPROOF, "run")
    suite, run, floor = side_by_side(ours, by_command, empty, rounds=3)
    yield Row(f"`ClientSuite`, {count} runs", suite, floor, "empty tests", 3)
    yield Row(f"`run`, {count} runs", run, floor, "empty tests", 3)
    yield Row("`run`, peak memory", peak_megabytes(BLOCKPROOF, "run"), 200, "limit", 1, "MB")

    yield one_case_row(folder)

    [generated] = side_by_side(beside_empty(folder, "PropertySuite")[1], rounds=3)
    yield Row("`PropertySuite`, default profile", generated, floor, "the same empty tests", 3)
    for suite, body in [
        ("ReplaySuite", "pass"),
        ("EncoderSuite", "make_client = lambda self, name: get_dialect(name).client()"),
    ]:
        count, ours, empty = beside_empty(folder, suite, body)
        yield Row(f"`{suite}`, {count} tests", *side_by_side(ours, empty), "empty tests", 3)
    yield from report_rows(folder)
    yield protocol_row()


def one_case_row(folder):
    (folder / "test_one.py").write_text(EMPTY.format(1))
    again = command(BLOCKPROOF, "run", "-k", "tools/round-trip[anthropic-stream]")
    times = side_by_side(again, command(*PYTEST, "test_one.py", cwd=folder), rounds=9)
    return Row("`run`, one case", *times, "one empty test", 2)


def report_rows(folder):
    """From a client that fails often, since each failure keeps its exchanges."""
    (folder / "lossy.py").write_text(LOSSY)
    run = (BLOCKPROOF, "run", "lossy:Lossy", "--json", "lossy.json")
    command(*run, cwd=folder, status=(1,))()
    report = json.loads((folder / "lossy.json").read_text())

    def page(size):
        some = report["results"][::4][:2000]
        results = [some[i % 2000] | {"client": f"c{i // 2000}"} for i in range(size)]
        path = folder / f"{size}.json"
        path.write_text(json.dumps(report | {"results": results}))
        return command(BLOCKPROOF, "report", path, "--html", folder / f"{size}.html", status=(1,))

    times = side_by_side(page(20_000), page(2000), rounds=3)
    yield Row("`report --html`, 20,000 results", *times, "2,000", 10)
    size = (folder / "20000.html").stat().st_size / 1e6
    yield Row("That page's size", size, 5, "limit", 1, "MB")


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
