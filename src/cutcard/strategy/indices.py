"""Index plays: where the count overrules the chart."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from cutcard.engine.actions import Action, move_name
from cutcard.engine.cards import Card
from cutcard.engine.hands import Hand
from cutcard.engine.legality import why_not_play
from cutcard.engine.rule_values import Surrender
from cutcard.engine.rules import Rules
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import (
    RESCUE_ROWS,
    card_letter,
    cell_move,
    counts_cards,
    moves_at,
    nearest_row,
    row_for,
    row_name,
    rows_in,
)
from cutcard.strategy.hand_walk import hand_in_row, points_of, upcard_of
from cutcard.text.numbers import signed

INSURANCE = "insurance"
LONGEST_INDEXED = 3  # cards, where the chart goes by their number
MADE_FOR_OTHER_RULES = (
    "These indices were made for Hi-Lo with 4 to 8 decks, S17 and a peek, in plain blackjack. "
    "The computed ones, such as top20, fit any game."
)


class Index(NamedTuple):
    row: str  # a chart's row, or INSURANCE
    upcard: str
    threshold: float
    at_or_above: Action
    below: Action

    def move(self, count: float) -> Action:
        return self.at_or_above if count >= self.threshold else self.below


def _plays(at_or_above: Action, below: Action, plays: str) -> tuple[Index, ...]:
    fields = (play.split() for play in plays.split(","))
    return tuple(
        Index(row, upcard, int(count), at_or_above, below) for row, upcard, count in fields
    )


# Don Schlesinger's, for Hi-Lo with a floored true count in a multi-deck S17 game.
ILLUSTRIOUS_18 = (
    *_plays(Action.INSURE, Action.DECLINE, "insurance A 3"),
    *_plays(Action.SPLIT, Action.STAND, "PT 5 5, PT 6 4"),
    *_plays(Action.DOUBLE, Action.HIT, "H11 A 1, H10 T 4, H10 A 4, H9 2 1, H9 7 3"),
    *_plays(Action.STAND, Action.HIT, "H16 T 0, H16 9 5, H15 T 4, H13 2 -1, H13 3 -2"),
    *_plays(Action.STAND, Action.HIT, "H12 2 3, H12 3 2, H12 4 0, H12 5 -2, H12 6 -1"),
)
FAB_4 = _plays(Action.SURRENDER, Action.HIT, "H14 T 3, H15 T 0, H15 9 2, H15 A 1")


def allowed_by(rules: Rules, indices: Sequence[Index]) -> tuple[Index, ...]:
    """The indices whose two moves can both be made at this table."""

    def is_allowed(index: Index) -> bool:
        if index.row == INSURANCE:
            return rules.insurance
        if index.row not in rows_in(rules):
            return False
        upcard = upcard_of(points_of(index.upcard))
        hand = hand_in_row(index.row, upcard)
        moves = index.at_or_above, index.below
        return not any(why_not_play(move, hand, upcard, rules, hands=1) for move in moves)

    return tuple(filter(is_allowed, indices))


def published_name(indices: Sequence[Index], rules: Rules) -> str:
    """If these are all of a published list, or all of it that this table allows."""
    lists = {
        "Illustrious 18": ILLUSTRIOUS_18,
        "Fab 4": FAB_4,
        "Illustrious 18 and Fab 4": ILLUSTRIOUS_18 + FAB_4,
    }
    for name, whole in lists.items():
        if indices and set(indices) in (set(whole), set(allowed_by(rules, whole))):
            return name
    return ""


def cell_words(row: str, upcard: str) -> str:
    """Such as "hard 16 against 10"."""
    if row == INSURANCE:
        return "the offer against an ace"
    is_a_total = row.removeprefix("free ")[0] in "HS"
    hand = row.replace("H", "hard ").replace("S", "soft ") if is_a_total else row_name(row)
    return f"{hand} against {upcard.replace('T', '10')}"


def situation_words(index: Index) -> str:
    if index.row == INSURANCE:
        return "Insurance"
    return f"{row_name(index.row)} against {index.upcard.replace('T', '10')}"


def index_words(index: Index) -> str:
    count = signed(index.threshold)
    if index.at_or_above is Action.INSURE:
        return f"Insure from {count}"
    above, below = (move_name(move, index.row in RESCUE_ROWS) for move in index[-2:])
    return f"{situation_words(index)}: {above} from {count}, else {below}"


class Ruling(NamedTuple):
    move: Action
    decided_by: Index | None = None


def indexed_move(
    chart: Chart,
    indices: Sequence[Index],
    count: float,
    hand: Hand,
    upcard: Card,
    legal: Collection[Action],
) -> Ruling:
    """Surrender is settled first, then a pair, and only then a total's index."""
    up, by_total = card_letter(upcard), row_for(hand, can_split=False)
    row = row_for(hand, Action.SPLIT in legal or (Action.DECLINE in legal and hand.is_pair))
    splits = row != by_total and Action.SPLIT in chart.moves(row, up)
    # 8,8 is no 16 while the chart would split it, but 5,5 is a 10.
    rows = (row,) if splits else (row, by_total)
    own = [index for each in rows for index in indices if (index.row, index.upcard) == (each, up)]
    if own and is_an_exception(chart, hand, upcard, legal):
        own = []
    surrender = next((index for index in own if Action.SURRENDER in index[-2:]), None)

    if Action.SURRENDER in legal:
        if surrender and surrender.move(count) is Action.SURRENDER:
            return Ruling(Action.SURRENDER, surrender)
        if not surrender and cell_move(chart.rows, hand, upcard, legal) is Action.SURRENDER:
            return Ruling(Action.SURRENDER)
    if Action.DECLINE in legal:
        insurance = next((index for index in indices if index.row == INSURANCE), None)
        return (
            Ruling(insurance.move(count), insurance)
            if insurance and Action.INSURE in legal
            else Ruling(Action.DECLINE)
        )
    others = [move for move in legal if move is not Action.SURRENDER]
    usual = Ruling(cell_move(chart.rows, hand, upcard, others))
    if surrender and Action.SURRENDER in legal and surrender.move(count) in others:
        usual = Ruling(surrender.move(count), surrender)
    playable = [i for i in own if i.at_or_above in others and i.below in others]
    # A hand may have several, such as to stand from one count and to double from a higher.
    if chain := sorted((i for i in playable if i.row == playable[0].row), key=_threshold):
        index = max((i for i in chain if i.threshold <= count), key=_threshold, default=chain[0])
        forbade_surrender = (
            usual.decided_by and cell_move(chart.rows, hand, upcard, legal) not in others
        )
        if not (forbade_surrender and index.move(count) is usual.move):
            return Ruling(index.move(count), index)
    return usual


