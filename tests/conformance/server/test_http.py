import socket
from http.client import HTTPConnection, IncompleteRead

import pytest

from blockproof.conformance.server import http
from blockproof.conformance.server.http import HttpServer, Outgoing

REPLIES = {
    "/list": Outgoing(200, {}, [b"a", b"", b"bc"]),
    "/reset-chunks": Outgoing(200, {}, [b"a"], reset=True),
    "/reset-length": Outgoing(200, {}, b"abcd", reset=True),
    "/header": Outgoing(200, {"x-note": "a\r\nset-cookie: b"}, b""),
}
UPGRADE = b"connection: Upgrade, HTTP2-Settings\r\nupgrade: h2c\r\nhttp2-settings: AA\r\n"


def handler(request):
    if request.path == "/lazy":
        return Outgoing(200, {}, iter([b"a", b"", b"bc"]))
    return REPLIES.get(request.path) or Outgoing(200, {}, request.method.encode() + request.body)


@pytest.fixture(scope="module")
def address():
    with HttpServer(handler) as server:
        yield server.server_address


@pytest.fixture
def peer(address):
    with socket.create_connection(address, timeout=5) as connection:
        yield connection


def head(path="/", more=b"", method=b"POST"):
    return b"%b %b HTTP/1.1\r\nhost: x\r\n%b\r\n" % (method, path.encode(), more)


def exchange(peer, *pieces):
    for piece in pieces:
        peer.sendall(piece)
    peer.shutdown(socket.SHUT_WR)
    return b"".join(iter(lambda: peer.recv(65536), b""))


def test_it_listens_on_loopback_only(address):
    assert address[0] == "127.0.0.1"


@pytest.mark.parametrize("path", ["/list", "/lazy"])
def test_each_piece_is_one_chunk_and_an_empty_one_ends_nothing(peer, path):
    assert exchange(peer, head(path)).endswith(b"\r\n\r\n1\r\na\r\n2\r\nbc\r\n0\r\n\r\n")


def test_a_connection_serves_many_requests_in_order(peer):
    requests = [head(more=b"content-length: 1\r\n") + b"%d" % i for i in range(3)]
    answers = exchange(peer, b"".join(requests)).split(b"HTTP/1.1 200")[1:]
    assert [answer[-5:] for answer in answers] == [b"POST0", b"POST1", b"POST2"]


def test_a_connection_closes_when_the_client_asks(peer):
    peer.sendall(head(more=b"connection: close\r\n"))
    assert b"".join(iter(lambda: peer.recv(65536), b"")).endswith(b"POST")


def test_a_chunked_request_may_come_byte_by_byte(peer):
    data = head(more=b"transfer-encoding: chunked\r\n") + b"1\r\na\r\n2\r\nbc\r\n0\r\n\r\n"
    assert exchange(peer, *(bytes([byte]) for byte in data)).endswith(b"POSTabc")


def test_expect_is_answered_before_the_body(peer):
    peer.sendall(head(more=b"expect: 100-continue\r\ncontent-length: 2\r\n"))
    assert peer.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
    assert exchange(peer, b"hi").endswith(b"POSThi")


@pytest.mark.parametrize("method", [b"POST", b"PUT"])
def test_an_offer_of_http2_is_declined_and_the_request_kept(peer, method):
    request = head("/", UPGRADE + b"content-length: 2\r\n", method) + b"hi"
    assert exchange(peer, request * 2).count(method + b"hi") == 2


def test_a_stated_size_past_the_limit_is_refused_before_the_body(peer):
    size = b"content-length: %d\r\n" % (http.MAX_BODY + 1)
    peer.sendall(head(more=b"expect: 100-continue\r\n" + size))
    assert peer.recv(1000).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("size", "status"), [(2**20, 200), (2**20 + 1, 413), (2**23, 413)])
def test_a_client_that_sends_too_much_sees_the_413(address, monkeypatch, chunked, size, status):
    monkeypatch.setattr(http, "MAX_BODY", 2**20)
    client = HTTPConnection(*address, timeout=5)
    client.request("POST", "/", iter([bytes(size)]) if chunked else bytes(size))
    assert client.getresponse().status == status
    client.close()


@pytest.mark.parametrize(
    "data",
    [
        b"\x16\x03\x01\x02\x00",
        b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n",
        head(more=b"content-length: many\r\n"),
        head(more=b"transfer-encoding: chunked\r\n") + b"zz\r\n",
        head(more=b"x: " + b"y" * 2 * http.MAX_HEAD),
        head(more=b"transfer-encoding: chunked\r\n") + b"0\r\nx: " + b"y" * 2 * http.MAX_HEAD,
        head("localhost:1", method=b"CONNECT"),
    ],
    ids=["tls", "http2", "length", "chunk", "long-head", "long-trailer", "connect"],
)
def test_malformed_http_gets_a_400_and_no_traceback(peer, data, capfd):
    assert exchange(peer, data).startswith(b"HTTP/1.1 400")
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("path", ["/reset-chunks", "/reset-length"])
def test_a_reset_leaves_the_message_incomplete(address, path):
    client = HTTPConnection(*address, timeout=5)
    client.request("POST", path)
    with pytest.raises(IncompleteRead):
        client.getresponse().read()
    client.close()


def test_a_line_break_in_a_value_starts_no_header(peer):
    assert b"\r\nx-note: a set-cookie: b\r\n" in exchange(peer, head("/header"))


def test_head_gets_no_body(peer):
    assert exchange(peer, head(method=b"HEAD")).endswith(b"\r\n\r\n")
