"""When betting closes, and what happens to a player who is away."""

from enum import Enum, auto
from typing import NamedTuple

from cutcard.engine.errors import CutcardError
from cutcard.learning.analyst import Analyst
from cutcard.store.save import SavedGame
from cutcard.table import betting, seating
from cutcard.table.frames import Frame
from cutcard.table.preferences import HOST

POLL_SECONDS = 0.1  # while the analyzer is getting ready
LONGEST_BACKLOG = 30  # seconds of cards still to be shown
NO_BET = "You have no bet on the table. A player who is broke can buy in again."


class Patience(NamedTuple):
    betting_seconds: float = 20
    turn_seconds: float = 30


class Awaited(Enum):
    BETS = auto()
    TURN = auto()
    BOTS = auto()


class Pace:
    def __init__(self, game: SavedGame, analyst: Analyst, patience: Patience) -> None:
        self._game, self._analyst = game, analyst
        self._seconds = {
            Awaited.BETS: patience.betting_seconds,
            Awaited.TURN: patience.turn_seconds,
            Awaited.BOTS: POLL_SECONDS,
        }
        self.ready: set[str] = set()  # the screens that have pressed Deal
        self._limits = game.table.limits
        self.deadline: float | None = None
        self._awaited: Awaited | None = None
        self._since_version = 0
        self.overdue: set[str] = set()
        self._keen: set[str] = set()  # have bet or come back since the last deal
        self._passing: set[str] = set()  # are ready, to sit this round out
        self._cards_land: dict[str, float] = {}  # when each screen will have seen every frame

    def declare_ready(self, screen: str, sits_out: bool = False) -> None:
        self._game.table.check_between_rounds("deal again")
        self._game.change(seating.sit_in, screen)
        if screen not in self._betting():
            raise CutcardError(NO_BET)
        self.ready.add(screen)
        self._passing = self._passing | {screen} if sits_out else self._passing - {screen}

    def declare_keen(self, screen: str) -> None:
        """While their page is open they are in the next deal, even without pressing Deal."""
        self._game.change(seating.sit_in, screen)
        self._keen.add(screen)

    def wait_afresh_for_bets(self) -> None:
        """So that a newcomer has the whole time."""
        if self._awaited is Awaited.BETS:
            self._awaited = None

    @property
    def late(self) -> set[str]:
        """The screens that the deal awaits, once anyone is ready for it."""
        return self._betting() - self.ready if self.ready else set()

    def seconds_left(self, now: float) -> float | None:
        """For a person."""
        if self.deadline is None or self._awaited is Awaited.BOTS:
            return None
        return self.deadline - now

    def time_is_up(self, present: set[str], now: float) -> bool:
        """Whether the deadline has passed. If so, whoever it was for is passed over."""
        if self.deadline is None or now < self.deadline:
            return False
        if self._awaited is Awaited.BOTS and self.bots_are_unready:
            self.deadline = now + POLL_SECONDS
            return False
        awaited, table = self._awaited, self._game.table
        self._awaited = self.deadline = None
        if awaited is Awaited.BETS:
            self.ready |= self._keen & present
            self.overdue = self.late
        elif awaited is Awaited.TURN and (place := table.place_to_act):
            self.overdue = {table.screen_of(place) or HOST}
        return True

    def advance(self, present: set[str], frames: list[Frame], now: float) -> None:
        """Do all that needs nobody, adding to `frames`, and then start or stop the clock."""
        game = self._game
        try:
            overdue, self.overdue = self.overdue, set()
            game.change(seating.sit_out, overdue)
            if game.table.limits != self._limits:  # which has changed everyone's bet
                self._limits, self.ready, self._keen = game.table.limits, set(), set()
            self.ready &= self._betting()
            if self.ready and not self.late:
                passing = self._passing & self.ready
                self.ready, self._keen, self._passing = set(), set(), set()
                frames += game.deal(passing)
            if not self.bots_are_unready:
                frames += game.play_unattended(self._analyst.bot_move)
        finally:
            self._note_showing(frames, now)
            self._set_clock(self._what_is_awaited(present), now)

    def _betting(self) -> set[str]:
        table = self._game.table
        bets = betting.opening_bets(table)
        screens = (table.screen_of(p) for p in table.places if bets[p.number] and not p.sitting_out)
        return {screen for screen in screens if screen is not None}

    @property
    def bots_are_unready(self) -> bool:
        return self._game.table.has_bots and not self._analyst.has_chart()

    def _what_is_awaited(self, present: set[str]) -> Awaited | None:
        table = self._game.table
        if (place := table.place_to_act) is None:
            return Awaited.BETS if self.ready & present else None
        if self._game.waits_on_nobody:
            return Awaited.BOTS
        others_waiting = present & self._betting() - {table.screen_of(place)}
        return Awaited.TURN if others_waiting else None  # a person alone is never hurried

    def _note_showing(self, frames: list[Frame], now: float) -> None:
        beats = sum(frame.beats for frame in frames)
        for screen in self._game.table.screens if beats else ():
            seconds = beats * self._game.preferences(screen).speed.seconds_a_card
            # A page that falls far behind skips to the end.
            start = min(max(self._cards_land.get(screen, now), now), now + LONGEST_BACKLOG)
            self._cards_land[screen] = start + seconds

    def _can_act_from(self, now: float) -> float:
        table = self._game.table
        acting = table.place_to_act
        screens = self.late if acting is None else {table.screen_of(acting)}
        return max([now, *(time for each, time in self._cards_land.items() if each in screens)])

    def _set_clock(self, awaited: Awaited | None, now: float) -> None:
        version = self._game.table.version
        if (awaited, version) != (self._awaited, self._since_version):
            self._awaited, self._since_version = awaited, version
            self.deadline = self._can_act_from(now) + self._seconds[awaited] if awaited else None
