"""A marked secret, in any credential-like place, is in no file or output."""

import base64
import json
import string

import pytest
import vcr.request
from hypothesis import given
from hypothesis import strategies as st
from msgspec import to_builtins

import blockproof
from blockproof.cassettes.difference import describe_difference
from blockproof.cassettes.masking import masked, masked_exchange
from blockproof.cassettes.meaning import meaning_of
from blockproof.cassettes.read import read_cassette
from blockproof.cassettes.scrub import scrub
from blockproof.cassettes.write import CassetteWriter, _entry
from blockproof.conformance.suites.snapshots.steady import snapshot_of
from blockproof.reference.codecs.base import Frame
from blockproof.reference.codecs.eventstream import EVENT_STREAM
from tests.cassettes.samples import KEY, interaction
from tests.providers.support import json_values

PATH, PROMPT = "/v1/chat/completions", "Is https://a.invalid/?key=1 a password?"
S = "@secret@"
SIGNED = f"https://files.invalid/a.png?X-Amz-Date=1&X-Amz-Signature={S}"
URLS = [
    *(
        f"https://llm.invalid{PATH}?{name}={S}"
        for name in ("key", "apiKey", "code", "access_token")
    ),
    f"https://me:{S}@llm.invalid{PATH}",
    f"https://llm.invalid/{S}{PATH}",
    f"https://llm.invalid/keys/{S}/openai{PATH}",
]
HEADERS = [
    {"authorization": f"Bearer {S}"},
    {"x-bf-vk": S},
    {"ocp-apim-subscription-key": S},
    {"cookie": f"a=b; session={S}"},
    {"x-portkey-config": json.dumps({"targets": [{"api_key": S}]})},
]
SETTINGS = [
    {"api_key": S},
    {"metadata": {"searchKey": S}},
    {"mcp_servers": [{"authorization_token": S}]},
    {"mcp_servers": [{"url": f"https://mcp.invalid/?tavilyApiKey={S}"}]},
    {"mcp_servers": [{"url": f"https://mcp.invalid/s/{S}/mcp"}]},
    {"mcp_servers": [{"args": ["--token", S], "env": {"OTHER": S}}]},
    {"tools": [{"type": "mcp", "server_url": f"https://u:{S}@mcp.invalid"}]},
    {"tools": [{"type": "mcp", "headers": {"x-own": S}}]},
    {"tools": [{"headers": [{"name": "Authorization", "value": f"Bearer {S}"}]}]},
    {"tools": [{"policy": {"domain_secrets": [{"name": "K", "value": S}]}}]},
    {"tools": [{"retrieval": {"authConfig": {"apiKeyConfig": {"apiKeyString": S}}}}]},
    {"providerOptions": {"gateway": {"byok": {"anthropic": [{"apiKey": S}]}}}},
    {"data_sources": [{"parameters": {"authentication": {"type": "api_key", "key": S}}}]},
    {"query": {"messages": [{"content": [{"type": "image_url", "image_url": SIGNED}]}]}},
    {"tools": [{"url": f"https://search.invalid/v1/{S}/find"}]},
    {"store_at": f"Endpoint=db.invalid;AccountKey={S};Port=1"},
    {"database": f"postgres://me:{S}@db.invalid/main"},
    {"vertex_credentials": json.dumps({"private_key": S})},
    {"input": [{"content": [{"type": "image_url", "image_url": {"url": SIGNED}}]}]},
    {"contents": [{"parts": [{"fileData": {"fileUri": SIGNED}}]}]},
]
ISSUED = [
    {"client_secret": {"value": S, "expires_at": 1}},
    {"value": S, "expires_at": 1},
    {"token": S},
    {"data": [{"url": f"https://blob.invalid/a.png?se=1&sig={S}"}]},
    {"response": {"tools": [{"authorization": S}]}},
]
PLACES = [
    *({"url": url} for url in URLS),
    *({"headers": headers} for headers in HEADERS),
    *({"settings": fields} for fields in SETTINGS),
    *({"issued": fields} for fields in ISSUED),
]


def sse(*events):
    return "".join(f"data: {json.dumps(event)}\n\n" for event in events).encode()


def sealed(event):
    payload = {"bytes": base64.b64encode(json.dumps(event).encode()).decode()}
    return EVENT_STREAM.encode(Frame("chunk", json.dumps(payload).encode()))


ECHOES = {
    "whole": lambda s, more: (200, json.dumps({"seen": s} | more).encode()),
    "error": lambda s, more: (401, json.dumps({"error": f"{s} or {s[:12]}..."} | more).encode()),
    "stream": lambda s, more: (200, sse(more, {"error": {"message": f"{s[:10]}***{s[-4:]}"}})),
    "deltas": lambda s, more: (200, sse(more, {"delta": f"is {s[:13]}"}, {"delta": s[13:]})),
    "frames": lambda s, more: (200, sealed(more) + sealed({"text": s})),
}


