"""Change an answer of the engine alone, and the analyzer and the simulator follow it."""

from dataclasses import replace
from functools import cache, partial
from random import Random
from unittest import mock

import pytest

from cutcard import Outcome, Rank, Rules, analyze, simulate
from cutcard.analysis.analysis import Analysis, off_the_top
from cutcard.analysis.automaton import automaton_for
from cutcard.analysis.model import model_for
from cutcard.analysis.ranks import counted_by_suit
from cutcard.engine import legality, settlement
from cutcard.engine.cards import DECK
from cutcard.kernels import builds
from cutcard.simulation.blocks import prepare
from cutcard.strategy.chart_rows import cell_move
from cutcard.text.cards import parse_cards
from tests.analysis.brute_force import Walk
from tests.simulation.test_kernel import compare, random_setup


def double_on_three_cards(patch):
    def why_not(hand, *others, usual=legality._why_not_double):
        return None if len(hand.cards) == 3 else usual(hand, *others)

    patch.setitem(legality._PLAYS, "double", why_not)


def surrender_at_any_time(patch):
    patch.setitem(legality._PLAYS, "surrender", lambda *_: None)


def bonus(is_earned, patch):
    """As in Spanish 21, a doubled hand gets none."""

    def payout(hand, dealer, rules, usual=settlement.payout):
        won = usual(hand, dealer, rules)
        return 3 * won if won > 0 and is_earned(hand) and not hand.doubled else won

    for module in ("engine.settlement", "analysis.automaton"):
        patch.setattr(f"cutcard.{module}.payout", payout)


def a_dealer_22_pushes(patch):
    def outcome(hand, dealer, rules, usual=settlement.outcome):
        is_open = not settlement.outcome_before_dealer_draws(hand, False, rules)
        return Outcome.PUSH if is_open and dealer.value.total == 22 else usual(hand, dealer, rules)

    patch.setattr(settlement, "outcome", outcome)


def no_tens(patch):
    patch.setattr(Rules, "deck", tuple(card for card in DECK if card.rank is not Rank.TEN))


five_card_21 = partial(bonus, lambda hand: (len(hand.cards), hand.value.total) == (5, 21))
three_sevens = partial(bonus, lambda hand: [card.points for card in hand.cards] == [7, 7, 7])
CHANGES = {
    "a double on three cards": [double_on_three_cards],
    "a bonus for a five-card 21": [five_card_21],
    "a bonus for three sevens": [three_sevens],
    "a surrender at any time": [surrender_at_any_time],
    "a dealer's 22 that pushes": [a_dealer_22_pushes],
    "a deck with no tens": [no_tens],
    "all of them": [
        double_on_three_cards, five_card_21, surrender_at_any_time, a_dealer_22_pushes, no_tens,
    ],
}  # fmt: skip
SMALL_SHOE = "A 2 2 2 2 7 7 7 7 T T T T T T"


@cache
def classic_edge():
    return analyze().ev


def forget():
    for cached in (automaton_for, model_for, off_the_top, prepare):
        cached.cache_clear()


@pytest.fixture(scope="module", params=CHANGES)
def usual_edge(request):
    """The value of `classic` before the engine was changed."""
    before = classic_edge()
    with pytest.MonkeyPatch.context() as patch:
        for change in CHANGES[request.param]:
            change(patch)
        forget()
        yield before
    forget()


def test_the_analyzer_follows(native_build, usual_edge):
    assert abs(analyze().ev - usual_edge) > 5e-5
    for text, hand, upcard in (("SP2", "2 2", "7"), ("SP2 ENHC", "7 7", "T"), ("OBO", "2 A", "T")):
        rules = Rules.parse(text)
        walked = pytest.approx(Walk(rules, SMALL_SHOE).values(hand, upcard), abs=1e-12)
        for build in (native_build, builds.portable()):
            with mock.patch.object(builds, "current", return_value=build):
                exact = Analysis(rules, counted_by_suit(parse_cards(SMALL_SHOE)))
                assert exact.hand(hand, upcard) == walked


def test_so_does_a_charts_value(usual_edge):
    rules, shoe = Rules.parse("SP1"), "2 2 2 7 7 7 7 T T T T T T"
    exact, walk = Analysis(rules, counted_by_suit(parse_cards(shoe))), Walk(rules, shoe)
    assert exact.ev == pytest.approx(walk.ev(), abs=1e-12)
    charted = partial(cell_move, exact.chart.rows)
    for value in (exact.basic_ev, exact.value_of(charted)):
        assert value == pytest.approx(walk.ev(charted), abs=1e-12)


def test_the_simulator_follows(usual_edge):
    compare(replace(random_setup(Random(1)), rules=Rules.parse("2D HSA"), seats=1), 1500)
    exact, played = analyze("CSM").basic_ev, simulate("CSM", 4e6, seed=1)
    assert abs(played.ev - exact) < 4 * played.standard_error
