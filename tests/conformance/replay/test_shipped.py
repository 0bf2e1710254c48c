"""The shipped cassettes say where they came from, and the official SDKs agree with us on them."""

from importlib import import_module

import pytest

from blockproof.cassettes.read import find_cassettes, read_cassette
from blockproof.conformance.lint import lint
from blockproof.conformance.suites.replay.recordings import SHIPPED
from blockproof.reference.errors import ProviderError
from blockproof.reference.inspection import read_request
from blockproof.reference.registry import recognise


def name(path):
    return path.relative_to(SHIPPED).as_posix()


def summary(completion):
    calls = [(call.name, call.input) for call in completion.calls]
    return completion.text, calls, completion.finish, completion.usage


@pytest.mark.parametrize("path", list(find_cassettes([SHIPPED])), ids=name)
def test_each_is_labelled_with_its_origin(path):
    cassette = read_cassette(path)
    assert cassette.origin == name(path).partition("/")[0]
    assert cassette.source.startswith(("llama.cpp", "Ollama")) == (cassette.origin == "recorded")


@pytest.mark.parametrize("path", list(find_cassettes([SHIPPED / "scripted"])), ids=name)
def test_the_official_sdk_reads_each_scripted_reply_as_we_do(path):
    for interaction in read_cassette(path).interactions:
        dialect, response = recognise(interaction.request), interaction.response
        sdk = import_module(f"tests.providers.{dialect.name.replace('-', '_')}.sdk")
        stream = read_request(dialect, interaction.request).options.stream
        try:
            ours = dialect.read_response(response)
        except ProviderError as error:
            if response.status == 200:
                with pytest.raises(Exception, match=error.message):
                    sdk.decode(response.body, stream)
        else:
            assert summary(sdk.decode(response.body, stream)) == summary(ours)


def test_they_hold_nothing_for_lint_to_find():
    assert lint(SHIPPED).passed(strict=True)
