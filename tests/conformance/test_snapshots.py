"""The reference's own snapshots, and what a user's snapshots hold."""

import json

import pytest

from blockproof import ReferenceAdapter, SnapshotSuite


@pytest.fixture(scope="module")
def llm_client():
    return ReferenceAdapter()


class TestReference(SnapshotSuite):
    pass


USER_MODULE = """
import datetime, os, time, uuid
import pytest
from blockproof import BodyAdapter, SnapshotSuite
from blockproof.providers.anthropic.client import AnthropicClient

def build(call):
    body = AnthropicClient().build_body(call)
    body["max_tokens"] = int(os.environ["LIMIT"])
    body["metadata"] = {
        "trace": str(uuid.uuid4()),
        "day": f"Today is {datetime.date.today()}",
        "at": int(time.time()),
        "callback": call.base_url,
        "key": "sk-ant-api03-" + "Ab3dEf6h" * 5,
    }
    return body

@pytest.fixture
def llm_client():
    return BodyAdapter(build)

class TestMine(SnapshotSuite):
    dialects = ["anthropic"]
    cases = [case for case in SnapshotSuite.cases if case.id == "media/pdf-and-image"]
"""


def test_snapshots_are_steady_and_secret_free_and_catch_a_change(pytester, monkeypatch):
    pytester.makepyfile(test_mine=USER_MODULE)
    monkeypatch.setenv("LIMIT", "100")
    pytester.runpytest().assert_outcomes(failed=1)
    pytester.runpytest("--snapshot-update").assert_outcomes(passed=1)
    [file] = (pytester.path / "__snapshots__" / "test_mine").iterdir()
    [request] = json.loads(file.read_text())
    metadata = request["body"]["metadata"]
    assert "Ab3dEf6h" not in metadata.pop("key")
    assert metadata == {
        "trace": "<varies 1>",
        "day": "Today is <time>",
        "at": "<time>",
        "callback": "<base_url>",
    }
    assert request["path"] == "/v1/messages"
    assert "<base64, " in file.read_text()
    pytester.runpytest().assert_outcomes(passed=1)
    monkeypatch.setenv("LIMIT", "200")
    pytester.runpytest().assert_outcomes(failed=1)
