"""Questions about which move to make."""

from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

from cutcard.engine.actions import Action
from cutcard.engine.cards import DECK, Card
from cutcard.engine.errors import CutcardError
from cutcard.engine.hands import Hand
from cutcard.engine.legality import dealer_peeks, legal_plays
from cutcard.learning.coach.reasons import bust_chance, own_chart_words, reason
from cutcard.learning.drills.questions import Question
from cutcard.learning.jobs import BasicStrategy
from cutcard.strategy.chart_rows import SECTIONS, UPCARDS, card_letter, cell_move, row_for
from cutcard.strategy.indices import INSURANCE, Index, allowed_by
from cutcard.strategy.plan import PlanInForce
from cutcard.text.numbers import signed


@cache
def _hands_by_row() -> dict[str, list[Hand]]:
    by_row: dict[str, list[Hand]] = {}
    for hand in map(Hand, product(DECK, repeat=2)):
        by_row.setdefault(row_for(hand, hand.is_pair), []).append(hand)
    return by_row


def index_items(plan: PlanInForce) -> dict[str, Index]:
    items: dict[str, Index] = {}
    for index in (
        i for i in allowed_by(plan.rules, plan.indices) if i.row in (*_hands_by_row(), INSURANCE)
    ):
        name = f"{index.row} {index.upcard} {index.at_or_above}"
        items[f"{name} {index.below}" if name in items else name] = index
    if not items:
        raise CutcardError("This game and count have no indices to drill.")
    return items


def chart_items(drill: str) -> list[str]:
    rows = [row for row in SECTIONS[drill.capitalize()] if row in _hands_by_row()]
    return [f"{row} {upcard}" for row in rows for upcard in UPCARDS]


def chart_question(
    drill: str, item: str, plan: PlanInForce, rng: Random, basics: BasicStrategy
) -> Question:
    (row, up), rules = item.split(), plan.rules
    hand, upcard = _deal(row, up, rng)
    legal = legal_plays(hand, upcard, rules, hands=1)
    move = cell_move((plan.chart or basics.chart).rows, hand, upcard, legal)
    best = cell_move(basics.chart.rows, hand, upcard, legal)
    busts = bust_chance(basics.dealer[card_letter(upcard)], dealer_peeks(upcard, rules))

    def explained(made: Action) -> str:
        others = legal if made is move else [made]
        why = reason(move, others, hand, upcard, busts) if move is best else own_chart_words(best)
        return f"{move.capitalize()}. {why}"

    corrections = {made: explained(made) for made in legal if made is not move}
    return Question(
        drill, item, "Your move?", move, explained(move), legal, hand.cards, upcard, corrections
    )


def index_question(item: str, plan: PlanInForce, rng: Random, basics: BasicStrategy) -> Question:
    """Surrender is on offer only when the index is about it, or it would often be the answer."""
    index, rules = index_items(plan)[item], plan.rules
    hand, upcard = _deal("H19" if index.row == INSURANCE else index.row, index.upcard, rng)
    moves = (
        {*legal_plays(hand, upcard, rules, hands=1)} - {Action.SURRENDER}
        if index.row != INSURANCE
        else set()
    )
    legal = tuple(move for move in Action if move in (*moves, *index[-2:]))
    count = int(index.threshold) + rng.randint(-2, 1)
    played = replace(plan, chart=plan.chart or basics.chart)
    move, decided_by = played.ruling(count, hand, upcard, legal)
    index = decided_by or index
    rule = f"{index.at_or_above.title()} at {signed(index.threshold)} or more, else {index.below}."
    why = f"The count was {signed(count)}. {rule} {plan.index_caveat}".strip()
    is_withheld = index.row != INSURANCE and {*legal_plays(hand, upcard, rules, hands=1)} - {*legal}
    barred = ", and you cannot surrender" if is_withheld else ""
    prompt = f"The {plan.counting.words} is {signed(count)}{barred}. Your move?"
    return Question("indices", item, prompt, move, why, legal, hand.cards, upcard)


def _deal(row: str, upcard: str, rng: Random) -> tuple[Hand, Card]:
    return rng.choice(_hands_by_row()[row]), rng.choice(
        [card for card in DECK if card_letter(card) == upcard]
    )
