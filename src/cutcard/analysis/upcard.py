"""The values of hands against one upcard, from one shoe.

Under PEEK they count a dealer blackjack as zero; `Analysis` conditions on there being none.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cutcard.analysis.loops import DOUBLE, HIT, NO_RANK, OTHER, STAND, Loops, loops
from cutcard.analysis.model import HOLE_RANK, MOVES, SPLIT, SURRENDER, Model
from cutcard.analysis.payoffs import BLACKJACK, net, net_against_blackjack
from cutcard.analysis.ranks import RANKS, Bools, Floats, Ints, without
from cutcard.analysis.splits import split_value
from cutcard.engine.hands import Hand
from cutcard.engine.rule_values import HoleCard

PLAIN_MOVES = slice(DOUBLE + 1)  # stand, hit and double


class SplitPolicy(NamedTuple):
    """How the hands of one split pair are played."""

    first_moves: Ints  # [second card]: stand, hit or double
    hits: Floats  # [OTHER or PAIRED, hand]
    resplits: bool = True  # where the rules allow it


class Policy(NamedTuple):
    """How hands are played once their first move is past."""

    hits: Floats  # [hand]: 1 or 0; or for a player who minds their order, the share that hit
    after_split: Ints  # [pair, second card]: stand, hit or double

    def splitting(self, pair: int) -> SplitPolicy:
        return SplitPolicy(self.after_split[pair], np.array([self.hits, self.hits]))


class Against:
    def __init__(
        self, model: Model, shoe: Ints, upcard: int, starts: Ints, kernels: Loops | None = None
    ) -> None:
        """Works out every hand that can grow from `starts`. The shoe still holds the upcard."""
        self._chosen = kernels
        self.model, self.upcard, self.shoe = model, upcard, without(shoe, upcard)
        self.cards, self.hole_rank = int(self.shoe.sum()), HOLE_RANK[upcard]
        self._wanted = self._kernels.reachable(model.graph, self.shoe, starts)
        self._standing = self._kernels.standing_values(
            model.graph, model.endings[upcard], model.payoffs, self.shoe, self._wanted
        )
        hits = np.zeros(len(self._wanted))
        self.values = self.values_under(hits, choose=True)
        legal = model.legal_after_split[PLAIN_MOVES, upcard]
        best = np.where(legal, self.values[:, model.openings], -np.inf).argmax(axis=0)
        self.best_policy = Policy(hits, best)
        self._best_splits: dict[int, float] = {}

    @property
    def _kernels(self) -> Loops:
        return self._chosen or loops()

    def values_under(self, hits: Floats, choose: bool = False) -> Floats:
        """[stand, hit or double, hand]"""
        graph, payoffs = self.model.graph, self.model.payoffs
        return self._kernels.move_values(
            graph, payoffs, self.shoe, self.hole_rank, self._wanted, self._standing, hits, choose
        )

    def blackjack_chance(self, hands: Ints) -> Floats:
        if self.hole_rank == NO_RANK:
            return np.zeros(np.shape(hands))
        graph = self.model.graph
        holes = self.shoe[self.hole_rank] - graph.copies[hands, self.hole_rank]
        chance: Floats = holes / (self.cards - graph.size[hands])
        return chance

    def surrender(self, hands: Ints) -> Floats:
        blackjack, model = self.blackjack_chance(hands), self.model
        return (1 - blackjack) * model.surrender + blackjack * model.surrender_against_blackjack

    def split(self, pair: int, policy: SplitPolicy, hands: int = 1) -> float:
        """For a seat that already has this many hands."""
        model, rules = self.model, self.model.rules
        may_resplit = model.legal_after_split[SPLIT, self.upcard, pair, pair]
        most_hands = rules.max_hands - hands + 1 if may_resplit and policy.resplits else 2
        terms = self._kernels.split_hand_terms(
            model.graph,
            model.endings[self.upcard],
            model.split_payoffs,
            self.shoe,
            self.hole_rank,
            pair,
            policy.first_moves,
            policy.hits,
        )
        value = split_value(terms, int(self.shoe[pair]) - 2, self.cards - 2, most_hands)
        if rules.hole_card is HoleCard.ORIGINAL_BETS_ONLY:
            value -= self._original_bet_lost(pair, policy, most_hands)
        return value

    def best_split(self, pair: int) -> float:
        if pair not in self._best_splits:
            self._best_splits[pair] = self.split(pair, self.best_policy.splitting(pair))
        return self._best_splits[pair]

    def pairs_among(self, ranks: Bools) -> list[int]:
        """Those that this shoe can deal."""
        pairs: list[int] = np.flatnonzero(ranks & (self.shoe >= 2)).tolist()
        return pairs

    def split_twenty_one(self, hand: int) -> float:
        """An ace and a ten that are no blackjack, as they came from a split."""
        model, only = self.model, np.arange(len(self._wanted)) == hand
        graph, payoffs = model.graph, model.split_payoffs
        standing = self._kernels.standing_values(
            graph, model.endings[self.upcard], payoffs, self.shoe, only
        )
        blackjack = float(self.blackjack_chance(np.array(hand)))
        against_blackjack = net_against_blackjack(replace(BLACKJACK, from_split=True), model.rules)
        # The standing value took a dealer blackjack for a bust, which wins one bet.
        return float(standing[hand]) - 1 + blackjack * (against_blackjack - 1)

    def opening_chances(self) -> Floats:
        """[first card, second card]"""
        ways = np.outer(self.shoe, self.shoe) - np.diag(self.shoe)
        chances: Floats = ways / (self.cards * (self.cards - 1))
        return chances

    def opening_values(self, policy: Policy, splits: Bools) -> Floats:
        """[move, first card, second card], with only the `splits` asked for worked out."""
        openings = self.model.openings
        values = np.zeros((len(MOVES), RANKS, RANKS))
        under_policy = self.values if policy is self.best_policy else self.values_under(policy.hits)
        values[PLAIN_MOVES] = under_policy[:, openings]
        values[SURRENDER] = self.surrender(openings)
        if self.model.peeks and self.model.rules.surrender.is_early:
            # It escapes the peek, whose cost is added to every opening hand afterwards.
            values[SURRENDER] = self.model.surrender - self.peek_cost()
        for pair in self.pairs_among(splits):
            values[SPLIT, pair, pair] = (
                self.best_split(pair)
                if policy is self.best_policy
                else self.split(pair, policy.splitting(pair))
            )
        return values

    def share_of_a_round(self, values: Floats) -> float:
        """What this upcard adds to a round's value, from [first card, second card]."""
        value = np.vdot(self.opening_chances(), values + self.peek_cost())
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
        model, graph = self.model, self.model.graph
        wins = [
            net(Hand(h.cards, from_split=True), BLACKJACK, model.rules) > 0
            for h in model.hands.examples
        ]
        known: dict[tuple[int, int], float] = {}

        def chance(hand: int, move: int) -> float:
            if move == STAND:
                return float(wins[graph.kind[hand]])
            if (hand, move) not in known:
                left, total = np.maximum(shoe - graph.copies[hand], 0), 0.0
                for rank, larger in enumerate(graph.after[hand]):
                    is_second = hand == pair
                    if larger >= 0 and left[rank] and not (is_second and resplits and rank == pair):
                        later = HIT if policy.hits[OTHER, larger] and move != DOUBLE else STAND
                        total += left[rank] * chance(
                            larger, int(policy.first_moves[rank] if is_second else later)
                        )
                known[hand, move] = total / max(left.sum(), 1)
            return known[hand, move]

        return chance(pair, HIT)
