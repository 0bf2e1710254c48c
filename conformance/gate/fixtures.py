"""What stands behind the suites' fixtures: the fake provider, and a set-up that failed."""

import msgspec
import pytest

from blockproof.conformance.adapters.contract import AdapterError
from blockproof.conformance.engine.result import Result
from blockproof.conformance.gate.plugin import BROKEN, RESULT
from blockproof.conformance.report.secrets import masked_result
from blockproof.conformance.server.fake import FakeProvider

_PROVIDER = pytest.StashKey[FakeProvider]()


def provider_for(config: pytest.Config) -> FakeProvider:
    """The fake provider of this pytest process, started on first use."""
    if _PROVIDER not in config.stash:
        config.stash[_PROVIDER] = provider = FakeProvider().__enter__()
        config.add_cleanup(provider.__exit__)
    return config.stash[_PROVIDER]


def setup_failed(item: pytest.Item, error: BaseException) -> str | None:
    """Report a failed fixture for this test only. Returns better words than pytest's, if any."""
    item.config.stash[BROKEN].add(item.parent)
    hint = None
    if isinstance(error, pytest.FixtureLookupError) and error.argname == "llm_client":
        hint = (
            "No `llm_client` fixture. Put this in conftest.py, or run `blockproof init`:\n\n"
            '    @pytest.fixture(scope="session")\n'
            "    def llm_client():\n"
            "        return MyAdapter()"
        )
    elif isinstance(error, pytest.FixtureLookupError) and error.argname == "llm_gateway":
        hint = (
            "No `llm_gateway` fixture. Write one that takes `gateway_upstream`, starts your "
            "gateway with that URL as its provider's, and yields the gateway's own URL."
        )
    elif isinstance(error, AdapterError):
        hint = str(error)
    reason = hint or f"{type(error).__name__}: {error}"
    result = Result(id="llm_client", dialect="", outcome="error", reason=reason)
    item.stash[RESULT] = msgspec.to_builtins([masked_result(result)])
    return hint
