"""The indices that one entry gives."""

import re
from collections.abc import Callable, Iterator
from itertools import product

from cutcard.engine.actions import Action
from cutcard.engine.errors import listed, quoted
from cutcard.importing.cells import is_blank
from cutcard.importing.conditions import split_conditions
from cutcard.importing.entries import Entry
from cutcard.importing.headings import MOVE_ROLES, Role
from cutcard.importing.index_moves import (
    Play,
    with_both_moves_named,
    with_no_move_named,
    with_one_move_named,
)
from cutcard.importing.index_text import CountCell, count_in, side_in
from cutcard.importing.labels import Section
from cutcard.importing.moves import FAILING_SURRENDER, NO, SPLIT_WITH_DAS, moves_in, moves_mentioned
from cutcard.strategy.cell_codes import Moves
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import (
    BONUS_ROWS,
    HARD_ROWS,
    INDEXED_ROWS,
    PAIR_ROWS,
    total_row,
)
from cutcard.strategy.indices import INSURANCE, Index


def indices_of(entry: Entry, chart: Callable[[], Chart]) -> Iterator[Index]:
    line, count = entry.line, count_of(entry)
    rows = [row for row in entry.rows if row in (*INDEXED_ROWS, INSURANCE)]
    if not rows and entry.rows and entry.rows[0] in BONUS_ROWS:
        raise line.refusal("a bonus hand follows the chart, and takes no index.", Role.HAND)
    if not rows:
        raise line.refusal("that hand has no decision to make.", Role.HAND)
    if rows == [INSURANCE] and entry.upcards != ("A",):
        raise line.refusal("insurance is only against an ace.", Role.UPCARD)
    for row, upcard in product(rows, entry.upcards):
        play = Play(line, row, upcard, count.threshold, entry.section, chart)
        index = _index(play, _named_moves(entry, count, play), count.is_upwards)
        _check_total_is_hard(entry, index)
        _check_sign(entry, index)
        if not (count.move or entry.cells.keys() & {*MOVE_ROLES}):
            _check_fits_its_title(entry, index)
        yield index


def count_of(entry: Entry) -> CountCell:
    text = entry.cells.get(Role.INDEX) or entry.cells.get(Role.GRID, "")
    side = entry.cells.get(Role.SIDE, "")
    sign = "≥" if side == "+" else side_in(side)
    count = count_in(f"{sign} {text}" if sign else text)
    column = entry.upcards[0] if Role.GRID in entry.cells else Role.INDEX
    if count is None or (side and not sign):
        typed = f"{side} {text}".strip()
        raise entry.line.bad_cell(column, typed, "a whole count, such as -1 or ≥3")
    if bracketed := re.fullmatch(r"\(([1-9]\d*)\)", text):  # as accounts write a negative
        raise entry.line.refusal(
            f"{quoted(text)} may be -{bracketed[1]} or {bracketed[1]}. Write it with its sign.",
            column,
        )
    if count.is_upwards is None and _index_is_on_the_lower_side(entry):
        return count._replace(threshold=count.threshold + 1)
    return count


def _index_is_on_the_lower_side(entry: Entry) -> bool:
    """Whether a heading such as "Action at or below" puts the index with the lower counts."""
    header = entry.part.table.header
    above, below = (
        "".join(side_in(column.heading) for column in header.of(role))
        for role in (Role.ABOVE, Role.BELOW)
    )
    is_strict = any(re.search(r">(?!=)", column.heading) for column in header.of(Role.ABOVE))
    if above == "≥" and below == "≤":
        raise header.line.refusal("two columns give the move at the index itself.")
    return below == "≤" or is_strict


def _named_moves(entry: Entry, count: CountCell, play: Play) -> dict[Role, Moves]:
    texts = {role: entry.cells[role] for role in MOVE_ROLES if role in entry.cells}
    if is_blank(texts.get(Role.BASIC, "")):
        texts.pop(Role.BASIC, None)
    moves = {role: _moves(play, role, text) for role, text in texts.items()}
    if count.move:
        own = _moves(play, Role.INDEX, count.move)
        if moves.setdefault(Role.MOVE, own)[0] is not own[0]:
            raise play.line.refusal("it names one move with the index, and another beside it.")
    return moves


