import base64
import gzip
import json
import zlib

import pytest
from botocore.eventstream import EventStreamBuffer

from blockproof.cassettes.leaks import find_credentials
from blockproof.cassettes.scrub import redact, scrub
from tests.cassettes.samples import KEY, URL, interaction

AUTH = {"authorization": f"Bearer {KEY}"}
KEY_ID = "AKIA" + "MARKER7Q2W9Z4X8C"
SIGNED = f"AWS4-HMAC-SHA256 Credential={KEY_ID}/20270101/x, SignedHeaders=host, Signature={KEY}"
BASIC = "Basic " + base64.b64encode(f"me:{KEY}".encode()).decode()


def as_json(**fields):
    return json.dumps(fields).encode()


def error(message, headers=AUTH, status=401):
    return interaction(headers=headers, status=status, reply=as_json(error=message))


LEAKS = [
    ("request.headers.authorization", interaction(headers=AUTH)),
    ("request.headers.authorization", interaction(headers={"authorization": SIGNED})),
    ("request.headers.x-goog-api-key", interaction(headers={"x-goog-api-key": KEY})),
    ("request.headers.helicone-auth", interaction(headers={"helicone-auth": KEY})),
    ("request.headers.x-amz-security-token", interaction(headers={"x-amz-security-token": KEY})),
    ("request.headers.cookie", interaction(headers={"cookie": f"a=b; session={KEY}"})),
    ("response.headers.set-cookie", interaction(reply_headers={"set-cookie": f"s={KEY}; Path=/"})),
    ("request.url", interaction(url=f"{URL}?alt=sse&key={KEY}")),
    ("request.url", interaction(url=f"{URL}?X-Amz-Credential={KEY_ID}%2Fx&X-Amz-Signature={KEY}")),
    ("request.url", interaction(url=f"https://me:{KEY}@llm.invalid/")),
    ("request.body", interaction(body=f"grant_type=refresh_token&refresh_token={KEY}".encode())),
    ("request.body", interaction(body=as_json(mcp_servers=[{"authorization_token": KEY}]))),
    ("request.body", interaction(body=as_json(mcp_servers=[{"url": f"https://m.invalid/#{KEY}"}]))),
    ("request.body", interaction(body=as_json(tools=[{"headers": {"Authorization": KEY}}]))),
    ("response.body", interaction(reply=as_json(access_token=KEY, expires_in=1))),
    ("response.body", interaction(reply=as_json(roleCredentials={"secretAccessKey": KEY}))),
    ("response.body", interaction(reply=f"<R><SessionToken>{KEY}</SessionToken></R>".encode())),
    ("response.body", error(f"Bad key:\nsk-{KEY}", headers={})),
]
ECHOES = [
    error(f"Bad key {KEY}."),
    error(f"Bad key {KEY[:20]}"),
    error(f"Bad key {KEY[:8]}********{KEY[-4:]}."),
    error(f"Bad key {KEY[:8]}...{KEY[-4:]}", status=200),
    error(f"Bad key {KEY}", headers={"x-unheard-of": KEY}),
    error(f"Bad password {KEY}", headers={"authorization": BASIC}),
    error(f"Unknown {KEY_ID}, expected {KEY}", headers={"authorization": SIGNED}),
    error("Bad key a%2FMARKER%3D", headers={"api-key": "a/MARKER="}),
    error("No quota in org-MARKER", headers={"openai-organization": "org-MARKER"}),
    interaction(headers=AUTH, reply=as_json(headers_seen=KEY)),
    interaction(headers=AUTH, reply_headers={"x-request-id": KEY, "x-debug": KEY}),
    interaction(reply_headers={"location": f"/next?token={KEY}", "openai-project": "MARKER"}),
]


@pytest.mark.parametrize("item", [*(item for _, item in LEAKS), *ECHOES])
def test_no_credential_is_left(item):
    clean = scrub(item)
    assert "MARKER" in repr(item)
    assert "MARKER" not in repr(clean)
    assert scrub(clean) == clean
    assert find_credentials(clean) == []


