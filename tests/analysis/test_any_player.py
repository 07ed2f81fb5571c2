"""`value_of` for players that no chart of totals can hold, against play through the engine."""

import pickle
from functools import cache, partial
from math import sqrt
from random import Random
from statistics import fmean, stdev

import pytest

from cutcard import (
    Chart,
    CutcardError,
    Rules,
    act,
    analyze,
    deal,
    legal_actions,
    play_dealer,
    replay,
    shuffle,
    simulate,
)
from cutcard.analysis.analysis import Analysis
from cutcard.analysis.ranks import counted_by_suit
from cutcard.strategy.chart_rows import cell_move, row_for
from cutcard.text.cards import parse_cards
from tests.analysis.brute_force import Walk
from tests.support import with_long


def cell(hand, upcard):
    return classic().chart.cell(row_for(hand, hand.is_pair), upcard)


@cache
def classic():
    return analyze()


def charted(hand, upcard, legal):
    return cell_move(classic().chart.rows, hand, upcard, legal)


def hits_three_or_more(hand, upcard, legal):
    return "hit" if len(hand.cards) > 2 else charted(hand, upcard, legal)


def stands_with_a_five(hand, upcard, legal):
    holds_one = any(card.points == 5 for card in hand.cards) and "stand" in legal
    return "stand" if holds_one else charted(hand, upcard, legal)


def hits_after_a_split_and_never_resplits(hand, upcard, legal):
    if hand.from_split:
        return "hit" if hand.value.total < 19 and "hit" in legal else "stand"
    return "split" if "split" in legal else charted(hand, upcard, legal)


def hits_when_the_last_card_was_lower(hand, upcard, legal):
    if "split" in legal or "hit" not in legal:
        return "split" if "split" in legal else charted(hand, upcard, legal)
    return "hit" if hand.cards[-1].points < hand.cards[-2].points else "stand"


def takes_every_offer_with_a_ten(hand, upcard, legal):
    if hand.cards[0].points == 10 and "decline" in legal:
        return legal[0]
    if hand.cards[1].points == 10 and "surrender" in legal and "decline" not in legal:
        return "surrender"
    return charted(hand, upcard, legal)


PLAYERS = (
    hits_three_or_more,
    stands_with_a_five,
    hits_after_a_split_and_never_resplits,
    hits_when_the_last_card_was_lower,
    takes_every_offer_with_a_ten,
)
SMALL_SHOE = "A 5 5 8 8 8 8 T T T T T T T T T T"


class WalkWithInsurance(Walk):
    def value(self, rounds, choose):
        round = rounds[0][1]
        if not (legal := legal_actions(round)):
            return super().value(rounds, choose)
        return self.value_of(rounds, choose(round.hand(round.turn), round.upcard, legal), choose)


@pytest.mark.usefixtures("each_build")
@pytest.mark.parametrize("rules", with_long(["ES SP3 HSA"], "ENHC LS SP2 NDAS 5CC"))
@pytest.mark.parametrize("player", PLAYERS, ids=lambda player: player.__name__)
def test_against_every_order_of_a_small_shoe(player, rules):
    rules = Rules.parse(rules)
    exact = Analysis(rules, counted_by_suit(parse_cards(SMALL_SHOE))).value_of(player)
    assert exact == pytest.approx(walked(rules, player), abs=1e-12)


def rescues_after_a_low_card(hand, upcard, legal):
    if hand.doubled:
        return "surrender" if hand.cards[-1].points < hand.cards[0].points else "stand"
    return "double" if "double" in legal and hand.value.total < 14 else charted(hand, upcard, legal)


def resplits_only(is_free, hand, upcard, legal):
    if "split" in legal and (not hand.from_split or hand.is_free == is_free):
        return "split"
    return (
        "decline"
        if "decline" in legal
        else "hit"
        if hand.is_free and hand.value.total < 16
        else "stand"
    )


@pytest.mark.parametrize(
    ("rules", "player"),
    [
        ("DAN RESCUE SP2 NINS", rescues_after_a_low_card),
        ("FREE SP3 NINS HSA", partial(resplits_only, True)),
        ("FREE SP3 NINS HSA", partial(resplits_only, False)),
    ],
)
def test_rescues_and_free_hands_against_every_order_too(rules, player):
    rules = Rules.parse(rules)
    exact = Analysis(rules, counted_by_suit(parse_cards(SMALL_SHOE))).value_of(player)
    assert exact == pytest.approx(walked(rules, player), abs=1e-12)


@pytest.mark.long
def test_a_chart_from_a_function_follows_it_in_the_variants():
    def doubles_two_cards(hand, upcard):
        total = hand.value.total
        if hand.doubled:
            return "surrender" if total < 17 and upcard.points > 7 else "stand"
        if hand.is_pair and total == 16:
            return "split"
        is_low = total < (18 if hand.is_free else 17)
        return "double" if (total, len(hand.cards)) == (11, 2) else "hit" if is_low else "stand"

    chart = Chart.from_function(doubles_two_cards)
    assert chart.player is None
    for analysis in map(analyze, ("DAN RESCUE", "free-bet")):
        assert analysis.value_of(chart) == pytest.approx(analysis.value_of(doubles_two_cards))
        assert abs(analysis.value_of(chart) - analysis.value_of(Chart(chart.rows))) > 1e-6


