"""The host's download of the save, and the loading of another."""

import asyncio
from contextlib import ExitStack

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from cutcard.engine.errors import CutcardError
from cutcard.server.host import ServerHost
from cutcard.store.faults import LARGEST_SAVE, TOO_LARGE, BusySaveError
from cutcard.store.save import Save
from cutcard.store.transfer import exported, received

LOOKS, SECONDS_BETWEEN_LOOKS = 20, 0.1  # for another program to let go of the save


async def save_file(host: ServerHost, request: Request) -> Response:
    if not request.scope["credentials"].is_host:
        return PlainTextResponse("Only the host can do that.", 403)
    try:
        return await (_load(host, request) if request.method == "PUT" else _download(host))
    except CutcardError as error:
        return PlainTextResponse(str(error), 422)


async def _download(host: ServerHost) -> Response:
    content = await run_in_threadpool(exported, host.save)
    return Response(content, media_type="application/vnd.sqlite3")


async def _load(host: ServerHost, request: Request) -> Response:
    if int(request.headers.get("content-length", LARGEST_SAVE + 1)) > LARGEST_SAVE:
        return PlainTextResponse(TOO_LARGE, 413)
    with ExitStack() as held:
        loaded = await run_in_threadpool(held.enter_context, received(await request.body()))
        await _wait_until_free(host.save)
        host.load(loaded)
    return PlainTextResponse(" ".join(loaded.notices))


async def _wait_until_free(save: Save) -> None:
    """SQLite would wait too, but on the thread that answers every page."""
    for _ in range(LOOKS):
        if await run_in_threadpool(save.database.is_free):
            return
        await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
    raise BusySaveError(save.path)
