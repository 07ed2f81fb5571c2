import math
from random import Random

import numpy as np
import pytest

from cutcard import Analysis, CutcardError, analyze
from cutcard.analysis.ranks import RANK_NAMES
from tests.support import random_rules


@pytest.mark.parametrize(
    ("removed", "hand", "upcard", "message"),
    [
        ("A A A", "A 5", "A", "Too many of A"),
        ("", "T 6 9", "5", "bust at 25"),
        ("", "T", "5", "at least two"),
        ("", "T 6", "5 5", "one card"),
        ("", "A A A 2 2 2", "5", "ended sooner"),
    ],
)
def test_impossible_questions(removed, hand, upcard, message):
    with pytest.raises(CutcardError, match=message):
        analyze("1D MAX5", removed).hand(hand, upcard)


def test_a_split_hand_has_only_its_own_moves():
    analysis = analyze("LS NDAS")
    assert list(analysis.hand("8 3", "6", hands=2)) == ["stand", "hit"]
    assert analysis.hand("A T", "6") == {"stand": 1.5}
    twenty_one = analyze("LS NDAS", "A").hand("T 6 5", "T")["stand"]
    assert analysis.hand("A T", "T", hands=2)["stand"] == pytest.approx(twenty_one, abs=0.003)
    splits = [analysis.hand("8 8", "6", hands=hands).get("split") for hands in (1, 2, 3, 4)]
    assert splits[0] > splits[1] > splits[2] and splits[3] is None


def test_insurance_and_the_effects_of_removal():
    analysis = analyze("1D")
    assert analysis.insurance == pytest.approx(3 * 16 / 51 - 1)
    effects = analysis.effects_of_removal
    assert effects["5"] == pytest.approx(analyze("1D", "5").ev - analysis.ev)
    assert (max(effects, key=effects.get), min(effects, key=effects.get)) == ("5", "A")


def test_any_shoe_is_refused_or_answered_with_numbers():
    rng, answered = Random(1), 0
    for _ in range(12):
        rules = random_rules(rng, decks=8)
        for _ in range(12):
            shoe = np.array([rng.choice([0, 0, 1, 2, 5]) for _ in RANK_NAMES])[:, None]
            shoe = (shoe + np.arange(4)) // 4  # spread over the suits
            try:
                analysis = Analysis(rules, shoe)
            except CutcardError:
                continue
            answered += 1
            assert -8 <= analysis.basic_ev <= 8 and math.isfinite(analysis.ev)
            assert all(sum(row.values()) == pytest.approx(1) for row in analysis.dealer.values())
    assert 50 < answered < 144
