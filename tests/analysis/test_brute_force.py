"""The rules that no reference covers, against the engine itself."""

from functools import cache, partial
from random import Random

import pytest

from cutcard import Rules, analyze
from cutcard.analysis.analysis import Analysis
from cutcard.analysis.ranks import counted_by_suit
from cutcard.strategy.chart_rows import cell_move
from tests.analysis.brute_force import Walk
from tests.support import random_chart, random_rules, seeds, with_long

pytestmark = pytest.mark.usefixtures("each_build")

TENS_AND_ACES = "A A A 5 5 6 6 6 T T T T T T T"
EIGHTS = "A A 3 3 8 8 8 8 8 T T T T T T T"
LOW_CARDS = "A A 2 2 2 2 2 3 3 3 T T T T T"
FEW_RANKS = "A A 5 5 5 7 7 7 T T T T T"
SUITED = "6S 6S 6H 7S 7S 7H 8S 8H T T T T T T"
SEVENS = "7S 7S 7S 7S 7H 7H 7H T T T T T T T"
NINES = "A 2 2 9 9 9 9 9 T T T T T T T"
FOURS = "A 4 4 4 4 6 6 T T T T T T T"

walk_of = cache(Walk)  # which remembers its values, for the second set of kernels


def both(text, shoe):
    walk = walk_of(Rules.parse(f"{text} 8D"), shoe)
    return Analysis(walk.rules, counted_by_suit(walk.shoe.elements())), walk


@pytest.mark.parametrize(
    ("rules", "shoe", "hand", "upcard"),
    with_long(
        [
            ("NOPEEK LS", TENS_AND_ACES, "5 6", "T"),
            ("ENHC ES", TENS_AND_ACES, "T 6", "A"),
            ("OBO LS", TENS_AND_ACES, "5 6", "A"),
            ("OBO 21WINS", TENS_AND_ACES, "5 6", "T"),
            ("ENHC 21WINS SP2", TENS_AND_ACES, "A A", "T"),
            ("HSA RSA SP3", TENS_AND_ACES, "A A", "T"),
            ("HSA H17 ENHC SP2", TENS_AND_ACES, "A A", "6"),
            ("TIESLOSE RSA", TENS_AND_ACES, "A A", "6"),
            ("OBO SP3", EIGHTS, "8 8", "T"),
            ("ES10 SP2", EIGHTS, "8 8", "T"),
            ("5CC", LOW_CARDS, "2 3", "T"),
            ("6CC ENHC 21WINS", LOW_CARDS, "A 2", "T"),
            ("7CC MAX5 TIESLOSE", LOW_CARDS, "T 2", "2"),
            ("five-card", LOW_CARDS, "3 2", "3"),
            ("spanish-21", LOW_CARDS, "2 3", "T"),
            ("spanish-21", SUITED, "6S 7S", "8S"),
            ("BONUS ENHC", SUITED, "8H 7H", "T"),
            ("spanish-21 SP3", SEVENS, "7S 7H", "T"),
            ("BONUS SP2", SUITED, "6H 6S", "7S"),
            ("spanish-21 SP2", TENS_AND_ACES, "A A", "6H"),
            ("RESCUE DAN OBO SP2", FOURS, "4 4", "T"),
            ("RESCUE ENHC 5CC DAN", LOW_CARDS, "3 2", "A"),
            ("free-bet", TENS_AND_ACES, "5 6", "6"),
            ("free-bet SP3", NINES, "9 9", "2"),
            ("FREE OBO SP2", FOURS, "4 4", "T"),
            ("FREE HSA DSA RSA SP3 NOPEEK", TENS_AND_ACES, "A A", "T"),
            ("FREE BONUS PUSH22 SP3", SEVENS, "7H 7S", "7S"),
        ],
        ("spanish-21", SEVENS, "7H 7S", "7S"),
        ("BONUS SP3 DAN RESCUE", SUITED, "6S 6H", "T"),
        ("ENHC SP4 NDAS", EIGHTS, "8 8", "A"),
    ),
)
def test_each_moves_value(rules, shoe, hand, upcard):
    analysis, walk = both(rules, shoe)
    assert analysis.hand(hand, upcard) == pytest.approx(
        walk.values(hand, upcard, "decline"), abs=1e-12
    )


@pytest.mark.parametrize("hand", ["T 6", "T A"])
def test_insurance_and_early_surrender(hand):
    analysis, walk = both("ES 6:5", TENS_AND_ACES)
    assert analysis.offer(hand, "A") == pytest.approx(walk.values(hand, "A"), abs=1e-12)


@pytest.mark.parametrize(
    "rules",
    with_long(
        ["ES SP1 7:5"], "ES10 SP1 TIESLOSE 2:1", "five-card", "simple LS", "OBO SP1 21WINS D10"
    ),
)
def test_a_whole_round(rules):
    analysis, walk = both(rules, FEW_RANKS)
    assert analysis.ev == pytest.approx(walk.ev(), abs=1e-12)
    assert analysis.basic_ev == pytest.approx(
        walk.ev(partial(cell_move, analysis.chart.rows)), abs=1e-12
    )


@pytest.mark.parametrize(
    ("rules", "shoe"),
    with_long(
        [
            ("spanish-21 SP2", "7S 7S 7S 7H 7H T T T T T T T T"),
            ("free-bet SP2", "2 9 9 9 T T T T T T T T T"),
        ],
        ("spanish-21 SP1", SUITED),
        ("BONUS FREE SP2 ENHC", "6S 6H 7S 8S T T T T T T T T T"),
        ("DAN RESCUE 5CC SP1", FEW_RANKS),
    ),
)
def test_a_whole_round_of_a_variant_by_the_best_play_a_chart_or_a_function(rules, shoe):
    analysis, walk = both(rules, shoe)
    assert analysis.ev == pytest.approx(walk.ev(), abs=1e-12)
    for chart in (analysis.chart, random_chart(Random(shoe)).under(analysis.rules)):
        choose = partial(cell_move, chart.rows)
        walked = pytest.approx(walk.ev(choose), abs=1e-12)
        assert analysis.value_of(chart) == walked
        assert analysis.value_of(choose) == walked


def test_the_one_approximation_is_close_and_declared():
    analysis, walk = both("OBO 21WINS SP2", TENS_AND_ACES)
    assert analysis.hand("A A", "T")["split"] == pytest.approx(
        walk.values("A A", "T")["split"], abs=0.005
    )
    assert not analyze("OBO 21WINS").is_exact and analyze("OBO").is_exact


@seeds(6, 60)
def test_random_rules(seed):
    rng = Random(seed)
    rules = random_rules(rng, decks=8, max_hands=rng.choice([1, 2, 2, 3]))
    ranks = ["A", *(f"{rank}S" for rank in rng.sample("3456789", 2)), "T"]
    if rules.bonuses and rng.random() < 0.7:
        ranks = ["A", "7S", "7H", "T"]
    first = rng.choice(ranks)
    hand = f"{first} {first if rng.random() < 0.4 else rng.choice(ranks[1:3])}"
    upcard = rng.choice(ranks)
    analysis, walk = both(rules, " ".join(ranks * 4 + ["T"] * 8))
    exact, walked = analysis.hand(hand, upcard), walk.values(hand, upcard, "decline")
    if "split" in exact and not analysis.is_exact:
        assert exact.pop("split") == pytest.approx(walked.pop("split"), abs=0.01)
    assert exact == pytest.approx(walked, abs=1e-12)
