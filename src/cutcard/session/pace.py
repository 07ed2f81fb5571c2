"""When betting closes, and how long a player has for a move."""

from collections.abc import Hashable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from cutcard.engine.errors import CutcardError
from cutcard.table.betting import opening_bets
from cutcard.table.preferences import HOST
from cutcard.table.table import Table

LONGEST_BACKLOG = 30  # seconds of cards still to be shown
NO_BET = "You have no bet on the table. A player who is broke can buy in again."


class Timeouts(NamedTuple):
    betting_seconds: float = 20
    turn_seconds: float = 30


class Pace(NamedTuple):
    ready: frozenset[str] = frozenset()  # the screens that have pressed Deal
    passing: frozenset[str] = frozenset()  # are ready, to sit this round out
    have_bet: frozenset[str] = frozenset()  # have bet or come back since the last deal
    terms: Hashable = None  # the table's rules, limits and side bets, which those were under
    stakes: Mapping[str, Hashable] = MappingProxyType({})  # that each screen was ready to put up
    deadline: float | None = None
    timed_version: int | None = None  # the table's, when the clock was started
    cards_land: Mapping[str, float] = MappingProxyType({})  # when each screen has seen every frame

    def with_ready(self, table: Table, screen: str, sits_out: bool) -> "Pace":
        if screen not in _betting(table):
            raise CutcardError(NO_BET)
        passing = self.passing | {screen} if sits_out else self.passing - {screen}
        stakes = {**self.stakes, screen: _stakes(table, screen)}
        return self._replace(ready=self.ready | {screen}, passing=passing, stakes=stakes)

    def with_bet_made(self, screen: str) -> "Pace":
        """A screen that has bet is in the next deal while its page is open, even without Deal."""
        return self._replace(have_bet=self.have_bet | {screen})

    def with_nobody_ready(self) -> "Pace":
        return self._replace(ready=frozenset(), passing=frozenset(), have_bet=frozenset())

    def at(self, table: Table) -> "Pace":
        """The pace at a changed table. Nobody stays ready for another game, or another stake."""
        terms = table.rules, table.limits, table.side_bets
        pace = self if self.terms in (terms, None) else self.with_nobody_ready()
        ready = frozenset(
            each for each in pace.ready if pace.stakes.get(each) == _stakes(table, each)
        )
        have_bet = pace.have_bet | (pace.ready - ready - pace.passing)  # by their own change
        return pace._replace(
            ready=ready and ready & _betting(table), have_bet=have_bet, terms=terms
        )

    def late(self, table: Table) -> set[str]:
        """The screens that the deal awaits, once anyone is ready for it."""
        return _betting(table) - self.ready if self.ready else set()

    def timed_out(self, table: Table, present: set[str]) -> tuple["Pace", set[str]]:
        """The pace once time has run out, and the screens that are passed over."""
        pace = self._replace(deadline=None, timed_version=None)
        if place := table.place_to_act:
            return pace, {table.screen_of(place) or HOST}
        pace = pace._replace(ready=self.ready | (self.have_bet & present))
        return pace._replace(stakes={each: _stakes(table, each) for each in pace.ready}), pace.late(
            table
        )

    def showing(self, seconds: Mapping[str, float], now: float) -> "Pace":
        """Each screen has so many more seconds of frames. One far behind skips to the end."""
        landing = {
            screen: min(max(self.cards_land.get(screen, now), now), now + LONGEST_BACKLOG) + more
            for screen, more in seconds.items()
        }
        return self._replace(cards_land={**self.cards_land, **landing})

    def with_clock(self, table: Table, present: set[str], timeouts: Timeouts, now: float) -> "Pace":
        """Started, left running or stopped. A person alone is never hurried."""
        if (place := table.place_to_act) is None:
            timed, seconds = self.late(table), timeouts.betting_seconds
            is_awaited = bool(self.ready & present)
        else:
            timed, seconds = {table.screen_of(place) or HOST}, timeouts.turn_seconds
            is_awaited = not table.waits_on_nobody and bool(present & _betting(table) - timed)
        if not is_awaited:
            return self._replace(deadline=None, timed_version=None)
        if self.timed_version == table.version:
            return self
        start = max([now, *(time for screen, time in self.cards_land.items() if screen in timed)])
        return self._replace(deadline=start + seconds, timed_version=table.version)


def _betting(table: Table) -> set[str]:
    bets = opening_bets(table)
    screens = (table.screen_of(p) for p in table.places if bets[p.number] and not p.sitting_out)
    return {screen for screen in screens if screen is not None}


def _stakes(table: Table, screen: str) -> Hashable:
    return tuple((place.bet, place.side_stakes) for place in table.places_at(screen))