def is_an_exception(chart: Chart, hand: Hand, upcard: Card, legal: Collection[Action]) -> bool:
    """Whether the chart plays this hand for its bonus or its length, which no index overrules."""
    if hand.doubled:
        return False
    if len(hand.cards) > LONGEST_INDEXED and chart.counts_cards:
        return True
    can_split = Action.SPLIT in legal
    own = moves_at(chart.rows, nearest_row(hand, can_split), upcard, len(hand.cards))
    return own != moves_at(chart.rows, row_for(hand, can_split), upcard)


def _threshold(index: Index) -> float:
    return index.threshold


def made_for(rules: Rules) -> bool:
    """Whether these are the rules that the Illustrious 18 and Fab 4 were worked out for."""
    pays_otherwise = rules.twenty_one_wins or rules.ties_lose or rules.push_22 or rules.free_bets
    unusual = pays_otherwise or counts_cards(rules) or rules.spanish_decks or rules.rescue
    usual_dealer = not rules.hits_soft_17 and rules.hole_card in ("PEEK", "OBO")
    return rules.decks >= 4 and usual_dealer and not (unusual or rules.surrender.is_early)


def surrender_words(rules: Rules) -> str:
    """For the head of a list, whose other indices would otherwise seem to overrule surrender."""
    if rules.surrender is Surrender.NONE:
        return ""
    return "Surrender comes first: the other indices are for when you do not or cannot."


def exception_words(rules: Rules) -> str:
    """For the head of a list, where the chart has its own plays for long and bonus hands."""
    if not counts_cards(rules):
        return ""
    return (
        f"Indices are for hands of up to {LONGEST_INDEXED} cards. The chart's changes for the "
        "number of cards or for a bonus come first."
    )
