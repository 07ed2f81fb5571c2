"""How many more cards a round takes after each move, near enough, for a player who is alone.

Cards used in a good shoe are rounds not played in it, and that is a part of a move's worth.
"""

from functools import cache

import numpy as np

from cutcard.analysis.automaton import DEALT, MOVES
from cutcard.analysis.following import follow
from cutcard.analysis.model import HOLE_RANK, Model
from cutcard.analysis.ranks import CARD_OF, full_shoe
from cutcard.analysis.reach import hands_from_a_split
from cutcard.engine.actions import Action
from cutcard.engine.legality import dealer_peeks
from cutcard.strategy.chart import Chart


class CardsUsed:
    """Against one upcard, with the chances of a full shoe, when the chart plays the rest."""

    def __init__(self, model: Model, chart: Chart, upcard: int) -> None:
        shoe, up = full_shoe(model.rules), CARD_OF[upcard]
        self._model, self._upcard, self._chances = model, upcard, shoe / shoe.sum()
        self._moves = follow(chart, model.rules).unsplit[upcard]
        self._playing_on, self._draws_to = cache(self._after_a_card), cache(self._dealer_draws_to)
        self._dealer = self._draws_to(upcard) - 1  # the hole card is dealt whatever the move
        blackjack = self._chances[HOLE_RANK[upcard]] if dealer_peeks(up, model.rules) else 0
        self._dealer /= 1 - blackjack
        self._is_played = 1 - float(blackjack)

    def after(self, move: Action, hand: int) -> float:
        """The cards that a move takes. Rounds that the peek ends count as none."""
        return self._is_played * self._after(move, hand, self._dealer)

    def _after(self, move: Action, hand: int, dealer: float) -> float:
        larger = self._model.graph.after[hand]
        with_no_hand = dealer if self._model.rules.play_out else 0
        match move:
            case Action.STAND:
                return dealer
            case Action.DOUBLE:
                return 1 + float(self._chances @ np.where(larger < 0, with_no_hand, dealer))
            case Action.HIT:
                then = [with_no_hand if n < 0 else self._playing_on(n, dealer) for n in larger]
                return 1 + float(self._chances @ then)
            case Action.SPLIT:
                return self._split(int(self._model.graph.copies[hand].argmax())) + dealer
        return with_no_hand

    def _after_a_card(self, hand: int, dealer: float) -> float:
        return self._after(MOVES[self._moves[self._model.states[DEALT, hand]]], hand, dealer)

    def _split(self, pair: int) -> float:
        model = self._model
        moves = (MOVES[move] for move in self._moves[model.from_split[pair]])
        draws = [
            self._after(move, n, 0) for move, n in zip(moves, model.openings[pair], strict=True)
        ]
        hands = hands_from_a_split(model, self._upcard, pair)
        return (hands - 2) + hands * (1 + float(self._chances @ draws))

    def _dealer_draws_to(self, state: int) -> float:
        dealer = self._model.automaton.dealer
        if not dealer.draws[state]:
            return 0
        return 1 + float(self._chances @ [*map(self._draws_to, dealer.after[state])])
