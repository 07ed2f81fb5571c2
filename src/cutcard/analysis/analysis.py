"""`analyze`: exact values for one set of rules and one shoe."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from math import perm

import numpy as np

from cutcard.analysis.any_player import AnyPlayer
from cutcard.analysis.automaton import DEALT, MOVES, SPLIT, origin_of_split
from cutcard.analysis.charting import chart_cells, follow
from cutcard.analysis.hand_graph import all_hands
from cutcard.analysis.hand_values import HandValues
from cutcard.analysis.model import HOLE_RANK, model_for
from cutcard.analysis.payoffs import insurance_value
from cutcard.analysis.ranks import (
    CHART_ORDER,
    NO_RANK,
    RANK_NAMES,
    RANKS,
    TENS,
    Floats,
    Ints,
    counted,
    full_shoe,
    rank_of,
    without,
)
from cutcard.analysis.situation import Situation, check_long_enough, could_run_out, parse_situation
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


class Analysis:
    """Values are the expected win for each unit of the opening bet."""

    def __init__(self, rules: Rules, shoe: Ints) -> None:
        check_long_enough(shoe)
        self.rules, self._shoe, self._model = rules, shoe, model_for(rules)
        self._upcards: list[int] = np.flatnonzero(shoe).tolist()
        self._faced: dict[int, HandValues] = {}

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
        return self._values.best_round_value(self._opening_values)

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
        return self._value_of_cells(chart, self._values)

    def share_of(self, chart: Chart, upcard: str) -> float:
        """What the rounds with one upcard add to the value of a chart's cells."""
        if upcard not in UPCARDS:
            raise CutcardError(f"An upcard is one of {listed(UPCARDS)}.")
        return self._value_of_cells(chart, self._facing(RANK_NAMES.index(upcard)))

    @cached_property
    def chart(self) -> Chart:
        """For this shoe. A hand that it cannot deal keeps its cell from the full shoe's chart."""
        cells = chart_cells(self._model, self._opening_values, self._values.opening_chances)
        rows = dict(zip(ROWS, cells[[*CHART_ORDER]].T.tolist(), strict=True))
        for row, own in rows.items():
            for column in (column for column, cell in enumerate(own) if not cell):
                own[column] = off_the_top(self.rules).chart.rows[row][column]
        return Chart({row: tuple(own) for row, own in rows.items()})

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

    @cached_property
    def _values(self) -> HandValues:
        return HandValues(self._model, self._shoe)

    def _facing(self, upcard: int) -> HandValues:
        if upcard not in self._faced:
            self._faced[upcard] = HandValues(self._model, self._shoe, np.array([upcard], np.int64))
        return self._faced[upcard]

    @cached_property
    def _opening_values(self) -> Floats:
        return self._values.opening_values()

    def _value_of_cells(self, chart: Chart, values: HandValues) -> float:
        charted = follow(chart, self._model)
        moves = charted.moves[values.upcards][:, self._model.dealt]
        pairs = moves.diagonal(axis1=1, axis2=2) == SPLIT
        openings = values.opening_values(charted.policy(self._model, values.upcards), pairs)
        return values.round_value(np.take_along_axis(openings, moves[:, None], axis=1)[:, 0])

    def _value_of_player(self, choose: Choose) -> float:
        faced = map(self._facing, self._upcards)
        return sum(each.round_value(AnyPlayer(choose, each).opening_values()) for each in faced)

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
        upcards, starts = np.array([[rank_of(upcard)], [start]], np.int64)
        found = HandValues(model, self._shoe, upcards, starts, origin, number + 1)
        values = dict(zip(MOVES, found.values[0, :, number].tolist(), strict=True))
        if Action.SPLIT in legal:
            splits = found.splits(np.arange(RANKS) == ranks[0], found.best, hands)
            values[Action.SPLIT] = splits.item(ranks[0])
        blackjack = found.blackjack_chance(np.array([number])).item()
        return {move: value for move, value in values.items() if move in legal}, blackjack

    def _dealer_outcomes(self, upcard: int) -> dict[str, float]:
        draws, dealer = self._model.draws, self._model.automaton.dealer
        shoe, own = without(self._shoe, upcard).tolist(), slice(*draws.first[upcard : upcard + 2])
        copies, sizes = draws.copies[own, :RANKS], draws.size[own]
        drawn = range(int(sizes.max()) + 2)
        ways = np.array([[perm(left, n) for n in drawn] for left in (*shoe, sum(shoe))], float)
        each = draws.orders[own] * ways[np.arange(RANKS), copies].prod(axis=1)
        chances = (each / np.maximum(ways[-1, sizes + 1], 1))[:, None] * (
            shoe - copies.astype(float)
        )
        outcomes: dict[str, float] = {}
        after = dealer.after[draws.state[own]]
        for state in sorted(
            {*after.ravel().tolist()}, key=lambda s: dealer.examples[s].value.total
        ):
            hand = dealer.examples[state]
            if not (dealer.draws[state] or hand.is_bust or hand.is_blackjack):
                total = str(hand.value.total)
                outcomes[total] = outcomes.get(total, 0) + float(chances[after == state].sum())
        hole = HOLE_RANK[upcard]
        outcomes["blackjack"] = 0.0 if hole == NO_RANK else shoe[hole] / sum(shoe)
        return outcomes | {"bust": max(1 - sum(outcomes.values()), 0.0)}
