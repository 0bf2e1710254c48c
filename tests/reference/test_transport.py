import socket
import time

import pytest

from blockproof import (
    Connection,
    ConnectionFailed,
    Conversation,
    Message,
    ScriptedProvider,
    TextBlock,
    get_dialect,
)

HELLO = Conversation("claude-sonnet-4-5", [Message("user", [TextBlock("Hi")])])


def test_extra_headers_arrive(fake_provider):
    with Connection(get_dialect("anthropic"), "key", headers={"X-Team": "tides"}) as connection:
        assert connection.send(fake_provider.reply("Yes.").url, HELLO).text == "Yes."
    assert fake_provider.requests[0].http.headers["x-team"] == "tides"


@pytest.mark.parametrize("listens", [False, True])
def test_a_server_that_is_absent_or_silent_is_a_connection_error(listens):
    with (
        socket.socket() as server,
        Connection(get_dialect("anthropic"), timeout=0.05) as connection,
    ):
        server.bind(("127.0.0.1", 0))
        if listens:
            server.listen()
        with pytest.raises(ConnectionFailed, match="no answer from 127") as raised:
            connection.send(f"http://127.0.0.1:{server.getsockname()[1]}", HELLO)
    assert isinstance(raised.value, ConnectionError)


def test_closing_closes_the_socket():
    with ScriptedProvider() as provider:
        with Connection(get_dialect("anthropic"), "key") as connection:
            connection.send(provider.url, HELLO)
            assert provider._server.connections
        for _ in range(500):
            time.sleep(0.01 if provider._server.connections else 0)
        assert not provider._server.connections


@pytest.mark.parametrize("given", [{"api_key": "secret\n"}, {"headers": {"x-key": "secret☃"}}])
def test_a_key_that_no_header_can_hold_is_refused_and_not_quoted(given):
    with pytest.raises(ValueError, match="no header can") as raised:
        Connection(get_dialect("anthropic"), **given)
    assert "secret" not in str(raised.value)
