"""Carries messages between the sockets and the session, and gives it a clock and threads."""

import asyncio
from functools import partial
from itertools import count

from starlette.websockets import WebSocket

from cutcard.engine.errors import CutcardError
from cutcard.server.client import Client
from cutcard.server.outdated import ask_to_reload, is_outdated
from cutcard.server.quotas import Quotas
from cutcard.server.wire import parse_message
from cutcard.session import protocol
from cutcard.session.admission import Pass
from cutcard.session.encoding import encode
from cutcard.session.events import Chore, Dismissal, Letter, Output, Reply
from cutcard.session.session import Session
from cutcard.store.save import Save

TOO_FAST = "Too many messages at once. Slow down a little."


class Hub:
    def __init__(self, session: Session, quotas: Quotas) -> None:
        self.session, self._quotas = session, quotas
        self._clients: dict[int, Client] = {}
        self._pages = count(1)
        self._chores: set[asyncio.Task[None]] = set()
        self._timer: asyncio.TimerHandle | None = None

    async def serve(self, socket: WebSocket, held: Pass) -> None:
        if not self._has_room_for(held):
            await socket.close()
            return
        page = next(self._pages)
        client = self._clients[page] = Client(socket, held, self._quotas)
        try:
            await (ask_to_reload(client) if is_outdated(socket) else self._visit(page, client))
        finally:
            del self._clients[page]

    def load_save(self, loaded: Save) -> None:
        self._carry(self.session.load_save(loaded, _now()))

    async def _visit(self, page: int, client: Client) -> None:
        try:
            self._carry(self.session.arrive(page, client.held, _now()))
            await client.run(partial(self._receive, page))
        finally:
            self._carry(self.session.depart(page, _now()))

    def _has_room_for(self, held: Pass) -> bool:
        same = [each.held for each in self._clients.values() if each.held.is_host == held.is_host]
        own = [other for other in same if held.is_host or other.device == held.device]
        return len(own) < self._quotas.pages_a_device and len(same) < self._quotas.guest_pages

    def _receive(self, page: int, text: str | bytes) -> None:
        client, request = self._clients[page], None
        client.unanswered += 1
        try:
            allowed = client.rate.allows_another()
            request = parse_message(text)
            if isinstance(request, protocol.Lesson):
                allowed &= client.unanswered <= self._quotas.lessons_open
            if not allowed:
                raise CutcardError(TOO_FAST)
        except CutcardError as error:
            self._post([Letter(page, Reply(request.id if request else None, str(error)))])
        else:
            self._carry(self.session.receive(page, request, _now()))

    def _carry(self, out: Output) -> None:
        self._post(out.letters)
        for chore in out.chores:
            task = asyncio.create_task(self._do(chore))
            self._chores.add(task)
            task.add_done_callback(self._chores.discard)
        if self._timer:
            self._timer.cancel()
        loop = asyncio.get_running_loop()
        self._timer = None if out.deadline is None else loop.call_at(out.deadline, self._tick)

    def _tick(self) -> None:
        self._carry(self.session.tick(_now()))

    async def _do(self, chore: Chore) -> None:
        self._post([await asyncio.to_thread(chore)])

    def _post(self, letters: list[Letter]) -> None:
        for (page, news), text in zip(letters, encode(letters), strict=True):
            if (client := self._clients.get(page)) is None:
                continue
            client.send(text)
            if isinstance(news, Reply):
                client.unanswered -= 1
            elif isinstance(news, Dismissal):
                client.close_when_sent()


def _now() -> float:
    return asyncio.get_running_loop().time()
