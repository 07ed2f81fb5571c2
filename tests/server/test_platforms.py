"""Ways in which Windows and Safari differ, mocked."""

import asyncio
import mimetypes
import socket
import sys
from urllib.parse import urlsplit

import pytest
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from cutcard.server.running import make_server
from tests.server.harness import get, serving

TYPES = {
    "index.html": "text/html",
    "main.js": "text/javascript",
    "core/closed.css": "text/css",
    "icon.svg": "image/svg+xml",
}


def test_a_registry_with_wrong_types_is_overruled(monkeypatch):
    mimetypes.init()
    for file in TYPES:
        monkeypatch.setitem(mimetypes.types_map, "." + file.rpartition(".")[2], "text/plain")
    assert mimetypes.guess_type("icon.svg")[0] == "text/plain"
    with serving() as served:
        assert {file: get(served.url + file).headers.get_content_type() for file in TYPES} == TYPES


def test_windows_gets_the_loop_that_keeps_listening(monkeypatch):
    with serving() as served:
        config = make_server(served.host, served.access).config
    monkeypatch.setattr(sys, "platform", "win32")
    assert config.get_loop_factory() is asyncio.SelectorEventLoop


def test_a_phone_that_has_gone_silent_is_dropped(monkeypatch):
    """Uvicorn sends the pings, and with this protocol it does so only from version 0.44."""

    def impatient(hub, access):
        server = make_server(hub, access)
        assert server.config.ws_ping_interval and server.config.ws_ping_timeout
        server.config.ws_ping_interval = server.config.ws_ping_timeout = 0.05
        return server

    monkeypatch.setattr("tests.server.harness.make_server", impatient)
    with serving() as served:
        address = urlsplit(served.url)
        handshake = ClientProtocol(parse_uri(f"ws://{address.netloc}/table")).connect()
        with socket.create_connection((address.hostname, address.port), timeout=30) as phone:
            phone.sendall(handshake.serialize())
            heard = b"".join(iter(lambda: phone.recv(65536), b""))
    assert heard.startswith(b"HTTP/1.1 101") and b"ping timeout" in heard


@pytest.mark.parametrize(
    ("host", "allowed"),
    [("localhost:81", " ws://localhost:81 wss://localhost:81"), ("localhost:1; img-src *", "")],
)
def test_the_policy_names_the_socket_for_older_safaris(host, allowed):
    with serving() as served:
        policy = get(served.url, Host=host).headers["Content-Security-Policy"]
    assert f"; connect-src 'self'{allowed}; frame-ancestors" in policy
