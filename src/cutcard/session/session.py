"""The pages at one game: what each asks for is done, and all of them are told."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache, partial

from cutcard.engine.errors import CutcardError
from cutcard.learning.analyst import Analyst
from cutcard.learning.coach.coach import WARMING_UP, Coach
from cutcard.session import protocol, queries
from cutcard.session.absences import Absences
from cutcard.session.admission import Admission, Pass
from cutcard.session.catalog import catalog
from cutcard.session.commands import obey
from cutcard.session.events import (
    Catalog,
    CoachWords,
    CountCheck,
    Dismissal,
    Letter,
    News,
    Output,
    Reply,
    TableUpdate,
    You,
)
from cutcard.session.own_update import own_update
from cutcard.session.pace import POLL_SECONDS, Pace, Patience
from cutcard.session.updates import common_update
from cutcard.session.visitor import WATCHERS, Standing, Visitor
from cutcard.store.guests import Guest
from cutcard.store.save import Save, SavedGame
from cutcard.table import seating
from cutcard.table.frames import Frame, ends_a_round

STARTED_AFRESH = "The host has started afresh, with new seats and bankrolls."
LOADED = "The host has loaded another save."


class Session:
    """Each method takes the time in seconds, on any clock that does not go back."""

    def __init__(
        self, game: SavedGame, analyst: Analyst, admission: Admission, patience: Patience
    ) -> None:
        self.game, self.admission, self._analyst = game, admission, analyst
        self._patience, self._pace = patience, Pace(game, analyst, patience)
        self._absences = Absences()
        self._visitors: dict[int, Visitor] = {}
        self._lessons: list[tuple[protocol.Lesson, Visitor]] = []  # waiting for the analyst
        self._out = Output()

    def arrive(self, page: int, held: Pass, now: float) -> Output:
        """A page has opened. Its number is the caller's to choose."""
        visitor = Visitor(page, held, self.game, Coach(self.game, self._analyst))
        visitor.identify(self.admission)
        if visitor.standing is Standing.SHUT_OUT:
            self._tell(visitor, Dismissal())
            return self._output(now)
        self._visitors[page] = visitor
        self._tell(visitor, Catalog(catalog()))
        with suppress(CutcardError):  # a full disk must not keep anyone from looking
            if not self.game.table.play:  # a page that only reconnects must not hurry anyone
                self.game.change(seating.sit_in, visitor.screen)
        if visitor.coach.speaks_unasked:
            self._analyst.is_ready()  # which hurries it
        self._publish(now, to=[visitor] if visitor.screen == WATCHERS else None)
        if held.is_host and (notices := self.game.save.notices):
            self._tell(visitor, CoachWords(" ".join(notices), held_back=True))
            notices.clear()
        return self._output(now)

    def depart(self, page: int, now: float) -> Output:
        visitor = self._visitors.pop(page, None)
        self._lessons = [lesson for lesson in self._lessons if lesson[1] is not visitor]
        if visitor and visitor.screen != WATCHERS and len(self.game.table.screens) > 1:
            self._publish(now)
        return self._output(now)

    def receive(self, page: int, request: protocol.Request, now: float) -> Output:
        try:
            if (visitor := self._visitors.get(page)) is None:
                raise CutcardError("You are no longer at this table.")
            if isinstance(request, protocol.Lesson):
                self._take_up(request, visitor)
                return self._output(now)
            if isinstance(request, protocol.Order):
                self._carry_out(request, visitor, now)
            reply = Reply(request.id)
        except CutcardError as error:
            reply = Reply(request.id, str(error))
        self._out.letters.append(Letter(page, reply))
        return self._output(now)

    def load_save(self, loaded: Save, now: float) -> Output:
        """Go on from a save that the host has sent. If this raises, nothing has changed."""
        game = self.game
        game.go_on_from(loaded.table, loaded.preferences, partial(game.save.become, loaded))
        self._identify_everyone()
        self._begin_again(LOADED)
        self._publish(now)
        return self._output(now)

    def tick(self, now: float) -> Output:
        if self._pace.time_is_up(self._present, now):
            for screen in self._pace.overdue:
                self._absences.forget(screen)
            self._publish(now)
        return self._output(now)

    @property
    def _present(self) -> set[str]:
        return {visitor.screen for visitor in self._visitors.values()}

    def _take_up(self, request: protocol.Lesson, visitor: Visitor) -> None:
        self._lessons.append((request, visitor))
        if isinstance(request, protocol.AskHint) and queries.must_wait(request, self._analyst):
            self._tell(visitor, CoachWords(WARMING_UP, held_back=True))

    def _carry_out(self, order: protocol.Order, visitor: Visitor, now: float) -> None:
        try:
            frames = obey(order, visitor, self._pace, self.admission, self._out)
        finally:  # a full disk may stop it half way
            if isinstance(order, protocol.CHANGES_WHO_IS_WHO):
                self._identify_everyone()
        if isinstance(order, protocol.Deal | protocol.ComeBack):
            self._absences.forget(visitor.screen)
        elif isinstance(order, protocol.StartAfresh):
            self._begin_again(STARTED_AFRESH)
        same_screen = [each for each in self._visitors.values() if each.screen == visitor.screen]
        self._publish(now, frames, to=same_screen if isinstance(order, protocol.Prefer) else None)

    def _begin_again(self, words_for_guests: str) -> None:
        self._absences = Absences()
        self._pace = Pace(self.game, self._analyst, self._patience)
        for guest in (each for each in self._visitors.values() if not each.held.is_host):
            self._tell(guest, CoachWords(words_for_guests, held_back=True))

    def _identify_everyone(self) -> None:
        self.admission.refresh()
        for visitor in list(self._visitors.values()):
            visitor.identify(self.admission)
            if visitor.standing is Standing.SHUT_OUT:
                self._tell(self._visitors.pop(visitor.page), Dismissal())

    def _publish(
        self, now: float, frames: Iterable[Frame] = (), to: list[Visitor] | None = None
    ) -> None:
        """Let the table move on as far as it can, and then tell `to`, or everyone."""
        game, pace, shown, problem = self.game, self._pace, list(frames), None
        try:
            pace.advance(self._present, shown, now)
        except CutcardError as error:
            problem = str(error)
        if shown:
            self._absences.note(game.table)
        ready = [p.id for p in game.table.places if game.table.screen_of(p) in pace.ready]
        status = {"pace": {"ready": ready, "seconds": pace.seconds_left(now)}, "problem": problem}
        common = cache(lambda counting: common_update(shown, game.scene, counting) | status)
        has_ended = ends_a_round(shown)
        made: dict[tuple[str, Guest | None], tuple[You, TableUpdate]] = {}  # for pages alike
        for visitor in self._visitors.values() if to is None or shown else to:
            if (alike := (visitor.screen, visitor.guest)) not in made:
                own = own_update(visitor, pace, self._absences)
                update = TableUpdate(
                    common(game.preferences(visitor.screen).plan_in_force.counting), own
                )
                made[alike] = visitor.introduction(self.admission), update
            you, update = made[alike]
            if you != visitor.last_told:
                visitor.last_told = you
                self._tell(visitor, you)
            if has_ended and (prompt := visitor.coach.surprise_check()):
                self._tell(visitor, CountCheck(prompt, game.scene.round_number))
            self._tell(visitor, update)

    def _tell(self, visitor: Visitor, news: News) -> None:
        self._out.letters.append(Letter(visitor.page, news))

    def _output(self, now: float) -> Output:
        out, self._out = self._out, Output()
        asked, self._lessons = self._lessons, []
        for request, visitor in asked:
            if queries.must_wait(request, self._analyst):
                self._lessons.append((request, visitor))
            else:
                out.chores.append(partial(queries.answer, request, visitor, self.game.scene))
        deadlines = [self._pace.deadline, now + POLL_SECONDS if self._lessons else None]
        out.deadline = min((each for each in deadlines if each is not None), default=None)
        return out
