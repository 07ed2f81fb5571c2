"""How often a player who follows a chart has each decision, after the first one."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cutcard.analysis.automaton import DEALT, DOUBLE, HIT, SPLIT
from cutcard.analysis.charting import follow
from cutcard.analysis.hand_graph import NO_HAND
from cutcard.analysis.model import Model
from cutcard.analysis.ranks import RANKS, Floats, full_shoe, opening_chances, without
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import row_for

RAREST_HAND = 1e-7  # of the rounds


class LaterHand(NamedTuple):
    number: int
    row: str
    can_double: bool
    chance: float  # in a round, from a full shoe


def later_hands(model: Model, chart: Chart, upcard: int) -> Iterator[LaterHand]:
    """The hands that come from a split, and those of three cards or more."""
    graph, full = model.graph, full_shoe(model.rules)
    shoe, (moves, unsplit) = without(full, upcard), (own[upcard] for own in follow(chart, model))
    first_moves, states = moves[model.dealt], model.states[DEALT]
    dealt = opening_chances(shoe) * full[upcard] / full.sum()
    split = _after_splitting(model, upcard, dealt.diagonal() * (first_moves.diagonal() == SPLIT))

    hitting = dealt * (first_moves == HIT) + split * (unsplit[model.from_split] == HIT)
    reach = np.bincount(model.openings.ravel(), hitting.ravel(), len(graph.size) + 1)
    for size in range(2, graph.size.max()):
        hands = np.flatnonzero((graph.size == size) & ((size == 2) | (unsplit[states] == HIT)))
        draws = np.maximum(shoe - graph.copies[hands], 0) / (shoe.sum() - size)
        np.add.at(reach, graph.after[hands], reach[hands, None] * draws)

    legal = model.legal_after_split[:, upcard]
    found = [
        (model.openings[cards], legal[DOUBLE][cards], split[cards])
        for cards in zip(*np.nonzero(split * legal[HIT]), strict=True)
    ]
    legal = model.automaton.legal[upcard, states]
    longer = np.flatnonzero(reach[:NO_HAND] * (graph.size > 2) * legal[:, HIT])
    found += [(number, legal[number, DOUBLE], reach[number]) for number in longer]
    for number, can_double, chance in found:
        if chance > RAREST_HAND:
            row = row_for(model.automaton.examples[states[number]], False)
            yield LaterHand(int(number), row, bool(can_double), float(chance))


def hands_from_a_split(model: Model, upcard: int, pair: int) -> float:
    """The average number of hands, when the pair is split again whenever it may be."""
    shoe = full_shoe(model.rules)
    may_resplit = model.may_resplit[upcard, pair]
    again = float(may_resplit * (shoe[pair] - 2) / (shoe.sum() - 2))

    def hands(held: int, undealt: int) -> float:
        if not undealt or held >= model.rules.max_hands:
            return held
        return again * hands(held + 1, undealt + 1) + (1 - again) * hands(held, undealt - 1)

    return hands(held=2, undealt=2)


def _after_splitting(model: Model, upcard: int, splits: Floats) -> Floats:
    """[pair, second card]: the hands in a round, from each pair's chance of being split."""
    may_resplit = model.may_resplit[upcard]
    seconds = (full_shoe(model.rules) - 2 * np.eye(RANKS)) * (1 - np.diag(may_resplit))
    hands = splits * [hands_from_a_split(model, upcard, pair) for pair in range(RANKS)]
    by_second: Floats = hands[:, None] * seconds / seconds.sum(axis=1, keepdims=True)
    return by_second
