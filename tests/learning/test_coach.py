from dataclasses import replace
from random import Random

import pytest

from cutcard import (
    Action,
    act,
    analyze,
    deal,
    legal_actions,
    next_shoe,
    replay,
    shuffle,
    view,
)
from cutcard.engine.dealer import with_dealer
from cutcard.learning.coach import remarks
from cutcard.strategy.indices import (
    FAB_4,
    ILLUSTRIOUS_18,
    MADE_FOR_OTHER_RULES,
    Index,
    indexed_move,
)
from cutcard.table.preferences import Standard
from cutcard.text.cards import parse_cards
from tests.playing import Coach, open_game
from tests.support import advice_on, random_rules, rows


def situation(rules, cards, gone="", actions=""):
    shown = replay(rules, cards, actions)
    return replace(shown, shoe=replace(shown.shoe, seen=parse_cards(gone) + shown.shoe.seen))


def decisions(rng, games, **fixed):
    for _ in range(games):
        rules = random_rules(rng, **fixed)
        shoe = shuffle(rules, rng)
        for _ in range(12):
            round = with_dealer(deal(rules, shoe, [2500] * 2)).round
            while legal := legal_actions(round):
                yield round
                round = with_dealer(
                    act(round, "split" if "split" in legal else rng.choice(legal))
                ).round
            shoe = next_shoe(round, rng)


def test_its_figures_are_the_analyzers():
    rng = Random(1)
    for round in decisions(rng, games=8, decks=4, penetration=75):
        seen, hand = view(round), round.hand(round.turn)
        gone = list(seen.shoe.seen)
        for card in (*hand.cards, round.upcard):
            gone.remove(card)
        analysis, hands = analyze(round.rules, gone), len(round.seats[round.turn.seat].hands)
        cards = hand, round.upcard
        exact = analysis.offer(*cards) if round.offering else analysis.hand(*cards, hands=hands)
        advice = advice_on(seen, Standard.BASIC)
        assert advice.values == exact


def hints_at_a_table(hole, next_cards, seen="2"):
    """For two seats, the second after the first has drawn a card that everyone sees."""
    with open_game(
        players=["Ann", "Bob"], cards=f"5S KS KH 4S 6S {hole} {seen} {next_cards}"
    ) as game:
        game.prefer(standard=Standard.PERFECT)
        coach = Coach(game)
        game.deal()
        first = coach.hint()
        game.act(Action.HIT), game.act(Action.STAND)
        return first, coach.hint()


def test_games_that_look_alike_get_the_same_advice_whatever_is_unseen():
    # A coach that knew would hit 16 before the fives, and stand before the tens.
    before_fives, before_tens = hints_at_a_table("QD", "5 5 5"), hints_at_a_table("6D", "K K K")
    assert before_fives == before_tens
    first, second = hints_at_a_table("QD", "5 5 5", seen="K")
    assert first == before_fives[0] and second != before_fives[1]


def test_it_has_an_answer_down_to_the_last_card():
    rough = 0
    for round in decisions(Random(2), games=10, decks=1, penetration=95):
        for standard in Standard:
            advice = advice_on(view(round), standard)
            assert advice.move in legal_actions(round) and advice.accepts(advice.best)
            rough += "approximate" in remarks.hint(advice)
    assert rough


def test_the_move_a_reason_and_the_price():
    values = analyze().hand("T 5", "T")
    stand, double = (f"${25 * (values['hit'] - values[move]):.2f}" for move in ("stand", "double"))
    assert remarks.hint(advice_on(situation("", "K K 5 9"), Standard.BASIC)) == (
        "Hit. The dealer's 10 makes 17 or more about three times in four, so 15 rarely wins by "
        f"standing. On your $25, standing does {stand} worse and doubling {double}, on average."
    )


def test_a_jack_and_king_are_a_pair_of_tens():
    for standard in Standard:
        assert remarks.hint(advice_on(situation("", "J 6 K 9"), standard)).startswith(
            "Stand. Two tens"
        )


def test_15_against_9_at_plus_3_is_a_surrender_on_indices():
    advice = advice_on(situation("LS", "K 9 5 9", gone="2 3 4 5 6 " * 3 + "2 3"), Standard.INDICES)
    assert (advice.true_count, advice.move) == (3, "surrender") and advice.accepts(Action.SURRENDER)


@pytest.mark.parametrize(
    ("rules", "cards", "move"),
    [("", "8 K 8 9", "split"), ("LS", "K K 6 9", "surrender"), ("", "K K 6 9", "stand"),
     ("", "5 K 5 9", "double"), ("", "K A 9 9", "insure"), ("", "K 6 Q 9", "split")],
)  # fmt: skip
def test_pairs_and_surrender_come_before_a_totals_index(rules, cards, move):
    assert advice_on(situation(rules, cards, gone="2 3 4 5 6 " * 6), Standard.INDICES).move == move


def test_below_a_surrender_index_comes_its_own_other_move():
    shown, index = situation("LS", "K K 6 9"), Index("H16", "T", 2, Action.SURRENDER, Action.STAND)
    play = indexed_move(
        analyze("LS").chart, [index], 0, shown.hand, shown.dealer.cards[0], shown.legal
    )
    assert play == ("stand", index)


def test_the_chart_and_the_best_move_are_both_right():
    advice = advice_on(situation("", "K K 6 9", gone="4 5 " * 8), Standard.BASIC)
    assert (advice.move, advice.best) == ("hit", "stand")
    assert [move for move in advice.values if advice.accepts(move)] == ["hit", "stand"]
    assert "against standing, this shoe's best" in remarks.review(advice, Action.DOUBLE)
    assert "your chart; in this shoe, standing is $" in remarks.review(advice, Action.HIT)
    assert not advice_on(situation("", "K K 6 9", gone="4 5 " * 8), Standard.PERFECT).accepts(
        Action.HIT
    )


def test_it_says_when_the_indices_are_for_other_rules():
    said = [
        remarks.hint(advice_on(situation(r, "K K 6 9"), Standard.INDICES))
        for r in ("8D", "H17", "1D")
    ]
    assert [MADE_FOR_OTHER_RULES in words for words in said] == [False, True, True]


def test_the_indices_are_the_published_ones():
    published = {
        (*list(row.values())[1:3], int(row["index"]), *list(row.values())[4:])
        for row in rows("hilo_indices.csv")
    }
    assert set(ILLUSTRIOUS_18 + FAB_4) == published


def test_a_move_off_the_chart_is_explained_by_the_cards_left():
    seen = replay("classic", "T 4 2 9")
    assert remarks.hint(advice_on(seen, Standard.PERFECT)).startswith(
        "Hit. The chart says stand, but the cards left say hit."
    )
