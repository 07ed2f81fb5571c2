"""The values of hands against some upcards, from one shoe. Every array here is by upcard first.

Under PEEK they count a dealer blackjack as zero; `Analysis` conditions on there being none.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from cutcard.analysis.automaton import (
    DEALT,
    FREE_SPLIT,
    FROM_SPLIT,
    MOVES,
    SPLIT,
    SPLIT_ACE,
    SURRENDER,
)
from cutcard.analysis.kernel import value_moves, value_splits, value_standing
from cutcard.analysis.kernel_tables import Policy, Scratch, Tables, scratch_for
from cutcard.analysis.model import Model
from cutcard.analysis.original_bets import chance_of_all_21
from cutcard.analysis.ranks import RANKS, Bools, Floats, Ints, opening_chances
from cutcard.analysis.splits import LAST, SPLIT_HANDS
from cutcard.engine.rule_values import HoleCard

EVERY_RANK = np.arange(RANKS, dtype=np.int64)
UP_TO_TWO_CARDS = RANKS * (RANKS + 3) // 2  # hands, which are the first so many
_OWN_ORIGINS = np.array([DEALT, FROM_SPLIT, SPLIT_ACE], np.int64)
_NO_ORIGINS = _OWN_ORIGINS[:0]


class MoveValues(NamedTuple):
    """Each by [upcard, move, hand], with no value for a split."""

    single: Floats
    doubled: Floats  # of no hands, in a game with no rescue


class HandValues:
    def __init__(
        self,
        model: Model,
        shoe: Ints,
        upcards: Ints = EVERY_RANK,
        starts: Ints = EVERY_RANK,
        origin: int = DEALT,
        hands: int = UP_TO_TWO_CARDS,
    ) -> None:
        """Works out every hand that can grow from `starts`, and keeps the values of the first so
        many `hands`. The shoe still holds the upcard. One that it lacks has a chance of 0."""
        self.model, self.shoe, self.upcards, self.origin = model, shoe, upcards, origin
        self.shoes: Ints = shoe - (upcards[:, None] == EVERY_RANK)
        self.cards, self._chances = int(shoe.sum()) - 1, shoe[upcards] / shoe.sum()
        self._hands, every_hand = hands, len(model.graph.size)
        rows = np.zeros((len(upcards), len(model.states), every_hand), np.uint16)
        self.best = Policy(rows, np.zeros((len(upcards) * model.has_rescue, every_hand), np.uint16))
        self._standing: dict[int, tuple[Bools, Floats]] = {}
        # A split hand plays as it would unsplit, but a free one has its own best play.
        self.by_origin = {origin: self._choose(origin, starts)}
        for free in {*model.free_origins} - {origin}:
            cards = [card for card in starts[starts < RANKS] if free in model.split_origins[card]]
            if cards:
                self.by_origin[free] = self._choose(free, np.array(cards, np.int64))
        self.can_deal, self.values = self._standing[origin][0], self.by_origin[origin].single
        for chosen in self.best[:2]:
            chosen.flags.writeable = False  # which spares the portable build a copy

    @property
    def _given(self) -> tuple[Tables, Scratch, Ints, Ints]:
        """To each kernel first."""
        return self.model.tables, scratch_for(self.model.tables), self.shoes, self.upcards

    def _choose(self, origin: int, starts: Ints) -> MoveValues:
        _, stakes, every_hand = self.model.automaton.states.shape
        can_deal = np.zeros((len(self.upcards), every_hand), np.bool_)
        standing = np.empty((len(self.upcards), stakes, every_hand))
        value_standing(*self._given, origin, starts, can_deal, standing)
        can_deal.flags.writeable = standing.flags.writeable = False
        self._standing[origin] = can_deal, standing
        chooses = np.array([origin], np.int64) if origin >= FREE_SPLIT else _OWN_ORIGINS
        return self.values_under(self.best, origin, chooses)

    def values_under(
        self, policy: Policy, origin: int | None = None, chooses: Ints = _NO_ORIGINS
    ) -> MoveValues:
        origin, shape = self.origin if origin is None else origin, (len(self.upcards), len(MOVES))
        sizes = self._hands, self._hands * self.model.has_rescue
        values = MoveValues(*(np.zeros((*shape, hands)) for hands in sizes))
        value_moves(*self._given, origin, *self._standing[origin], policy, chooses, *values)
        return values

    def splits(self, pairs: Bools, policy: Policy, patterns: Ints) -> Floats:
        """[upcard, pair], of the `pairs` that can be dealt."""
        hands = self.split_hands(pairs, policy, patterns).sum(axis=2)
        values: Floats = hands - self.split_bets_lost(pairs, policy, patterns)
        return values

    def patterns(self, hands: int = 1, resplits: Bools | bool = True) -> Ints:
        """[upcard, pair]: places in `hands_played`, for a seat that has so many hands."""
        may_resplit = self.model.may_resplit[self.upcards] & resplits
        return np.where(may_resplit, np.int64(self.model.rules.max_hands - hands + 1), 2)

    @property
    def split_origins(self) -> Ints:
        """[pair, which hand]. A free hand splits into free ones."""
        origins = self.model.split_origins
        return (
            origins[:, [LAST] * len(SPLIT_HANDS)].copy() if self.origin >= FREE_SPLIT else origins
        )

    def split_hands(self, pairs: Bools, policy: Policy, patterns: Ints) -> Floats:
        """[upcard, pair, which hand]"""
        values = np.zeros((*patterns.shape, len(SPLIT_HANDS)))
        patterns = patterns * self._can_split(pairs)
        value_splits(*self._given, policy, self.split_origins, patterns, values)
        return values

    def split_bets_lost(self, pairs: Bools, policy: Policy, patterns: Ints) -> Floats | float:
        """Under OBO a blackjack takes the split's one bet, unless its hands have won with 21."""
        rules = self.model.rules
        if rules.hole_card is not HoleCard.ORIGINAL_BETS_ONLY or self.origin >= FREE_SPLIT:
            return 0
        lost = self._can_split(pairs) * self.blackjack_chance(self.model.openings.diagonal())
        for place, pair in np.argwhere(lost * rules.twenty_one_wins).tolist():
            own = policy._replace(rows=policy.rows[place])
            shoe, upcard, pattern = self.shoes[place], self.upcards[place], patterns[place, pair]
            lost[place, pair] *= 1 - chance_of_all_21(
                self.model, shoe, upcard, pair, own, pattern > 2
            )
        return lost

    def _can_split(self, pairs: Bools) -> Bools:
        can_split: Bools = pairs & (self.shoes >= 2) & (self._chances[:, None] > 0)
        return can_split

    def opening_values(self, policy: Policy | None, pairs: Bools, patterns: Ints) -> Floats:
        """[upcard, move, first card, second card], with the best later moves or with `policy`'s.

        Of the pairs, only those asked for are split.
        """
        model = self.model
        by_hand = self.values_under(policy).single if policy else self.values
        values: Floats = by_hand[..., model.openings]
        if model.peeks and model.rules.surrender.is_early:
            values[:, SURRENDER] = self.early_surrender()
        values[:, SPLIT, EVERY_RANK, EVERY_RANK] = self.splits(pairs, policy or self.best, patterns)
        return values

    def early_surrender(self) -> Floats:
        """It escapes the peek, whose cost is added to every opening hand afterwards."""
        values: Floats = self.model.early_surrender - self._peek_cost
        return values

    def blackjack_chance(self, hands: Ints) -> Floats:
        """[upcard, hand]"""
        graph, holes = self.model.tables.graph, self.model.tables.hole_rank[self.upcards]
        in_the_shoe = (self.shoes * (holes[:, None] == EVERY_RANK)).sum(axis=1, keepdims=True)
        cards_left = self.cards - graph.size[hands].astype(float)
        chance: Floats = (in_the_shoe - graph.copies[hands][:, holes].T) / cards_left
        return chance

    @cached_property
    def opening_chances(self) -> Floats:
        """[upcard, first card, second card], in a round."""
        chances: Floats = opening_chances(self.shoes) * self._chances[:, None, None]
        return chances

    def round_value(self, values: Floats) -> float:
        """What these upcards add to a round's value, from [upcard, first card, second card]."""
        return float((self.opening_chances * (values + self._peek_cost)).sum())

    def best_values(self, opening_values: Floats) -> Floats:
        """[upcard, first card, second card]"""
        legal = self.model.legal.swapaxes(0, 1)[self.upcards]
        best: Floats = np.where(legal, opening_values, -np.inf).max(axis=1)
        return best

    @cached_property
    def _peek_cost(self) -> Floats:
        chances = self.blackjack_chance(self.model.openings.ravel())
        return chances.reshape(-1, RANKS, RANKS) * self.model.peeked
