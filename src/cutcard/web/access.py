"""Who may come in. Every request and every socket passes through here first."""

from hmac import compare_digest
from secrets import token_urlsafe
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from cutcard.game.guests import find_guest
from cutcard.game.save import Save
from cutcard.web.address import Address

HOST_SECRET, INVITATION = "host", "invitation"
A_YEAR = 365 * 24 * 3600


class Pass(NamedTuple):
    """What a visitor came in with."""

    is_host: bool = False
    invitation: str = ""
    device: str = ""  # a guest's own token


class Door:
    def __init__(self, address: Address, save: Save) -> None:
        self.address, self._save = address, save
        if address.is_shared:
            self._host_secret, self._invitation = save.secret(HOST_SECRET), save.secret(INVITATION)
            self._prefix = (
                f"cutcard-{save.secret('name')[:8]}-"  # tables on one machine share cookies
            )

    def host_link(self, url: str) -> str:
        return f"{url}?key={self._host_secret}" if self.address.is_shared else url

    def invitation_links(self) -> list[str]:
        urls = self.address.shared_urls if self.address.is_shared else []
        return [f"{url}?invitation={self._invitation}" for url in urls]

    def replace_invitation(self) -> None:
        self._invitation = self._save.secret(INVITATION, renew=True)

    def admits(self, held: Pass) -> bool:
        """A guest in a seat stays welcome when the invitation is replaced."""
        if held.is_host or not held.device:
            return held.is_host
        guest = find_guest(self._save, held.device)
        return _matches(held.invitation, self._invitation) or bool(guest and guest.admitted)

    def check(self, request: HTTPConnection) -> Pass | Response:
        """The visitor's pass, or what the door says instead."""
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not self.address.answers_to(host):
            return PlainTextResponse("This table does not answer to that name.", 403)
        if origin is not None and origin.lower().partition("://")[2] != host.lower():
            return PlainTextResponse("Other sites may not use this table.", 403)
        if not self.address.is_shared:
            return Pass(is_host=True)
        key, invitation, device = (
            request.cookies.get(self._prefix + name, "") for name in ("key", "invitation", "device")
        )
        if _matches(request.query_params.get("key", ""), self._host_secret):
            return self._welcome(host, key=self._host_secret)
        if _matches(request.query_params.get("invitation", ""), self._invitation):
            return self._welcome(
                host, invitation=self._invitation, device=device or token_urlsafe(16)
            )
        held = Pass(_matches(key, self._host_secret), invitation, device)
        return (
            held
            if self.admits(held)
            else PlainTextResponse("This table opens only from its own link.", 403)
        )

    def _welcome(self, host: str, **cookies: str) -> Response:
        """Move the secret into a cookie, so that it does not stay in the address bar."""
        public = urlsplit(self.address.public_url or "")
        over_tls = public.scheme == "https" and public.netloc.lower() == host.lower()
        response = RedirectResponse("/", 303)
        for name, value in cookies.items():
            response.set_cookie(self._prefix + name, value, A_YEAR, httponly=True, secure=over_tls)
        return response


class Guarded:
    """An ASGI app behind a door. It finds the visitor's pass in the scope."""

    def __init__(self, app: ASGIApp, door: Door) -> None:
        self._app, self._door = app, door

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = Pass() if scope["type"] == "lifespan" else self._door.check(HTTPConnection(scope))
        if isinstance(answer, Pass):
            await self._app({**scope, "pass": answer}, receive, send)
        elif scope["type"] == "http":
            await answer(scope, receive, send)
        else:
            await WebSocketClose()(scope, receive, send)


def _matches(given: str, secret: str) -> bool:
    return compare_digest(given.encode(errors="replace"), secret.encode())
