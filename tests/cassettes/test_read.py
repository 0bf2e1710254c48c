import base64
import gzip
import json
import subprocess
import sys
import zlib

import brotli
import pytest
import yaml

from blockproof.cassettes import limits
from blockproof.cassettes.model import CassetteError, NotACassette
from blockproof.cassettes.read import find_cassettes, parse_cassette, read_cassette
from tests.cassettes.samples import URL, interaction

ASK = '{"q":"café 日本"}'
ANSWER = '{"a":"naïve 🙂"}'
HEADERS = {"content-type": "application/json"}
EXPECTED = [
    interaction(headers=HEADERS, body=ASK.encode(), reply_headers=HEADERS, reply=ANSWER.encode())
]
LISTED = {"Content-Type": ["application/json"]}
REQUEST = {"method": "POST", "uri": URL, "headers": LISTED, "body": ASK}
RESPONSE = {"status": {"code": 200}, "headers": LISTED, "body": {"string": ANSWER}}


def b64(text):
    return base64.b64encode(text.encode()).decode()


def vcrpy(request=(), response=()):
    entry = {"request": REQUEST | dict(request), "response": RESPONSE | dict(response)}
    return {"version": 1, "interactions": [entry]}


def parse(document):
    return parse_cassette(yaml.safe_dump(document).encode(), "c.yaml").interactions


def request_body(stored):
    text = f"interactions:\n- response: {{status: 200}}\n  request:\n    uri: {URL}\n"
    text += f"    method: POST\n    {stored}\n"
    return parse_cassette(text.encode(), "c.yaml").interactions[0].request.body


