"""The routes."""

import mimetypes
from pathlib import Path
from threading import Lock

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from cutcard.web.access import Door, Guarded
from cutcard.web.client import Client
from cutcard.web.room import Room

STATIC = Path(__file__).with_name("static")
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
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

    def workbook(_: Request) -> Response:
        from cutcard.workbook.book import main_workbook  # slow to load, and seldom wanted

        saved_as = {"Content-Disposition": 'attachment; filename="cutcard.xlsx"'}
        with one_workbook_at_a_time:
            return Response(main_workbook(room.game.table.rules), 200, saved_as, XLSX)

    one_workbook_at_a_time = Lock()
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which stops modules
    routes = [
        WebSocketRoute("/table", table_socket),
        WebSocketRoute("/{other:path}", WebSocket.close),
        Route("/cutcard.xlsx", workbook),
        Mount("/", StaticFiles(directory=STATIC, html=True)),
    ]
    return Guarded(Starlette(routes=routes), door)
