"""Before each card, what the round is expected to pay if it is of each kind.

They are for an endless shoe as rich as the count says. A poor forecast only leaves more luck in:
it cannot move the mean.
"""

from collections.abc import Callable
from functools import cache
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cutcard.analysis.automaton import DOUBLE, HIT, SPLIT, STAND, SURRENDER
from cutcard.analysis.ranks import TENS, Bytes, Floats
from cutcard.kernels.vectors import ROW, Shorts
from cutcard.simulation.card_kinds import KIND_BITS, KINDS
from cutcard.simulation.count_paths import CountPaths
from cutcard.simulation.levels import COUNTS
from cutcard.simulation.lookups import INSURE, TENTHS, Lookups

PARTS = 2048  # of a bet, in a forecast
SHARE_OF_ALL = 2**20
NO_HOLE = len(KINDS)  # in place of a hole card's kind
SITUATIONS_AN_UPCARD = NO_HOLE + 1
USUAL_TIERS, RARE = 6, 0.0005
_EACH = slice(len(KINDS))


class Forecasts(NamedTuple):
    """A tier is a few counts at which play is the same. A situation is the dealer's two cards."""

    tiers: Bytes  # [level]
    first: Annotated[Shorts, "tier, card"]
    upcard: Annotated[Shorts, "tier, first card, card"]
    second: Annotated[Shorts, "tier, first card, upcard, card"]
    hole: Annotated[Shorts, "tier, state, upcard, card"]
    draw: Annotated[Shorts, "tier, state, situation, card"]
    dealer: Annotated[Shorts, "tier, ending, dealer's state, card"]
    insurance: Shorts  # for a dealer with no hole card
    endings: Bytes  # [state]: the same for hands that are paid the same
    shares: NDArray[np.int32]  # [cards left]: one card's, had it been among them


def forecasts_for(lookups: Lookups, paths: CountPaths) -> tuple[Forecasts, Floats]:
    """The forecasts, and the edge that they expect at each level."""
    tiers, levels = _tiers(lookups, paths.frequencies)
    shoe = EndlessShoe(lookups, paths.chances(tiers), lookups.regimes[levels])
    states, kinds = len(lookups.after), range(len(KINDS))
    draw = np.zeros((len(levels), states, len(KINDS) * SITUATIONS_AN_UPCARD, ROW), np.int16)
    hole = np.zeros((len(levels), states, len(KINDS), ROW), np.int16)
    opening = np.zeros((len(levels), states, len(KINDS)))
    for state in range(states):
        if (by_card := shoe.draw(state, True)) is not None:
            draw[:, state] = _rows(by_card).reshape(len(levels), -1, ROW)
    for state in shoe.dealt:
        by_hole = shoe.opening(state)
        hole[:, state] = _rows(by_hole[..., _EACH])
        opening[:, state] = (
            shoe.mean(by_hole[..., _EACH]) if lookups.has_hole_card else by_hole[..., -1]
        )
    second = opening[:, shoe.after[shoe.codes]].swapaxes(2, 3)
    first = shoe.mean(upcard := shoe.mean(second))
    dealer = shoe.dealer[:, :, lookups.dealer_after[:, _EACH]]
    insurance = np.array([1.0 if kind == TENS else -0.5 for kind in kinds])
    shares = np.round(SHARE_OF_ALL / np.arange(1, len(lookups.deck) + 1)).astype(np.int32)
    forecasts = Forecasts(
        tiers, _rows(first), _rows(upcard), _rows(second), hole, draw, _rows(dealer),
        _rows(insurance), shoe.endings, shares,
    )  # fmt: skip
    return forecasts, shoe.mean(first)[tiers]


