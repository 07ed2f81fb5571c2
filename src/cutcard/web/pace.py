"""The table's clock: when betting closes, and what happens to a player who is away."""

import asyncio
from collections.abc import Callable
from typing import Any

from cutcard.engine.errors import CutcardError
from cutcard.game import seating
from cutcard.game.game import Frame, Game
from cutcard.training.background import Background
from cutcard.web.limits import Limits

BETS, TURN, BOTS = "bets", "turn", "bots"  # what the table can be waiting for
BOT_POLL_SECONDS = 0.1


class Pace:
    def __init__(
        self, game: Game, background: Background, limits: Limits, on_time_up: Callable[[], None]
    ) -> None:
        self._game, self._background, self._on_time_up = game, background, on_time_up
        self._seconds = {
            BETS: limits.betting_seconds,
            TURN: limits.turn_seconds,
            BOTS: BOT_POLL_SECONDS,
        }
        self._ready: set[str] = set()
        self._waiting: tuple[str, int] | None = None  # for what, at which version
        self._timer: asyncio.TimerHandle | None = None
        self._overdue: set[str] = set()

    def declare_ready(self, screen: str) -> None:
        self._game.table.check_between_rounds("deal again")
        self._game.change(seating.sit_in, screen)
        if screen not in self._betting():
            raise CutcardError(
                "You have no bet on the table. A player who is broke can buy in again."
            )
        self._ready.add(screen)

    def advance(self, present: set[str], frames: list[Frame]) -> None:
        """Do all that needs nobody, adding to `frames`, and then start or stop the clock."""
        game = self._game
        try:
            overdue, self._overdue = self._overdue, set()
            game.change(seating.sit_out, overdue)
            self._ready &= self._betting()
            if self._ready and self._ready == self._betting():
                self._ready = set()
                frames += game.deal()
            if not self._bots_are_unready():
                frames += game.play_unattended()
        finally:
            self._set_clock(self._what_is_awaited(present))

    def status(self) -> dict[str, Any]:
        table, seconds = self._game.table, None
        if self._timer and self._waiting and self._waiting[0] != BOTS:
            seconds = self._timer.when() - asyncio.get_running_loop().time()
        ready = [place.number for place in table.places if table.screen_of(place) in self._ready]
        return {"ready": ready, "seconds": seconds}

    def _betting(self) -> set[str]:
        """The screens that the next deal waits for."""
        table = self._game.table
        bets = seating.opening_bets(table)
        screens = (table.screen_of(p) for p in table.places if bets[p.number] and not p.sitting_out)
        return {screen for screen in screens if screen is not None}

    def _bots_are_unready(self) -> bool:
        return self._game.table.has_bots and not self._background.is_ready()

    def _what_is_awaited(self, present: set[str]) -> str | None:
        table = self._game.table
        if (place := table.place_to_act) is None:
            return BETS if self._ready else None
        if self._game.waits_on_nobody:
            return BOTS
        others_waiting = present & table.screens - {table.screen_of(place)}
        return TURN if others_waiting else None  # a person alone is never hurried

    def _set_clock(self, awaited: str | None) -> None:
        waiting = (awaited, self._game.table.version) if awaited else None
        if waiting == self._waiting:
            return
        if self._timer:
            self._timer.cancel()
        self._waiting, self._timer = waiting, None
        if awaited:
            self._timer = asyncio.get_running_loop().call_later(
                self._seconds[awaited], self._time_is_up, awaited
            )

    def _time_is_up(self, awaited: str) -> None:
        table, self._waiting, self._timer = self._game.table, None, None
        if awaited == BOTS and self._bots_are_unready():
            self._set_clock(BOTS)
            return
        if awaited == BETS:
            self._overdue = self._betting() - self._ready
        elif awaited == TURN and (place := table.place_to_act):
            self._overdue = {table.screen_of(place) or ""}
        self._on_time_up()
