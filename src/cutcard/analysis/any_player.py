"""The exact value of any player against one upcard, found by asking about every hand."""

from itertools import product

import numpy as np

from cutcard.analysis.automaton import MOVES, ORIGINS
from cutcard.analysis.hand_graph import all_hands
from cutcard.analysis.hand_values import EVERY_RANK, HandValues
from cutcard.analysis.kernel_tables import Policy
from cutcard.analysis.payoffs import insurance_value
from cutcard.analysis.ranks import RANKS, Floats
from cutcard.engine.actions import Action
from cutcard.engine.hands import Hand
from cutcard.engine.legality import legal_plays
from cutcard.strategy.chart_rows import Choose
from cutcard.strategy.hand_walk import ALL_POINTS, Points, hand_of, moves_after_hitting, upcard_of


class AnyPlayer:
    """It is asked only about hands that this shoe can deal it, and that have a choice."""

    def __init__(self, choose: Choose, values: HandValues) -> None:
        """`values` are for one upcard."""
        self._choose, self._values, self._model = choose, values, values.model
        self._rank, self._left = values.upcards.item(), values.shoes[0].tolist()
        self._upcard = upcard_of(self._rank + 1)
        own_rows = np.arange(len(self._model.graph.size), dtype=np.uint16)
        self._rows = np.tile(own_rows, (1, len(ORIGINS), 1))

    def opening_values(self) -> Floats:
        """[first card, second card]"""
        values = np.zeros((RANKS, RANKS))
        openings: list[Points] = [*filter(self._can_be_dealt, product(ALL_POINTS, repeat=2))]
        answers = {points: self._answer_to_the_offer(points) for points in openings}
        moves = {p: self._move(p) for p in openings if answers[p] is not Action.SURRENDER}
        [played] = self._values.values_under(Policy(self._rows, self._chances(moves, hands=1)))
        for points, answer in answers.items():
            ranks = points[0] - 1, points[1] - 1
            number = self._model.openings[ranks]
            if answer is Action.SURRENDER:
                values[ranks] = self._values.early_surrender()[0][ranks]
            elif moves[points] is Action.SPLIT:
                values[ranks] = self._split_value(points[0])
            else:
                values[ranks] = played[MOVES.index(moves[points]), number]
            if answer is Action.INSURE:
                values[ranks] += insurance_value(self._values.blackjack_chance(number[None]).item())
        return values

    def _answer_to_the_offer(self, points: Points) -> Action:
        state = self._model.dealt[points[0] - 1, points[1] - 1]
        answers = self._model.automaton.offers[state][self._rank]
        return self._ask(hand_of(points, self._upcard), answers)

    def _split_value(self, pair: int) -> float:
        seconds: list[Points] = [(pair, second) for second in ALL_POINTS]
        moves = {p: self._move(p, hands=2) for p in seconds if self._can_be_dealt(p, hands=2)}
        if resplits := moves.get((pair, pair)) is Action.SPLIT:
            moves[pair, pair] = self._move((pair, pair), hands=self._model.rules.max_hands)
        paired: dict[Points, Action] = {(pair, pair): moves.pop((pair, pair), Action.STAND)}
        chances = np.concatenate([self._chances(moves, hands=2), self._chances(paired, hands=2)])
        policy = Policy(self._rows, chances, when_paired=len(chances) // 2)
        return self._values.splits(np.equal(EVERY_RANK, pair - 1), policy, 1, resplits).item(
            pair - 1
        )

    def _chances(self, first_moves: dict[Points, Action], hands: int) -> Floats:
        """[hand, move]"""

        def move_for(points: Points) -> Action:
            return self._move(points, hands) if self._can_be_dealt(points, hands) else Action.STAND

        chances, numbers = np.zeros((len(self._model.graph.size), len(MOVES))), all_hands().numbers
        starts = (points for points, move in first_moves.items() if move is Action.HIT)
        firsts = {points: [move] for points, move in first_moves.items() if hands > 1}
        for points, moves in (firsts | moves_after_hitting(starts, move_for)).items():
            own = chances[numbers[tuple(sorted([each - 1 for each in points]))]]
            for move in {*moves} - {Action.STAND}:
                own[MOVES.index(move)] = moves.count(move) / len(moves)
        return chances

    def _move(self, points: Points, hands: int = 1) -> Action:
        hand = hand_of(points, self._upcard, from_split=hands > 1)
        legal = legal_plays(hand, self._upcard, self._model.rules, hands)
        return self._ask(hand, legal or (Action.STAND,))

    def _ask(self, hand: Hand, legal: tuple[Action, ...]) -> Action:
        return self._choose(hand, self._upcard, legal) if len(legal) > 1 else legal[0]

    def _can_be_dealt(self, points: Points, hands: int = 1) -> bool:
        """After a split, the other hand holds a card of the pair."""
        cards = points + points[: hands - 1]
        return all(cards.count(each) <= self._left[each - 1] for each in set(cards))
