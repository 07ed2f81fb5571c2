"""A side bet's exact value, from every deal of the unseen cards, by suit."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from cutcard.analysis.side_prices import SidePrice
from cutcard.engine.cards import ACE, DECK, TEN, Card
from cutcard.engine.errors import CutcardError
from cutcard.engine.rules import Rules
from cutcard.engine.side_bets.offers import SideBet
from cutcard.engine.side_bets.side_game import SideGame

CARDS_IN_A_DEAL = 4
_POINTS = np.array([card.points for card in DECK])
_MAKES_BLACKJACK = (_POINTS[:, None] + _POINTS == ACE + TEN) & np.isin(_POINTS, (ACE, TEN))
_SAME = np.eye(len(DECK))


def side_prices(offers: Iterable[SideBet], rules: Rules, gone: Iterable[Card]) -> list[SidePrice]:
    copies = Counter(rules.deck * rules.decks) - Counter(gone)
    left = np.array([copies[card] for card in DECK], float)
    if (size := left.sum()) < CARDS_IN_A_DEAL:
        raise CutcardError(f"A deal takes {CARDS_IN_A_DEAL} cards, and only {size:.0f} are left.")
    # By [first card, second card, upcard].
    deals = left[:, None, None] * (left - _SAME)[:, :, None] * (left - _SAME[:, None] - _SAME)
    deals /= size * (size - 1) * (size - 2)
    makers = _MAKES_BLACKJACK.astype(float)
    blackjack = ((makers * left).sum(axis=1) - makers[:, None] - makers) / (size - 3)
    prices = []
    for terms in offers:
        game, lines = terms.game, _lines(terms.game)
        chances = dict(
            zip(game.lines, np.bincount(lines, deals.ravel(), len(game.lines) + 1)[1:], strict=True)
        )
        for waiting, better in game.against_blackjack.items():
            moved = (deals * blackjack).ravel()[lines == 1 + [*game.lines].index(waiting)].sum()
            chances[waiting], chances[better] = chances[waiting] - moved, chances[better] + moved
        prices.append(SidePrice(terms, {line: abs(float(p)) for line, p in chances.items()}))
    return prices


@cache
def _lines(game: SideGame) -> NDArray[np.intp]:
    """For each deal: 0 if it loses, or else the place of its line, from 1."""
    place = {line: number for number, line in enumerate([None, *game.lines])}
    lines = np.zeros((len(DECK),) * 3, np.intp)
    for (a, first), (b, second) in combinations_with_replacement(enumerate(DECK), 2):
        if game.sees_upcard:
            lines[a, b] = lines[b, a] = [place[game.line(first, second, up)] for up in DECK]
        else:
            lines[a, b] = lines[b, a] = place[game.line(first, second)]
    return lines.ravel()
