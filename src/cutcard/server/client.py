"""One open page. Its messages queue up, so that a slow page holds up nobody else."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from cutcard.server.access import LINK_CLOSED
from cutcard.server.quotas import Quotas, RateLimit
from cutcard.session.admission import Credentials


class Client:
    def __init__(self, socket: WebSocket, credentials: Credentials, quotas: Quotas) -> None:
        self.credentials, self.rate = credentials, RateLimit(quotas.messages_a_second)
        self.unanswered = 0
        self._socket = socket
        self._unsent: asyncio.Queue[str | None] = asyncio.Queue(quotas.unsent_messages)
        self._dropped = asyncio.Event()

    def close_when_sent(self) -> None:
        self.send(None)

    def send(self, text: str | None) -> None:
        try:
            self._unsent.put_nowait(text)
        except asyncio.QueueFull:
            self.drop()

    def drop(self) -> None:
        self._dropped.set()

    async def run(self, on_message: Callable[[str | bytes], None]) -> None:
        """Pass messages both ways, until the page leaves or is dropped."""
        await self._socket.accept()
        jobs = (self._read(on_message), self._write(), self._dropped.wait())
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
        finally:
            for task in tasks:
                task.cancel()

    async def _read(self, on_message: Callable[[str | bytes], None]) -> None:
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            on_message(message.get("text") or message.get("bytes") or "")
            await asyncio.sleep(0)  # a burst from one page takes turns with the others

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the latter once the socket has closed
            while text := await self._unsent.get():
                await self._socket.send_text(text)
            await self._socket.close(LINK_CLOSED)
