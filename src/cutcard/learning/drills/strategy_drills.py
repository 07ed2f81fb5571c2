"""Questions about which move to make."""

import re
from dataclasses import replace
from random import Random

from cutcard.engine.actions import Action, move_name
from cutcard.engine.cards import Card
from cutcard.engine.hands import Hand
from cutcard.engine.legality import dealer_peeks, legal_plays
from cutcard.engine.rules import Rules
from cutcard.learning.basics import BasicStrategy
from cutcard.learning.coach.position import Position
from cutcard.learning.coach.reasons import bust_chance, own_chart_words, reason
from cutcard.learning.drills.catalog import CHART_DRILLS
from cutcard.learning.drills.drill_hands import deal_upcard, hands_by_row, hands_for, longer_hand
from cutcard.learning.drills.questions import Question
from cutcard.strategy.cell_codes import read_cell
from cutcard.strategy.chart_rows import UPCARDS, card_letter, cell_move
from cutcard.strategy.indices import INSURANCE, Index, allowed_by
from cutcard.strategy.plan import PlanInForce
from cutcard.text.hand_words import move_label
from cutcard.text.numbers import signed

LONG_SHARE = 0.4  # of a mix's hands that can be of three cards or more
_MAY_BE_LONG = re.compile(r"H(9|1[0-7])|S1[5-9]")


def index_items(plan: PlanInForce) -> dict[str, Index]:
    items: dict[str, Index] = {}
    rows = (*hands_by_row(plan.rules), INSURANCE)
    for index in (each for each in allowed_by(plan.rules, plan.indices) if each.row in rows):
        name = f"{index.row} {index.upcard} {index.at_or_above}"
        items[f"{name} {index.below}" if name in items else name] = index
    return items


def chart_items(drill: str, rules: Rules) -> list[str]:
    rows = [row for row in CHART_DRILLS[drill] if row in hands_by_row(rules)]
    return [f"{row} {upcard}" for row in rows for upcard in UPCARDS]


def chart_question(
    drill: str, item: str, plan: PlanInForce, rng: Random, basics: BasicStrategy, is_mixed: bool
) -> Question:
    """Where the cell changes with the number of cards, the hand is often near that number."""
    (row, up), rules, chart = item.rsplit(maxsplit=1), plan.rules, plan.chart or basics.chart
    hand, upcard = rng.choice(hands_by_row(rules)[row]), deal_upcard(up, rules, rng)
    cards = 2
    if changes := read_cell(chart.cell(row, up)).changes:
        least, _ = rng.choice(changes)
        cards = rng.choice([2, least - 1, least, least])
    elif is_mixed and _MAY_BE_LONG.fullmatch(row) and rng.random() < LONG_SHARE:
        cards = rng.choice([3, 3, 4])
    if (cards := min(cards, (rules.charlie or rules.max_cards or cards + 1) - 1)) > 2:
        hand = longer_hand(hand, cards, rules, rng)
    legal = _legal(hand, upcard, rules)
    move, best = (cell_move(each.rows, hand, upcard, legal) for each in (chart, basics.chart))
    busts = bust_chance(basics.dealer[card_letter(upcard)], dealer_peeks(upcard, rules))
    labels, position = _labels(legal, hand, rules), Position(hand, upcard, rules, busts)

    would_double = read_cell(chart.cell(row, up)).moves()[0] is Action.DOUBLE
    is_too_late = would_double and len(hand.cards) > 2 and Action.DOUBLE not in legal
    too_late = " Only your first two cards can be doubled." * is_too_late

    def explained(made: Action) -> str:
        why = reason(move, legal if made is move else [made], position)
        own = own_chart_words(move_name(best, hand.doubled))
        return f"{labels[move]}. {why if move is best else own}{too_late}"

    corrections = {made: explained(made) for made in legal if made is not move}
    prompt = f"{_staked_words(hand)}Your move?"
    return Question(
        drill, item, prompt, move, explained(move), labels, hand.cards, upcard, corrections
    )


def index_question(item: str, plan: PlanInForce, rng: Random, basics: BasicStrategy) -> Question:
    """Surrender is on offer only when the index is about it, or it would often be the answer."""
    index, rules = index_items(plan)[item], plan.rules
    is_insurance = index.row == INSURANCE
    hand = rng.choice(hands_for(index.row, rules))
    upcard = deal_upcard(index.upcard, rules, rng)
    plays = set() if is_insurance else {*_legal(hand, upcard, rules)}
    legal = tuple(move for move in Action if move in (*plays - {Action.SURRENDER}, *index[-2:]))
    count = int(index.threshold) + rng.randint(-2, 1)
    played = replace(plan, chart=plan.chart or basics.chart)
    move, decided_by = played.ruling(count, hand, upcard, legal)
    index = decided_by or index
    above, below = (move_name(each, hand.doubled) for each in index[-2:])
    rule = f"{above.title()} at {signed(index.threshold)} or more, else {below}."
    why = f"The count was {signed(count)}. {rule} {plan.index_caveat}".strip()
    barred = ", and you cannot surrender" if plays - {*legal} else ""
    prompt = (
        f"{_staked_words(hand)}The {plan.counting.words} is {signed(count)}{barred}. Your move?"
    )
    labels = _labels(legal, hand, rules)
    return Question("indices", item, prompt, move, why, labels, hand.cards, upcard)


def _legal(hand: Hand, upcard: Card, rules: Rules) -> tuple[Action, ...]:
    return legal_plays(hand, upcard, rules, hands=2 if hand.from_split else 1)


def _labels(legal: tuple[Action, ...], hand: Hand, rules: Rules) -> dict[Action, str]:
    return {move: move_label(move, hand, rules) for move in legal}


def _staked_words(hand: Hand) -> str:
    return "You have doubled. " if hand.doubled else "This hand is free. " if hand.is_free else ""
