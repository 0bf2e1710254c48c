"""What the built-in adapters share. None of it needs a library."""

import socket
from contextlib import suppress

import pytest

from blockproof import Call, Options, Unsupported
from blockproof.conformance.adapters.libraries import provider_fields
from blockproof.conformance.adapters.libraries.offline import offline
from blockproof.conformance.adapters.libraries.routes import load, route


def call(dialect="openai-chat", host="", model="m", **options):
    where = {"host": host, "base_url": "http://127.0.0.1:1234/case", "dialect": dialect}
    return Call(model, [], options=Options(**options), **where)


@pytest.fixture
def looked_up(monkeypatch):
    names = []
    monkeypatch.setattr(f"{offline.__module__}._look_up", lambda *server: names.append(server))
    monkeypatch.setattr(socket, "getaddrinfo", socket.getaddrinfo)
    return names


@pytest.mark.parametrize("server", [("media.invalid", 443), ("127.0.0.1", 1235)])
def test_a_call_that_needs_another_server_is_unsupported(looked_up, server):
    with pytest.raises(Unsupported, match=server[0]), offline(call()), suppress(OSError):
        socket.getaddrinfo(*server)
    assert looked_up == []


def test_the_calls_server_is_reached_and_its_errors_are_kept(looked_up):
    with offline(call()):
        socket.getaddrinfo("127.0.0.1", 1234)
    with pytest.raises(KeyError), offline(call()):
        raise KeyError
    socket.getaddrinfo("127.0.0.1", 1235)
    assert looked_up == [("127.0.0.1", 1234), ("127.0.0.1", 1235)]


def test_a_further_host_needs_a_class_of_its_own():
    routes = {"openai-chat": "OpenAI", "groq/openai-chat": "Groq"}
    found = [route(routes, call(host=host)) for host in ("openai", "groq", "compatible")]
    assert found == ["OpenAI", "Groq", "OpenAI"]
    with pytest.raises(Unsupported, match="no class for openai-chat on mistral"):
        route(routes, call(host="mistral"))


def test_a_missing_package_is_unsupported():
    with pytest.raises(Unsupported, match="no_such_package"):
        load("no_such_package:Model")


@pytest.mark.parametrize(
    ("model", "thinking"),
    [
        ("claude-haiku-4-5", {"type": "enabled", "budget_tokens": 2048}),
        ("claude-opus-4-7", {"type": "adaptive"}),
    ],
)
def test_reasoning_is_asked_for_as_the_model_takes_it(model, thinking):
    asked = call("anthropic", model=model, thinking=2048)
    assert provider_fields.claude_fields(asked) == {"thinking": thinking}
