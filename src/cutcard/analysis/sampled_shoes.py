"""The shoes that rounds start from, as a weighted sample that is rich in the rare counts.

Each card is kept unseen by its own coin, which leans by the card's tag. Given the number of cards
and the count, such a shoe is exactly as likely as a dealt one, so its weight needs only those two.
The coins follow a fixed sequence: one game gives one sample, everywhere.
"""

from itertools import product
from math import comb, lgamma
from random import Random
from typing import NamedTuple

import numpy as np

from cutcard.analysis.ranks import CARD_OF, RANKS, Floats, Ints, full_shoe
from cutcard.analysis.situation import MOST_DEALER_POINTS, MOST_PLAYER_POINTS
from cutcard.engine.count import CountSystem
from cutcard.engine.rules import Rules
from cutcard.engine.shoe import cards_behind_cut
from cutcard.strategy.bounds import LARGEST_COUNT
from cutcard.strategy.true_count import HALVES, Counting

DEPTHS, DRAWS = 12, 2400
LEANS = (-3.3, -2.3, -1.1, 0, 1.1, 2.3, 3.3)  # standard deviations of the running count
CARDS_A_ROUND, FEWEST_CARDS = 5.4, 12
# How a round's cards grow with each rank's share of the cards dealt, from the ace to the tens.
# Measured as the covariance of a round's length and its cards, over rounds of `classic`.
LENGTHENS = (-0.3, 3.5, 2.8, 1.9, 1.2, 0.6, 0.0, -0.4, -1.1, -2.05)
SEVENS = 6


class Shoes(NamedTuple):
    unseen: Ints  # [shoe, rank]
    halves: Ints  # the running count
    weights: Floats  # which add up to 1
    rules: Rules

    def some(self, chosen: Ints) -> "Shoes":
        return Shoes(self.unseen[chosen], self.halves[chosen], self.weights[chosen], self.rules)

    def levels(self, counting: Counting, more_cards: int = 0, more_halves: int = 0) -> Ints:
        """The count once more cards have been seen, from 0 for the lowest."""
        cards = np.maximum(self.unseen.sum(axis=1) - more_cards, 1)
        counts = counting.of_halves(self.halves + more_halves, cards, self.rules)
        levels: Ints = np.clip(counts, -LARGEST_COUNT, LARGEST_COUNT) + LARGEST_COUNT
        return levels


def halves_by_rank(system: CountSystem) -> Ints:
    """A seven of either colour counts as the two do on average."""
    halves = [HALVES * tag for tag in system.tags]
    halves[SEVENS] += system.red_seven
    return np.round(halves).astype(np.int64)


def sample_shoes(rules: Rules, system: CountSystem) -> Shoes:
    """Any first so many of them are a fair sample too."""
    copies = np.append(full_shoe(rules), 2 * rules.decks)  # with the red sevens apart
    copies[SEVENS] -= copies[-1]
    tags = np.array([*system.tags, system.tag(CARD_OF[SEVENS]) + system.red_seven])
    tags[SEVENS] = system.tags[SEVENS]
    size, fewest = int(copies.sum()), max(cards_behind_cut(rules) + 2, FEWEST_CARDS)
    leaning = tags - tags @ copies / size

    shares = np.linspace(min(fewest, size - 4), size - 2, DEPTHS) / size
    coins = []
    for share, lean in product(shares, LEANS):
        deviation = np.sqrt(copies @ leaning**2 * share * (1 - share)) or 1.0
        coins.append((np.log(share / (1 - share)), lean / deviation))
    odds = np.array([even + tilt * leaning for even, tilt in coins])
    kinds = _toss(copies, odds)

    cards, halves = kinds.sum(axis=1), kinds @ np.round(HALVES * tags).astype(np.int64)
    _, examples, alike = np.unique(halves * (size + 1) + cards, True, True)
    sizes, leans = cards[examples], kinds[examples] @ leaning
    drawn_so = np.zeros(len(examples))  # against the chance of a dealt shoe of that many cards
    ways = np.array(
        [lgamma(size + 1) - lgamma(n + 1) - lgamma(size - n + 1) for n in range(size + 1)]
    )
    for (even, tilt), total in zip(coins, np.log1p(np.exp(odds)) @ copies, strict=True):
        drawn_so += np.exp(even * sizes + tilt * leans - total + ways[sizes])
    weights = len(coins) / np.maximum(drawn_so[alike], 1e-300) / len(kinds)

    unseen = kinds[:, :RANKS].copy()
    unseen[:, SEVENS] += kinds[:, -1]
    weights /= _round_length(full_shoe(rules) - unseen)
    can_finish = unseen @ np.arange(1, RANKS + 1) > MOST_PLAYER_POINTS + MOST_DEALER_POINTS
    is_dealt_from = (cards >= fewest) & (cards <= size - 3) & can_finish
    # Every shoe's first round is dealt from all its cards.
    is_first = np.arange(len(kinds)) % 97 == 0
    unseen[is_first], kinds[is_first] = full_shoe(rules), copies
    weights[is_first] = 1 / is_first.sum()
    halves = np.round(HALVES * (system.start(rules) + (copies - kinds) @ tags))
    kept = is_dealt_from | is_first
    return Shoes(
        unseen[kept], halves[kept].astype(np.int64), weights[kept] / weights[kept].sum(), rules
    )


def _round_length(dealt: Ints) -> Floats:
    """High cards end rounds sooner, so more rounds start from the shoes that have lost them."""
    cards: Floats = CARDS_A_ROUND + dealt @ LENGTHENS / np.maximum(dealt.sum(axis=1), 1)
    return cards


def _toss(copies: Ints, odds: Floats) -> Ints:
    """[shoe, kind of card]: how many are unseen. The sets of coins take turns."""
    chances = 1 / (1 + np.exp(-odds))
    # Python's generator, unlike NumPy's, is the same in every version and in a browser.
    bits = np.frombuffer(Random(1).randbytes(2 * odds.size * DRAWS), "<u2")
    tosses = bits.reshape(*odds.shape, DRAWS)
    kinds = np.zeros(tosses.shape, np.int16)
    for kind, most in enumerate(copies.tolist()):
        kept = np.arange(most + 1)
        ways = np.array([comb(most, n) for n in range(most + 1)], float)
        for turn, chance in enumerate(chances[:, kind]):
            below = np.cumsum(ways * chance**kept * (1 - chance) ** (most - kept))[:-1]
            ends = np.ceil(below * 2**16 - 0.5).astype(np.int64).clip(0, 2**16)
            by_toss = np.repeat(kept.astype(np.uint8), np.diff(ends, prepend=0, append=2**16))
            kinds[turn, kind] = by_toss[tosses[turn, kind]]
    return kinds.transpose(2, 0, 1).reshape(-1, len(copies)).astype(np.int64)
