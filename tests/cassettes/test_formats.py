"""go-vcr, httprr, files of one exchange, and aiohttp's header names."""

import base64
import contextlib
import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockproof.cassettes import limits
from blockproof.cassettes.model import CassetteError
from blockproof.cassettes.read import parse_cassette, read_all
from tests.cassettes.samples import URL

ASK, ANSWER = '{"q":"café"}'.encode(), b"\x00\x01 binary"
ENCODED = base64.b64encode(ANSWER).decode()


def httprr(body=ANSWER, headers=b""):
    request = b"POST %b HTTP/1.1\r\nAccept: a\r\n\r\n%b" % (URL.encode(), ASK)
    response = b"HTTP/2.0 201 Created\r\n%b\r\n%b" % (headers, body)
    return b"httprr trace v1\n%d %d\n%b%b" % (len(request), len(response), request, response)


GO_VCR = f"""---
version: 2
interactions:
    - id: 0
      request:
        body: '{ASK.decode()}'
        headers: {{Accept: [a]}}
        url: {URL}
        method: POST
      response:
        body: !!binary {ENCODED}
        status: 201 Created
        code: 201
"""
ISTR = f"""interactions:
- request:
    body: '{ASK.decode()}'
    headers:
      ? !!python/object/%s
      : - a
    method: POST
    uri: {URL}
  response:
    body: {{string: !!binary {ENCODED} }}
    status: {{code: 201}}
"""
ONE = {
    "request": {"method": "POST", "url": URL, "headers": {"Accept": "a"}, "body": ASK.decode()},
    "response": {"status": {"code": 201}, "body": f"base64:{ENCODED}"},
}
FILES = {
    "go-vcr": GO_VCR.encode(),
    "istr": (ISTR % "apply:multidict._multidict.istr [Accept]").encode(),
    "older-istr": (ISTR % "new:multidict._multidict.istr {args: [Accept], state: {}}").encode(),
    "one-exchange": json.dumps(ONE).encode(),
    "httprr": httprr(),
    "httprr-chunked": httprr(
        b"2\r\n\x00\x01\r\n7\r\n binary\r\n0\r\n\r\n", b"Transfer-Encoding: chunked\r\n"
    ),
    "httprr-gzip-body": httprr(gzip.compress(ANSWER), b"Content-Encoding: gzip\r\n"),
    "httprr-gzipped": gzip.compress(httprr()),
}


@pytest.mark.parametrize("name", FILES)
def test_each_is_found_without_an_extension_and_reads_the_same(tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name])
    [cassette] = read_all([tmp_path])
    [item] = cassette.interactions
    assert (item.request.url, item.request.headers, item.request.body) == (
        URL,
        {"accept": "a"},
        ASK,
    )
    assert (item.response.status, item.response.body) == (201, ANSWER)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (httprr()[:-1], "cut short"),
        (httprr() + b"more", "two sizes"),
        (httprr().replace(b"v1", b"v2", 1), "version"),
        (httprr().replace(b"\n", b"\r\n"), "CRLF"),
        (b"httprr trace v1\n999999999999 1\n", "cut short"),
    ],
)
def test_a_broken_trace_is_named_with_its_cause(data, cause):
    with pytest.raises(CassetteError, match=cause):
        parse_cassette(data, "a.httprr")


def test_the_limits_hold_for_a_trace(monkeypatch):
    monkeypatch.setattr(limits, "MAX_DECOMPRESSED_BYTES", limits.MIB)
    large = bytes(2 * limits.MIB)
    for data in (
        gzip.compress(httprr(large)),
        httprr(gzip.compress(large), b"Content-Encoding: gzip\r\n"),
    ):
        with pytest.raises(CassetteError, match="more than the limit"):
            parse_cassette(data, "a.httprr")


@given(
    st.sampled_from(sorted(FILES)), st.integers(0, 400), st.integers(0, 9), st.binary(max_size=6)
)
def test_a_damaged_file_is_read_or_refused(name, at, removed, added):
    data = FILES[name][:at] + added + FILES[name][at + removed :]
    with contextlib.suppress(CassetteError):
        assert all(type(x.request.body) is bytes for x in parse_cassette(data, name).interactions)
