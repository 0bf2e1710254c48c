import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import urllib3
import vcr
from hypothesis import example, given, settings
from hypothesis import strategies as st

from blockproof.cassettes import write
from blockproof.cassettes.model import CassetteError
from blockproof.cassettes.read import parse_cassette, read_cassette
from blockproof.cassettes.write import CassetteWriter
from tests.cassettes.samples import KEY, interaction


@pytest.fixture
def path(tmp_path):
    return tmp_path / "c.yaml"


def numbered(number):
    return interaction(body=str(number).encode())


def numbers(path):
    return [int(item.request.body) for item in read_cassette(path).interactions]


def test_stock_vcrpy_replays_it(path):
    url = "http://127.0.0.1:9/v1/messages"
    replies = ["data: é\n\n".encode(), b"\x00\xff\r\n", b""]
    stale = {"content-length": "1"}
    items = [interaction(url=url, reply=reply, reply_headers=stale) for reply in replies]
    CassetteWriter(path, "scripted").append(*items)
    with vcr.use_cassette(str(path), record_mode="none", match_on=["uri", "raw_body"]):
        pool = urllib3.PoolManager()
        assert [pool.request("POST", url, body=b"{}").data for _ in replies] == replies


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.binary() | st.text(" \t\r\n\x85\u2028\ufeff\0.-#:'\"é1a").map(str.encode))
@example(b"a\n...\n\n")
@example(b"null")
def test_bodies_are_exact(tmp_path_factory, body):
    path = tmp_path_factory.mktemp("exact") / "c.yaml"
    items = [interaction(body=body, reply=body)] * 2
    CassetteWriter(path, "scripted").append(*items)
    assert read_cassette(path).interactions == items


def test_appending_keeps_the_interactions_and_their_origin(path):
    CassetteWriter(path, "recorded", "first server").append(numbered(0))
    path.chmod(0o600)
    CassetteWriter(path, "recorded", "second server").append(numbered(1))
    cassette = read_cassette(path)
    assert (cassette.origin, cassette.source) == ("recorded", "first server; second server")
    assert numbers(path) == [0, 1]
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version: 1\ninteractions: []", "another tool"),
        ("blockproof: {format: 1, origin: scripted}\ninteractions: []", "is scripted"),
        ("blockproof: {format: 2, origin: recorded}\ninteractions: []", "format version 2"),
        ("interactions: [", "invalid YAML"),
        ("my: notes", "not a cassette"),
    ],
)
def test_any_other_file_is_left_alone(path, text, cause):
    early = CassetteWriter(path, "recorded")
    path.write_text(text)
    with pytest.raises(CassetteError, match=cause):
        CassetteWriter(path, "recorded")
    with pytest.raises(CassetteError, match=cause):
        early.append(numbered(0))
    assert path.read_text() == text


def test_a_failed_save_loses_nothing(path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    writer = CassetteWriter(path, "recorded")
    writer.append(numbered(0))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", disk_full)
        with pytest.raises(CassetteError, match="No space left"):
            writer.append(numbered(1))
    assert (numbers(path), list(path.parent.iterdir())) == ([0], [path])
    writer.append(numbered(2))
    assert numbers(path) == [0, 1, 2]


def test_threads_and_writers_share_a_file(path):
    writers = [CassetteWriter(path, "recorded") for _ in range(2)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda n: writers[n % 2].append(numbered(n)), range(30)))
    assert sorted(numbers(path)) == list(range(30))


def test_each_interaction_is_serialised_once(path, monkeypatch):
    seen, entry = [], write._entry
    monkeypatch.setattr(write, "_entry", lambda item: seen.append(item) or entry(item))
    writer = CassetteWriter(path, "recorded")
    for number in range(5):
        writer.append(numbered(number))
    assert len(seen) == 5


def test_credentials_are_not_written(path):
    CassetteWriter(path, "recorded").append(interaction(headers={"x-api-key": KEY}))
    assert KEY not in path.read_text()


def test_a_name_that_promises_another_format_is_refused(tmp_path):
    with pytest.raises(CassetteError, match="written as YAML"):
        CassetteWriter(tmp_path / "c.json", "recorded")


def test_saving_writes_each_interaction_once(path, monkeypatch):
    writer = CassetteWriter(path, "recorded")
    writer.append(numbered(0))
    monkeypatch.setattr(write, "replace_file", None)
    for number in range(1, 4):
        writer.append(numbered(number))
    assert numbers(path) == [0, 1, 2, 3]


def test_a_kill_at_any_byte_of_a_save_leaves_what_was_saved_before(path, monkeypatch):
    writer, states = CassetteWriter(path, "recorded"), []
    writer.append(interaction(body=b"0", reply=b"ends in blank lines\n\n\n"))
    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", lambda _: states.append(path.read_bytes()))
    writer.append(interaction(body=b"1", reply=b"a: 'b\n\n  c\n"))
    [written], first = states, read_cassette(path).interactions[:1]
    for size in range(len(before) + len(b"unsaved: |\n"), len(written) + 1):
        assert parse_cassette(written[:size], "c.yaml").interactions == first
    path.write_bytes(written[:-40])
    assert len(vcr.cassette.Cassette.load(path=str(path))) == 1
    CassetteWriter(path, "recorded").append(numbered(2))
    assert numbers(path) == [0, 2]


def test_a_cassette_of_the_first_release_opens_and_is_added_to(path):
    released = Path(__file__).parents[1] / "released" / "cassette.yaml"
    path.write_bytes(released.read_bytes())
    before = read_cassette(path).interactions
    assert [item.response.status for item in before] == [200, 200]
    writer = CassetteWriter(path, "recorded")
    writer.append(numbered(0))
    writer.append(numbered(1))
    assert read_cassette(path).interactions == [*before, numbered(0), numbered(1)]