def _tiers(lookups: Lookups, frequencies: Floats) -> tuple[Bytes, NDArray[np.int64]]:
    """Each level's, and a level of each. They are few, so that their tables stay in the cache."""
    low, high = np.searchsorted(np.cumsum(frequencies), [RARE, 1 - RARE])
    levels = np.arange(low, high + 1)
    is_a_step = COUNTS[levels] % (1 + (high - low) // USUAL_TIERS) == 0
    firsts = levels[is_a_step | (np.diff(lookups.regimes[levels], prepend=0) != 0)]
    tiers = np.maximum(np.searchsorted(firsts, np.arange(len(COUNTS)), side="right") - 1, 0)
    return tiers.astype(np.uint8), firsts


def _some_code(lookups: Lookups, kind: int) -> int:
    codes = np.unique(lookups.deck[lookups.deck & KIND_BITS == kind])
    return int(codes[kind % len(codes)])


def _rows(by_card: Floats) -> Shorts:
    rows = np.zeros((*by_card.shape[:-1], ROW), np.int16)
    rows[..., _EACH] = np.round(PARTS * by_card)
    return rows


class EndlessShoe:
    """Values in bets, by [tier, upcard, hole card] unless they say otherwise."""

    def __init__(self, lookups: Lookups, chances: Floats, regimes: Bytes) -> None:
        self._lookups, self._chances, self._regimes = lookups, chances, regimes
        self._moved, upcards = lookups.moved, np.arange(len(KINDS))
        # A card of each kind, in suits that differ, as a forecast goes by kinds alone.
        self.codes = [_some_code(lookups, kind) for kind in range(len(KINDS))]
        self.after = lookups.after[:, self.codes]  # [state, kind]
        codes = np.unique(lookups.deck)
        self.dealt: set[int] = {*lookups.after[np.ix_(codes, codes)].ravel().tolist()}
        pairs = (lookups.moves == SPLIT).any(axis=(0, 2))
        self._split_cards = {
            *self._moved[pairs, SPLIT].tolist(),
            *lookups.split_off[pairs].tolist(),
        }
        self._dealers = np.column_stack([lookups.dealer_after[_EACH, _EACH], upcards])
        self._has_blackjack = lookups.dealer_blackjack[self._dealers].astype(bool)
        paid = lookups.results / TENTHS
        if lookups.original_bets_only:
            paid = np.where(lookups.dealer_blackjack, np.maximum(paid, -1), paid)
        payouts, endings = np.unique(paid, axis=0, return_inverse=True)
        self.endings = endings.ravel().astype(np.uint8)
        self.dealer = self._play_dealer(payouts)  # [tier, ending, dealer's state]
        self._value: Callable[[int, bool], Floats] = cache(self._play)
        self._split_hand = cache(self._play_split_hand)

    def mean(self, by_card: Floats) -> Floats:
        mean: Floats = np.einsum("t...c,tc->t...", by_card, self._chances)
        return mean

    def opening(self, state: int) -> Floats:
        """The value of a dealt hand, before any offer."""
        answers = self._lookups.offers[self._regimes, state, _EACH, None]
        insured = np.tile(1.5 * self._has_blackjack - 0.5, (len(answers), 1, 1))
        insured[..., NO_HOLE] = self.mean(insured[..., _EACH])
        played = self._value(state, True) + insured * (answers == INSURE)
        return np.where(answers == SURRENDER, self._stand(self._moved[state, SURRENDER]), played)

    def draw(self, state: int, may_split: bool) -> Floats | None:
        """By the card too. None for a hand that never takes one."""
        after, moves = self.after, self._moves(state, may_split)
        if state in self._split_cards:
            return np.stack([self._value(s, may_split) for s in after[state].tolist()], -1)
        if not np.isin(moves, (HIT, DOUBLE)).any():
            return None
        hit = np.stack([self._value(larger, False) for larger in after[state].tolist()], -1)
        if not (moves == DOUBLE).any():
            return hit
        larger = after[self._moved[state, DOUBLE]].tolist()
        doubled = np.stack([self._value(each, False) for each in larger], -1)
        return np.where(moves[..., None] == DOUBLE, doubled, hit)

    def _play(self, state: int, may_split: bool) -> Floats:
        lookups, moves = self._lookups, self._moves(state, may_split)
        moves = np.where(self._has_blackjack & lookups.peeks, STAND, moves)
        surrendered = self._stand(self._moved[state, SURRENDER])
        value = np.where(moves == SURRENDER, surrendered, self._stand(state))
        if (by_card := self.draw(state, may_split)) is not None:
            value = np.where((moves == HIT) | (moves == DOUBLE), self.mean(by_card), value)
        if (moves == SPLIT).any():
            # A hand made by a split is taken to split once more at most.
            cards = self._moved[state, SPLIT], lookups.split_off[state]
            both = sum(self._split_hand(int(card), state in self.dealt) for card in cards)
            value = np.where(moves == SPLIT, both, value)
        return value

    def _play_split_hand(self, state: int, may_split: bool) -> Floats:
        by_card = self.draw(state, may_split)
        assert by_card is not None, "a split hand takes a card"
        return self.mean(by_card)

    def _moves(self, state: int, may_split: bool) -> Bytes:
        moves = self._lookups.moves if may_split else self._lookups.moves_unsplit
        return moves[self._regimes, state, _EACH, None]

    def _stand(self, state: int) -> Floats:
        return self.dealer[:, self.endings[state]][:, self._dealers]

    def _play_dealer(self, payouts: Floats) -> Floats:
        lookups = self._lookups

        @cache
        def value(state: int) -> Floats:
            if not lookups.dealer_draws[state]:
                return np.tile(payouts[:, state], (len(self._chances), 1))
            after = lookups.dealer_after[state, _EACH].tolist()
            return self.mean(np.stack([*map(value, after)], -1))

        return np.stack([value(state) for state in range(len(lookups.dealer_after))], -1)