def test_a_compressed_error_is_scrubbed_and_keeps_its_message():
    headers = {"content-encoding": "gzip", "content-length": "1", "x-error-message": "Bad key"}
    reply = gzip.compress(f"Bad key ****{KEY[-4:]}.".encode())
    clean = scrub(interaction(headers=AUTH, status=401, reply_headers=headers, reply=reply))
    assert clean.response.body == b"Bad key REDACTED."
    assert clean.response.headers == {"content-length": "17", "x-error-message": "REDACTED"}


def test_a_scrubbed_aws_event_stream_still_decodes():
    def frame(payload):
        data = (len(payload) + 16).to_bytes(4) + bytes(4)
        data += zlib.crc32(data).to_bytes(4) + payload
        return data + zlib.crc32(data).to_bytes(4)

    headers = {"content-type": "application/vnd.amazon.eventstream"}
    item = interaction(headers=AUTH, reply_headers=headers, reply=frame(KEY.encode()) + frame(b"x"))
    buffer = EventStreamBuffer()
    buffer.add_data(scrub(item).response.body)
    assert [message.payload for message in buffer] == [b"REDACTED", b"x"]


def test_content_and_harmless_metadata_stay_exact():
    blocks = [
        {"type": "thinking", "signature": KEY},
        {"type": "tool_use", "input": {"access_token": KEY}},
        {"type": "text", "text": f"Ask ollama about sk-{KEY} at https://a.invalid/?key=1 ** é"},
    ]
    item = interaction(
        url=f"{URL}?alt=sse&pageToken=abc",
        headers={"x-api-key": "ollama", "anthropic-beta": "x", "user-agent": "ollama/1"},
        body=as_json(messages=[{"content": blocks}], prompt_cache_key="k", max_tokens=1),
        reply_headers={"x-ratelimit-remaining-tokens": "9", "retry-after": "1"},
        reply=as_json(content=blocks),
    )
    clean = scrub(item)
    assert clean.request.headers == item.request.headers | {"x-api-key": "REDACTED"}
    assert (clean.request.url, clean.request.body) == (item.request.url, item.request.body)
    assert clean.response == item.response


@pytest.mark.parametrize(("path", "item"), LEAKS)
def test_a_leak_is_located_without_its_value(path, item):
    leaks = find_credentials(item)
    assert {leak.path for leak in leaks} == {path}
    assert "MARKER" not in repr(leaks)


@pytest.mark.parametrize(
    "value",
    [
        "Bearer <OPENAI_API_KEY>",
        "**REDACTED**",
        "invalid-key",
        "Bearer test_openai_api_key",
        "sk-" + "x" * 48,
        "sk-no-key-required",
        "Bearer ${ANTHROPIC_API_KEY}",
        "SomeLongReplacementValue",
        "AWS4-HMAC-SHA256 Credential=AKIAIOSFODNN7EXAMPLE/20270101/x, Signature=<SIGNATURE>",
    ],
)
def test_a_stand_in_is_no_leak(value):
    assert find_credentials(interaction(headers={"authorization": value})) == []


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        (f"key 'sk-ant-{KEY}'.", "key 'REDACTED'."),
        (f"AIza{KEY}abc {KEY_ID}", "REDACTED REDACTED"),
        (f"Authorization: Bearer {KEY}", "Authorization: Bearer REDACTED"),
        ("at http://me:pw@a.invalid/?key=1&b=2", "at http://a.invalid/?key=REDACTED&b=2"),
    ],
)
def test_redact_masks_keys(text, masked):
    assert redact(text) == masked


def test_redact_leaves_ids_and_signatures():
    text = f"toolu_01{KEY} task-{KEY} Eq+sk-{KEY}== code=400"
    assert redact(text) == text


@pytest.mark.parametrize("escape", [r"\n", r"\u0027", r"\u003C", r"\xa0"])
def test_redact_masks_a_key_that_follows_an_escape(escape):
    assert redact(f"{escape}sk-{KEY}") == f"{escape}REDACTED"


@pytest.mark.parametrize("flag", ["--api-key ", "--master_key '", '--token "', "--token="])
def test_a_key_in_a_command_is_masked(flag):
    command = f"gateway --commit 3f14ecc8cc777b3f14ec {flag}"
    assert redact(command + "Zq3f14ecc8cc777bXk9") == command + "REDACTED"
