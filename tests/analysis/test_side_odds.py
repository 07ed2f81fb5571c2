import json
from collections import Counter
from itertools import permutations

import pytest

from cutcard import Shoe, deal
from cutcard.analysis.side_odds import side_prices
from cutcard.engine.cards import DECK
from cutcard.engine.dealer import void
from cutcard.engine.rules import Rules
from cutcard.engine.side_bets.paying import after_the_dealer
from cutcard.engine.steps import EventLog
from cutcard.text.cards import parse_cards, spell
from cutcard.text.side_bets import parse_offers
from tests.support import assert_refused, rows, run


@pytest.mark.parametrize("row", rows("side_bets.csv"), ids=lambda row: " ".join(row.values()))
def test_the_reference_values(row):
    [price] = side_prices(
        parse_offers(row["bet"]), Rules(decks=int(row["decks"])), parse_cards(row["removed"])
    )
    assert price.ev == pytest.approx(float(row["ev"]), abs=1e-10)


def test_every_deal_of_a_small_shoe_through_the_engine():
    left = parse_cards("QH QH QH QD AS KS QS 9S 10H")
    offers = parse_offers("pairs=30/10/5 21+3=100/40/30/10/5 ladies")
    deals, won, hits = list(permutations(left, 4)), Counter(), Counter()
    for cards in deals:
        step = deal("classic", Shoe(cards), 1, side_bets=dict.fromkeys(offers, 1))
        for wager in step.round.seats[0].wagers:
            paid = after_the_dealer(
                wager, void(step.round, EventLog(False)).round.dealer.is_blackjack
            )
            won[paid.name] += paid.net
            hits[paid.hit] += 1
    for price in side_prices(
        offers, Rules(decks=3), (Counter(DECK * 3) - Counter(left)).elements()
    ):
        assert price.ev == pytest.approx(won[price.terms.name] / len(deals))
        assert price.chances == pytest.approx({n: hits[n] / len(deals) for n in price.chances})


def test_the_command_says_which_suits_were_taken_and_prices_a_shoe_too_short_for_a_round():
    assert "taken out are QS QH" in run("edge", "--side-bets", "ladies", "--removed", "Q Q").stdout
    options = ["edge", "--rules", "1D", "--side-bets", "21+3", "--removed"]
    assert json.loads(run(*options, spell(DECK[5:]), "--json").stdout)["side_bets"] == {
        "21+3": pytest.approx(9)
    }
    assert_refused(run(*options, spell(DECK[3:])), "only 3 are left")
