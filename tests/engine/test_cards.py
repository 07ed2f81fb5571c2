import unicodedata

import pytest

from cutcard import CutcardError, hand_value
from cutcard.engine.cards import DECK
from cutcard.engine.rules import Rules
from cutcard.text.cards import parse_cards, spell
from tests.support import rows


@pytest.mark.parametrize("case", rows("hand_values.csv"), ids=lambda case: case["cards"])
def test_hand_values(case):
    assert hand_value(case["cards"]) == (int(case["total"]), case["qualifier"] or None)


@pytest.mark.parametrize(
    "typed",
    ["AS 10H", "as 10h", " aS,  th ", "A♠ 10♥", "A♠️;T♡", "🂡🂺", "AsTh", ["AS", "10h"], "A 10"],
)
def test_cards_are_read_as_people_type_them(typed):
    assert spell(parse_cards(typed)) == "AS 10H"


def test_every_glyph_is_the_card_unicode_says_it_is():
    for card in DECK:
        assert unicodedata.name(card.glyph) == f"PLAYING CARD {card.rank.name} OF {card.suit.name}"
        assert parse_cards(card.glyph) == parse_cards([card]) == (card,)


def test_a_rank_alone_leaves_the_suits_that_are_asked_for():
    assert spell(parse_cards("K KS KH KD", Rules(decks=1))) == "KC KS KH KD"


def test_t_alone_is_any_ten_value_card():
    assert len(set(parse_cards("T " * 12 + "K K K K", Rules(decks=1)))) == 16


@pytest.mark.parametrize("typed", ["AS AS", "A A A A A", "T " * 17, "10 " * 5])
def test_more_copies_than_the_shoe_holds(typed):
    with pytest.raises(CutcardError, match="Too many"):
        parse_cards(typed, Rules(decks=1))


@pytest.mark.parametrize("typed", ["1", "11", "AX", "S", "🂬", "\x1b[2J", None])
def test_junk_is_named_and_safe_to_print(typed):
    with pytest.raises(CutcardError, match="is not a card") as error:
        parse_cards(typed)
    assert "\x1b" not in str(error.value)


def test_more_cards_than_any_shoe():
    with pytest.raises(CutcardError, match="416"):
        parse_cards("A " * 417)
