"""Who may come in. Every request and every socket passes through here first."""

from hmac import compare_digest
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from cutcard.game.save import Save
from cutcard.web.address import Address

HOST_SECRET = "host"
A_YEAR = 365 * 24 * 3600


class Door:
    def __init__(self, address: Address, save: Save) -> None:
        self.address = address
        self._host_secret = save.secret(HOST_SECRET) if address.is_shared else None
        self._cookie = f"cutcard-{address.port}"  # browsers share cookies between ports

    def host_link(self, url: str) -> str:
        return f"{url}?key={self._host_secret}" if self._host_secret else url

    def answer(self, request: HTTPConnection) -> Response | None:
        """What the door itself says to a request, or None to let it in."""
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not self.address.answers_to(host):
            return PlainTextResponse("This table does not answer to that name.", 403)
        if origin is not None and origin.lower().partition("://")[2] != host.lower():
            return PlainTextResponse("Other sites may not use this table.", 403)
        if self._host_secret is None:
            return None
        if _matches(request.query_params.get("key"), self._host_secret):
            return self._welcome(host, self._host_secret)
        if _matches(request.cookies.get(self._cookie), self._host_secret):
            return None
        return PlainTextResponse("This table opens only from its own link.", 403)

    def _welcome(self, host: str, secret: str) -> Response:
        """Move the secret into a cookie, so that it does not stay in the address bar."""
        public = urlsplit(self.address.public_url or "")
        over_tls = public.scheme == "https" and public.netloc.lower() == host.lower()
        response = RedirectResponse("/", 303)
        response.set_cookie(self._cookie, secret, A_YEAR, httponly=True, secure=over_tls)
        return response


class Guarded:
    """An ASGI app behind a door."""

    def __init__(self, app: ASGIApp, door: Door) -> None:
        self._app, self._door = app, door

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = None if scope["type"] == "lifespan" else self._door.answer(HTTPConnection(scope))
        if answer is None:
            await self._app(scope, receive, send)
        elif scope["type"] == "http":
            await answer(scope, receive, send)
        else:
            await WebSocketClose()(scope, receive, send)


def _matches(given: str | None, secret: str) -> bool:
    return given is not None and compare_digest(given.encode(errors="replace"), secret.encode())
