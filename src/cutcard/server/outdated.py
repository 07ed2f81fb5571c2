"""A page that stayed open while Cutcard was upgraded. It is kept from the table."""

import json

from starlette.websockets import WebSocket

from cutcard.server.client import Client

PROTOCOL = "3"  # raise it, here and in the page's connection.js, when an older page would break
_WORDS = "Cutcard has been updated. Reload this page to go on."
# In shapes that 1.0.0's page shows. Later pages see `is_outdated`, and reload themselves.
_NOTICE = json.dumps({"type": "coach", "words": _WORDS, "is_outdated": True})
_REFUSAL = json.dumps({"type": "reply", "error": _WORDS})


def is_outdated(socket: WebSocket) -> bool:
    is_a_page = "origin" in socket.headers
    return is_a_page and socket.query_params.get("protocol") != PROTOCOL


async def ask_to_reload(client: Client) -> None:
    client.send(_NOTICE)
    await client.run(lambda _: client.send(_REFUSAL))
