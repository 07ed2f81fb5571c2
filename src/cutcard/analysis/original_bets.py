"""Under OBO and 21WINS, the chance that a split's bet is spared by a dealer blackjack.

This is the one approximation in a full shoe: two hands are taken as independent, and three or more
as never all making 21.
"""

from functools import cache

import numpy as np

from cutcard.analysis.automaton import DOUBLE, HIT, STAND
from cutcard.analysis.hand_graph import NO_HAND
from cutcard.analysis.kernel_tables import Policy
from cutcard.analysis.model import HOLE_RANK, Model
from cutcard.analysis.ranks import Ints, without


def chance_of_all_21(
    model: Model, shoe: Ints, upcard: int, pair: int, policy: Policy, resplits: bool
) -> float:
    """`policy` has this upcard's rows alone."""
    automaton, graph, (origin, _, other) = model.automaton, model.graph, model.split_origins[pair]
    shoe = without(without(shoe, HOLE_RANK[upcard]), pair)
    wins = automaton.payouts[model.states[origin], automaton.dealer.blackjack] > 0

    @cache
    def chance(hand: int, move: int) -> float:
        if move not in (HIT, DOUBLE):
            return float(wins[hand] and move == STAND)
        left, total = np.maximum(shoe - graph.copies[hand], 0), 0.0
        for rank, larger in enumerate(graph.after[hand].tolist()):
            is_paired = hand == rank == pair
            if larger != NO_HAND and left[rank] and not (is_paired and resplits):
                later = policy.chances[policy.rows[origin, larger] + is_paired * policy.when_paired]
                total += left[rank] * chance(larger, STAND if move == DOUBLE else later.argmax())
        return float(total / max(left.sum(), 1))

    return chance(pair, HIT) ** (2 if other == origin else 1)  # a free hand has no bet to lose
