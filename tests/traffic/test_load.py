import re

from blockproof.cassettes.compression import GZIP_MAGIC
from blockproof.cassettes.leaks import find_credentials
from blockproof.cassettes.model import CassetteError, NotACassette
from blockproof.cassettes.scrub import scrub


def test_every_file_loads(traffic_files, traffic):
    # A source distribution also holds configuration, outside its cassette folders.
    errors = [
        str(result)
        for name, result in traffic_files
        if isinstance(result, CassetteError)
        and (re.search("cassettes/|_vcr/", name) or not isinstance(result, NotACassette))
    ]
    assert errors == []
    assert traffic


def test_no_body_is_left_compressed(traffic):
    assert [name for name, _, item in traffic if item.response.body.startswith(GZIP_MAGIC)] == []


def test_scrubbing_leaves_no_credential_and_keeps_every_conversation_exact(traffic):
    for name, _, item in traffic:
        clean = scrub(item)
        assert find_credentials(clean) == [], name
        conversation = re.search(rb'"(messages|contents)"', item.request.body)
        if conversation and item.response.status == 200:
            assert clean.request.body == item.request.body, name
            assert clean.response.body == item.response.body, name
