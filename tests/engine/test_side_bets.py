"""A round for every line of every paytable. The cards are the seat's, the upcard, the seat's."""

import pytest

from cutcard import Bet, CutcardError, Shoe, act, deal, legal_actions, play_dealer, replay, view
from cutcard.engine.side_bets.offers import SIDE_GAMES
from cutcard.text.cards import parse_cards
from cutcard.text.side_bets import parse_offers, parse_stakes

FIVE = "21+3=100/40/30/10/5"
LINES = [
    ("pairs", "8H 6C 8H", "suited pair", 25),
    ("pairs", "8H 6C 8D", "coloured pair", 12),
    ("pairs", "8H 6C 8S", "mixed pair", 6),
    ("pairs=30/10/5", "AC 6C AS", "coloured pair", 10),
    ("pairs", "JH 6C KH", None, -1),
    ("21+3", "7S 7S 7S", "suited three of a kind", 9),
    ("21+3", "7S 9S 8S", "straight flush", 9),
    ("21+3", "7S 7H 7S", "three of a kind", 9),
    ("21+3", "AS 3H 2S", "straight", 9),
    ("21+3", "7S 7S KS", "flush", 9),
    ("21+3", "KS 2H AS", None, -1),
    ("21+3", "10S JH KS", None, -1),
    (FIVE, "7S 7S 7S", "suited three of a kind", 100),
    (FIVE, "QS AS KS", "straight flush", 40),
    (FIVE, "KS KH KD", "three of a kind", 30),
    (FIVE, "10S JH QS", "straight", 10),
    (FIVE, "KS 2S AS", "flush", 5),
    ("ladies", "QH AS QH KD", "queens of hearts against a blackjack", 1000),
    ("ladies", "QH KS QH AD", "queens of hearts against a blackjack", 1000),
    ("ladies", "QH AS QH 9D", "queens of hearts", 125),
    ("ladies", "QD AS QD KD", "matched 20", 19),
    ("ladies", "AH 6S 9H", "suited 20", 9),
    ("ladies", "QH 6S QD", "any 20", 4),
    ("ladies=500/100/20/10/3", "9C 6S AD", "any 20", 3),
    ("ladies", "AH 6S KH", None, -1),
    ("match", "7S 7S 7S", "two suited matches", 18),
    ("match", "7H 7S 7S", "two matches, one suited", 13),
    ("match", "7S 7S 2S", "suited match", 9),
    ("match=12/3", "7H 7S 7D", "two matches", 6),
    ("match", "2S 7S 7D", "match", 4),
    ("match", "JS KS QS", None, -1),
]


def dealt(cards, side_bets, rules="classic", bet=1000):
    return deal(rules, Shoe(parse_cards(cards)), [bet], side_bets=side_bets).round


def stood(round):
    while legal := legal_actions(round):
        round = act(round, "stand" if "stand" in legal else "decline").round
    return play_dealer(round).round


@pytest.mark.parametrize(("bet", "cards", "hit", "pays"), LINES)
def test_each_line(bet, cards, hit, pays):
    [seat] = stood(dealt(f"{cards} 9 9 9", {bet: 333})).seats
    assert [(wager.hit, wager.net) for wager in seat.wagers] == [(hit, 333 * pays)]
    assert seat.net == seat.hands[0].net + 333 * pays


def test_no_line_is_left_untried():
    assert {hit for _, _, hit, _ in LINES} > {n for game in SIDE_GAMES.values() for n in game.lines}


def test_a_split_keeps_the_pair_as_dealt_and_its_winnings_pay_for_the_split():
    with_it = dealt("8H 6C 8S K 8 K 9", {"pairs": 500}, bet=Bet(1000, "Ann", 1500))
    without = dealt("9H 6C 2S K", {"pairs": 500}, bet=Bet(1000, "Ann", 2499))
    assert "split" in legal_actions(with_it) and "double" not in legal_actions(without)
    [seat] = stood(act(with_it, "split").round).seats
    assert (len(seat.hands), seat.wagers[0].net, seat.net) == (2, 3000, 5000)


