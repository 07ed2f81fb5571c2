"""Questions about which move to make."""

from itertools import product
from random import Random

from cutcard.engine.actions import Action
from cutcard.engine.cards import DECK, Card
from cutcard.engine.hands import Hand
from cutcard.engine.legality import why_not_play
from cutcard.engine.rules import Rules
from cutcard.engine.text.numbers import signed
from cutcard.strategy.chart import SECTIONS, UPCARDS, card_letter, chart_move, row_for
from cutcard.strategy.indices import (
    FAB_4,
    ILLUSTRIOUS_18,
    INSURANCE,
    OTHER_RULES,
    indexed_move,
    made_for,
)
from cutcard.training.analyst import Analyst
from cutcard.training.questions import Question
from cutcard.training.reasons import reason

_HANDS: dict[str, list[Hand]] = {}
for _cards in product(DECK, repeat=2):
    _HANDS.setdefault(row_for(Hand(_cards), Hand(_cards).is_pair), []).append(Hand(_cards))

_INDICES = {f"{i.row} {i.upcard} {i.at_or_above}": i for i in ILLUSTRIOUS_18 + FAB_4}
INDEX_ITEMS = list(_INDICES)


def chart_items(drill: str) -> list[str]:
    rows = [row for row in SECTIONS[drill.capitalize()] if row in _HANDS]
    return [f"{row} {upcard}" for row in rows for upcard in UPCARDS]


def chart_question(drill: str, item: str, rules: Rules, rng: Random, analyst: Analyst) -> Question:
    row, up = item.split()
    hand, upcard = _deal(row, up, rng)
    legal, basics = _legal(hand, upcard, rules), analyst.basics(rules)
    move = chart_move(basics.chart, hand, upcard, legal)
    why = reason(move, hand, upcard, basics.dealer[card_letter(upcard)])
    return Question(
        drill, item, "Your move?", move, f"{move.capitalize()}. {why}", legal, hand.cards, upcard
    )


def index_question(item: str, rules: Rules, rng: Random, analyst: Analyst) -> Question:
    """Asked at the kind of table that the indices were made for."""
    index = _INDICES[item]
    table = Rules.parse("LS" if index in FAB_4 else "NS")
    hand, upcard = _deal("H19" if index.row == INSURANCE else index.row, index.upcard, rng)
    legal = (
        (Action.INSURE, Action.DECLINE) if index.row == INSURANCE else _legal(hand, upcard, table)
    )
    count = int(index.threshold) + rng.randint(-2, 1)
    move = indexed_move(
        analyst.basics(table).chart, ILLUSTRIOUS_18 + FAB_4, count, hand, upcard, legal
    ).move
    rule = f"{index.at_or_above.title()} at {signed(index.threshold)} or more, else {index.below}."
    rule = f"The count was {signed(count)}. {rule}"
    why = rule if made_for(rules) else f"{rule} {OTHER_RULES}"
    prompt = f"The Hi-Lo true count is {signed(count)}. Your move?"
    return Question("indices", item, prompt, move, why, legal, hand.cards, upcard)


def _deal(row: str, upcard: str, rng: Random) -> tuple[Hand, Card]:
    return rng.choice(_HANDS[row]), rng.choice(
        [card for card in DECK if card_letter(card) == upcard]
    )


def _legal(hand: Hand, upcard: Card, rules: Rules) -> tuple[Action, ...]:
    return tuple(move for move in Action if not why_not_play(move, hand, upcard, rules, hands=1))
