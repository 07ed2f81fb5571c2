from dataclasses import replace

import numpy as np
import pytest

from cutcard import Rules
from cutcard.session.table_json import common_update
from cutcard.strategy.true_count import Counting, Rounding
from cutcard.table.narration import count_words
from cutcard.table.preferences import Standard
from cutcard.text.cards import parse_cards
from tests.playing import open_game
from tests.support import advice_on


@pytest.mark.parametrize(
    ("running", "unseen", "floored", "truncated", "rounded"),
    [
        (3, 80, 1, 1, 2),
        (-3, 80, -2, -1, -2),
        (3, 78, 2, 2, 2),
        (-0.5, 52, -1, 0, 0),
        (4, 0, 0, 0, 0),
    ],
)
def test_each_rounding(running, unseen, floored, truncated, rounded):
    for rounding, expected in zip(Rounding, (floored, truncated, rounded), strict=True):
        counting = Counting(rounding=rounding)
        assert counting.true_count(running, unseen, Rules()) == expected
        assert counting.of_halves(np.array([round(2 * running)]), unseen, Rules()).tolist() == [
            expected
        ]


def test_the_page_the_terminal_and_the_coach_agree_on_1_95():
    with open_game(Rules.parse("2D"), cards="7 8 9 7") as game:
        game.deal()
        scene = game.scene
    scene = replace(scene, shoe=replace(scene.shoe, seen=parse_cards("2 3 4" + " 7 8 9" * 7)))
    seen = replace(scene.round, shoe=scene.shoe)
    assert scene.count().true == 1.95
    assert common_update([], scene, Counting())["scene"]["count"]["true"] == 1
    assert count_words(scene, Counting()).endswith("true count +1")
    assert advice_on(seen, Standard.INDICES).true_count == 1
