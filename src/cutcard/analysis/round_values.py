"""What a round is worth with the best play or with a chart's, from the values of its hands."""

from typing import NamedTuple

import numpy as np

from cutcard.analysis.automaton import DEALT, SPLIT
from cutcard.analysis.following import follow, follow_by_suit
from cutcard.analysis.hand_values import EVERY_RANK, HandValues
from cutcard.analysis.ranks import Bools, Floats, Ints
from cutcard.analysis.suits import SuitedValues
from cutcard.strategy.chart import Chart


class BestPlay(NamedTuple):
    """Each first move's value, with the best later ones."""

    values: HandValues
    openings: Floats  # [upcard, move, first card, second card]
    suits: SuitedValues | None
    by_suit: Floats  # the same by the upcard shown and the suited cards, if suits matter

    @property
    def round_value(self) -> float:
        best, suits = self.values.best_values(self.openings), self.suits
        if suits:
            ranks, upcards = suits.suited.ranks, self.values.upcards[suits.places]
            legal = self.values.model.legal[:, upcards][..., ranks[:, None], ranks].swapaxes(0, 1)
            best[suits.block] = suits.mean(np.where(legal, self.by_suit, -np.inf).max(axis=1))
        return self.values.round_value(best)


def best_play(
    values: HandValues, suits: SuitedValues | None, pairs: Bools | None = None, hands: int = 1
) -> BestPlay:
    """Only the `pairs` are split, at a seat that has so many hands."""
    pairs = values.model.may_split[values.upcards] if pairs is None else pairs
    patterns = values.patterns(hands)
    openings = values.opening_values(None, pairs & ~_has_suits(suits), patterns)
    if not suits:
        return BestPlay(values, openings, None, np.empty(0))
    origins = {*values.split_origins[pairs.any(axis=0) & _has_suits(suits)].ravel().tolist()}
    after_a_split = {origin: suits.best_after_a_split(origin) for origin in origins}
    suits.add_splits(
        by_suit := suits.by_cards(openings), pairs, values.best, patterns, after_a_split
    )
    return BestPlay(values, openings, suits, by_suit)


def chart_value(chart: Chart, values: HandValues, suits: SuitedValues | None) -> float:
    """What the rounds with these upcards add to it."""
    charted, upcards = follow(chart, values.model.rules), values.upcards
    model, moves, policy = charted.model, charted.moves[upcards], charted.policy(upcards)
    pairs = moves[:, model.dealt.diagonal()] == SPLIT
    patterns = values.patterns(resplits=moves[:, model.from_split.diagonal()] == SPLIT)
    openings = values.opening_values(policy, pairs & ~_has_suits(suits), patterns)
    played = of_moves(openings, moves[:, model.dealt])
    if suits:
        origins = {DEALT, *model.split_origins[suits.suited.ranks].ravel().tolist()}
        by_origin = {o: follow_by_suit(chart, model, o)[upcards[suits.places]] for o in origins}
        shown, card = np.nonzero((by_origin[DEALT] == SPLIT).any(axis=2))
        pairs[suits.places[shown], suits.suited.ranks[card]] = True
        suits.add_splits(by_suit := suits.by_cards(openings), pairs, policy, patterns, by_origin)
        played[suits.block] = suits.mean(of_moves(by_suit, by_origin[DEALT]))
    return values.round_value(played)


def of_moves(values: Floats, moves: Ints) -> Floats:
    """From [upcard, move, first card, second card], that of each hand's own move."""
    return np.take_along_axis(values, moves[:, None], axis=1)[:, 0]


def _has_suits(suits: SuitedValues | None) -> Bools:
    """[rank]"""
    has = np.zeros(len(EVERY_RANK), np.bool_)
    has[suits.suited.ranks if suits else slice(0)] = True
    return has
