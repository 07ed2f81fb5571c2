"""The coach and the drills at Spanish 21 and Free Bet."""

from itertools import islice

import pytest

from cutcard import Action, Rank, Rules, replay
from cutcard.learning.coach import remarks
from cutcard.learning.drills.catalog import drills_for
from cutcard.table.preferences import Standard
from tests.playing import questions
from tests.support import advice_on, assert_refused, run


@pytest.mark.parametrize(
    ("game", "cards", "actions", "hint"),
    [
        ("spanish-21", "5 K 6 9 4", "d", "Rescue. The dealer's 10 makes 17 or more"),
        ("spanish-21", "5 6 6 9 4", "d", "Stand. The dealer's 6 busts"),
        ("spanish-21", "6S 6H 8S 9", "", "Hit. A 7 of spades wins 3 to 1 for 6-7-8 in spades"),
        ("spanish-21", "2 2 3 9 4 6", "h h", "Hit. A 6 wins 3 to 2 for 5-card 21"),
        ("spanish-21", "2 K 3 9 6", "h", "Hit. A double would allow only one card, and give up"),
        ("spanish-21", "K 4 3 9", "", "Hit. With no 10s in the decks"),
        ("free-bet", "5 K 4 9", "", "Double. The house puts up the double"),
        ("free-bet", "4 K 4 9", "", "Split. The house puts up the second hand's bet"),
        ("free-bet", "8 7 8 9 K 9", "p s", "Hit. A free hand costs nothing if it busts"),
        ("free-bet", "K 2 3 9", "", "Hit. The dealer's 2 busts with 23 or more about once in five"),
    ],
)
def test_the_hint_has_a_reason_that_fits_the_game(game, cards, actions, hint):
    assert remarks.hint(advice_on(replay(game, cards, actions), Standard.BASIC)).startswith(hint)


def test_a_wrong_rescue_is_called_that():
    advice = advice_on(replay("spanish-21", "5 6 6 9 4", "d"), Standard.BASIC)
    assert remarks.warning(advice, Action.SURRENDER).endswith("anyway, choose Rescue again.")
    assert remarks.review(advice, Action.SURRENDER).startswith("Rescuing cost $")


def test_each_game_has_its_own_drills():
    usual = drills_for(Rules()).keys()
    assert drills_for(Rules.parse("spanish-21")).keys() - usual == {"bonus", "rescue", "surrender"}
    assert drills_for(Rules.parse("free-bet")).keys() - usual == {"free"}
    assert_refused(run("drill", "rescue"), "spanish-21")


@pytest.mark.parametrize(
    ("drill", "label"),
    [("hard", "Hit"), ("soft", "Double"), ("bonus", "Hit"), ("rescue", "Rescue")],
)
def test_spanish_drills_deal_no_tens_and_ask_about_long_hands(drill, label):
    asked = [*islice(questions(drill, rules=Rules.parse("spanish-21")), 300)]
    assert all(card.rank is not Rank.TEN for each in asked for card in (*each.hand, each.upcard))
    assert any(each.choices[each.answer] == label for each in asked)
    assert any(len(each.hand) > 3 for each in asked) == (drill in ("hard", "soft"))


def test_the_drill_on_free_hands_says_so_and_takes_the_buttons_words():
    asked = [*islice(questions("free", rules=Rules.parse("free-bet")), 100)]
    assert {each.prompt for each in asked} == {"This hand is free. Your move?"}
    assert all(each.is_answered_by(each.choices[each.answer]) for each in asked)
    assert any(each.choices[each.answer] == "Free double" for each in asked)


def test_no_drill_deals_a_hand_that_the_game_cannot():
    assert "rescue" not in drills_for(Rules.parse("spanish-21 ND"))
    asked = islice(questions("hard", rules=Rules.parse("spanish-21 1D")), 300)
    assert all(len({*each.hand}) == len(each.hand) for each in asked)
