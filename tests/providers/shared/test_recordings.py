import pytest

from blockproof.reference.registry import get_dialect
from tests.providers.anthropic import test_rules as anthropic
from tests.providers.support import Sent, findings

JSON_MODE = {"type": "json_object"}


def musts(name, body, host):
    return [f.rule for f in findings(get_dialect(name), Sent(body, host=host)) if f.level == "must"]


@pytest.mark.parametrize("id", ["<ID>", "toolu_REDACTED", "toolu_xxxxxxxx", "toolu_0000000000"])
def test_ids_that_a_recorder_made_equal_fail_only_a_live_request(id):
    body = anthropic.exchange([anthropic.call(id)] * 2, [anthropic.result(id)] * 2)
    assert musts("anthropic", body, "")
    assert not musts("anthropic", body, "api.anthropic.com")


@pytest.mark.parametrize(("text", "fails"), [("[REDACTED]", False), ("Hello", True)])
def test_a_scrubbed_prompt_may_have_asked_for_json(text, fails):
    messages = [{"role": "user", "content": text}]
    chat = {"model": "gpt-4o", "messages": messages, "response_format": JSON_MODE}
    responses = {"model": "gpt-4o", "input": messages, "text": {"format": JSON_MODE}}
    assert bool(musts("openai-chat", chat, "api.openai.com")) == fails
    assert bool(musts("openai-responses", responses, "api.openai.com")) == fails
