"""The routes."""

import mimetypes
from pathlib import Path

from starlette.applications import Starlette
from starlette.routing import Mount, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from cutcard.web.access import Door, Guarded
from cutcard.web.client import Client
from cutcard.web.room import Room

STATIC = Path(__file__).with_name("static")
HEADERS = [
    ("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'; base-uri 'none'"),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "no-referrer"),
    ("Cache-Control", "no-cache"),
]


def make_app(room: Room, door: Door) -> ASGIApp:
    async def table_socket(socket: WebSocket) -> None:
        await socket.accept()
        await room.serve(Client(socket))

    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which stops modules
    routes = [
        WebSocketRoute("/table", table_socket),
        WebSocketRoute("/{other:path}", WebSocket.close),
        Mount("/", StaticFiles(directory=STATIC, html=True)),
    ]
    return Guarded(Starlette(routes=routes), door)
