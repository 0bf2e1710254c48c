"""A client may let the provider hold a tool loop, and send the whole history on the next turn."""

import pytest

from tests.conformance.clients.changed import Changed
from tests.conformance.clients.correct import wire
from tests.conformance.clients.running import catalogue_on, results_of


@pytest.mark.parametrize("stamped", [False, True])
def test_a_whole_request_is_compared_with_the_last_whole_one(stamped):
    def continues_only_in_a_loop(body, call):
        if body["input"][-1].get("type") == "function_call_output":
            wire.continues_previous_response(body, call)
        elif stamped:
            body["tools"][0]["description"] += f" {len(call.messages)}"

    client = Changed(
        wire.stores, wire.remembers_reply, wire.native_reply_id, continues_only_in_a_loop
    )
    runs = [r for r in catalogue_on("openai-responses") if r.case.id == "caching/growing-prefix"]
    assert results_of(client, runs[:1])[0].causes == ["caching.unstable-prefix"] * stamped
