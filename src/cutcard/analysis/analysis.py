"""`analyze`: exact values for one set of rules and one shoe."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from math import perm

import numpy as np

from cutcard.analysis.any_player import AnyPlayer
from cutcard.analysis.automaton import DEALT, MOVES, SPLIT, origin_of_split
from cutcard.analysis.backend import NO_RANK
from cutcard.analysis.charting import chart_column, follow
from cutcard.analysis.hand_graph import all_hands
from cutcard.analysis.model import HOLE_RANK, model_for
from cutcard.analysis.pausable import Pausable
from cutcard.analysis.payoffs import insurance_value
from cutcard.analysis.ranks import (
    CHART_ORDER,
    RANK_NAMES,
    RANKS,
    TENS,
    Floats,
    Ints,
    counted,
    full_shoe,
    opening_chances,
    rank_of,
    without,
)
from cutcard.analysis.situation import Situation, check_long_enough, could_run_out, parse_situation
from cutcard.analysis.upcard import UpcardValues
from cutcard.engine.actions import Action
from cutcard.engine.errors import CutcardError, listed
from cutcard.engine.hands import Hand
from cutcard.engine.legality import legal_plays
from cutcard.engine.rules import Rules
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import ROWS, UPCARDS, Choose
from cutcard.strategy.function_player import Function, as_player
from cutcard.strategy.index_table import IndexKey, RankedIndex
from cutcard.strategy.plan import ALL_INDICES
from cutcard.strategy.true_count import Counting
from cutcard.text.cards import Cards, parse_cards
from cutcard.text.numbers import parse_whole
from cutcard.text.rule_names import as_rules
from cutcard.text.tags import read_system


def analyze(rules: Rules | str = "classic", removed: Cards = "") -> "Analysis":
    """Exact values for a shoe without the `removed` cards. Each is worked out when first read."""
    rules = as_rules(rules)
    gone = counted(parse_cards(removed, rules))
    return Analysis(rules, full_shoe(rules) - gone)


@lru_cache(maxsize=64)
def off_the_top(rules: Rules) -> "Analysis":
    return analyze(rules)


def computed_chart(rules: Rules) -> Chart:
    return off_the_top(rules).chart


def ev_in_steps(analysis: "Analysis") -> Pausable[float]:
    for upcard in analysis._upcards:
        upcard_values = analysis._facing(upcard)
        for pair in upcard_values.pairs_among(upcard_values.model.legal[SPLIT, upcard].diagonal()):
            yield None
            upcard_values.best_split(pair)
        yield None
    return analysis.ev


class Analysis:
    """Values are the expected win for each unit of the opening bet."""

    def __init__(self, rules: Rules, shoe: Ints) -> None:
        check_long_enough(shoe)
        self.rules, self._shoe, self._model = rules, shoe, model_for(rules)
        self._upcards: list[int] = np.flatnonzero(shoe).tolist()
        self._faced: dict[int, UpcardValues] = {}

    def __repr__(self) -> str:
        return f"<Analysis of {self.rules} with {self._shoe.sum()} cards>"

    @property
    def is_full_shoe(self) -> bool:
        return bool(self._shoe.sum() == full_shoe(self.rules).sum())

    @property
    def is_exact(self) -> bool:
        """False where a split's value is approximate: see the docs' limits."""
        splits = self.rules.max_hands > 1
        spared = splits and self.rules.twenty_one_wins and self.rules.hole_card == "OBO"
        return not (spared or could_run_out(self._shoe, self.rules.max_hands))

    @cached_property
    def ev(self) -> float:
        """A round's value with the best play, insurance declined."""
        best = {
            upcard: np.where(self._model.legal[:, upcard], values, -np.inf).max(axis=0)
            for upcard, values in self._opening_values.items()
        }
        return sum(
            self._by_upcard[upcard].share_of_a_round(values) for upcard, values in best.items()
        )

    @cached_property
    def basic_ev(self) -> float:
        """A round's value when following `chart`."""
        return self.value_of(self.chart)

    def value_of(self, chart: Chart | Function) -> float:
        """A round's value when following any chart, or any function of a hand and the upcard.

        A function with a third parameter is also given the legal moves.
        """
        if not (isinstance(chart, Chart) or callable(chart)):
            raise CutcardError(f"This takes a Chart or a function, not a {type(chart).__name__}.")
        if not isinstance(chart, Chart):
            return self._value_of_player(as_player(chart))
        if chart.player:
            return self._value_of_player(chart.player)
        return sum(self.share_of(chart, RANK_NAMES[upcard]) for upcard in self._by_upcard)

    def share_of(self, chart: Chart, upcard: str) -> float:
        """What the rounds with one upcard add to the value of a chart's cells."""
        if upcard not in UPCARDS:
            raise CutcardError(f"An upcard is one of {listed(UPCARDS)}.")
        if (upcard_values := self._by_upcard.get(RANK_NAMES.index(upcard))) is None:
            return 0.0
        charted = follow(chart, self._model, upcard_values.upcard)
        moves = charted.moves[self._model.dealt]
        values = upcard_values.opening_values(
            charted.policies(self._model), moves.diagonal() == SPLIT
        )
        return upcard_values.share_of_a_round(np.take_along_axis(values, moves[None], axis=0)[0])

    @cached_property
    def chart(self) -> Chart:
        """For this shoe. A hand that it cannot deal keeps its cell from the full shoe's chart."""
        columns = {
            upcard: chart_column(
                values, self._model.legal[:, upcard], opening_chances(self._by_upcard[upcard].shoe)
            )
            for upcard, values in self._opening_values.items()
        }

        def cell(row: int, upcard: int) -> str:
            found = columns[upcard][row] if upcard in columns else None
            return found or off_the_top(self.rules).chart.cell(ROWS[row], RANK_NAMES[upcard])

        return Chart(
            {name: tuple(cell(row, up) for up in CHART_ORDER) for row, name in enumerate(ROWS)}
        )

    def indices(
        self, count: str | Sequence[float] = "hi-lo", top: int | None = None
    ) -> list[RankedIndex]:
        """For these rules and this count, the most valuable first. They take some seconds, once."""
        from cutcard.analysis.index_cache import indices_for

        key = IndexKey(self.rules, Counting(read_system(count)))
        most = None if top is None else parse_whole(top, "the number of indices", 1, ALL_INDICES)
        if not self.is_full_shoe:
            raise CutcardError("Indices are for whole shoes as they are dealt. Remove no cards.")
        return indices_for(key, computed_chart(self.rules)).ranked()[:most]

    def hand(
        self, cards: Cards | Hand, upcard: Cards | Hand, *, hands: int = 1
    ) -> dict[Action, float]:
        """Each legal move's value, for one of a seat's `hands`.

        Under PEEK it is given that the dealer has no blackjack.
        """
        situation = parse_situation(self.rules, self._shoe, cards, upcard, hands)
        values, blackjack = self._move_values(situation)
        if not self._model.peeks:
            return values
        if blackjack == 1:
            raise CutcardError("Every card left gives the dealer blackjack, so there is no move.")
        return {move: value / (1 - blackjack) for move, value in values.items()}

    def offer(self, cards: Cards | Hand, upcard: Cards | Hand) -> dict[Action, float]:
        """Each answer to the dealer's offer, valued before any peek. Empty with no offer."""
        situation = parse_situation(self.rules, self._shoe, cards, upcard, hands=1)
        if len(situation.hand.cards) != 2 or situation.hands > 1:
            return {}
        values, blackjack = self._move_values(situation)
        model, opening = self._model, tuple(map(rank_of, situation.hand.cards))
        decline = max(values.values()) + blackjack * float(model.peeked[opening])
        worth = {
            Action.INSURE: decline + insurance_value(blackjack),
            Action.SURRENDER: float(model.early_surrender[opening]),
            Action.DECLINE: decline,
        }
        answers = model.automaton.offers[model.dealt[opening]][rank_of(situation.upcard)]
        return {answer: worth[answer] for answer in answers} if len(answers) > 1 else {}

    @property
    def insurance(self) -> float:
        """The value of each unit of insurance, with only the dealer's ace seen."""
        tens = self._shoe[TENS] / (self._shoe.sum() - 1)
        return 2 * insurance_value(float(tens))

    @cached_property
    def dealer(self) -> dict[str, dict[str, float]]:
        """By upcard, the chance of each final total, of "blackjack" and of "bust"."""
        return {RANK_NAMES[up]: self._dealer_outcomes(up) for up in CHART_ORDER if self._shoe[up]}

    @cached_property
    def effects_of_removal(self) -> dict[str, float]:
        """How `ev` changes when one card of each rank leaves the shoe."""
        return {
            RANK_NAMES[rank]: Analysis(self.rules, without(self._shoe, rank)).ev - self.ev
            for rank in CHART_ORDER
            if self._shoe[rank]
        }

    @property
    def _by_upcard(self) -> dict[int, UpcardValues]:
        return {upcard: self._facing(upcard) for upcard in self._upcards}

    def _facing(self, upcard: int) -> UpcardValues:
        if upcard not in self._faced:
            starts = np.flatnonzero(without(self._shoe, upcard))
            self._faced[upcard] = UpcardValues(self._model, self._shoe, upcard, starts)
        return self._faced[upcard]

    @cached_property
    def _opening_values(self) -> dict[int, Floats]:
        return {
            upcard: upcard_values.opening_values()
            for upcard, upcard_values in self._by_upcard.items()
        }

    def _value_of_player(self, choose: Choose) -> float:
        return sum(
            upcard_values.share_of_a_round(AnyPlayer(choose, upcard_values).opening_values())
            for upcard_values in self._by_upcard.values()
        )

    def _move_values(self, situation: Situation) -> tuple[dict[Action, float], float]:
        """Each move's value before any peek, and the chance of a dealer blackjack."""
        model, (hand, upcard, hands) = self._model, situation
        ranks, hand = [*map(rank_of, hand.cards)], replace(hand, from_split=hands > 1)
        number = all_hands().numbers[tuple(sorted(ranks))]
        if model.states[DEALT, number] in model.automaton.busts:
            raise CutcardError("No hand can have those cards: it would have ended sooner.")
        origin = origin_of_split(ranks[0]) if hand.from_split else DEALT
        if model.states[origin, number] in model.automaton.busts:
            origin = DEALT  # it is a split ace with more cards than it may take
        legal = (Action.STAND, *legal_plays(hand, upcard, self.rules, hands))
        start = ranks[0] if Action.SPLIT in legal else number
        upcard_values = UpcardValues(model, self._shoe, rank_of(upcard), np.array([start]), origin)
        values = dict(zip(MOVES, upcard_values.values[:, number].tolist(), strict=True))
        if Action.SPLIT in legal:
            values[Action.SPLIT] = upcard_values.best_split(ranks[0], hands)
        blackjack = float(upcard_values.blackjack_chance(np.array(number)))
        return {move: value for move, value in values.items() if move in legal}, blackjack

    def _dealer_outcomes(self, upcard: int) -> dict[str, float]:
        endings, shoe = self._model.endings[upcard], without(self._shoe, upcard).tolist()
        draws = range(endings.size.max() + 1)
        ways = np.array(
            [[perm(left, drawn) for drawn in draws] for left in (*shoe, sum(shoe))], float
        )
        ending_ways = endings.orders * ways[np.arange(RANKS), endings.copies].prod(axis=1)
        chances = np.bincount(endings.total, ending_ways / np.maximum(ways[-1, endings.size], 1))
        totals = np.unique(endings.total[endings.total <= 21])
        outcomes = {str(total): float(chances[total]) for total in totals}
        hole = HOLE_RANK[upcard]
        outcomes["blackjack"] = 0.0 if hole == NO_RANK else shoe[hole] / sum(shoe)
        return outcomes | {"bust": max(1 - sum(outcomes.values()), 0.0)}
