"""What every response tells the browser about what a page may do."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import Message, Scope, Send


def headers_for(host: str) -> dict[str, str]:
    # Before version 16, Safari does not take 'self' to cover a socket to the same host.
    sockets = f" ws://{host} wss://{host}" if re.fullmatch(r"[\w.-]+(:\d+)?", host) else ""
    return {
        "Content-Security-Policy": f"default-src 'self'; connect-src 'self'{sockets}; "
        "frame-ancestors 'none'; base-uri 'none'",
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",
    }


def adding_headers(scope: Scope, send: Send) -> Send:
    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(headers_for(Headers(scope=scope).get("host", "")))
        await send(message)

    return send_with_headers
