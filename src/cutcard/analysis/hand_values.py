"""The values of hands against some upcards, from one shoe. Every array here is by upcard first.

Under PEEK they count a dealer blackjack as zero; `Analysis` conditions on there being none.
"""

from functools import cached_property

import numpy as np

from cutcard.analysis.automaton import DEALT, MOVES, ORIGINS, SPLIT, SURRENDER
from cutcard.analysis.kernel import value_moves, value_splits, value_standing
from cutcard.analysis.kernel_tables import Policy, Scratch, Tables, scratch_for
from cutcard.analysis.model import Model
from cutcard.analysis.original_bets import chance_of_all_21
from cutcard.analysis.ranks import RANKS, Bools, Floats, Ints, opening_chances
from cutcard.engine.rule_values import HoleCard

EVERY_RANK = np.arange(RANKS, dtype=np.int64)
UP_TO_TWO_CARDS = RANKS * (RANKS + 3) // 2  # hands, which are the first so many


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
        self.model, self.upcards, self._hands = model, upcards, hands
        self.shoes: Ints = shoe - (upcards[:, None] == EVERY_RANK)
        self.cards, self._chances = int(shoe.sum()) - 1, shoe[upcards] / shoe.sum()
        every_hand, self._origin = len(model.graph.size), origin
        self.can_deal: Bools = np.zeros((len(upcards), every_hand), np.bool_)
        self._standing = np.empty((len(upcards), 2, every_hand))
        value_standing(*self._given, origin, starts, self.can_deal, self._standing)
        self.best = Policy(np.zeros((len(upcards), len(ORIGINS), every_hand), np.uint16))
        self.can_deal.flags.writeable = self._standing.flags.writeable = False
        self.values = self.values_under(self.best, chooses=True)
        self.best.rows.flags.writeable = False  # which spares the portable build a copy

    @property
    def _given(self) -> tuple[Tables, Scratch, Ints, Ints]:
        """To each kernel first."""
        return self.model.tables, scratch_for(self.model.tables), self.shoes, self.upcards

    def values_under(self, policy: Policy, chooses: bool = False) -> Floats:
        """[upcard, move, hand], with no value for a split."""
        values = np.zeros((len(self.upcards), len(MOVES), self._hands))
        value_moves(
            *self._given, self._origin, self.can_deal, self._standing, policy, chooses, values
        )
        return values

    def splits(self, pairs: Bools, policy: Policy, hands: int = 1, resplits: bool = True) -> Floats:
        """[upcard, pair], of the `pairs` that can be dealt, for a seat that has so many hands."""
        rules, pairs = self.model.rules, pairs & (self.shoes >= 2) & (self._chances[:, None] > 0)
        may_resplit = self.model.may_resplit[self.upcards] & resplits
        most_hands = pairs * np.where(may_resplit, np.int64(rules.max_hands - hands + 1), 2)
        values = np.zeros(most_hands.shape)
        value_splits(*self._given, policy, most_hands, values)
        if rules.hole_card is not HoleCard.ORIGINAL_BETS_ONLY:
            return values
        # A blackjack takes the split's one bet, unless every hand has won with 21.
        lost = pairs * self.blackjack_chance(self.model.openings.diagonal())
        for place, pair in np.argwhere(lost * rules.twenty_one_wins).tolist():
            own = policy._replace(rows=policy.rows[place])
            shoe, upcard, most = self.shoes[place], self.upcards[place], most_hands[place, pair]
            lost[place, pair] *= 1 - chance_of_all_21(self.model, shoe, upcard, pair, own, most > 2)
        values -= lost
        return values

    def opening_values(self, policy: Policy | None = None, pairs: Bools | None = None) -> Floats:
        """[upcard, move, first card, second card], with the best later moves or with `policy`'s.

        Of the pairs, only those asked for are split.
        """
        model = self.model
        values: Floats = (self.values_under(policy) if policy else self.values)[..., model.openings]
        if model.peeks and model.rules.surrender.is_early:
            values[:, SURRENDER] = self.early_surrender()
        pairs = model.may_split[self.upcards] if pairs is None else pairs
        values[:, SPLIT, EVERY_RANK, EVERY_RANK] = self.splits(pairs, policy or self.best)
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

    def best_round_value(self, opening_values: Floats) -> float:
        legal = self.model.legal.swapaxes(0, 1)[self.upcards]
        return self.round_value(np.where(legal, opening_values, -np.inf).max(axis=1))

    @cached_property
    def _peek_cost(self) -> Floats:
        chances = self.blackjack_chance(self.model.openings.ravel())
        return chances.reshape(-1, RANKS, RANKS) * self.model.peeked
