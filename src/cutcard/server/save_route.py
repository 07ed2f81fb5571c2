"""The host's download of the save, and the loading of another."""

from contextlib import ExitStack

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from cutcard.engine.errors import CutcardError
from cutcard.server.hub import Hub
from cutcard.store.faults import LARGEST_SAVE, TOO_LARGE
from cutcard.store.transfer import exported, received


async def save_file(hub: Hub, request: Request) -> Response:
    if not request.scope["pass"].is_host:
        return PlainTextResponse("Only the host can do that.", 403)
    if request.method != "PUT":
        content = await run_in_threadpool(exported, hub.session.game.save)
        return Response(content, media_type="application/vnd.sqlite3")
    if int(request.headers.get("content-length", LARGEST_SAVE + 1)) > LARGEST_SAVE:
        return PlainTextResponse(TOO_LARGE, 413)
    try:
        with ExitStack() as held:
            loaded = await run_in_threadpool(held.enter_context, received(await request.body()))
            hub.load_save(loaded)
    except CutcardError as error:
        return PlainTextResponse(str(error), 422)
    return PlainTextResponse(" ".join(loaded.notices))
