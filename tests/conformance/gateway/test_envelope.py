"""What stands around the conversation: the model's name, and the length of the reply."""

import re
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from types import SimpleNamespace

import pytest
import urllib3

from tests.conformance.gateway.faulty import edits_body
from tests.conformance.gateway.support import Example, run_case

ROUTE = "anthropic>openai-chat:compatible"
CAUSES = {"gateway.model-name"}


def renames(change):
    return edits_body(lambda body, asked: body.update(model=change(asked.model)))


CUTS = renames(lambda name: re.sub(r"-(thinking(-\d+)?|medium|max)$", "", name))


@pytest.mark.parametrize(
    ("gateway", "case", "fails"),
    [
        (Example, "alias", False),
        (Example, "kimi-k2-thinking", False),
        (renames(lambda name: "gpt-oss-120b"), "alias", False),
        (renames(lambda name: "gpt-oss-120b"), "qwen3-max", False),
        (renames("openai-chat:compatible@{}".format), "alias", True),
        (CUTS, "kimi-k2-thinking", True),
        (CUTS, "qwen3-235b-a22b-thinking-2507", True),
        (CUTS, "mistral-medium", True),
    ],
)
def test_a_model_may_be_replaced_but_its_name_not_spoilt(provider, gateway, case, fails):
    with gateway(provider.url).server() as server:
        result = run_case(provider, server, ROUTE, f"gateway/model-{case}", False)
    expected = ("failed", ["gateway.model-name"]) if fails else ("passed", [])
    assert (result.outcome, result.causes) == expected


@pytest.mark.parametrize("error", [0, 20, -20])
def test_a_wrong_content_length_is_named(provider, example, error):
    class Miscounts(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["content-length"]))
            url, headers = example.url + self.path, dict(self.headers)
            got = urllib3.request("POST", url, body=body, headers=headers)
            self.send_response_only(got.status)
            self.send_header("content-type", got.headers["content-type"])
            self.send_header("content-length", str(len(got.data) + error))
            self.end_headers()
            self.wfile.write(got.data)

    with HTTPServer(("127.0.0.1", 0), Miscounts) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        front = SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}")
        try:
            result = run_case(provider, front, ROUTE, "content/text", False)
        finally:
            server.shutdown()
    assert result.causes == (["client.raised"] if error else [])
    assert all("content-length" in finding.message for finding in result.findings)
