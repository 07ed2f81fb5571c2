"""How often a player who follows a chart has each decision, after the first one."""

from collections.abc import Iterator
from itertools import chain, compress
from typing import NamedTuple

import numpy as np

from cutcard.analysis.automaton import (
    DEALT,
    DOUBLE,
    DOUBLED,
    FREE_SPLIT,
    HIT,
    MOVES,
    SINGLE,
    SPLIT,
    example_hand,
)
from cutcard.analysis.following import follow
from cutcard.analysis.hand_graph import NO_HAND, all_hands
from cutcard.analysis.model import Model
from cutcard.analysis.ranks import RANKS, Floats, Ints, full_shoe, opening_chances, without
from cutcard.analysis.splits import LAST
from cutcard.engine.actions import Action
from cutcard.engine.hands import Hand
from cutcard.strategy.chart import Chart

RAREST_HAND = 1e-7  # of the rounds


class LaterHand(NamedTuple):
    number: int
    hand: Hand  # an example, which is free or doubled if this one is
    legal: tuple[Action, ...]
    chance: float  # in a round, from a full shoe


def later_hands(model: Model, chart: Chart, upcard: int) -> Iterator[LaterHand]:
    """The hands that come from a split, and those of three cards or more."""
    full, charted = full_shoe(model.rules), follow(chart, model.rules)
    moves, unsplit = charted.moves[upcard], charted.unsplit[upcard]
    dealt = opening_chances(without(full, upcard)) * full[upcard] / full.sum()
    is_split = moves[model.dealt.diagonal()] == SPLIT
    split = _after_splitting(model, upcard, dealt.diagonal() * is_split)
    hands = np.array([hands_from_a_split(model, upcard, pair) for pair in range(RANKS)])
    free_share = np.where(model.split_origins[:, LAST] >= FREE_SPLIT, 1 - 1 / hands, 0)[:, None]
    own = [(dealt, moves[model.dealt]), (split * (1 - free_share), unsplit[model.from_split])]
    found = _reached(model, upcard, unsplit, DEALT, own, model.from_split)
    if free_share.any():
        states = model.automaton.after[2 * RANKS : 3 * RANKS]
        free = [(split * free_share, unsplit[states])]
        found = chain(found, _reached(model, upcard, unsplit, FREE_SPLIT, free, states))
    return (each for each in found if each.chance > RAREST_HAND)


def _reached(
    model: Model,
    upcard: int,
    moves: Ints,
    origin: int,
    two_cards: list[tuple[Floats, Ints]],
    split_states: Ints,
) -> Iterator[LaterHand]:
    """`two_cards` has the chances and moves of such hands, and last those from a split."""
    graph, shoe = model.graph, without(full_shoe(model.rules), upcard)
    legal, states = model.unsplit_legal[upcard], model.states[origin]
    held, doubled = np.zeros((2, len(graph.size) + 1))  # the last is for busts
    for size in range(2, graph.size.max()):
        hands = np.flatnonzero(graph.size == size)
        draws = np.maximum(shoe - graph.copies[hands], 0) / (shoe.sum() - size)
        for move, reach in ((HIT, held), (DOUBLE, doubled))[: 1 + model.has_rescue]:
            drawing = held[:NO_HAND] * (moves[states] == move)
            if size == 2:
                often = np.sum([chances * (own == move) for chances, own in two_cards], axis=0)
                drawing = np.bincount(model.openings.ravel(), often.ravel(), len(graph.size))
            np.add.at(reach, graph.after[hands], drawing[hands, None] * draws)

    def later(number: int, stake: int, state: int, chance: float) -> LaterHand:
        hand = example_hand(origin, stake, all_hands().cards[number])
        return LaterHand(int(number), hand, tuple(compress(MOVES, legal[state])), float(chance))

    split = two_cards[-1][0] * legal[split_states, HIT]
    for cards in zip(*np.nonzero(split), strict=True):
        yield later(model.openings[cards], SINGLE, split_states[cards], split[cards])
    for number in np.flatnonzero(held[:NO_HAND] * legal[states, HIT] > RAREST_HAND).tolist():
        yield later(number, SINGLE, states[number], held[number])
    rescuable = doubled[:NO_HAND] * model.tables.may_rescue[upcard]
    for number in np.flatnonzero(rescuable > RAREST_HAND).tolist():
        yield later(
            number, DOUBLED, model.automaton.states[DEALT, DOUBLED, number], doubled[number]
        )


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
