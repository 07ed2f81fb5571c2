"""What a programmer passes by mistake gets an error that says what to pass."""

import numpy as np
import pytest

from cutcard import (
    Card,
    CutcardError,
    act,
    analyze,
    deal,
    legal_actions,
    next_shoe,
    play_dealer,
    replay,
    shuffle,
    view,
)

STEP = deal("classic", shuffle("classic", top="K 9 6 7"), 100)


@pytest.mark.parametrize("wrong", [STEP, view(STEP.round)], ids=["step", "view"])
@pytest.mark.parametrize(
    "function", [legal_actions, next_shoe, play_dealer, view, lambda round: act(round, "hit")]
)
def test_only_a_round_will_do(function, wrong):
    with pytest.raises(CutcardError, match="takes a Round"):
        function(wrong)


def test_a_seed_for_a_generator_and_text_for_a_shoe():
    with pytest.raises(CutcardError, match=r"random\.Random\(1\)"):
        shuffle("classic", 1)
    with pytest.raises(CutcardError, match="a Shoe"):
        deal("classic", "K 9 6 7", [100])
    with pytest.raises(CutcardError, match="whole number of cents"):
        deal("classic", STEP.round.shoe, 2.5)


def test_a_chart_moves_for_a_view_with_a_hand_to_play():
    chart = analyze().chart
    assert (chart.move(view(STEP.round)), chart.cell("h16", 10)) == ("hit", "H")
    for wrong in (STEP.round, replay(cards="K 9 K 9", actions="s")):
        with pytest.raises(CutcardError, match="view"):
            chart.move(wrong)
    with pytest.raises(CutcardError, match="H16"):
        chart.cell("16", "T")


def test_a_card_is_made_of_strings_too():
    assert (Card("k", "H").name, Card(10, "S").points) == ("king of hearts", 10)
    assert analyze().chart.cell("P10", Card("K", "H")) == "S"
    with pytest.raises(CutcardError, match="A rank is"):
        Card("Z", "S")


def test_a_views_split_hand_is_valued_as_one():
    analysis, seen = analyze("NDAS LS"), replay("NDAS LS", "8 A 8 9 3", "decline split")
    values = analysis.hand(seen.hand, seen.dealer)
    assert set(values) == set(seen.legal) and values == analysis.hand("8 3", "A", hands=2)
    assert analysis.offer(seen.hand, "A") == {}


def test_numpys_integers_are_bets_and_tags_are_a_count():
    assert deal("classic", STEP.round.shoe, np.array([100, 200])).round.seats[1].bet.cents == 200
    assert deal("classic", STEP.round.shoe, np.int64(5)).round.seats[0].bet.cents == 5
    assert view(STEP.round).count([0, 0, 0, 0, 0, 2, 0, 0, 2, -1]).running == 3
    with pytest.raises(CutcardError, match="ten tags"):
        view(STEP.round).count([1, 2])