def exchange(place, secret, echo="whole"):
    place = json.loads(json.dumps(place).replace(S, secret))
    body = {"model": "m", "messages": [{"role": "user", "content": PROMPT}]}
    status, reply = ECHOES[echo](secret, place.get("issued", {}))
    return interaction(
        url=place.get("url", f"https://llm.invalid{PATH}"),
        headers=place.get("headers"),
        body=json.dumps(body | place.get("settings", {})).encode(),
        status=status,
        reply_headers={"x-request-id": secret},
        reply=reply,
    )


def readable(item):
    if not item.response.body.startswith(b"\0"):
        return repr(item)
    frames = EVENT_STREAM.decoder().feed(item.response.body)
    return repr([item.request, *(base64.b64decode(json.loads(f.data)["bytes"]) for f in frames)])


def through_vcrpy(item):
    http, reply, config = item.request, item.response, blockproof.vcr_config()
    hooks = vcr.VCR(filter_headers=list(http.headers), **config).get_merged_config(path="c")
    cassette = vcr.cassette.Cassette(
        "c", **{name: hooks[name] for name in ("before_record_request", "before_record_response")}
    )
    response = {"status": {"code": reply.status}, "headers": {}, "body": {"string": reply.body}}
    cassette.append(vcr.request.Request(http.method, http.url, http.body, http.headers), response)
    return [(vars(request), response) for request, response in cassette.data]


@given(
    st.sampled_from(PLACES),
    st.sampled_from(sorted(ECHOES)),
    st.text(string.ascii_letters + string.digits, min_size=6, max_size=30),
)
def test_a_secret_is_in_no_file_or_output(tmp_path_factory, place, echo, middle):
    secret = f"Zq9MARKER7{middle}4MARKERw"
    item, folder = exchange(place, secret, echo), tmp_path_factory.mktemp("secret")
    CassetteWriter(folder / "clean.yaml", "recorded").append(item)
    CassetteWriter(folder / "raw.yaml", "recorded").save([_entry(item)])
    [saved] = read_cassette(folder / "clean.yaml").interactions
    outputs = [
        readable(saved),
        through_vcrpy(item),
        snapshot_of([item.request], [item.request]),
        masked_exchange(item.request, item.response),
        masked(f"Error: {secret} and ...{secret[5:]}"),
        to_builtins(blockproof.lint(folder / "raw.yaml")),
        describe_difference(meaning_of(interaction().request), meaning_of(item.request)),
    ]
    assert "MARKER" not in repr(outputs)
    assert json.loads(saved.request.body)["messages"][0]["content"] == PROMPT
    assert scrub(saved) == saved


@pytest.mark.parametrize("place", PLACES)
def test_lint_sees_it_and_the_scrubbed_request_matches_another_key(tmp_path, place):
    item = exchange(place, KEY)
    CassetteWriter(tmp_path / "raw.yaml", "recorded").save([_entry(item)])
    assert "lint.credential" in [f.rule for f in blockproof.lint(tmp_path).findings]
    assert "MARKER" not in repr(scrub(item))
    other = exchange(place, "dummy").request
    difference = describe_difference(meaning_of(scrub(item).request), meaning_of(other))
    assert difference == ""


def test_an_uploaded_form_is_scrubbed():
    line = json.dumps({"body": {"tools": [{"server_url": f"https://a.invalid/?key={KEY}1"}]}})
    parts = [f'name="api_key"\r\n\r\n{KEY[::-1]}', f'name="file"\r\n\r\n{line}']
    body = "".join(f"--b\r\nContent-Disposition: form-data; {part}\r\n" for part in parts)
    clean = scrub(interaction(body=body.encode())).request.body.decode()
    assert clean == body.replace(f"{KEY}1", "REDACTED").replace(KEY[::-1], "REDACTED")


def test_names_that_only_sound_like_credentials_stay():
    schema = {"type": "object", "properties": {"password": {"type": "string", "default": KEY}}}
    body = {
        "_pagination_key": KEY,
        "prompt_cache_key": KEY,
        "tools": [{"description": f"api_key={KEY}", "parameters": schema}],
        "filter": {"type": "eq", "key": "author_name"},
        "choices": [{"logprobs": {"content": [{"token": KEY}]}, "message": {"content": KEY}}],
        "contents": [{"parts": [{"functionCall": {"args": {"api_key": KEY}}}]}],
    }
    url = f"https://llm.invalid/v1/threads/thread_{KEY}/messages?after={KEY}"
    item = interaction(url=url, body=json.dumps(body).encode(), reply=json.dumps(body).encode())
    assert scrub(item) == item


@given(
    json_values, st.binary(), st.text(), st.sampled_from(["tools", "headers", "secrets", "input"])
)
def test_anything_can_be_scrubbed_and_json_stays_json(value, reply, text, name):
    body = json.dumps({name: value, "api_key": text}).encode()
    clean = scrub(interaction(url=f"https://{text}", headers={"a": text}, body=body, reply=reply))
    assert isinstance(json.loads(clean.request.body), dict)