def test_they_are_paid_before_the_offer_and_insurance_comes_first():
    offered, settled = (
        replay(cards="KH AH KH KD", actions=moves, bets="10 ", side_bets="21+3:2 pairs:1")
        for moves in ("", "insure")
    )
    assert "insure" in offered.legal and [w.net for w in offered.seats[0].wagers] == [2500, 1800]
    assert [wager.name for wager in settled.seats[0].wagers] == ["insurance", "pairs", "21+3"]
    [seat] = settled.to_dict()["seats"]
    assert (seat["net"], seat["insurance"]) == (43, 5)
    assert seat["side_bets"][0] == {"name": "pairs", "bet": 1, "hit": "suited pair", "net": 25}


@pytest.mark.parametrize(("second", "pays"), [("AD", 1000), ("5D", 125)])
def test_with_no_hole_card_the_dealer_draws_for_the_queens_though_every_hand_is_bust(second, pays):
    final = replay("ENHC", f"QH KS QH K {second}", "hit", side_bets="ladies:1")
    assert (len(final.dealer.cards), final.seats[0].net) == (2, 100 * pays - 2500)
    assert len(replay("ENHC", "QH KS QD K", "hit", side_bets="ladies:1").dealer.cards) == 1


def test_waiting_queens_give_nothing_away():
    one, other = (
        deal("classic", Shoe(parse_cards(f"QH AS QH {hole}")), 100, side_bets={"ladies": 100})
        for hole in "5K"
    )
    assert one.events == other.events and view(one.round) == view(other.round)
    assert one.round.seats[0].wagers[0].net is None


def test_in_a_void_round_settled_bets_stand_and_others_are_returned():
    stakes = {"pairs": 100, "21+3": 100, "ladies": 100}
    for round in (stood(dealt("QH 6S QH 5", stakes)), dealt("QH 6S QH", stakes)):
        [seat] = round.seats
        assert seat.hands[0].outcome == "void" and seat.net == 2400
        assert [(wager.hit, wager.net) for wager in seat.wagers][1:] == [(None, -100), (None, 0)]
    assert dealt("QH 6S", stakes).seats[0].net == 0


def test_as_people_type_them():
    usual = parse_offers("pairs 21+3 ladies")
    assert parse_offers("ALL") == (*usual, *parse_offers("Match the Dealer"))
    for typed in ("Lucky Ladies, Perfect Pairs; 21 + 3", "21+3=9,pairs=25/12/6,ladies"):
        assert parse_offers(typed) == usual
    assert parse_offers("ladies = 1,000 / 125/19/9/4") == usual[2:] and parse_offers("none") == ()
    assert parse_stakes("pairs 5, 21+3 $10") == parse_stakes("pairs:5 21+3:10")
    assert [*parse_stakes("pairs:$1,000,21+3: 2,50").values()] == [100_000, 250]


@pytest.mark.parametrize(
    ("side_bets", "message"),
    [
        ("pairs:25.01", "over the main bet"),
        ("pairs:0", "at least"),
        ("pairs", "needs a stake"),
        ("pair:5", "Did you mean pairs"),
        ("royal:5", "Choose pairs, 21\\+3, ladies or match"),
        ("pairs:5 pairs=9/8/7:5", "twice"),
        ("pairs=30/10:5", "has 3 payouts"),
        ("21+3=9/9:5", "or one for them all"),
        ("pairs=30/x/5:5", "not a number"),
        ("21+3=2.5:5", "whole number"),
        ("pairs=30/0/5:5", "from 1 to 10,000"),
        ("pairs:5:5", "not a side bet"),
        ("pairs:1 " * 30, "at most 200"),
    ],
)
def test_refusals(side_bets, message):
    with pytest.raises(CutcardError, match=message):
        replay(cards="K 9 K 9", side_bets=side_bets)


@pytest.mark.parametrize(
    ("side_bets", "message"),
    [
        ({"pairs": 501}, "bankroll"),
        ("pairs", "like"),
        ([{}, {}], "each seat"),
        ({"": 1}, "one side"),
    ],
)
def test_refusals_in_a_program(side_bets, message):
    with pytest.raises(CutcardError, match=message):
        dealt("K 9 K 9", side_bets, bet=Bet(1000, "Ann", 1500))
