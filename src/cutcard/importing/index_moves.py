"""An index's two moves, of which a file may name both, one or neither."""

from collections.abc import Callable
from typing import NamedTuple

from cutcard.engine.actions import Action
from cutcard.engine.errors import CutcardError
from cutcard.importing.cells import Line
from cutcard.importing.labels import Section
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import (
    FREE_ROWS,
    HARD_ROWS,
    PAIR_ROWS,
    RESCUE_ROWS,
    SOFT_ROWS,
    total_row,
)
from cutcard.strategy.indices import FAB_4, ILLUSTRIOUS_18, INSURANCE, Index

HIT, STAND, DOUBLE = Action.HIT, Action.STAND, Action.DOUBLE
SPLIT, SURRENDER = Action.SPLIT, Action.SURRENDER

# Of each of these pairs, the second move is the one for the higher counts.
_RISING = {
    (Action.DECLINE, Action.INSURE),
    (STAND, DOUBLE),
    *((HIT, move) for move in (STAND, DOUBLE, SPLIT, SURRENDER)),
}
_PUBLISHED = {index[:3]: index for index in ILLUSTRIOUS_18 + FAB_4}


class Play(NamedTuple):
    """One index, before its moves are known."""

    line: Line
    row: str
    upcard: str
    threshold: int
    section: Section | None
    chart: Callable[[], Chart]

    @property
    def may_surrender(self) -> bool:
        """Whether books have an index for surrendering this hand."""
        return total_row(self.row) in ("H14", "H15", "H16", "H17") and self.upcard in "89TA"

    def between(self, above: Action, below: Action) -> Index:
        return Index(self.row, self.upcard, self.threshold, above, below)

    def last_resort(self) -> Action:
        """The chart's move where it can neither double nor surrender."""
        return self.chart().moves(self.row, self.upcard)[-1]


def with_no_move_named(play: Play, is_upwards: bool | None) -> Index:
    """Most hands have only one move that the count changes."""
    row, upcard = play.row, play.upcard
    is_weak = upcard in "23456"
    if row == INSURANCE:
        return play.between(Action.INSURE, Action.DECLINE)
    if row in RESCUE_ROWS or row in FREE_ROWS:
        raise _unsaid(play)
    if play.section is Section.SURRENDER:
        if is_weak or upcard == "7" or play.last_resort() is STAND:
            raise _unsaid(play)
        return play.between(SURRENDER, play.last_resort())
    if play.may_surrender and (row in PAIR_ROWS or play.section is not Section.HARD):
        return _published(play)
    if play.may_surrender and (is_upwards is False or play.between(SURRENDER, HIT) in FAB_4):
        raise _unsaid(play)  # it is among the hard totals, but reads like a surrender
    if row in ("P9", "PT"):
        return play.between(SPLIT, STAND)
    if row == "P5" or row in HARD_ROWS[:8] or (row in SOFT_ROWS[:6] and is_weak):
        return play.between(DOUBLE, HIT)
    if row == "PA" or (row in PAIR_ROWS and is_weak and row not in ("P4", "P8")):
        return play.between(SPLIT, HIT)
    if row in SOFT_ROWS[6:] and is_weak:
        return play.between(DOUBLE, STAND)
    if row in HARD_ROWS[8:14] or (row == "S18" and upcard in "9TA"):  # hard 12 to 17
        return play.between(STAND, HIT)
    raise _unsaid(play)


def with_one_move_named(play: Play, move: Action, is_upwards: bool | None) -> Index:
    other = _other_move(play, move)
    if other is None:
        raise play.line.refusal(f"the chart says {move} too. Add a column for the other move.")
    return with_both_moves_named(play, move, other, is_upwards)


def with_both_moves_named(
    play: Play, move: Action, other: Action, is_upwards: bool | None
) -> Index:
    """`is_upwards` is whether `move` is for the higher counts, if the file says."""
    if is_upwards is None:
        is_upwards = _is_for_high_counts(play, move, other)
    return play.between(move, other) if is_upwards else play.between(other, move)


def _other_move(play: Play, move: Action) -> Action | None:
    """The chart's own; or where that is this move, the one that it gives way to."""
    row, upcard = play.row, play.upcard
    if row == INSURANCE:
        return Action.DECLINE if move is Action.INSURE else Action.INSURE
    chart = play.chart()
    if play.section is Section.SURRENDER and move is play.last_resort():
        return SURRENDER if upcard in "89TA" else None
    if move is HIT and play.may_surrender and row not in PAIR_ROWS and row != "H17":
        is_about_standing = play.section is Section.HARD and chart.cell(row, upcard) == "H"
        return STAND if is_about_standing else _published(play).at_or_above
    for other in (*chart.moves(row, upcard), *chart.moves(total_row(row), upcard)):
        if other not in (move, SURRENDER):
            return other
    is_made = total_row(row) in (*HARD_ROWS[8:], *SOFT_ROWS[6:])  # hard 12 or soft 18, and up
    if move is HIT:
        return STAND if is_made else DOUBLE
    if move is STAND and row in SOFT_ROWS[6:]:
        return DOUBLE if upcard in "23456" else HIT if row == "S18" else None
    return HIT


def _published(play: Play) -> Index:
    """For a hand that may stand or surrender, only a well-known index shows which is meant."""
    if index := _PUBLISHED.get((play.row, play.upcard, play.threshold)):
        return index
    raise _unsaid(play)


def _unsaid(play: Play) -> CutcardError:
    return play.line.refusal(
        f"no column says which moves the index for {play.row} against {play.upcard} is between, "
        "and it could be several. Name both."
    )


def _is_for_high_counts(play: Play, move: Action, usual: Action) -> bool:
    if {(usual, move), (move, usual)} & _RISING:
        return (usual, move) in _RISING
    if play.row in ("P9", "PT") and {move, usual} == {SPLIT, STAND}:
        return move is SPLIT
    raise play.line.refusal(
        f"{move} could be for the counts above {play.threshold} or below. "
        f"Write ≥{play.threshold} or <{play.threshold}."
    )
