"""The exact value of any player against one upcard, found by asking about every hand."""

from itertools import product

import numpy as np

from cutcard.analysis.model import MOVES
from cutcard.analysis.ranks import ACES, RANKS, Floats
from cutcard.analysis.upcard import Against, SplitPolicy
from cutcard.engine.actions import Action
from cutcard.engine.hands import Hand
from cutcard.engine.legality import dealer_peeks, is_finished, why_not_play
from cutcard.engine.wagers import INSURANCE_PAYS
from cutcard.strategy.chart import Choose
from cutcard.strategy.hand_walk import ALL_POINTS, Points, hand_of, hit_shares, upcard_of

_PLAYS = (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)


class AnyPlayer:
    """It is asked only about hands that this shoe can deal it, and that have a choice."""

    def __init__(self, choose: Choose, against: Against) -> None:
        self._choose, self._against, self._model = choose, against, against.model
        self._upcard, self._left = upcard_of(against.upcard + 1), against.shoe.tolist()

    def opening_values(self) -> Floats:
        """[first card, second card], as `Against.opening_values` has them."""
        against, values = self._against, np.zeros((RANKS, RANKS))
        openings: list[Points] = [*filter(self._can_be_dealt, product(ALL_POINTS, repeat=2))]
        answers = {points: self._answer_to_the_offer(points) for points in openings}
        moves = {p: self._move(p) for p in openings if answers[p] is not Action.SURRENDER}
        played = against.values_under(self._hits(moves, hands=1))
        for points, answer in answers.items():
            ranks = points[0] - 1, points[1] - 1
            number = self._model.openings[ranks]
            if answer is Action.SURRENDER:
                values[ranks] = self._model.surrender - against.peek_cost()[ranks]
            elif moves[points] is Action.SURRENDER:
                values[ranks] = against.surrender(number)
            elif moves[points] is Action.SPLIT:
                values[ranks] = against.split(ranks[0], self._split_policy(points[0]))
            else:
                values[ranks] = played[MOVES.index(moves[points]), number]
            if answer is Action.INSURE:
                values[ranks] += (against.blackjack_chance(number) * (INSURANCE_PAYS + 1) - 1) / 2
        return values

    def _answer_to_the_offer(self, points: Points) -> Action:
        rules, hand = self._model.rules, hand_of(points, self._upcard)
        offers = [Action.INSURE] if rules.insurance and self._against.upcard == ACES else []
        is_early = rules.surrender.is_early and dealer_peeks(self._upcard, rules)
        if is_early and Action.SURRENDER in self._legal(hand, hands=1):
            offers.append(Action.SURRENDER)
        return self._ask(hand, (*offers, Action.DECLINE))

    def _split_policy(self, pair: int) -> SplitPolicy:
        seconds: list[Points] = [(pair, second) for second in ALL_POINTS]
        moves = {p: self._move(p, hands=2) for p in seconds if self._can_be_dealt(p, hands=2)}
        if resplits := moves.get((pair, pair)) is Action.SPLIT:
            moves[pair, pair] = self._move((pair, pair), hands=self._model.rules.max_hands)
        first_moves = [MOVES.index(moves.get((pair, p), Action.STAND)) for p in ALL_POINTS]
        paired: dict[Points, Action] = {(pair, pair): moves.pop((pair, pair), Action.STAND)}
        hits = [self._hits(moves, hands=2), self._hits(paired, hands=2)]
        return SplitPolicy(np.array(first_moves), np.array(hits), resplits)

    def _hits(self, first_moves: dict[Points, Action], hands: int) -> Floats:
        def hits(points: Points) -> bool:
            return self._can_be_dealt(points, hands) and self._move(points, hands) is Action.HIT

        shares, numbers = np.zeros(len(self._model.graph.size)), self._model.hands.numbers
        starts = (points for points, move in first_moves.items() if move is Action.HIT)
        for points, share in hit_shares(starts, hits).items():
            if share:
                shares[numbers[tuple(each - 1 for each in points)]] = share
        return shares

    def _move(self, points: Points, hands: int = 1) -> Action:
        hand = hand_of(points, self._upcard, from_split=hands > 1)
        return self._ask(hand, self._legal(hand, hands))

    def _ask(self, hand: Hand, legal: tuple[Action, ...]) -> Action:
        return self._choose(hand, self._upcard, legal) if len(legal) > 1 else legal[0]

    def _legal(self, hand: Hand, hands: int) -> tuple[Action, ...]:
        rules = self._model.rules
        if is_finished(hand, rules):
            return (Action.STAND,)
        return tuple(m for m in _PLAYS if not why_not_play(m, hand, self._upcard, rules, hands))

    def _can_be_dealt(self, points: Points, hands: int = 1) -> bool:
        """After a split, the other hand holds a card of the pair."""
        cards = points + points[: hands - 1]
        return all(cards.count(each) <= self._left[each - 1] for each in set(cards))
