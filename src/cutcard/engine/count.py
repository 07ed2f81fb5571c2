"""Card counting: the systems, and the running and true count of the cards seen."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cutcard.engine.cards import DECK, Card, Rank
from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.engine.rules import Rules


@dataclass(frozen=True)
class CountSystem:
    name: str
    tags: tuple[float, ...]  # for the ace, 2 to 9, and the tens
    red_seven: float = 0  # added to a red seven's tag
    end: float = 0  # the running count once the whole shoe has been seen

    def tag(self, card: Card) -> float:
        is_red_seven = card.rank is Rank.SEVEN and card.suit.is_red
        return self.tags[card.points - 1] + (self.red_seven if is_red_seven else 0)

    @cached_property
    def tag_of(self) -> dict[Card, float]:
        return {card: self.tag(card) for card in DECK}

    @cached_property
    def imbalance(self) -> float:
        """What a deck of 52 adds to the count. With none, it is divided to a true count."""
        return sum(map(self.tag, DECK))

    @property
    def step(self) -> float:
        """Between the running counts that it can have."""
        return 0.5 if any(tag % 1 for tag in self.tags) else 1

    def start(self, rules: Rules) -> float:
        """The running count after a shuffle, from which the whole shoe brings it to its end."""
        return self.end - rules.decks * sum(map(self.tag_of.__getitem__, rules.deck))


HI_LO = CountSystem("Hi-Lo", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1))
SYSTEMS = (
    HI_LO,
    CountSystem("KO", (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1), end=4),
    CountSystem("Hi-Opt I", (0, 0, 1, 1, 1, 1, 0, 0, 0, -1)),
    CountSystem("Hi-Opt II", (0, 1, 1, 2, 2, 1, 1, 0, 0, -2)),
    CountSystem("Zen", (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2)),
    CountSystem("Omega II", (0, 1, 1, 2, 2, 2, 1, 0, -1, -2)),
    CountSystem("Wong Halves", (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1)),
    CountSystem("Red 7", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1), red_seven=1),
)


class Count(NamedTuple):
    running: float
    true: float
    unseen: int  # cards, the burn card and a hole card among them


def count(seen: Sequence[Card], rules: Rules, system: CountSystem = HI_LO) -> Count:
    running = system.start(rules) + sum(map(system.tag_of.__getitem__, seen))
    unseen = rules.shoe_size - len(seen)
    return Count(running, running * len(rules.deck) / unseen if unseen else 0.0, unseen)


def parse_system(name: str) -> CountSystem:
    """A system by name, however it is punctuated: `Hi-Lo`, `hilo`, `hi opt 2`."""
    for system in SYSTEMS:
        if _plain(system.name) == _plain(name):
            return system
    known = listed(system.name for system in SYSTEMS)
    raise CutcardError(f"{quoted(name)} is not a counting system. Choose {known}.")


def _plain(name: str) -> str:
    letters = re.sub(r"[\W_]|count|wong", "", name.lower())
    for spelling, short in (("ii", "2"), ("opti", "opt1"), ("seven", "7"), ("highlow", "hilo")):
        letters = letters.replace(spelling, short)
    return letters.replace("knockout", "ko")
