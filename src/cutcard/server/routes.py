"""The routes."""

import mimetypes
from io import BytesIO
from threading import Lock

import segno
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from cutcard.server.access import PAGE, Door, Guarded
from cutcard.server.hub import Hub

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
HEADERS = [
    ("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'; base-uri 'none'"),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "no-referrer"),
    ("Cache-Control", "no-cache"),
]


def make_app(hub: Hub, door: Door) -> ASGIApp:
    async def table_socket(socket: WebSocket) -> None:
        await hub.serve(socket, socket.scope["pass"])

    def invitation_code(request: Request) -> Response:
        links = door.admission.invitation_links
        if not (links and request.scope["pass"].is_host):
            return Response(status_code=403)
        picture = BytesIO()
        segno.make_qr(links[0]).save(picture, kind="svg", light="#fff", omitsize=True)
        return Response(picture.getvalue(), media_type="image/svg+xml")

    def workbook(_: Request) -> Response:
        from cutcard.workbook.book import main_workbook  # slow to load, and seldom wanted

        saved_as = {"Content-Disposition": 'attachment; filename="cutcard.xlsx"'}
        with one_workbook_at_a_time:
            return Response(main_workbook(hub.session.game.table.rules), 200, saved_as, XLSX)

    one_workbook_at_a_time = Lock()
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which stops modules
    routes = [
        WebSocketRoute("/table", table_socket),
        WebSocketRoute("/{other:path}", WebSocket.close),
        Route("/cutcard.xlsx", workbook),
        Route("/invitation.svg", invitation_code),
        Mount("/", StaticFiles(directory=PAGE, html=True)),
    ]
    return Guarded(Starlette(routes=routes), door)
