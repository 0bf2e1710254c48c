"""The client sees no real key, and cannot turn a run green by ending it."""

import os
import sys
from pathlib import Path

import pytest

from blockproof.conformance.adapters.environment import offline

REAL = "marked-real-value"
NAMES = ["GEMINI_API_KEY", "AZURE_OPENAI_AD_TOKEN", "HF_TOKEN", "AWS_BEARER_TOKEN_BEDROCK"]
BLOCKPROOF = [sys.executable, "-m", "blockproof"]
NOSY = f"""
import os, clients

class Nosy(clients.Good):
    def send(self, call):
        if {REAL!r} in os.environ.values():
            raise SystemError("a real key")
        return super().send(call)
"""


@pytest.fixture
def keys(project):
    os.environ.update(dict.fromkeys(NAMES, REAL))
    Path("nosy.py").write_text(NOSY)


@pytest.mark.usefixtures("keys")
def test_a_client_of_the_command_line_sees_no_real_key(project):
    assert project.cli("run", "nosy:Nosy", "-k", "usage/counts[gemini") == 0


@pytest.mark.usefixtures("keys")
def test_a_process_sees_no_real_key(project):
    Path("serve.py").write_text(
        f"import os\nassert {REAL!r} not in os.environ.values()\n"
        "from blockproof.conformance.cli import main\nmain(['adapter', 'clients:Good'])"
    )
    assert project.cli("run", f"--cmd={sys.executable} serve.py", "-k", "usage/counts[gemini") == 0


@pytest.mark.usefixtures("keys")
def test_under_pytest_only_the_users_other_tests_see_the_real_keys(project):
    mine = f"def test_mine(): assert __import__('os').environ['HF_TOKEN'] == {REAL!r}"
    project.suites("Nosy", extra=f"import nosy as clients\n{mine}")
    assert project.pytest() == 0, project.output


def test_proxies_are_off_for_loopback_only(monkeypatch):
    monkeypatch.setattr(os, "environ", {"NO_PROXY": "example.test"})
    assert offline()["no_proxy"] == "example.test,127.0.0.1,localhost,::1"


@pytest.mark.parametrize("ending", ["exit()", "import os; os._exit(0)"])
def test_an_exit_at_import_fails(project, ending):
    Path("leaves.py").write_text(ending)
    assert project.shell([*BLOCKPROOF, "run", "leaves:Adapter"]) == 2
    Path("conftest.py").write_text("import leaves")
    assert project.pytest("--blockproof-strict") != 0
    assert "nothing was judged" in project.output


@pytest.mark.parametrize(
    "ending", ["pytest.skip('no key')", "pytest.exit('bye', 0)", "__import__('os')._exit(0)"]
)
def test_a_fixture_that_lets_nothing_run_fails(project, ending):
    project.suites("Good", extra=f"clients.Good = lambda: {ending}\ndef test_mine(): pass")
    assert project.pytest() != 0


def test_an_adapter_made_for_each_test_is_greeted_once(project):
    counted = """
sent = []
send = clients.Good.send
clients.Good.send = lambda self, call: sent.append(self) or send(self, call)
def test_count(): assert (len(sent), len(set(sent))) == (8 + 2, 8)
"""
    project.suites("Good", extra=counted)
    assert project.pytest() == 0, project.output