@cache
def walked(rules, player):
    return WalkWithInsurance(rules, SMALL_SHOE).ev(player)


def played(rules, player, rounds):
    rng, nets = Random(1), []
    for _ in range(rounds):
        round = deal(rules, shuffle(rules, rng), [1000], events=False).round
        while legal := legal_actions(round):
            move = player(round.hand(round.turn), round.upcard, legal)
            round = act(round, move, events=False).round
        nets.append(play_dealer(round, events=False).round.seats[0].net / 1000)
    return fmean(nets), stdev(nets) / sqrt(rounds)


@pytest.mark.long
@pytest.mark.parametrize("player", PLAYERS, ids=lambda player: player.__name__)
def test_against_rounds_dealt_from_a_whole_deck(player):
    rules = Rules.parse("1D LS")
    mean, error = played(rules, player, 40_000)
    assert abs(analyze(rules).value_of(player) - mean) < 3 * error


def test_a_chart_made_from_a_function_follows_it_for_every_hand():
    def reckless(hand, upcard):
        return cell(hand, upcard) if len(hand.cards) == 2 else "hit"

    chart, exact = Chart.from_function(reckless), classic()
    assert exact.value_of(chart) == pytest.approx(-0.18, abs=0.01)
    assert chart.move(replay("classic", "T T 2 9 8", "hit")) == "hit"
    assert "otherwise than these cells" in chart._repr_html_()
    with pytest.warns(match="holds only the cells"):
        chart.to_csv()
    with pytest.raises(CutcardError, match="plays only cells"):
        simulate(rounds=10, strategy=chart)


def test_a_function_that_follows_a_chart_is_that_chart():
    assert Chart.from_function(cell).player is None


def test_a_chart_keeps_what_its_function_said_when_it_was_made():
    stands_from = {2: 17, 3: 12}

    def learner(hand, upcard):
        return int(hand.value.total < stands_from[min(len(hand.cards), 3)])

    before, chart = classic().value_of(learner), Chart.from_function(learner)
    stands_from[3] = 21
    assert classic().value_of(pickle.loads(pickle.dumps(chart))) == before


def test_a_chart_keeps_a_player_who_minds_the_order_of_the_cards():
    def player(hand, upcard):
        return int(hand.value.total < (17 if hand.cards[0].points > 5 else 12))

    exact = classic()
    assert exact.value_of(Chart.from_function(player)) == exact.value_of(player)


@pytest.mark.parametrize(
    "player",
    [
        lambda hand, up: int(hand.cards[0].suit == hand.cards[1].suit),
        lambda hand, up: "split" if hand.cards[0].rank == hand.cards[1].rank else "stand",
        lambda hand, up: int(up.rank == "K" and hand.value.total == 16),
        lambda hand, up, rng=Random(1): rng.random() < 0.01,  # noqa: B008
    ],
)
def test_a_player_who_goes_by_suits_pictures_or_chance_is_refused(player):
    for grade in (classic().value_of, Chart.from_function):
        with pytest.raises(CutcardError, match="not by suits, pictures or chance"):
            grade(player)


def test_two_cards_are_asked_about_in_every_suit():
    def hits_suited_queens(hand, upcard):
        return int(len({*hand.cards}) == 1 and hand.cards[0].rank == "Q")

    with pytest.raises(CutcardError, match="not by suits"):
        classic().value_of(hits_suited_queens)


@pytest.mark.parametrize(
    "player",
    [
        lambda hand, up, legal=None: charted(hand, up, legal or ("hit", "stand")),
        lambda hand, up, *, allowed=(): charted(hand, up, allowed or ("hit", "stand")),
        lambda hand, up, moves=("stand",): cell(hand, up) if moves == ("stand",) else "hit",
        lambda hand, up: cell(hand, up) if hand.bet else "stand",
    ],
)
def test_a_function_gets_what_it_would_at_a_table(player):
    assert classic().value_of(player) == pytest.approx(classic().basic_ev, abs=1e-12)


def test_a_wrapper_that_hides_the_legal_moves_is_named():
    with pytest.raises(CutcardError, match=r"functools\.wraps"):
        classic().value_of(lambda *asked: charted(*asked))


@pytest.mark.parametrize("fail", [lambda: None, lambda: 1 / 0])
def test_a_chart_does_not_answer_for_a_function_that_could_not(fail):
    chart = Chart.from_function(lambda hand, up: cell(hand, up) if len(hand.cards) < 4 else fail())
    with pytest.raises(CutcardError, match="had no move for"):
        classic().value_of(chart)


def test_a_function_may_ask_for_a_legal_move_by_its_number_or_any_name():
    def mimic(hit, hand, upcard, legal):
        return int(hit in legal and hand.value.total < 17)

    exact = Analysis(Rules(), counted_by_suit(parse_cards(SMALL_SHOE)))
    assert len({exact.value_of(partial(mimic, hit)) for hit in ("hit", 1, "Hit", "H")}) == 1
