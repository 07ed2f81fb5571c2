"""Carries messages between the sockets and the session, and gives it a clock and threads."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from functools import partial
from itertools import count

from starlette.websockets import WebSocket

from cutcard.engine.errors import CutcardError
from cutcard.host import Host
from cutcard.server.address import Address
from cutcard.server.client import Client
from cutcard.server.quotas import Quotas
from cutcard.server.wire import parse_message
from cutcard.session import protocol
from cutcard.session.admission import Credentials
from cutcard.session.encoding import encode
from cutcard.session.events import Dismissal, Reply, Send
from cutcard.session.game import Game
from cutcard.session.messages import Arrive, Depart, Message, Received, Tick
from cutcard.session.pace import Timeouts
from cutcard.session.state import Hosting
from cutcard.store.save import INVITATION, Save
from cutcard.workers.job_queue import Job
from cutcard.workers.thread import ThreadWorker, cached_indices

PROTOCOL = "3"  # raise it, here and in the page's connection.js, when an older page would break
TOO_FAST = "Too many messages at once. Slow down a little."


class ServerHost(Host):
    def __init__(
        self, save: Save, game: Game, address: Address, timeouts: Timeouts, quotas: Quotas
    ) -> None:
        urls = tuple(address.shared_urls) if address.is_shared else ()
        if address.is_shared:
            admission = replace(game.admission, invitation=save.secret(INVITATION))
            game = replace(game, admission=admission)
        hosting = Hosting(cached_indices, bool(save.path), urls, timeouts)
        super().__init__(save, game, hosting)
        self._quotas, self._pages = quotas, count(1)
        self._clients: dict[int, Client] = {}
        self._reading: set[asyncio.Task[None]] = set()
        self._timer: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def running(self, _: object) -> AsyncIterator[None]:
        """The analyzer is best loaded at once, while the browser is still opening."""
        loop = asyncio.get_running_loop()
        self._worker = ThreadWorker(lambda report: loop.call_soon_threadsafe(self.send, report))
        with closing(self._worker):
            self.send(Tick())
            yield

    async def serve(self, socket: WebSocket, credentials: Credentials) -> None:
        if not self._has_room_for(credentials):
            await socket.close()
            return
        page = next(self._pages)
        client = self._clients[page] = Client(socket, credentials, self._quotas)
        try:
            # A page that stayed open while Cutcard was upgraded is told to reload itself.
            if "origin" in socket.headers and socket.query_params.get("protocol") != PROTOCOL:
                client.send('{"is_outdated":true}')
                await client.run(lambda _: None)
            else:
                self.send(Arrive(page, credentials))
                await client.run(partial(self._receive, page))
        finally:
            del self._clients[page]
            self.send(Depart(page))

    def now(self) -> float:
        return asyncio.get_running_loop().time()

    def deliver(self, events: list[Send]) -> None:
        for (page, event), text in zip(events, encode(events), strict=True):
            if (client := self._clients.get(page)) is None:
                continue
            client.send(text)
            if isinstance(event, Reply):
                client.unanswered -= 1
            elif isinstance(event, Dismissal):
                client.close_when_sent()

    def read(self, function: Callable[[], Message]) -> None:
        async def on_a_thread() -> None:
            self.send(await asyncio.to_thread(function))

        self._reading.add(task := asyncio.create_task(on_a_thread()))
        task.add_done_callback(self._reading.discard)

    def work(self, jobs: Sequence[Job], is_urgent: bool) -> None:
        self._worker.take(jobs, is_urgent)

    def wake(self, time: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        loop = asyncio.get_running_loop()
        self._timer = None if time is None else loop.call_at(time, self.send, Tick())

    def _has_room_for(self, credentials: Credentials) -> bool:
        same = [
            each.credentials
            for each in self._clients.values()
            if each.credentials.is_host == credentials.is_host
        ]
        own = [other for other in same if credentials.is_host or other.device == credentials.device]
        return len(own) < self._quotas.pages_a_device and len(same) < self._quotas.guest_pages

    def _receive(self, page: int, text: str | bytes) -> None:
        client, request = self._clients[page], None
        client.unanswered += 1
        try:
            allowed = client.rate.allows_another()
            request = parse_message(text)
            if isinstance(
                request, protocol.Query | protocol.PlanCommand | protocol.Act
            ):  # may wait
                allowed &= client.unanswered <= self._quotas.queries_open
            if not allowed:
                raise CutcardError(TOO_FAST)
        except CutcardError as error:
            self.deliver([Send(page, Reply(request.id if request else None, str(error)))])
        else:
            self.send(Received(page, request))
