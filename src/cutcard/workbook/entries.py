"""What the player typed, made safe: anything at all becomes a good value or a plain message."""

from collections.abc import Callable

from cutcard.engine.actions import Action
from cutcard.engine.bets import LARGEST_BET
from cutcard.engine.money import money
from cutcard.workbook.capacity import Capacity
from cutcard.workbook.grid import Column, GridTable, dollars, first_of, round_number, row_number
from cutcard.workbook.shuffling import LAST_SHUFFLE

LARGEST_BANKROLL = 1000 * LARGEST_BET
_MOVES = {word.upper(): action.title() for action in Action for word in (action, action.key)}


def start_table(shuffle_cell: str, bankroll_cell: str) -> GridTable:
    good_shuffle = (
        f"AND([typed_shuffle]>=1,[typed_shuffle]<={LAST_SHUFFLE},{_whole('[typed_shuffle]')})"
    )
    good_bankroll = f"AND([bankroll]>0,[bankroll]<={LARGEST_BANKROLL})"
    problem = first_of(
        (
            f"NOT({good_shuffle})",
            f'"The shuffle number must be a whole number from 1 to {LAST_SHUFFLE:,}."',
        ),
        (
            f"NOT({good_bankroll})",
            f'"The starting bankroll must be from $0.01 to {money(LARGEST_BANKROLL)}."',
        ),
        otherwise='""',
    )
    return GridTable(
        "start",
        "What you typed: the start",
        "Text that is not a number is read as -1, and gets a message.",
        [
            Column("typed_shuffle", f"={_number(shuffle_cell)}"),
            Column("shuffle", f"=IF({good_shuffle},ROUND([typed_shuffle],0),1)"),
            Column("bankroll", f"=ROUND(100*{_number(bankroll_cell)},0)", width=11),
            Column("problem", f"={problem}", width=30),
        ],
        rows=1,
    )


def bets_table(size: Capacity, bet_cell: Callable[[int], str]) -> GridTable:
    problem = first_of(
        ("[blank]", '""'),
        ("[typed]<0.01", '"A bet must be a number, and at least $0.01."'),
        (f"NOT({_whole('100*[typed]')})", '"A bet is in whole cents."'),
        (f"[cents]>{LARGEST_BET}", f'"A bet can be at most {money(LARGEST_BET)}."'),
        (
            "[cents]>[rounds.bankroll_before]",
            f'"That bet is more than your bankroll of "&{dollars("[rounds.bankroll_before]")}&"."',
        ),
        otherwise='""',
    )
    return GridTable(
        "bets",
        "What you typed: bets",
        "Each round's bet, in cents, or why it cannot be placed.",
        [
            round_number(),
            Column("blank", lambda round, _: f'={_text(bet_cell(round))}=""'),
            Column("typed", lambda round, _: f"={_number(bet_cell(round))}"),
            Column("cents", "=IF([blank],0,ROUND(100*[typed],0))"),
            Column("problem", f"={problem}", width=30),
        ],
        rows=1,
        blocks=size.rounds,
    )


def moves_table(size: Capacity, move_cell: Callable[[int, int], str]) -> GridTable:
    # FIND, as MATCH would take * and ? for wildcards.
    spellings = "".join(f"|{spelling:_<9}" for spelling in _MOVES)
    padded = '"|"&LEFT(UPPER([typed])&"_________",MAX(9,LEN([typed])))'
    names = ",".join(f'"{name}"' for name in _MOVES.values())
    move = f'IFERROR(CHOOSE((FIND({padded},"{spellings}")+9)/10,{names}),"?")'
    return GridTable(
        "moves",
        "What you typed: moves",
        "A move is a word or its key, in either letter case. Anything else is “?”.",
        [
            round_number(),
            row_number("number"),
            Column("typed", lambda round, number: f"={_text(move_cell(round, number))}", width=11),
            Column("move", f'=IF([typed]="","",{move})', width=11),
        ],
        rows=size.moves,
        blocks=size.rounds,
    )


def _text(cell: str) -> str:
    return f'IFERROR(TRIM(SUBSTITUTE({cell}&"","\N{NO-BREAK SPACE}"," ")),"?")'


def _number(cell: str) -> str:
    from_text = f'VALUE(SUBSTITUTE({_text(cell)},"$",""))'
    return f"MAX(-1,MIN(1E+15,IFERROR(IF(ISNUMBER({cell}),{cell},{from_text}),-1)))"


def _whole(number: str) -> str:
    return f"ABS({number}-ROUND({number},0))<0.000001"
