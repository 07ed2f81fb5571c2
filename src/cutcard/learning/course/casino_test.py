"""The casino test as it is played: its shoes, its questions, and noting each choice."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from math import ceil
from random import Random
from typing import TypeVar

from cutcard.engine.actions import Action, move_name
from cutcard.engine.cards import Card
from cutcard.engine.count import count
from cutcard.engine.errors import CutcardError
from cutcard.engine.money import money
from cutcard.engine.shoe import Shoe, shuffle
from cutcard.engine.view import View
from cutcard.learning.course.wrong_payouts import owed_after, paid, paid_wrongly, payout_words
from cutcard.learning.drills.items import item_at
from cutcard.planning.bets import advise_bet
from cutcard.store.casino_log import BetMade, CasinoLog, CountGiven, Drifts, MoveMissed
from cutcard.store.practice import Practice
from cutcard.store.scores import Item
from cutcard.strategy.indices import Ruling
from cutcard.strategy.plan import PlanInForce
from cutcard.table.narration import matchup
from cutcard.table.preferences import HOST
from cutcard.text.numbers import parse_number, signed

SHOES, FEWEST_DECKS = 2, 8  # in all, so that a game of one or two decks gets more shoes
FEWEST_HANDS, MOST_SHOES = 12, 40  # a plan that watches or leaves may need more shoes
SHUFFLES_TRIED, CARDS_A_ROUND = 8, 12
ASKS_ONE_ROUND_IN, PAYS_WRONGLY_ONE_ROUND_IN = 7, 8
WIDEST_DRIFT = 30  # of the running count, that a choice is put down to
SECONDS_TO_BET, SECONDS_TO_MOVE = 15, 10

Choice = TypeVar("Choice")


def shoes_for(plan: PlanInForce) -> int:
    return max(SHOES, ceil(FEWEST_DECKS / plan.rules.decks))


def log_of(test: Practice) -> CasinoLog:
    assert test.log, "a casino test has a log"
    return test.log


def with_bet(test: Practice, staked: int) -> Practice:
    """Before the deal."""
    log, table, plan = _ready(test), test.table, test.plan
    advice = advise_bet(table, plan, table.players_at(HOST)[0])
    assert advice, "a learner's plan has a ramp"
    planned = advice.bet.stake

    def stake_at(count: int) -> int:
        has_entered = not advice.is_watching or plan.has_entered([count])
        return plan.bet_at(count).stake * (has_entered and not plan.leaves_at(count))

    is_excused, drifts = _explained(plan, table.shoe.seen, stake_at, staked)
    is_excused &= staked != planned
    bet = BetMade(log.shoes_played, advice.true_count, planned, staked, is_excused, drifts)
    return replace(test, log=replace(log, bets=(*log.bets, bet), owed=None))


def with_move(
    test: Practice, view: View, move: Action, values: Mapping[Action, float]
) -> tuple[Practice, Item | None, bool]:
    """Also gives the move's item in the drills, and whether it was right."""
    assert view.hand and view.turn, "a hand is waiting for a move"
    log, plan, hand, upcard = log_of(test), test.plan, view.hand, view.dealer.cards[0]

    def ruling_at(count: int) -> Ruling:
        return plan.ruling(count, hand, upcard, view.legal)

    right, index = ruling_at(true_count := plan.count_of(view.shoe.seen, plan.rules))
    item = item_at(hand, upcard, view.legal, index, plan)
    is_excused, drifts = _explained(plan, view.shoe.seen, lambda at: ruling_at(at).move, move)
    if move is right or is_excused:
        return test, item, True
    made, better = (move_name(each, hand.doubled) for each in (move, right))
    where = matchup(view, by_its_cards=Action.SPLIT in view.legal)
    where += f", at {signed(true_count)}" * bool(index)
    words = f"With {where}, you chose {made}. Your plan says {better}."
    cents = (values[right] - values[move]) * view.seats[view.turn.seat].bet.cents
    drill, name = item or ("", "")
    missed = MoveMissed(len(log.bets) - 1, drill, name, words, cents / log.bets[-1].staked, drifts)
    return replace(test, log=replace(log, moves=(*log.moves, missed))), item, False


def after_a_round(test: Practice, rng: Random) -> Practice:
    """The dealer may ask for the count, or pay wrongly. The end of a shoe has only the first."""
    log, table = log_of(test), test.table
    assert table.last, "a round has just ended"
    if not table.shoe.seen:
        return _asking(test, table.last.seen + table.last.cards, is_shoe_over=True)
    if not rng.randrange(PAYS_WRONGLY_ONE_ROUND_IN):
        table = paid_wrongly(table, rng)
    owed = owed_after(test.table, table)
    missed = (payout_words(test.table, owed),) if owed else ()
    log = replace(log, owed=owed, payouts_missed=log.payouts_missed + missed)
    test = replace(test, table=table, log=log)
    return test if rng.randrange(ASKS_ONE_ROUND_IN) else _asking(test, table.shoe.seen)


