"""The exact value of any player against one upcard, found by asking about every hand."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from itertools import product

import numpy as np

from cutcard.analysis.automaton import DEALT, FREE_SPLIT, MOVES, SPLIT, STAND
from cutcard.analysis.hand_graph import all_hands
from cutcard.analysis.hand_values import EVERY_RANK, HandValues
from cutcard.analysis.kernel_tables import Policy
from cutcard.analysis.payoffs import insurance_value
from cutcard.analysis.ranks import RANKS, Floats, Ints
from cutcard.analysis.round_values import of_moves
from cutcard.analysis.splits import FIRST, LAST, split_pattern
from cutcard.analysis.suits import SuitedValues
from cutcard.engine.actions import TAKE_A_CARD, Action
from cutcard.engine.hands import Hand
from cutcard.engine.legality import legal_plays
from cutcard.strategy.chart_rows import Choose
from cutcard.strategy.hand_walk import ALL_POINTS, Held, Points, hand_of, later_moves, upcard_of

OWN_HANDS, FREE_HANDS, DOUBLED_HANDS = range(3)  # each has a row of chances for every hand

FirstMoves = dict[Points, Action]


class AnyPlayer:
    """It is asked only about hands that this shoe can deal it, and that have a choice."""

    def __init__(self, choose: Choose, values: HandValues, suits: SuitedValues | None) -> None:
        """`values` are for one upcard."""
        self._choose, self._values, self._suits, self._model = choose, values, suits, values.model
        self._rank, self._left = values.upcards.item(), values.shoes[0].tolist()
        self._upcard = upcard_of(self._rank + 1)
        self._moves_by_suit = cache(self._ask_by_suit)
        # As in any policy, the first rows are the moves themselves.
        self._shape = DOUBLED_HANDS + 1, len(self._model.graph.size)
        rows = len(MOVES) + np.arange(np.prod(self._shape), dtype=np.uint16).reshape(self._shape)
        is_free = np.arange(len(self._model.states)) >= FREE_SPLIT
        self._rows = rows[None, np.where(is_free, FREE_HANDS, OWN_HANDS)]
        self._doubled_rows = rows[DOUBLED_HANDS:][: int(self._model.has_rescue)]

    def opening_values(self) -> Floats:
        """[first card, second card]"""
        openings: list[Points] = [*filter(self._can_be_dealt, product(ALL_POINTS, repeat=2))]
        answers = {points: self._answer_to_the_offer(points) for points in openings}
        moves = {p: self._move(Held(p)) for p in openings if answers[p] is not Action.SURRENDER}
        values = self._values_of(moves)
        for points, answer in answers.items():
            ranks = points[0] - 1, points[1] - 1
            if answer is Action.SURRENDER:
                values[ranks] = self._values.early_surrender()[0][ranks]
            if answer is Action.INSURE:
                blackjack = self._values.blackjack_chance(self._model.openings[ranks][None])
                values[ranks] += insurance_value(blackjack.item())
        return values

    def _values_of(self, moves: FirstMoves) -> Floats:
        policy = Policy(self._rows, self._doubled_rows, self._chances({DEALT: moves}))
        played = self._values.values_under(policy).single[..., self._model.openings]
        chosen = np.full((1, RANKS, RANKS), STAND)
        for (first, second), move in moves.items():
            chosen[0, first - 1, second - 1] = MOVES.index(move)
        by_suit = self._suits.by_cards(played) if self._suits else np.empty(0)
        for pair in range(RANKS):
            only = np.equal(EVERY_RANK, pair)
            if self._suits and pair in self._suits.suited.ranks:
                if Action.SPLIT in self._in_any_suits((pair + 1, pair + 1), DEALT):
                    origins = self._model.split_origins[pair].tolist()
                    after = {origin: self._moves_by_suit(origin) for origin in origins}
                    self._suits.add_splits(by_suit, only, *self._split_play(pair + 1), after)
            elif chosen[0, pair, pair] == SPLIT:
                splits = self._values.splits(only, *self._split_play(pair + 1))
                played[0, SPLIT, pair, pair] = splits[0, pair]
        values = of_moves(played, chosen)
        if self._suits:
            values[self._suits.block] = self._suits.mean(
                of_moves(by_suit, self._moves_by_suit(DEALT))
            )
        return values.reshape(RANKS, RANKS)

    def _answer_to_the_offer(self, points: Points) -> Action:
        state = self._model.dealt[points[0] - 1, points[1] - 1]
        answers = self._model.automaton.offers[state][self._rank]
        return self._ask(hand_of(points, self._upcard), answers)

    def _split_play(self, pair: int) -> tuple[Policy, Ints]:
        """How the hands of a split are played, and its pattern."""
        origins, most = self._model.split_origins[pair - 1].tolist(), self._model.rules.max_hands
        seconds = [(pair, each) for each in ALL_POINTS if self._can_be_dealt((pair, each), True)]
        others, paired, resplits = {}, {}, {}
        for origin in {*origins}:
            others[origin] = moves = FirstMoves({p: self._move(Held(p), origin) for p in seconds})
            move = moves.pop((pair, pair), Action.STAND)
            resplits[origin] = move is Action.SPLIT
            move = self._move(Held((pair, pair)), origin, most) if resplits[origin] else move
            paired[origin] = FirstMoves({(pair, pair): move})
        chances = np.concatenate([self._chances(others), self._chances(paired)])
        pattern = split_pattern(most, resplits[origins[FIRST]], resplits[origins[LAST]])
        policy = Policy(self._rows, self._doubled_rows, chances, when_paired=len(chances) // 2)
        return policy, np.full((1, RANKS), pattern, np.int64)

    def _chances(self, by_origin: Mapping[int, FirstMoves]) -> Floats:
        """[row, move]"""
        chances, numbers = np.zeros((*self._shape, len(MOVES))), all_hands().numbers
        for origin, first_moves in by_origin.items():
            starts = [
                Held(points, move is Action.DOUBLE)
                for points, usual in first_moves.items()
                for move in TAKE_A_CARD
                if move is usual or move in self._in_any_suits(points, origin)
            ]
            later = later_moves(starts, partial(self._move, origin=origin), self._model.has_rescue)
            firsts = {
                Held(points): [move] for points, move in first_moves.items() if origin != DEALT
            }
            for (points, is_doubled), moves in (firsts | later).items():
                kind = (
                    DOUBLED_HANDS
                    if is_doubled
                    else FREE_HANDS
                    if origin >= FREE_SPLIT
                    else OWN_HANDS
                )
                own = chances[kind, numbers[tuple(sorted([each - 1 for each in points]))]]
                for move in {*moves} - {Action.STAND}:
                    own[MOVES.index(move)] = moves.count(move) / len(moves)
        return np.concatenate([np.eye(len(MOVES)), chances.reshape(-1, len(MOVES))])

    def _in_any_suits(self, points: Points, origin: int) -> set[Action]:
        """The moves for two cards whose suits can matter."""
        if not self._suits:
            return set()
        first, second = (self._suits.suited.ranks == each - 1 for each in points)
        if not (first.any() and second.any()):
            return set()
        return {MOVES[move] for move in self._moves_by_suit(origin)[0][first][:, second].ravel()}

    def _ask_by_suit(self, origin: int) -> Ints:
        """[upcard shown, first card, second card]. A split hand does not split again."""
        assert self._suits, "suits matter in this game"
        cards, chances = self._suits.suited.cards, self._suits.chances()
        moves, hands = np.full(chances.shape, STAND), self._model.rules.max_hands
        for first, second in np.argwhere(chances.any(axis=0)).tolist():
            held = Held((cards[first].points, cards[second].points))
            hand = replace(self._hand(held, origin), cards=(cards[first], cards[second]))
            move = self._move_for(hand, 1 if origin == DEALT else 2)
            if origin != DEALT and move is Action.SPLIT:
                move = self._move_for(hand, hands)
            moves[:, first, second] = MOVES.index(move)
        return moves

    def _move(self, held: Held, origin: int = DEALT, hands: int = 2) -> Action:
        if not self._can_be_dealt(held.points, origin != DEALT):
            return Action.STAND
        return self._move_for(self._hand(held, origin), 1 if origin == DEALT else hands)

    def _hand(self, held: Held, origin: int) -> Hand:
        from_split, is_free = origin != DEALT, origin >= FREE_SPLIT
        return hand_of(held.points, self._upcard, from_split, held.is_doubled, is_free)

    def _move_for(self, hand: Hand, hands: int) -> Action:
        legal = legal_plays(hand, self._upcard, self._model.rules, hands)
        return self._ask(hand, legal or (Action.STAND,))

    def _ask(self, hand: Hand, legal: tuple[Action, ...]) -> Action:
        return self._choose(hand, self._upcard, legal) if len(legal) > 1 else legal[0]

    def _can_be_dealt(self, points: Points, from_split: bool = False) -> bool:
        """After a split, the other hand holds a card of the pair."""
        cards = points + points[:from_split]
        return all(cards.count(each) <= self._left[each - 1] for each in set(cards))
