"""The routes."""

import mimetypes
from functools import partial
from io import BytesIO
from threading import Lock

import segno
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from cutcard.engine.errors import CutcardError
from cutcard.server.access import PAGE, Access, guarded
from cutcard.server.host import ServerHost
from cutcard.server.save_route import save_file
from cutcard.session.visitor_json import invitation_links

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# Windows takes these from its registry, where any program may have changed them.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def make_app(host: ServerHost, access: Access) -> ASGIApp:
    async def table_socket(socket: WebSocket) -> None:
        await host.serve(socket, socket.scope["credentials"])

    def invitation_code(request: Request) -> Response:
        links = invitation_links(host.state)
        if not (links and request.scope["credentials"].is_host):
            return Response(status_code=403)
        picture = BytesIO()
        segno.make_qr(links[0]).save(picture, kind="svg", light="#fff", omitsize=True)
        return Response(picture.getvalue(), media_type="image/svg+xml")

    def workbook(_: Request) -> Response:
        from cutcard.workbook.book import main_workbook  # slow to load, and seldom wanted

        saved_as = {"Content-Disposition": 'attachment; filename="cutcard.xlsx"'}
        with one_workbook_at_a_time:
            return Response(main_workbook(host.game.table.rules), 200, saved_as, XLSX)

    one_workbook_at_a_time = Lock()
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    routes = [
        WebSocketRoute("/table", table_socket),
        WebSocketRoute("/{other:path}", WebSocket.close),
        Route("/cutcard.xlsx", workbook),
        Route("/cutcard.db", partial(save_file, host), methods=["GET", "PUT"]),
        Route("/invitation.svg", invitation_code),
        Mount("/", StaticFiles(directory=PAGE, html=True)),
    ]
    app = Starlette(
        routes=routes, exception_handlers={CutcardError: _cannot}, lifespan=host.running
    )
    return guarded(app, access)


def _cannot(_: Request, error: Exception) -> Response:
    return PlainTextResponse(str(error), 501)
