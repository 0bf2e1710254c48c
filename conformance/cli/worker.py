"""The pytest plugin of each process that `blockproof run -n` starts."""

import argparse
from contextlib import ExitStack

import pytest

from blockproof.cassettes.credentials import WITHHELD
from blockproof.conformance.cli.run import suites
from blockproof.conformance.cli.session import Supplier


def pytest_configure(config: pytest.Config) -> None:
    if given := getattr(config, "workerinput", None):
        WITHHELD.update(given["withheld"])
        args, stack = argparse.Namespace(**given["arguments"]), ExitStack()
        config.add_cleanup(stack.close)
        config.pluginmanager.register(Supplier(suites(args, stack)[0], args))
