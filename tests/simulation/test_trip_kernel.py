"""Whole trips from the kernel, played again by the rules engine with the same cards and money."""

from collections import Counter, defaultdict
from functools import partial
from random import Random

import numpy as np
import pytest

from cutcard import Action, Bet, Rules, Shoe, act, deal, legal_actions, view
from cutcard.analysis.model import model_for
from cutcard.engine.cards import ACE
from cutcard.engine.dealer import with_dealer
from cutcard.engine.legality import why_not
from cutcard.engine.shoe import cards_behind_cut
from cutcard.simulation.card_kinds import code_of
from cutcard.simulation.hand_states import hand_states
from cutcard.simulation.round_kernel import LOG_CARDS
from cutcard.simulation.trip_blocks import TripBlock
from cutcard.simulation.trip_kernel import BROKE, GOAL, STOP_LOSS, TIME_UP
from cutcard.strategy.indices import FAB_4, ILLUSTRIOUS_18, INSURANCE, Index
from cutcard.strategy.limits import parse_limits
from cutcard.strategy.plan import Plan
from cutcard.strategy.ramp import parse_ramp
from cutcard.strategy.trip_terms import trip_terms
from tests.support import random_chart, random_rules, seeds

pytestmark = pytest.mark.usefixtures("each_build")

TRIPS = 80  # more than there are lanes
# The units to bet, from the results so far: True for a win, and no pushes.
SYSTEMS = {
    "flat": lambda results: 1,
    "martingale": lambda results: 2 ** running(results, False),
    "paroli": lambda results: 2 ** (running(results, True) % 3),
    "1-3-2-6": lambda results: (1, 3, 2, 6)[running(results, True) % 4],
    "loss:1-1.5-3": lambda results: (1, 1.5, 3)[running(results, False) % 3],
    "dalembert": lambda results: (
        1
        + max(
            results[first:].count(False) - results[first:].count(True)
            for first in range(len(results) + 1)
        )
    ),
}


def running(results, kind):
    return [*reversed(results), not kind].index(not kind)


def ending_of(terms, bankroll, rounds):
    ends = {
        BROKE: bankroll < terms.limits.least,
        GOAL: terms.goal and bankroll >= terms.goal,
        STOP_LOSS: terms.stop_loss and terms.bankroll - bankroll >= terms.stop_loss,
        TIME_UP: rounds == terms.rounds,
    }
    return next((ending for ending, applies in ends.items() if applies), None)


def play_round(plan, shoe, bets, refused):
    round = with_dealer(deal(plan.rules, shoe, bets)).round
    if round.upcard.points == ACE:
        refused["insurance"] += not round.can_afford(round.seats[0], round.seats[0].insurance_price)
    while legal := legal_actions(round):
        count = plan.count_of(view(round).shoe.seen, plan.rules)
        choose = partial(plan.ruling, count, round.hand(round.turn), round.upcard)
        too_dear = [move for move in Action if "bankroll" in (why_not(round, move) or "")]
        refused.update({choose((*legal, *too_dear)).move} & {*too_dear})
        round = with_dealer(act(round, choose(legal).move)).round
    return round


def play_again(terms, rounds, refused):
    """A trip's record."""
    plan, bankroll, results, total, seen = terms.plan, terms.bankroll, [], 0, ()
    for number, cards in enumerate(rounds):
        assert ending_of(terms, bankroll, number) is None
        seen = () if plan.leaves_at(plan.count_of(seen, plan.rules)) else seen
        hands, wanted = plan.bet_at(plan.count_of(seen, plan.rules))
        if not plan.ramp:
            wanted = round(terms.bet * SYSTEMS[terms.system.name](results))
        bet = min(wanted, terms.limits.most, max(bankroll // 100 * 100, terms.limits.least))
        own = [Bet(bet, 0, bankroll)] * min(hands, bankroll // bet) if bet else []
        refused["hands"] += len(own) < hands
        left = plan.rules.shoe_size - 1 - len(seen)
        shoe = Shoe(cards[:left], discards=cards[left:], seen=seen)
        played = play_round(plan, shoe, own or [100], refused)
        assert len(played.face_up) == len(cards)
        net = sum(seat.net for seat in played.seats) if own else 0
        bankroll, total = bankroll + net, total + bet * len(own)
        results += [net > 0] if net else []
        seen = seen + cards if left - len(cards) > cards_behind_cut(plan.rules) else ()
    return [ending_of(terms, bankroll, len(rounds)), bankroll, len(rounds), total]


def compare(plan, rules, **options):
    """How often each move could not be afforded."""
    terms = trip_terms(plan.in_force(rules, plan.indices, None), options, has_plan=False)
    log = np.zeros((TRIPS * terms.rounds, LOG_CARDS + 416), np.int16)
    played, by_trip, refused = (
        TripBlock(terms, 1, 0, TRIPS, log).play(),
        defaultdict(list),
        Counter(),
    )
    suited = hand_states(model_for(rules)).suited
    card_of = {code_of(card, suited): card for card in rules.deck}
    for trip, _, _, _, size, *codes in log[log.any(axis=1)].tolist():
        by_trip[trip].append(tuple(card_of[code] for code in codes[:size]))
    again = [play_again(terms, by_trip[trip], refused) for trip in range(TRIPS)]
    assert played.records.tolist() == again
    ends = [path[rounds] for path, (_, _, rounds, _) in zip(played.paths, again, strict=False)]
    assert ends == [bankroll for _, bankroll, _, _ in again[: len(ends)]]
    return refused


@pytest.mark.parametrize("seed, system", [*enumerate(SYSTEMS)])
def test_each_system_under_random_rules(seed, system):
    rng = Random(seed)
    plan = Plan(chart=random_chart(rng), limits=parse_limits("3.33-20"))
    options = {"bankroll": "31.07", "bet": "3.33", "goal": 60, "stop_loss": rng.choice([None, 20])}
    compare(plan, random_rules(rng), system=system, rounds=12, **options)


@pytest.mark.parametrize("game", ["classic", "spanish-21", "free-bet", "OBO ES 6:5 RSA"])
def test_doubles_and_splits_that_cannot_be_afforded(game):
    plan = Plan(chart=random_chart(Random(game)))
    refused = compare(plan, Rules.parse(game), bankroll=26, bet="10.01", rounds=20)
    assert refused[Action.DOUBLE] and (refused[Action.SPLIT] or game == "free-bet")


@seeds(2, 12)
def test_a_counter_who_cannot_cover_every_hand_or_the_insurance(seed):
    rng = Random(seed)
    indices = (
        Index(INSURANCE, "A", -1, Action.INSURE, Action.DECLINE),
        *ILLUSTRIOUS_18[1:],
        *FAB_4,
    )
    ramp = parse_ramp("-3:0, -2:$5.55, 0:2x$10.01, 2:3x$15")
    plan = Plan(chart=random_chart(rng), indices=indices, ramp=ramp, leave_at=-6, walk=0)
    rules = random_rules(rng, decks=2, penetration=70, insurance=True, spanish_decks=False)
    refused = sum((compare(plan, rules, bankroll=own, rounds=25) for own in (24, 47)), Counter())
    assert refused["hands"] and refused["insurance"]
