from random import Random

import pytest

from cutcard import Bet, CutcardError, Rules, Shoe, act, deal, legal_actions, replay, shuffle
from cutcard.engine.cards import DECK
from cutcard.engine.settlement import is_even_money
from cutcard.text.cards import parse_cards
from tests.support import rows


@pytest.mark.parametrize("case", rows("rounds.csv"), ids=lambda case: case["case"])
def test_whole_rounds(case):
    result = replay(case["rules"], case["cards"], case["actions"], case["bets"]).to_dict()
    outcomes = (" ".join(hand["outcome"] for hand in seat["hands"]) for seat in result["seats"])
    assert result["dealer"]["total"] == int(case["dealer_total"])
    assert "|".join(outcomes) == case["outcomes"]
    assert [seat["net"] for seat in result["seats"]] == [float(n) for n in case["nets"].split()]


def test_the_view_in_the_middle_of_a_round():
    assert replay("classic", "9H KD 7C 7S").to_dict() == {
        "stage": "player",
        "legal": ["hit", "stand", "double"],
        "turn": {"seat": 0, "hand": 0},
        "dealer": {"cards": ["KD", None], "total": None, "qualifier": None},
        "seats": [
            {
                "insurance": 0,
                "net": None,
                "hands": [
                    {"cards": ["9H", "7C"], "total": 16, "qualifier": None, "bet": 25}
                    | {"free_bet": 0, "outcome": None}
                ],
            }
        ],
    }


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "legal"),
    [
        ("ES", "K A 6 9", "", "insure surrender decline"),
        ("ES", "K A 6 9", "x", "hit stand double surrender"),
        ("ES", "K A A 9", "", "insure decline"),
        ("ES", "K 9 6 9", "", "hit stand double surrender"),
        ("ES10", "K A 6 9", "x", "hit stand double"),
        ("ES10", "K K 6 9", "", "surrender decline"),
        ("ES ENHC", "K K 6", "", "hit stand double surrender"),
        ("LS", "8 6 8 9 3", "p", "hit stand double"),
        ("NDAS", "8 6 8 9 3", "p", "hit stand"),
        ("D9", "A 6 8 9", "", "hit stand"),
        ("D9", "5 6 4 9", "", "hit stand double"),
        ("D10", "5 6 4 9", "", "hit stand"),
        ("RSA", "A 6 A 9 A", "p", "stand split"),
        ("HSA", "A 6 A 9 A", "p", "hit stand"),
        ("SP2", "8 6 8 9 8", "p", "hit stand double"),
    ],
)
def test_what_is_legal(rules, cards, actions, legal):
    assert list(replay(rules, cards, actions).legal) == legal.split()


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "dealer_cards", "net"),
    [
        ("ENHC ES", "K K 6 A", "r", 2, -12.5),
        ("NOPEEK LS", "K K 6 A", "r", 2, -25),
        ("NOPEEK", "6 K 5 A 9", "d", 2, -50),
        ("ENHC", "K A 6 9 K", "i h", 2, 0),
        ("ENHC PLAYOUT", "K 6 6 K 5 9", "h", 3, -25),
        ("OBO", "8 K 8 K K K K A", "p h h", 2, -25),
        ("OBO", "8 K 8 K K K K 5", "p h h", 2, -50),
        ("OBO 21WINS", "8 K 8 3 K 9 A", "p d s", 2, 25),
        ("5CC NOPEEK", "2 K 2 A 2 3 4", "h h h", 2, -25),
        ("5CC", "2 6 2 K 2 3 4", "h h h", 2, 25),
        ("TIESLOSE NINS", "A A K K", "", 2, -25),
        ("21WINS NINS", "A A K K", "", 2, 37.5),
        ("7:5", "A 6 K 5", "", 2, 35),
        ("2:1", "A 6 K 5", "", 2, 50),
    ],
)
def test_rules_that_meet(rules, cards, actions, dealer_cards, net):
    result = replay(rules, cards, actions).to_dict()
    assert (len(result["dealer"]["cards"]), result["seats"][0]["net"]) == (dealer_cards, net)


@pytest.mark.parametrize(
    ("rules", "bet", "even"), [("3:2", 25, True), ("3:2", 0.25, False), ("6:5", 25, False)]
)
def test_even_money_only_where_it_is(rules, bet, even):
    view = replay(rules, "A A K 9", bets=bet)
    assert is_even_money(view.seats[0], view.rules) is even


def test_no_split_after_hitting_a_pair():
    round = act(deal("classic", Shoe(parse_cards("6 9 6 9 A")), [2500]).round, "hit").round
    with pytest.raises(CutcardError, match="Only two cards"):
        act(round, "split")


def test_seats_with_one_owner_share_a_bankroll():
    shoe = Shoe(parse_cards("8 8 6 8 8 9 2 2"))
    round = deal("classic", shoe, [Bet(1000, "Ann", 3000)] * 2).round
    assert "split" in legal_actions(round)
    assert legal_actions(act(round, "double").round) == ("hit", "stand")
    with pytest.raises(CutcardError, match=r"bankroll of \$15"):
        deal("classic", shoe, [Bet(1000, "Ann", 1500)] * 2)


def test_with_no_cards_anywhere_the_round_is_void():
    view = deal("classic", Shoe(parse_cards("K 9 K")), [2500]).events[-1].view
    assert (view.stage, view.seats[0].net, view.seats[0].hands[0].outcome) == ("done", 0, "void")


def test_a_shuffle_burns_one_card_and_places_the_cut_card():
    shoe = shuffle(Rules(), Random(1))
    assert sorted(shoe.cards + shoe.discards) == sorted(DECK * 6)
    assert (len(shoe.discards), shoe.seen, shoe.behind_cut) == (1, (), 78)
    assert shuffle(Rules()).cards != shuffle(Rules()).cards


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"cards": "K K 6"}, "Too few cards"),
        ({"cards": "K K 6 9", "actions": "hit stand"}, "Too few cards"),
        ({"cards": "K K 6 9", "actions": "split"}, "Move 1 cannot be split"),
        ({"cards": "K K 6 9", "actions": "s s"}, "over before move 2"),
        ({"cards": "K K 6 9", "actions": "stnad"}, "Did you mean stand"),
        ({"cards": "K K 6 9", "bets": [1] * 8}, "1 to 7 seats"),
        ({"cards": "K K 6 9", "bets": []}, "1 to 7 seats"),
        ({"cards": "K K 6 9", "bets": "25,50"}, "one bet or two"),
    ],
)
def test_bad_replays(arguments, message):
    with pytest.raises(CutcardError, match=message):
        replay("classic", **arguments)


def test_bets_with_commas_and_dollar_signs():
    seats = replay("classic", "2 3 4 5 6 7", bets="$1,000, $ 12.50").seats
    assert [seat.bet.cents for seat in seats] == [100_000, 1250]
