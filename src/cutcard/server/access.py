"""Who may come in. Every request and every socket passes through here first."""

from pathlib import Path
from secrets import token_urlsafe
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import FileResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from cutcard.host import Host
from cutcard.server.address import Address
from cutcard.server.headers import adding_headers
from cutcard.session.admission import Admission, Credentials, matches
from cutcard.store.guests import Welcome

HOST_SECRET = "host"
A_YEAR = 365 * 24 * 3600
PAGE = Path(__file__).parents[1] / "page"
LINK_CLOSED = 4403  # as a socket's closing code, which a page can read, unlike a refusal
_PAGES: dict[Welcome | None, str] = {
    Welcome.REMOVED: "removed.html",
    Welcome.BARRED: "removed.html",
    Welcome.RELEASED: "moved.html",
}
_OPEN_TO_ALL = ("/core/closed.css", "/icon.svg")


class ClosedLink(FileResponse):
    """For someone whose link once worked."""


class Access:
    def __init__(self, address: Address, host: Host) -> None:
        self.address, self._host, save = address, host, host.save
        if address.is_shared:
            self._host_secret = save.secret(HOST_SECRET)
            # Tables on one machine share their cookies.
            self._prefix = f"cutcard-{save.secret('name')[:8]}-"

    @property
    def admission(self) -> Admission:
        return self._host.game.admission

    def host_link(self, url: str) -> str:
        return f"{url}?key={self._host_secret}" if self.address.is_shared else url

    def check(self, request: HTTPConnection) -> Credentials | Response:
        """The visitor's credentials, or the response that they get instead."""
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not self.address.answers_to(host):
            return PlainTextResponse("This table does not answer to that name.", 403)
        if origin is not None and origin.lower().partition("://")[2] != host.lower():
            return PlainTextResponse("Other sites may not use this table.", 403)
        if not self.address.is_shared:
            return Credentials(is_host=True)
        key, invitation, device = (
            request.cookies.get(self._prefix + name, "") for name in ("key", "invitation", "device")
        )
        if matches(request.query_params.get("key", ""), self._host_secret):
            return self._welcome(host, key=self._host_secret)
        if matches(request.query_params.get("invitation", ""), self.admission.invitation):
            return self._welcome(
                host, invitation=self.admission.invitation, device=device or token_urlsafe(16)
            )
        credentials = Credentials(matches(key, self._host_secret), invitation, device)
        path = request.scope["path"]
        if self.admission.admits(credentials) or path in _OPEN_TO_ALL:
            return credentials
        if key or invitation or {"key", "invitation"} & request.query_params.keys():
            page = _PAGES.get(self.admission.welcome_for(credentials), "closed.html")
            return ClosedLink(PAGE / page, 200 if path == "/closed.html" else 403)
        return PlainTextResponse("This table opens only from its own link.", 403)

    def _welcome(self, host: str, **cookies: str) -> Response:
        """Move the secret into a cookie, so that it does not stay in the address bar."""
        public = urlsplit(self.address.public_url or "")
        over_tls = public.scheme == "https" and public.netloc.lower() == host.lower()
        response = RedirectResponse("/", 303)
        for name, value in cookies.items():
            response.set_cookie(self._prefix + name, value, A_YEAR, httponly=True, secure=over_tls)
        return response


def guarded(app: ASGIApp, access: Access) -> ASGIApp:
    """Checks access before the app, which finds the visitor's credentials in its scope."""

    async def checked(scope: Scope, receive: Receive, send: Send) -> None:
        send, is_lifespan = adding_headers(scope, send), scope["type"] == "lifespan"
        answer = Credentials() if is_lifespan else access.check(HTTPConnection(scope))
        if isinstance(answer, Credentials):
            await app({**scope, "credentials": answer}, receive, send)
        elif scope["type"] == "http":
            await answer(scope, receive, send)
        else:
            socket = WebSocket(scope, receive, send)
            if isinstance(answer, ClosedLink):
                await socket.accept()
            await socket.close(LINK_CLOSED)

    return checked
