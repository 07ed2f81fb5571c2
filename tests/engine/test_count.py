import pytest

from cutcard import CutcardError, replay
from cutcard.engine.cards import DECK
from cutcard.engine.count import count, parse_system
from cutcard.engine.rules import Rules
from cutcard.text.cards import parse_cards
from tests.support import rows


@pytest.mark.parametrize("row", rows("count_systems.csv"), ids=lambda row: row["name"])
def test_tags_are_the_published_ones(row):
    system = parse_system(row["name"])
    for rank in "A23456789T":
        four_suits = parse_cards([rank + suit for suit in "SHDC"])
        assert sum(map(system.tag, four_suits)) / 4 == float(row[rank])
    assert (system.imbalance == 0) == (row["balanced"] == "yes")


def test_the_hole_card_counts_when_it_is_turned():
    before, after = (replay("1D", "2 K 3 Q", actions).shoe.seen for actions in ("", "stand"))
    assert count(before, Rules(decks=1)) == (1, 52 / 49, 49)
    assert count(after, Rules(decks=1)) == (0, 0, 48)


def test_the_last_unseen_card():
    assert count(DECK[1:], Rules(decks=1)) == (1, 52, 1)
    assert count(DECK, Rules(decks=1)) == (0, 0, 0)


def test_unbalanced_counts_start_low():
    assert [count((), Rules(decks=6), parse_system(name)).running for name in ("KO", "Red 7")] == [
        -20,
        -12,
    ]


def test_names_however_they_are_punctuated():
    typed = ["hilo", " HI-LO ", "hi opt 2", "omega-ii", "halves", "red7"]
    meant = ["Hi-Lo", "Hi-Lo", "Hi-Opt II", "Omega II", "Wong Halves", "Red 7"]
    assert [parse_system(name).name for name in typed] == meant
    with pytest.raises(CutcardError, match="not a counting system"):
        parse_system("martingale")
