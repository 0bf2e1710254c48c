import json
import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest

from blockproof import ClientSuite
from blockproof.conformance.cli import main
from tests.conformance.gate import clients

SUITE = """
class Test{0}(ClientSuite):
    dialects = ["anthropic", "gemini"]
    cases = [case for case in ClientSuite.cases if case.id in ("media/image", "usage/counts")]

    @pytest.fixture
    def llm_client(self):
        return clients.{0}()
"""


class Project:
    """An empty folder, with both ways to run blockproof in it."""

    def __init__(self, capfd):
        self._capfd = capfd
        self.output = ""
        Path("clients.py").write_text(Path(clients.__file__).read_text())

    def cli(self, *arguments):
        self._capfd.readouterr()
        status = main(arguments)
        self.output = "".join(self._capfd.readouterr())
        return status

    def run(self, client, *arguments, k="media/image[ or usage/counts["):
        return self.cli("run", f"{clients.__name__}:{client}", "-k", k, *arguments)

    def suites(self, *names, extra=""):
        header = "import pytest, clients\nfrom blockproof import *\n"
        Path("test_it.py").write_text(header + "".join(map(SUITE.format, names)) + extra)

    def pytest(self, *arguments):
        return self.shell([sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *arguments])

    def shell(self, command):
        done = subprocess.run(
            command, shell=isinstance(command, str), capture_output=True, text=True, timeout=120
        )
        self.output = done.stdout + done.stderr
        return done.returncode

    def read(self, name):
        return json.loads(Path(name).read_text())


@pytest.fixture
def project(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    # Collecting the whole catalogue would be most of each test's time.
    few = ("media/image", "content/white-space", "media/pdf", "options/max-tokens", "usage/counts")
    monkeypatch.setattr(ClientSuite, "cases", [c for c in ClientSuite.cases if c.id in few])
    with patch.dict(os.environ):
        yield Project(capfd)
