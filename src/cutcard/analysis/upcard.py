"""The values of hands against one upcard, from one shoe.

Under PEEK they count a dealer blackjack as zero; `Analysis` conditions on there being none.
"""

from collections.abc import Sequence
from functools import cache, reduce
from typing import NamedTuple

import numpy as np

from cutcard.analysis.automaton import (
    DEALT,
    DOUBLE,
    HIT,
    SPLIT,
    STAND,
    SURRENDER,
    origin_of_split,
)
from cutcard.analysis.backend import MOST_DRAWS, NO_RANK, Policy, kernels
from cutcard.analysis.hand_graph import NO_HAND
from cutcard.analysis.model import HOLE_RANK, Model
from cutcard.analysis.payoffs import Showdown
from cutcard.analysis.ranks import Bools, Floats, Ints, opening_chances, without
from cutcard.analysis.splits import split_value
from cutcard.engine.rule_values import HoleCard


class SplitPolicy(NamedTuple):
    """How the hands of one split pair are played, by their second card."""

    other: Policy
    paired: Policy
    resplits: bool = True  # where the rules allow it


class UpcardValues:
    def __init__(
        self, model: Model, shoe: Ints, upcard: int, starts: Ints, origin: int = DEALT
    ) -> None:
        """Works out every hand that can grow from `starts`. The shoe still holds the upcard."""
        self.model, self.upcard, self.shoe = model, upcard, without(shoe, upcard)
        self.cards, self.hole_rank = int(self.shoe.sum()), HOLE_RANK[upcard]
        self._origin, self._legal = origin, model.unsplit_legal[upcard]
        self._wanted = kernels().reachable(model.graph, self.shoe, starts)
        self._standing = reduce(np.add, map(self._standing_values, model.showdowns[origin]))
        self._best_moves = np.full(len(self._wanted), STAND)
        self.values = self.values_under(Policy(self._best_moves), choose=True)
        self._split_policies: dict[int, Policy] = {}
        self._best_splits: dict[tuple[int, int], float] = {}

    def _standing_values(self, showdown: Showdown) -> Floats:
        graph, endings = self.model.graph, self.model.endings[self.upcard]
        values = kernels().standing_values(graph, endings, showdown, self.shoe, self._wanted)
        return showdown.times * values

    def values_under(self, policy: Policy, choose: bool = False) -> Floats:
        """[move, hand], with no value for a split."""
        model = self.model
        return kernels().move_values(
            model.graph, model.payoffs[self._origin], self.shoe, self.hole_rank, self._wanted,
            self._standing, model.states[self._origin], self._legal, policy, choose,
        )  # fmt: skip

    def split(self, pair: int, policy: SplitPolicy, hands: int = 1) -> float:
        """For a seat that already has this many hands."""
        model, rules, origin = self.model, self.model.rules, origin_of_split(pair)
        may_resplit = model.legal_after_split[SPLIT, self.upcard, pair, pair]
        most_hands = rules.max_hands - hands + 1 if may_resplit and policy.resplits else 2
        graph, endings = model.graph, model.endings[self.upcard]
        terms = np.zeros((2, MOST_DRAWS, MOST_DRAWS))
        ways = kernels().play_split_hand(
            graph, model.split_payoffs[origin], self.shoe, self.hole_rank, pair, policy[:2], terms
        )
        for showdown in model.showdowns[origin]:
            kernels().add_showdown(graph, endings, showdown, self.shoe, pair, ways, terms)
        value = split_value(terms, int(self.shoe[pair]) - 2, self.cards - 2, most_hands)
        if rules.hole_card is HoleCard.ORIGINAL_BETS_ONLY:
            value -= self._original_bet_lost(pair, policy, most_hands)
        return value

    def best_split(self, pair: int, hands: int = 1) -> float:
        if (pair, hands) not in self._best_splits:
            if (origin := origin_of_split(pair)) not in self._split_policies:
                self._split_policies[origin] = self._best_policy_from(origin)
            policy = self._split_policies[origin]
            self._best_splits[pair, hands] = self.split(pair, SplitPolicy(policy, policy), hands)
        return self._best_splits[pair, hands]

    def _best_policy_from(self, origin: int) -> Policy:
        """Each hand makes the move that is best for those cards unsplit, of those that it may."""
        hands, moves = self.model.with_other_moves[origin], self._best_moves.copy()
        legal = self._legal[self.model.states[origin, hands]]
        moves[hands] = np.where(legal, self.values.T[hands], -np.inf).argmax(axis=1)
        return Policy(moves)

    def opening_values(
        self, policies: Sequence[Policy] = (), splits: Bools | None = None
    ) -> Floats:
        """[move, first card, second card], with the best later moves or with `policies` by origin.

        Of the pairs, only the `splits` asked for are worked out.
        """
        model = self.model
        by_hand = self.values_under(policies[DEALT]) if policies else self.values
        values: Floats = by_hand[:, model.openings]
        if model.peeks and model.rules.surrender.is_early:
            values[SURRENDER] = self.early_surrender()
        legal = model.legal[SPLIT, self.upcard].diagonal()
        for pair in self.pairs_among(legal if splits is None else splits):
            if not policies:
                values[SPLIT, pair, pair] = self.best_split(pair)
            else:
                policy = policies[origin_of_split(pair)]
                values[SPLIT, pair, pair] = self.split(pair, SplitPolicy(policy, policy))
        return values

    def early_surrender(self) -> Floats:
        """It escapes the peek, whose cost is added to every opening hand afterwards."""
        return self.model.early_surrender - self.peek_cost()

    def blackjack_chance(self, hands: Ints) -> Floats:
        if self.hole_rank == NO_RANK:
            return np.zeros(np.shape(hands))
        graph = self.model.graph
        holes = self.shoe[self.hole_rank] - graph.copies[hands, self.hole_rank]
        chance: Floats = holes / (self.cards - graph.size[hands])
        return chance

    def pairs_among(self, ranks: Bools) -> list[int]:
        """The ranks, of those given, of which this shoe can deal a pair."""
        pairs: list[int] = np.flatnonzero(ranks & (self.shoe >= 2)).tolist()
        return pairs

    def share_of_a_round(self, values: Floats) -> float:
        """What this upcard adds to a round's value, from [first card, second card]."""
        value = np.vdot(opening_chances(self.shoe), values + self.peek_cost())
        return float(value * (self.shoe[self.upcard] + 1) / (self.cards + 1))

    def peek_cost(self) -> Floats:
        return self.blackjack_chance(self.model.openings) * self.model.peeked

    def _original_bet_lost(self, pair: int, policy: SplitPolicy, most_hands: int) -> float:
        """Under OBO, the chance that a blackjack takes a split's one bet."""
        blackjack = float(self.blackjack_chance(self.model.openings[pair, pair]))
        if not (blackjack and self.model.rules.twenty_one_wins):
            return blackjack
        # It is spared if every hand makes 21. This is the one approximation in a full shoe:
        # two hands are taken as independent, and three or more as never all making it.
        shoe = without(without(self.shoe, self.hole_rank), pair)
        return blackjack * (1 - self._chance_of_21(pair, policy, shoe, most_hands > 2) ** 2)

    def _chance_of_21(self, pair: int, policy: SplitPolicy, shoe: Ints, resplits: bool) -> float:
        automaton, graph = self.model.automaton, self.model.graph
        states = self.model.states[origin_of_split(pair)]
        wins = automaton.payouts[states, automaton.dealer.blackjack] > 0

        @cache
        def chance(hand: int, move: int) -> float:
            if move not in (HIT, DOUBLE):
                return float(wins[hand] and move == STAND)
            left, total = np.maximum(shoe - graph.copies[hand], 0), 0.0
            for rank, larger in enumerate(graph.after[hand].tolist()):
                is_paired = hand == rank == pair
                if larger != NO_HAND and left[rank] and not (is_paired and resplits):
                    rows, chances = policy.paired if is_paired else policy.other
                    later = chances[rows[larger]].argmax()
                    total += left[rank] * chance(larger, STAND if move == DOUBLE else later)
            return float(total / max(left.sum(), 1))

        return chance(pair, HIT)
