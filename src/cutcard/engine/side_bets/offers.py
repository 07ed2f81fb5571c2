"""A side bet as a table offers it: one of the games, with a paytable."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from cutcard.engine.errors import CutcardError
from cutcard.engine.side_bets.ladies import LADIES
from cutcard.engine.side_bets.match import MATCH
from cutcard.engine.side_bets.pairs import PAIRS
from cutcard.engine.side_bets.poker import TWENTY_ONE_PLUS_THREE
from cutcard.engine.side_bets.side_game import SideGame

SIDE_GAMES = {game.name: game for game in (PAIRS, TWENTY_ONE_PLUS_THREE, LADIES, MATCH)}


class SideBet(NamedTuple):
    name: str
    pays: tuple[int, ...]  # to 1, in the order of the game's own

    def __str__(self) -> str:
        return self.name if self == usual_offer(self.game) else f"{self.name}={self.pays_text}"

    @property
    def game(self) -> SideGame:
        return SIDE_GAMES[self.name]

    @property
    def paytable(self) -> dict[str, int]:
        pays = dict(zip(self.game.pays, self.pays, strict=True))
        sums = {line: sum(pays[part] for part in parts) for line, parts in self.game.sums.items()}
        return sums | pays

    @property
    def pays_text(self) -> str:
        is_one = has_one_payout(self.game) and len(set(self.pays)) == 1
        return "/".join(map(str, self.pays[:1] if is_one else self.pays))

    @property
    def order(self) -> int:
        return [*SIDE_GAMES].index(self.name)


def usual_offer(game: SideGame) -> SideBet:
    return SideBet(game.name, tuple(game.pays.values()))


def has_one_payout(game: SideGame) -> bool:
    """Whether every line pays the same, so that one number is a whole paytable."""
    return len(set(game.pays.values())) == 1


def in_order(offers: Iterable[SideBet]) -> tuple[SideBet, ...]:
    ordered = sorted(offers, key=lambda terms: terms.order)
    for terms, following in pairwise(ordered):
        if terms.name == following.name:
            raise CutcardError(f"The side bet {terms.name} is given twice. Keep one.")
    return tuple(ordered)