def _moves(play: Play, role: Role, text: str) -> Moves:
    row, is_insurance = play.row, play.row == INSURANCE
    is_surrender = play.section is Section.SURRENDER or "surrender" in text.lower()
    yes = Action.INSURE if is_insurance else Action.SURRENDER if is_surrender else Action.SPLIT
    moves = moves_in(FAILING_SURRENDER.sub("", text).strip(), yes)
    if moves == NO and is_surrender:
        return (play.last_resort(), Action.SURRENDER)
    if moves == NO and row in PAIR_ROWS:
        as_a_total = play.chart().moves(total_row(row), play.upcard)
        return (next(move for move in as_a_total if move is not Action.SURRENDER), Action.SPLIT)
    if is_insurance and role is Role.BASIC and moves is not None:
        return moves if Action.INSURE in moves else (Action.DECLINE,)
    if moves and Action.SPLIT in moves and row not in PAIR_ROWS:
        raise play.line.refusal("only a pair can be split. Name one like 8,8.", Role.HAND)
    answers = (Action.INSURE, Action.DECLINE)
    possible = [move for move in Action if (move in answers) == is_insurance]
    if not moves or not {*moves} <= {*possible} or moves == SPLIT_WITH_DAS:
        raise play.line.bad_cell(role, text, listed(possible))
    return moves


def _index(play: Play, moves: dict[Role, Moves], is_upwards: bool | None) -> Index:
    if Role.ABOVE in moves and Role.BELOW in moves:
        return _between_both_columns(play, moves, is_upwards)
    if Role.ABOVE in moves:
        named, is_upwards = moves[Role.ABOVE][:1], True
    elif Role.BELOW in moves:
        named, is_upwards = moves[Role.BELOW][:1], False
    elif not (named := moves.get(Role.MOVE, ())):
        return _agreeing(play, with_no_move_named(play, is_upwards), moves.get(Role.BASIC))
    # The usual move comes first, as Ds may only say what to do with three cards.
    others = (*moves.get(Role.BASIC, ())[:1], *moves.get(Role.MOVE, ()), *moves.get(Role.BASIC, ()))
    if other := next((other for other in others if other is not named[0]), None):
        other = _unless_surrender(play, named[0], other)
        return with_both_moves_named(play, named[0], other, is_upwards)
    return with_one_move_named(play, named[0], is_upwards)


def _between_both_columns(play: Play, moves: dict[Role, Moves], is_upwards: bool | None) -> Index:
    above, below = moves[Role.ABOVE][0], moves[Role.BELOW][0]
    if above is below:
        raise play.line.refusal(f"it has {above} on both sides of its index.")
    named = moves.get(Role.MOVE, ())[:1]
    if named == (above if is_upwards is False else below,) and Role.BASIC not in moves:
        raise play.line.refusal(f"it has {named[0]} for the other side of its index. Keep one.")
    return play.between(above, below)


def _unless_surrender(play: Play, move: Action, usual: Action) -> Action:
    """Standing on 16 from a count is for when the hand cannot surrender, and would else hit."""
    is_for_standing = move is Action.STAND and usual is Action.SURRENDER
    return Action.HIT if is_for_standing and play.row in ("H14", "H15", "H16") else usual


def _agreeing(play: Play, index: Index, basic: Moves | None) -> Index:
    if basic and basic[0] not in (index.at_or_above, index.below):
        raise play.line.refusal(
            f"no column says which move takes the place of {basic[0]}. Add one."
        )
    return index


def _check_fits_its_title(entry: Entry, index: Index) -> None:
    """For moves that were inferred, under a title such as "Doubles"."""
    for title in entry.part.titles[-1:]:
        named = {*moves_mentioned(split_conditions(title.text)[1])} & {Action.DOUBLE, Action.STAND}
        if named and len(title.text.split()) <= 3 and not named & {*index[-2:]}:
            raise entry.line.refusal(
                f"under {quoted(title.text)}, the moves for {index.row} are not plain. Name them."
            )


def _check_sign(entry: Entry, index: Index) -> None:
    text = entry.cells.get(Role.INDEX) or entry.cells.get(Role.GRID, "")
    for title in entry.part.titles if text.isdigit() and index.threshold > 0 else ():
        if re.match(r"(?i)(negative|minus)\b(?!.*(positive|plus))", title.text):
            raise entry.line.refusal(f"{text} has no sign, but is under {quoted(title.text)}.")


def _check_total_is_hard(entry: Entry, index: Index) -> None:
    moves = (index.at_or_above, index.below)
    doubles = index.row in HARD_ROWS[9:] and Action.DOUBLE in moves  # 13 and up
    hits = index.row in HARD_ROWS[14:] and Action.HIT in moves  # 18 and up
    if entry.is_bare and (doubles or hits):
        raise entry.line.refusal(
            f"{quoted(entry.label)} may be soft or hard. Write it as H{index.row[1:]} or "
            f"S{index.row[1:]}, or put Soft or Hard over it."
        )