LAYOUTS = {
    "vcrpy": vcrpy(),
    "parsed-body": vcrpy({"parsed_body": json.loads(ASK)}, {"parsed_body": json.loads(ANSWER)}),
    "binary": vcrpy({"body": ASK.encode(), "headers": {"Content-Type": [b"application/json"]}}),
    "scalar-headers": vcrpy({"headers": HEADERS}),
    "header-pairs": vcrpy({"headers": [["Content-Type", "application/json"]]}),
    "aiohttp": vcrpy({"body": json.loads(ASK)}),
    "unversioned": vcrpy()["interactions"],
    "parallel-lists": {"requests": [REQUEST], "responses": [RESPONSE]},
    "old-httpx": [
        {"request": REQUEST, "response": {"status_code": 200, "headers": LISTED, "content": ANSWER}}
    ],
    "cassetter": vcrpy(
        {"body": {"type": "json", "content": json.loads(ASK)}},
        {"status": 200, "body": {"type": "binary", "content": ANSWER.encode().hex()}},
    ),
    "ruby": {
        "http_interactions": vcrpy(
            {"method": "post", "body": {"encoding": "UTF-8", "string": ASK}},
            {"body": {"encoding": "ASCII-8BIT", "base64_string": b64(ANSWER)}},
        )["interactions"]
    },
    "har": {
        "log": {
            "entries": [
                {
                    "request": {
                        "method": "POST",
                        "url": URL,
                        "headers": [{"name": ":authority", "value": "llm.invalid"}],
                        "postData": {"mimeType": "application/json", "text": ASK},
                    },
                    "response": {
                        "status": 200,
                        "headers": [{"name": "Content-Type", "value": "application/json"}],
                        "content": {"text": b64(ANSWER), "encoding": "base64"},
                    },
                }
            ]
        }
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_interaction(layout):
    assert parse(LAYOUTS[layout]) == EXPECTED


@pytest.mark.parametrize("name", ["c.{}", "C.{}.GZ", "<stdin>"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("extension", "text"),
    [
        ("yaml", yaml.safe_dump(vcrpy(), allow_unicode=True)),
        ("YML", "# edited\n---\n" + yaml.safe_dump(vcrpy(), indent=4, width=20, default_style=">")),
        ("json", json.dumps(vcrpy(), indent="\t", ensure_ascii=False)),
    ],
    ids=["yaml", "reformatted", "json"],
)
def test_how_a_file_was_saved_makes_no_difference(extension, text, encoding, name):
    data = text.replace("\n", "\r\n").encode(encoding)
    data = gzip.compress(data) if name.endswith("GZ") else data
    assert parse_cassette(data, name.format(extension)).interactions == EXPECTED


@pytest.mark.parametrize(
    ("stored", "body"),
    [
        ("body: null", b""),
        ("body: {string: null}", b""),
        ("body: {type: none}", b""),
        ("body: {type: text, content: hi}", b"hi"),
        ("body: {string: !binary aGk=}", b"hi"),
        ("body: !!python/unicode '12'", b"12"),
        ("body: !!python/object/new:_io.BytesIO {state: !!python/tuple [!!binary aGk=, 0]}", b"hi"),
        ("body: !!python/object/apply:builtins.iter {args: [[!!binary aGk=, '!']]}", b"hi!"),
        ("parsed_body: {}", b"{}"),
        (
            "parsed_body: [2024-01-02, no, 12:30, 010, '1']",
            b'["2024-01-02","no","12:30","010","1"]',
        ),
        ("parsed_body: [1, -0.5, 1.0e-05, true, ~, !!int '3']", b"[1,-0.5,1e-05,true,null,3]"),
        ("parsed_body: {1: a, true: b, null: c}", b'{"1":"a","true":"b","null":"c"}'),
        ("parsed_body: [&a {x: 1, y: 1}, {y: 2, <<: *a}]", b'[{"x":1,"y":1},{"y":2,"x":1}]'),
    ],
)
def test_stored_bodies(stored, body):
    assert request_body(stored) == body


def test_a_python_tag_runs_nothing(tmp_path):
    request_body(f"body: !!python/object/apply:os.mkdir ['{tmp_path}/made']")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("coding", "compress"),
    [
        ("gzip", gzip.compress),
        ("br", brotli.compress),
        ("deflate", zlib.compress),
        ("deflate", lambda data: zlib.compress(data, wbits=-15)),
        ("gzip, br", lambda data: brotli.compress(gzip.compress(data))),
        ("**REDACTED**", gzip.compress),
        *[(stale, bytes) for stale in ("gzip", "br", "deflate", "zstd", "**REDACTED**")],
    ],
)
def test_bodies_come_out_decoded(coding, compress):
    headers = {"Content-Encoding": [coding], "Content-Length": ["1"]}
    body = {"string": compress(ANSWER.encode())}
    [item] = parse(vcrpy(response={"headers": headers, "body": body}))
    assert item.response.body == ANSWER.encode()
    assert item.response.headers == {"content-length": str(len(ANSWER.encode()))}


def test_zstd_bodies_come_out_decoded():
    zstd = pytest.importorskip(
        "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
    )
    response = {"headers": {"content-encoding": "zstd"}, "body": zstd.compress(b"hi")}
    assert parse(vcrpy(response=response))[0].response.body == b"hi"


def test_a_downloaded_archive_stays_compressed():
    archive = gzip.compress(b"hi")
    assert parse(vcrpy(response={"body": archive}))[0].response.body == archive


ALIAS_BOMB = "a0: &a0 [x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(30)
)
ALIAS_CHAIN = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(300))
BROKEN = {
    "is empty": b"",
    "invalid YAML at line 2": b"a: 1\n b: 2",
    "invalid YAML: .*UTF-8": b"a: caf\xe9 x",
    "invalid JSON": b'{"interactions": [',
    "more than one YAML document": b"a: 1\n---\nb: 2",
    "damaged gzip": gzip.compress(b"interactions: []")[:-6],
    "not a list": b"interactions: 3",
    "interaction 0: not a request": b"interactions: [3]",
    "interaction 0: the request is missing": b"interactions: [{}]",
    "no status code": json.dumps(vcrpy(response={"status": None})).encode(),
    "1 requests but 0 responses": b"requests: [{}]\nresponses: []",
    "format version 2.*upgrade": b"blockproof: {format: 2}",
    "format version 3": b"version: 3\ninteractions: []",
    "valid format or origin": b"blockproof: {format: 1, origin: found}\ninteractions: []",
    "contains itself": b"a: &a [*a]",
    "aliases expand": ALIAS_BOMB.encode(),
    "nest": b"a: " + b"[" * 500_000,
    "nested": b"- " * 500_000,
    "nested deeper": b"[" * 500_000,
    "nested deeper than": b"[" * 201 + b"]" * 201,
    "nested deeper than the": ALIAS_CHAIN.encode(),
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_file_is_named_with_its_cause(cause):
    with pytest.raises(CassetteError, match=f"^broken: .*{cause}") as caught:
        parse_cassette(BROKEN[cause], "broken")
    assert not isinstance(caught.value, NotACassette)


def test_interactions_that_are_not_http_are_no_cassette():
    with pytest.raises(NotACassette):
        parse_cassette(b"interactions: {9f2c: [{token: 7}]}", "tokens")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CassetteError, match=r"gone\.yaml: No such file"):
        read_cassette(tmp_path / "gone.yaml")


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    with open(tmp_path / "huge.yaml", "wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(CassetteError, match="more than the limit of 256 MiB"):
        read_cassette(tmp_path / "huge.yaml")


@pytest.mark.parametrize(
    ("coding", "compress"),
    [("gzip", gzip.compress), ("br", brotli.compress), ("deflate", zlib.compress)],
)
def test_the_bodies_of_a_file_share_one_decompression_limit(monkeypatch, coding, compress):
    monkeypatch.setattr(limits, "MAX_DECOMPRESSED_BYTES", limits.MIB)
    response = {"headers": {"content-encoding": coding}, "body": compress(bytes(600_000))}
    entries = vcrpy(response=response)["interactions"]
    assert len(parse(entries)) == 1
    with pytest.raises(CassetteError, match="interaction 1: decompresses to more than"):
        parse(entries * 2)


def test_another_document_is_handed_back():
    with pytest.raises(NotACassette) as caught:
        parse_cassette(b'{"messages": []}', "body.json")
    assert caught.value.document == {"messages": []}


def test_folders_are_walked_in_order(tmp_path):
    wanted = ["a/x.YAML", "a/y.yml.gz", "b.har", "c.json"]
    for name in [*reversed(wanted), "notes.txt", ".git/x.json", "node_modules/x.json"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "loop").symlink_to(tmp_path)
    found = find_cassettes([tmp_path, tmp_path / "notes.txt", tmp_path / "gone"])
    assert list(found) == [tmp_path / name for name in [*wanted, "notes.txt", "gone"]]


def test_reading_json_does_not_import_yaml():
    code = (
        "import sys; from blockproof.cassettes.read import parse_cassette;"
        "parse_cassette(b'{\"interactions\": []}', 'c'); sys.exit('yaml' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_half_a_surrogate_pair_outside_a_body_stays_an_escape():
    document = vcrpy({"uri": f"{URL}\ud800", "headers": {"a": "\udc00"}})
    [read] = parse_cassette(json.dumps(document).encode(), "c.json").interactions
    assert (read.request.url, read.request.headers) == (rf"{URL}\ud800", {"a": r"\udc00"})


def test_a_number_too_long_for_a_status_is_refused():
    with pytest.raises(CassetteError, match="no status code"):
        parse(vcrpy(response={"status": 2**70}))
