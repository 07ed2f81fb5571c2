"""Every hand a player can hold, as a multiset of ranks, linked by "take a card"."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cutcard.analysis.ranks import CARD_OF, RANKS, Ints
from cutcard.engine.hands import Hand
from cutcard.engine.legality import is_finished
from cutcard.engine.rules import Rules

NO_HAND = -1  # the card busts, or the hand is finished and takes none

Multiset = tuple[int, ...]  # ranks, in rising order
Draws = tuple[tuple[tuple[int, int], ...], ...]  # [kind of hand]: each (rank, the kind it makes)


class HandGraph(NamedTuple):
    """Hands are numbered by size, so that hand r is the single card of rank r."""

    copies: Ints  # [hand, rank]
    size: Ints
    after: Ints  # [hand, rank]: the hand with that card too
    kind: Ints  # hands of one kind have the same value and size


class Hands(NamedTuple):
    graph: HandGraph
    examples: tuple[Hand, ...]  # one of each kind
    numbers: dict[Multiset, int]


def all_hands(rules: Rules) -> Hands:
    examples = [Hand((card,)) for card in CARD_OF]
    next_kinds = _walk_kinds(examples, rules)
    graph, numbers = _link(tuple(tuple(kinds.items()) for kinds in next_kinds))
    return Hands(graph, tuple(examples), numbers)


@lru_cache  # by the engine's answers, so that it needs no list of the rules that matter
def _link(next_kinds: Draws) -> tuple[HandGraph, dict[Multiset, int]]:
    multisets: list[Multiset] = [(rank,) for rank in range(RANKS)]
    numbers = {multiset: number for number, multiset in enumerate(multisets)}
    kinds, after = list(range(RANKS)), []
    for multiset, kind in zip(multisets, kinds, strict=True):  # both grow on the way
        after.append([NO_HAND] * RANKS)
        for rank, next_kind in next_kinds[kind]:
            larger = tuple(sorted((*multiset, rank)))
            if larger not in numbers:
                numbers[larger] = len(multisets)
                multisets.append(larger)
                kinds.append(next_kind)
            after[-1][rank] = numbers[larger]
    copies = np.array([[multiset.count(rank) for rank in range(RANKS)] for multiset in multisets])
    graph = HandGraph(copies, copies.sum(axis=1), np.array(after), np.array(kinds))
    return graph, numbers


def _walk_kinds(examples: list[Hand], rules: Rules) -> list[dict[int, int]]:
    """Ask the engine where each card takes each kind of hand, adding examples as they appear."""
    kinds = {(hand.value, 1): kind for kind, hand in enumerate(examples)}
    next_kinds: list[dict[int, int]] = []
    for hand in examples:
        next_kinds.append({})
        for rank, card in enumerate(() if is_finished(hand, rules) else CARD_OF):
            if not (larger := hand.take(card)).is_bust:
                kind = kinds.setdefault((larger.value, len(larger.cards)), len(examples))
                if kind == len(examples):
                    examples.append(larger)
                next_kinds[-1][rank] = kind
    return next_kinds
