"""The kernel's rounds, played again by the rules engine with the same cards."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import floor, trunc
from random import Random

import numpy as np
import pytest

from cutcard import Chart, Rules, Shoe, act, deal, legal_actions, view
from cutcard.analysis.model import model_for
from cutcard.engine.actions import Action
from cutcard.engine.cards import DECK
from cutcard.engine.count import SYSTEMS, count
from cutcard.engine.dealer import with_dealer
from cutcard.engine.shoe import cards_behind_cut
from cutcard.simulation import round_kernel
from cutcard.simulation.blocks import Block
from cutcard.simulation.card_kinds import code_of
from cutcard.simulation.hand_states import hand_states
from cutcard.simulation.levels import WALKED, WATCHED
from cutcard.simulation.lookups import TENTHS
from cutcard.simulation.setup import Setup
from cutcard.simulation.tally import LUCK, ROUNDS
from cutcard.strategy.bounds import LARGEST_COUNT, LEVELS
from cutcard.strategy.chart_rows import INDEXED_ROWS, PAIR_ROWS, ROWS, UPCARDS
from cutcard.strategy.indices import FAB_4, ILLUSTRIOUS_18, Index, indexed_move
from cutcard.strategy.true_count import Counting, DeckEstimate, Rounding
from tests.support import random_chart, random_rules, seeds

pytestmark = pytest.mark.usefixtures("each_build")

LANES = 3


def random_setup(rng, **fixed):
    moves = [Action.HIT, Action.STAND, Action.DOUBLE, Action.SURRENDER]
    own = tuple(
        Index(
            rng.choice(INDEXED_ROWS), rng.choice(UPCARDS), rng.randint(-4, 4), *rng.sample(moves, 2)
        )
        for _ in range(80)
    )
    return Setup(
        rules=random_rules(rng, **fixed),
        chart=random_chart(rng),
        counting=Counting(*(rng.choice(list(kind)) for kind in (SYSTEMS, Rounding, DeckEstimate))),
        indices=rng.choice([(), ILLUSTRIOUS_18 + FAB_4, ILLUSTRIOUS_18 + own]),
        seats=rng.choice([1, 1, 2, 7]),
    )


def count_to_act_on(setup, seen):
    running, _, unseen = count(seen, setup.rules, setup.counting.system)
    decks = Fraction(unseen, len(setup.rules.deck))
    if setup.counting.deck_estimate == "half":
        decks = max(floor(2 * decks + Fraction(1, 2)), 1) / Fraction(2)
    if setup.counting.deck_estimate == "whole":
        decks = max(floor(decks + Fraction(1, 2)), 1)
    exact = Fraction(running) / (1 if setup.counting.system.imbalance else decks) if decks else 0
    whole = {
        "floor": floor(exact),
        "truncate": trunc(exact),
        "round": floor(exact + Fraction(1, 2)),
    }
    return max(-LARGEST_COUNT, min(whole[setup.counting.rounding], LARGEST_COUNT))


def play_again(setup, shoe, hands):
    round = with_dealer(deal(setup.rules, shoe, [TENTHS] * (setup.seats - 1 + hands))).round
    while legal := legal_actions(round):
        indices = setup.indices if round.turn.seat >= setup.seats - 1 else ()
        true_count = count_to_act_on(setup, view(round).shoe.seen) if indices else 0
        play = indexed_move(
            setup.chart.under(setup.rules),
            indices,
            true_count,
            round.hand(round.turn),
            round.upcard,
            legal,
        )
        round = with_dealer(act(round, play.move)).round
    return round


def compare(setup, rounds):
    """How many rounds ran the shoe dry."""
    log = np.zeros((rounds, round_kernel.LOG_CARDS + 416), np.int16)
    tally = Block(setup, 1, 2, rounds, LANES, log).play().sum(axis=0)[:, :LUCK]
    code = partial(code_of, suited=hand_states(model_for(setup.rules)).suited)
    card_of = {code(card): card for card in setup.rules.deck}
    whole_shoe, seen_by_lane, dry = Counter(map(code, setup.rules.deck * setup.rules.decks)), {}, 0
    entered, walks = set(), Counter()
    for lane, row, result, first_place, size, *codes in log.tolist():
        seen, cards = seen_by_lane.get(lane, ()), tuple(card_of[each] for each in codes[:size])
        if walks[lane]:
            walks[lane] -= 1
            seen = seen if walks[lane] else ()
        elif setup.leave_at is not None and count_to_act_on(setup, seen) <= setup.leave_at:
            walks[lane], seen = setup.walk, seen if setup.walk else ()
        true_count = count_to_act_on(setup, seen)
        entered -= set() if seen else {lane}
        entered |= {lane} if setup.enter_at is None or true_count >= setup.enter_at else set()
        level = true_count + LARGEST_COUNT
        assert row == (WALKED if walks[lane] else level if lane in entered else WATCHED + level)
        hands = setup.hands[level] if row == level else 1
        left = whole_shoe.total() - 1 - len(seen)
        round = play_again(setup, Shoe(cards[:left], discards=cards[left:], seen=seen), hands)
        assert (result, size) == (sum(s.net for s in round.seats[-hands:]), len(round.face_up))
        assert round.hands[0].outcome != "void" and first_place == (
            0 if size > left else 1 + len(seen)
        )
        assert Counter(map(code, cards)) <= whole_shoe >= Counter(map(code, seen + cards[:left]))
        seen_by_lane[lane] = seen + cards if left - size > cards_behind_cut(setup.rules) else ()
        tally[row] -= 1, result / TENTHS, (result / TENTHS) ** 2
        dry += size > left
    assert np.allclose(tally, 0)
    return dry


@seeds(6, 30)
def test_random_rules_counts_and_indices(seed):
    rng = Random(seed)
    setup = random_setup(rng, decks=rng.choice([2, 3, 6, 8]))
    compare(setup, 500 // setup.seats + 1)


@pytest.mark.parametrize("rules", ["spanish-21", "free-bet", "BONUS FREE DAN HSA DSA RSA ENHC"])
def test_the_variants_with_a_shoe_rich_in_pairs_and_bonuses(rules, monkeypatch):
    deck = DECK + tuple(card for card in DECK if card.rank in "A678" and card.suit in "SH") * 15
    monkeypatch.setattr(Rules, "deck", deck)
    setup = replace(random_setup(Random(rules)), rules=Rules.parse(f"{rules} 2D PEN71"), seats=2)
    compare(setup, 600)


@seeds(4, 16)
def test_several_hands_entering_and_leaving(seed):
    rng = Random(seed)
    setup = random_setup(rng, decks=rng.choice([2, 6]), penetration=rng.choice([70, 90]))
    fresh = count_to_act_on(setup, ())
    changes = {
        "seats": rng.choice([1, 1, 3, 5]),
        "hands": tuple(rng.randint(1, 3) for _ in range(LEVELS)),
        "enter_at": rng.choice([None, fresh + 1]),
        "leave_at": rng.choice([None, fresh - 1, fresh - 3]),
        "walk": rng.choice([0, 1, 4]),
    }
    compare(Setup(**vars(setup) | changes), 200)


@seeds(1, 4)
def test_a_shoe_that_runs_dry(seed):
    rng = Random(seed)
    setup = random_setup(rng, decks=1, penetration=95)
    assert compare(Setup(**vars(setup) | {"seats": 3}), 150) > 10


def test_a_round_with_no_cards_left_is_void_and_play_goes_on():
    greedy = Chart({row: ("P" if row in PAIR_ROWS else "H",) * 10 for row in ROWS})
    setup = Setup(
        Rules.parse("1D CSM RSA HSA PLAYOUT"), greedy, Counting(), ILLUSTRIOUS_18, seats=7
    )
    log = np.zeros((50_000, round_kernel.LOG_CARDS + 416), np.int16)
    tally = Block(setup, 1, 2, len(log), LANES, log).play()
    void = (log[:, round_kernel.LOG_FIRST_PLACE] == 0) & (log[:, round_kernel.LOG_SIZE] < 52)
    assert void.any() and not log[void, round_kernel.LOG_RESULT].any()
    assert tally[:, LARGEST_COUNT, ROUNDS].sum() == len(log)
