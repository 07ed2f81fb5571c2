"""The pages at one game: what each asks for is done, and all of them are told."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from starlette.websockets import WebSocket

from cutcard.engine.errors import CutcardError
from cutcard.engine.steps import EventKind
from cutcard.game import seating
from cutcard.game.game import Frame, Game
from cutcard.training.background import Background
from cutcard.training.tutor import WARMING_UP, Tutor
from cutcard.web import protocol
from cutcard.web.access import Door, Pass
from cutcard.web.client import Client, encode
from cutcard.web.lessons import needs_analyzer, teach
from cutcard.web.limits import Limits, RateLimit
from cutcard.web.orders import obey
from cutcard.web.pace import Pace
from cutcard.web.scenes import Json, catalog, table_update
from cutcard.web.visitor import WATCHERS, Visitor

MOST_LESSONS_OPEN = 3
TOO_FAST = "Too many messages at once. Slow down a little."


class Room:
    def __init__(self, game: Game, background: Background, door: Door, limits: Limits) -> None:
        self.game, self.door, self._background, self._limits = game, door, background, limits
        self._pace = Pace(game, background, limits, on_time_up=self._publish)
        self._visitors: list[Visitor] = []
        self._lessons: set[asyncio.Task[None]] = set()
        self._invitations = door.invitation_links()

    async def serve(self, socket: WebSocket, held: Pass) -> None:
        if not self._has_room_for(held):
            await socket.close()
            return
        client, limits = Client(socket, self._limits.unsent_messages), self._limits
        tutor = Tutor(self.game, self._background)
        visitor = Visitor(client, held, self.game, tutor, RateLimit(limits.messages_a_second))
        visitor.identify()
        self._visitors.append(visitor)
        try:
            client.send(catalog())
            with suppress(CutcardError):  # a full disk must not keep anyone from looking
                self.game.change(seating.sit_in, visitor.screen)
            self._publish(to=[visitor] if visitor.screen == WATCHERS else None)
            await client.run(partial(self._receive, visitor))
        finally:
            self._visitors.remove(visitor)
            if visitor.screen != WATCHERS and len(self.game.table.screens) > 1:
                self._publish()

    def _has_room_for(self, held: Pass) -> bool:
        same = [v for v in self._visitors if v.held.is_host == held.is_host]
        own = sum(held.is_host or visitor.held.device == held.device for visitor in same)
        return own < self._limits.pages_a_device and len(same) < self._limits.guest_pages

    def _receive(self, visitor: Visitor, text: str | bytes) -> None:
        """Every message gets one reply, after whatever it changed."""
        reply: Json = {"type": "reply", "id": None, "error": None}
        try:
            allowed = visitor.rate.allows_another()
            request = protocol.parse_message(text)
            reply["id"] = request.id
            if not allowed:
                raise CutcardError(TOO_FAST)
            if visitor.client.is_dropped:
                raise CutcardError("You are no longer at this table.")
            if isinstance(request, protocol.Lesson):
                self._start_lesson(request, visitor, reply)
                return
            if isinstance(request, protocol.Order):
                self._carry_out(request, visitor)
        except CutcardError as error:
            reply["error"] = str(error)
        visitor.client.send(reply)

    def _carry_out(self, order: protocol.Order, visitor: Visitor) -> None:
        frames = obey(order, visitor, self._pace, self.door)
        if isinstance(order, protocol.CHANGES_WHO_IS_WHO):
            self._identify_everyone()
        same_screen = [other for other in self._visitors if other.screen == visitor.screen]
        self._publish(frames, to=same_screen if isinstance(order, protocol.Prefer) else None)

    def _start_lesson(self, request: protocol.Lesson, visitor: Visitor, reply: Json) -> None:
        if visitor.lessons_open >= MOST_LESSONS_OPEN:
            raise CutcardError(TOO_FAST)
        visitor.lessons_open += 1
        task = asyncio.create_task(self._teach(request, visitor, reply))
        self._lessons.add(task)
        task.add_done_callback(self._lessons.discard)

    async def _teach(self, request: protocol.Lesson, visitor: Visitor, reply: Json) -> None:
        try:
            if isinstance(request, protocol.AskHint) and not self._background.is_ready():
                visitor.client.send({"type": "coach", "words": WARMING_UP, "held_back": True})
            while needs_analyzer(request) and not self._background.is_ready():
                await asyncio.sleep(0.05)
            reply["version"] = self.game.table.version
            reply["result"] = await asyncio.to_thread(teach, request, visitor, self.game.scene)
        except CutcardError as error:
            reply["error"] = str(error)
        finally:
            visitor.lessons_open -= 1
        visitor.client.send(reply)

    def _identify_everyone(self) -> None:
        self._invitations = self.door.invitation_links()
        for visitor in self._visitors:
            visitor.identify()
            if not self.door.admits(visitor.held):
                visitor.screen = WATCHERS
                visitor.client.drop()

    def _publish(self, frames: Iterable[Frame] = (), to: list[Visitor] | None = None) -> None:
        """Let the table move on as far as it can, and then tell `to`, or everyone."""
        shown, problem = list(frames), None
        try:
            self._pace.advance({visitor.screen for visitor in self._visitors}, shown)
        except CutcardError as error:
            problem = str(error)
        scene, pace = self.game.scene, self._pace.status()
        has_ended = any(frame.kind == EventKind.SETTLE for frame in shown)
        updates: dict[str, str] = {}  # one for each counting system, however many use it
        for visitor in self._visitors if to is None or shown else to:
            visitor.tell_of_self(self._invitations)
            system = self.game.count_system(visitor.screen)
            if system.name not in updates:
                update = table_update(shown, scene, system) | {"pace": pace, "problem": problem}
                updates[system.name] = encode(update)
            if has_ended and (prompt := visitor.tutor.surprise_check()):
                visitor.client.send({"type": "count_check", "prompt": prompt})
            visitor.client.send(updates[system.name])
