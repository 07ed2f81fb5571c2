"""`analyze`: exact values for one set of rules and one shoe."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import perm

import numpy as np

from cutcard.analysis.any_player import AnyPlayer
from cutcard.analysis.automaton import (
    DEALT,
    DOUBLED,
    FREE_SPLIT,
    HIT,
    MOVES,
    SINGLE,
    SPLIT,
    STAND,
    SUITED_CARDS,
    origin_of,
)
from cutcard.analysis.charting import chart_rows, completed
from cutcard.analysis.hand_graph import all_hands
from cutcard.analysis.hand_values import EVERY_RANK, UP_TO_TWO_CARDS, HandValues
from cutcard.analysis.margins import cell_margins
from cutcard.analysis.model import HOLE_RANK, model_for
from cutcard.analysis.payoffs import insurance_value
from cutcard.analysis.ranks import (
    CHART_ORDER,
    NO_RANK,
    RANK_NAMES,
    RANKS,
    TENS,
    Ints,
    counted_by_suit,
    full_shoe,
    full_shoe_by_suit,
    rank_of,
    without,
)
from cutcard.analysis.round_values import BestPlay, best_play, chart_value
from cutcard.analysis.situation import Situation, check_long_enough, could_run_out, parse_situation
from cutcard.analysis.suits import SuitedValues, suited_cards
from cutcard.engine.actions import Action
from cutcard.engine.cards import Card
from cutcard.engine.errors import CutcardError, listed
from cutcard.engine.hands import Hand
from cutcard.engine.legality import legal_plays
from cutcard.engine.rules import Rules
from cutcard.engine.settlement import pushes_every_hand
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import UPCARDS, Choose, counts_cards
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
    return Analysis(rules, full_shoe_by_suit(rules) - counted_by_suit(parse_cards(removed, rules)))


@lru_cache(maxsize=64)
def off_the_top(rules: Rules) -> "Analysis":
    return analyze(rules)


def computed_chart(rules: Rules) -> Chart:
    return off_the_top(rules).chart


class Analysis:
    """Values are the expected win for each unit of the opening bet."""

    def __init__(self, rules: Rules, shoe: Ints) -> None:
        """The shoe is by [rank, suit]."""
        self._by_suit, self._shoe = shoe, shoe.sum(axis=1)
        check_long_enough(self._shoe)
        self.rules, self._model = rules, model_for(rules)
        self._upcards: list[int] = np.flatnonzero(self._shoe).tolist()
        self._faced: dict[int, tuple[HandValues, SuitedValues | None]] = {}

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
        return self._best_play.round_value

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
            return self._value_of_player(as_player(chart, self.rules.bonuses))
        if player := chart.player_under(self.rules):
            return self._value_of_player(player)
        return chart_value(chart, *self._values)

    def share_of(self, chart: Chart, upcard: str) -> float:
        """What the rounds with one upcard add to the value of a chart's cells."""
        if upcard not in UPCARDS:
            raise CutcardError(f"An upcard is one of {listed(UPCARDS)}.")
        return chart_value(chart, *self._facing(RANK_NAMES.index(upcard)))

    @cached_property
    def chart(self) -> Chart:
        """For this shoe. A hand that it cannot deal keeps its cell from the full shoe's chart."""
        full_shoes = None if self.is_full_shoe else lambda: computed_chart(self.rules).rows
        return Chart(completed(chart_rows(self._best_play), full_shoes))

    @cached_property
    def margins(self) -> dict[str, tuple[float, float]]:
        return cell_margins(self._best_play, self._shoe)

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
        self,
        cards: Cards | Hand,
        upcard: Cards | Hand,
        *,
        hands: int = 1,
        doubled: bool = False,
        free: bool = False,
    ) -> dict[Action, float]:
        """Each legal move's value, for one of a seat's `hands`. That may be `doubled` and waiting
        for a rescue, or have a `free` stake.

        Under PEEK it is given that the dealer has no blackjack.
        """
        situation = parse_situation(self.rules, self._by_suit, cards, upcard, hands, doubled, free)
        values, blackjack = self._move_values(situation)
        if not self._model.peeks:
            return values
        if blackjack == 1:
            raise CutcardError("Every card left gives the dealer blackjack, so there is no move.")
        return {move: value / (1 - blackjack) for move, value in values.items()}

    def offer(self, cards: Cards | Hand, upcard: Cards | Hand) -> dict[Action, float]:
        """Each answer to the dealer's offer, valued before any peek. Empty with no offer."""
        situation = parse_situation(self.rules, self._by_suit, cards, upcard)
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
        """By upcard, the chance of each final total, of "blackjack" and of "bust".

        A 22 that pushes is a total, and not a bust.
        """
        return {RANK_NAMES[up]: self._dealer_outcomes(up) for up in CHART_ORDER if self._shoe[up]}

    @cached_property
    def effects_of_removal(self) -> dict[str, float]:
        """How `ev` changes when one card of each rank leaves the shoe."""
        return {
            RANK_NAMES[rank]: self._ev_without(rank) - self.ev
            for rank in CHART_ORDER
            if self._shoe[rank]
        }

    def _ev_without(self, rank: int) -> float:
        """Where its suit matters, on average over that."""
        copies = self._by_suit[rank]
        has_suits = self._model.automaton.suited and rank in suited_cards(self._model).ranks
        suits = np.flatnonzero(copies).tolist() if has_suits else [int(copies.argmax())]
        evs = [Analysis(self.rules, without(self._by_suit, (rank, suit))).ev for suit in suits]
        return float(np.average(evs, weights=copies[suits]))

    @cached_property
    def _values(self) -> tuple[HandValues, SuitedValues | None]:
        needs_all = counts_cards(self.rules) or self._model.has_rescue  # for the chart
        hands = len(self._model.graph.size) if needs_all else UP_TO_TWO_CARDS
        return self._with_suits(HandValues(self._model, self._shoe, hands=hands))

    def _facing(self, upcard: int) -> tuple[HandValues, SuitedValues | None]:
        if upcard not in self._faced:
            values = HandValues(self._model, self._shoe, np.array([upcard], np.int64))
            self._faced[upcard] = self._with_suits(values)
        return self._faced[upcard]

    def _with_suits(
        self, values: HandValues, upcard: Card | None = None
    ) -> tuple[HandValues, SuitedValues | None]:
        has_suits = self._model.automaton.suited
        return values, SuitedValues(values, self._by_suit, upcard) if has_suits else None

    @cached_property
    def _best_play(self) -> BestPlay:
        return best_play(*self._values)

    def _value_of_player(self, choose: Choose) -> float:
        return sum(
            values.round_value(AnyPlayer(choose, values, suits).opening_values())
            for values, suits in map(self._facing, self._upcards)
        )

    def _move_values(self, situation: Situation) -> tuple[dict[Action, float], float]:
        """Each move's value before any peek, and the chance of a dealer blackjack."""
        model, (hand, upcard, hands) = self._model, situation
        ranks = [*map(rank_of, hand.cards)]
        number = all_hands().numbers[tuple(sorted(ranks))]
        origin = self._origin_of(hand, number)
        legal = (Action.STAND, *legal_plays(hand, upcard, self.rules, hands))
        start = ranks[0] if Action.SPLIT in legal else number
        upcards, starts = np.array([[rank_of(upcard)], [start]], np.int64)
        kept = max(number + 1, UP_TO_TWO_CARDS)
        found = HandValues(model, self._shoe, upcards, starts, origin, kept)
        by_move = found.by_origin[origin][hand.doubled][0, :, number].copy()
        is_suited = model.automaton.suited and {*hand.cards} <= {*suited_cards(model).cards}
        suits = self._with_suits(found, upcard)[1] if is_suited and not hand.doubled else None
        if len(ranks) == 2 and (suits or Action.SPLIT in legal):
            pairs = np.equal(EVERY_RANK, ranks[0])[None] & (Action.SPLIT in legal)
            play = best_play(found, suits, pairs, hands)
            first, second = suits.places_of(hand.cards) if suits else ranks
            own = (play.by_suit if suits else play.openings)[0, :, first, second]
            by_move[[HIT, SPLIT]] = own[[HIT, SPLIT]]
        elif suits and len(ranks) == SUITED_CARDS:
            by_move[STAND] += suits.extra_standing(number, hand.cards)
        values = {move: float(by_move[MOVES.index(move)]) for move in MOVES if move in legal}
        return values, found.blackjack_chance(np.array([number])).item()

    def _origin_of(self, hand: Hand, number: int) -> int:
        automaton, stake = self._model.automaton, DOUBLED if hand.doubled else SINGLE
        is_held = automaton.states[:, stake, number] != automaton.busts[:, stake]
        # A split ace with more cards than it may take is valued as any other such hand.
        for origin in (origin_of(hand), FREE_SPLIT if hand.is_free else DEALT):
            if is_held[origin]:
                return origin
        if hand.doubled:
            raise CutcardError("No hand can have doubled to those cards under these rules.")
        raise CutcardError("No hand can have those cards: it would have ended sooner.")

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
            is_bust = hand.is_bust and not pushes_every_hand(hand, self.rules)
            if not (dealer.draws[state] or is_bust or hand.is_blackjack):
                total = str(hand.value.total)
                outcomes[total] = outcomes.get(total, 0) + float(chances[after == state].sum())
        hole = HOLE_RANK[upcard]
        outcomes["blackjack"] = 0.0 if hole == NO_RANK else shoe[hole] / sum(shoe)
        return outcomes | {"bust": max(1 - sum(outcomes.values()), 0.0)}
