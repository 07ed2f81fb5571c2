"""All the computed indices of one game and one count, with what each is worth at each count."""

import json
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from cutcard.engine.actions import Action
from cutcard.engine.rules import Rules
from cutcard.strategy.bounds import LARGEST_COUNT
from cutcard.strategy.indices import Index
from cutcard.strategy.true_count import Counting

METHOD = 4  # raise it when the way of computing them changes, so that kept ones are not used
TABLES_KEPT = 32  # in a save, in the cache folder and in memory; each is about 100 kB


class IndexKey(NamedTuple):
    rules: Rules
    counting: Counting

    @property
    def name(self) -> str:
        """The name that its indices are kept under."""
        system, counting = self.counting.system, self.counting
        return (
            f"{METHOD}; {self.rules}; {system.name}; {counting.rounding}; {counting.deck_estimate}"
        )


@dataclass(frozen=True)
class RankedIndex:
    """`gain` is what it adds to the chart's win, in units a round."""

    hand: str
    upcard: str
    index: int
    action_at_or_above: Action
    action_below: Action
    gain: float

    @property
    def play(self) -> Index:
        return Index(self.hand, self.upcard, self.index, self.action_at_or_above, self.action_below)


class IndexTable(NamedTuple):
    gains: Mapping[Index, tuple[float, ...]]  # on a bet of 1, by the level before the deal
    usual_bets: tuple[float, ...]  # 1 to 12, by level

    def ranked(self, bet_at: Callable[[int], float] | None = None) -> list[RankedIndex]:
        """The most valuable first, with this many units bet at each count."""
        bets = self.usual_bets
        if bet_at:
            bets = tuple(bet_at(level - LARGEST_COUNT) for level in range(len(bets)))
        found = (
            RankedIndex(row, upcard, int(count), above, below, sum(map(float.__mul__, gains, bets)))
            for (row, upcard, count, above, below), gains in self.gains.items()
        )
        return sorted(found, key=lambda each: -each.gain)

    def to_json(self, key: IndexKey) -> str:
        figures = [self.usual_bets, [*self.gains.items()]]
        return _compact([*figures, _checksum(key, figures)])

    @classmethod
    def from_json(cls, key: IndexKey, text: str) -> "IndexTable | None":
        """None for one that is damaged, edited or another game's. It can be worked out again."""
        try:
            bets, entries, checksum = json.loads(text)
        except (ValueError, TypeError, RecursionError):
            return None
        if checksum != _checksum(key, [bets, entries]):
            return None
        gains = {
            Index(row, upcard, int(count), Action(above), Action(below)): (*map(float, each),)
            for (row, upcard, count, above, below), each in entries
        }
        return cls(gains, (*map(float, bets),))


def _compact(figures: object) -> str:
    return json.dumps(figures, separators=(",", ":"))


def _checksum(key: IndexKey, figures: object) -> int:
    return zlib.crc32((key.name + _compact(figures)).encode())