def with_call(test: Practice) -> tuple[Practice, str]:
    """The learner says that the last round was paid wrongly. Also gives the dealer's answer."""
    if (log := log_of(test)).owed is None or test.table.play:
        raise CutcardError("There is no payout to call just now.")
    if not log.owed:
        log = replace(log, owed=None, false_calls=log.false_calls + 1)
        return replace(test, log=log), "The dealer checks, and the payout was right."
    table, words = paid(test.table, log.owed), f"Well spotted. The dealer adds {money(log.owed)}."
    missed, calls = log.payouts_missed[:-1], log.right_calls + 1
    log = replace(log, owed=None, payouts_missed=missed, right_calls=calls)
    return replace(test, table=table, log=log), words


def on_leaving(test: Practice) -> Practice:
    """Before the shoe is changed."""
    log, plan, seen = _ready(test), test.plan, test.table.shoe.seen
    if plan.leave_at is None or not seen:
        raise CutcardError("In the test, a shoe is played out unless your plan leaves it.")
    is_right = plan.leaves_at(plan.count_of(seen, plan.rules))
    is_right |= _explained(plan, seen, plan.leaves_at, True)[0]
    log = replace(log, shoes_left_wrongly=log.shoes_left_wrongly + (not is_right))
    return _asking(replace(test, log=log), seen, is_shoe_over=True)


def with_count(test: Practice, typed: str, rng: Random) -> Practice:
    """The learner is not told the answer, or a count that was lost would be found again."""
    if (log := log_of(test)).count_asked is None:
        raise CutcardError("No count was asked for.")
    given = float(parse_number(typed.replace("½", ".5"), "the count"))
    answer = CountGiven(len(log.bets) - 1, given, log.count_asked, log.is_shoe_over)
    log = replace(log, counts=(*log.counts, answer), count_asked=None, is_shoe_over=False)
    if log.shoes_played == log.shoes < MOST_SHOES and log.hands < FEWEST_HANDS:
        log = replace(log, shoes=log.shoes + 1)
    test = replace(test, log=log, is_over=log.shoes_played == log.shoes)
    if answer.ends_a_shoe and log.shoes_played % 2:
        return replace(test, table=replace(test.table, shoe=_varied_shoe(test.plan, rng)))
    return test


def _ready(test: Practice) -> CasinoLog:
    if (log := log_of(test)).count_asked is not None:
        raise CutcardError("Give the running count first.")
    return log


def _asking(test: Practice, seen: tuple[Card, ...], is_shoe_over: bool = False) -> Practice:
    running = count(seen, test.plan.rules, test.plan.counting.system).running
    log = replace(log_of(test), count_asked=running, is_shoe_over=is_shoe_over)
    return replace(test, log=replace(log, owed=None) if is_shoe_over else log)


def _explained(
    plan: PlanInForce, seen: tuple[Card, ...], choose: Callable[[int], Choice], made: Choice
) -> tuple[bool, Drifts]:
    """Whether the plan makes this choice with the decks left misjudged by up to a quarter of one,
    and by how much the running count would have to be out for it to."""
    counting, rules = plan.counting, plan.rules
    running, _, unseen = count(seen, rules, counting.system)

    def is_made(running: float, unseen: int) -> bool:
        return choose(counting.true_count(running, unseen, rules)) == made

    slack = min(len(rules.deck) // 4, unseen // 4)
    is_excused = any(is_made(running, unseen + off) for off in (-slack, slack))
    if is_made(running, unseen):
        return is_excused, None
    drifts = [
        off for off in range(-WIDEST_DRIFT, WIDEST_DRIFT + 1) if is_made(running + off, unseen)
    ]
    return is_excused, (drifts[0], drifts[-1]) if drifts else None


def _varied_shoe(plan: PlanInForce, rng: Random) -> Shoe:
    """Of a few shuffles, the one that calls for the most kinds of bet. Many call for one only."""

    def kinds_of_bet(shoe: Shoe) -> int:
        starts = range(0, len(shoe.cards) - shoe.behind_cut, CARDS_A_ROUND)
        return len({plan.bet_at(plan.count_of(shoe.cards[:at], plan.rules)) for at in starts})

    return max((shuffle(plan.rules, rng) for _ in range(SHUFFLES_TRIED)), key=kinds_of_bet)
