import pytest

from cutcard import CutcardError
from cutcard.engine.money import money
from cutcard.text.numbers import parse_bet


@pytest.mark.parametrize(
    ("typed", "cents"),
    [
        ("$1,000", 100_000),
        ("1 000", 100_000),
        (" 25 ", 2500),
        ("12,50", 1250),
        (".5", 50),
        (7.79, 779),
        ("1e3", 100_000),
        ("1M", 100_000_000),
        ("0.01", 1),
        ("€25", 2500),
        ("12,50 €", 1250),
        ("£1,000", 100_000),
        ("C$5", 500),
        ("₹1,00,000", 10_000_000),
        ("1.000,50", 100_050),
    ],
)
def test_bets_as_people_type_them(typed, cents):
    assert parse_bet(typed) == cents


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (0, "at least"),
        (-5, "at least"),
        ("−5", "at least"),
        (1.005, "whole cents"),
        ("1.00000000000000000000000000001", "whole cents"),
        (float("nan"), "not a number"),
        ("inf", "not a number"),
        (True, "not a number"),
        ("25.000", "ambiguous"),
        ("10 20", "not a number"),
        ("50¢", "not a number"),
        ("1$2", "not a number"),
        ("", "not a number"),
        ("1,000,000.01", "at most"),
        ("1e999", "at most"),
    ],
)
def test_bad_bets_are_refused_with_the_reason(typed, reason):
    with pytest.raises(CutcardError, match=reason):
        parse_bet(typed)


def test_money_is_written_for_people():
    assert [money(200_000), money(3750, signed=True), money(-13)] == ["$2,000", "+$37.50", "-$0.13"]
