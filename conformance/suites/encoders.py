"""The invariants of per-block encoders, for a client that has them."""

from typing import Any, ClassVar

import pytest

from blockproof.conformance.adapters.attempt import Attempt
from blockproof.conformance.adapters.contract import AdapterError
from blockproof.conformance.checks.client import CRASH
from blockproof.conformance.checks.encoders import INVARIANTS
from blockproof.conformance.checks.encoders.subject import EncoderClient, Subject
from blockproof.conformance.engine.result import Result, verdict
from blockproof.conformance.suites.base import Suite, conclude, mark
from blockproof.reference.blocks import Block
from blockproof.reference.dialect import Dialect
from blockproof.reference.rules import Finding

_METHODS = ("build_encoders", "text_wrapper", "encode_block")


class EncoderSuite(Suite):
    """Holds a client with one encoder for each kind of block to the invariants of that design.

    Subclass it, with a name that starts with `Test`, and override `make_client`.
    """

    replays_reasoning: ClassVar[bool] = True
    """False for a client that leaves reasoning out on purpose."""

    def make_client(self, dialect: str) -> EncoderClient:
        """Override this. It must give a new client each time."""
        raise AdapterError(f"Give {type(self).__name__} a method make_client(self, dialect).")

    def convert(self, block: Block) -> Any:
        """Override this if the client has block classes of its own."""
        return block

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "invariant" in metafunc.fixturenames:
            parameters = [
                pytest.param(
                    name, d, id=f"encoders/{name}-{d.name}", marks=mark("encoders", d.name)
                )
                for name in INVARIANTS
                for d in self.chosen_dialects()
                if name != "signature-unchanged" or "signatures" in d.features
            ]
            metafunc.parametrize(("invariant", "dialect"), parameters)

    def test_encoders(
        self, request: pytest.FixtureRequest, invariant: str, dialect: Dialect
    ) -> None:
        id, name = f"encoders/{invariant}[{dialect.name}]", type(self).__name__
        result = Result(id=id, dialect=dialect.name, outcome="unsupported", client=name)
        try:
            if invariant == "signature-unchanged" and not self.replays_reasoning:
                result.reason = "the suite says that the client replays no reasoning"
            else:
                result.findings = self._judge(invariant, dialect)
                result.outcome = verdict(result.findings)
        except AdapterError as error:
            result.outcome, result.reason = "error", str(error)
        conclude(request.node, result)

    def _judge(self, invariant: str, dialect: Dialect) -> list[Finding]:
        client = self.make_client(dialect.name)
        if missing := [name for name in _METHODS if not hasattr(client, name)]:
            raise AdapterError(
                f"make_client gave {client!r:.60}, which lacks {', '.join(missing)}."
            )
        subject = Subject(dialect, lambda: self.make_client(dialect.name), self.convert)
        try:
            return list(INVARIANTS[invariant](subject))
        except Exception as error:
            return [CRASH.at("", Attempt(error=error).describe())]
