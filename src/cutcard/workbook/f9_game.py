"""The five-card game played with F9. One cell that refers to itself remembers the hand."""

from cutcard.engine.rules import Rules
from cutcard.workbook.calculations import make_grid
from cutcard.workbook.capacity import Capacity
from cutcard.workbook.felt import SPLIT_ROW, SheetFelt
from cutcard.workbook.grid import Column, Grid, GridTable, first_of, round_number, row_number
from cutcard.workbook.sheet import GOLD, INPUT, Sheet
from cutcard.workbook.shuffling import LAST_SHUFFLE

RULES = Rules.parse("five-card")
PLACES, MOST_HITS = 5, 3
RESTART_CELL, DRAW_CELL = (SPLIT_ROW, 4), (SPLIT_ROW + 1, 4)

# The memory is one number: shuffle × 10^8 + hits × 10^6 + tick, with 50 more hits once stood.
SHUFFLE_UNIT, HIT_UNIT, STOOD = 10**8, 10**6, 50
TICKS_A_DAY, TICKS_BETWEEN_PRESSES = 864_000, 3

STEPS = (
    "Set Restart to TRUE and press F9 for a new shuffle. Then set it to FALSE, and check Draw "
    "more, which stays as the last hand left it.",
    "With Draw more on HIT, each F9 draws a card. Presses less than a third of a second apart "
    "count as one.",
    "Set Draw more to STAND and press F9 for the result.",
    "This workbook needs manual calculation with iteration. It asks for both, but the first "
    "workbook opened decides for all, so open it by itself. LibreOffice forgets manual "
    "calculation when it saves: do not save this file, or turn AutoCalculate off again.",
)
_RESULT = first_of(
    ("NOT([now.over])", '"Hit or stand?"'),
    ("[now.net]>0", '"You win!"'),
    ("[now.dealer_total]=[captions.total@1]", '"A tie: you lose"'),
    otherwise='"You lose"',
)
_PROMPT = first_of(
    ('[memory.problem]<>""', "[memory.problem]"),
    (
        "[memory.restart]",
        '"To play this hand, set Restart to FALSE, choose HIT or STAND, and press F9."',
    ),
    ("[now.over]", '"For a new hand, set Restart to TRUE and press F9."'),
    otherwise='"F9 draws a card. To stop, set Draw more to STAND and press F9."',
)


class F9Game:
    rules, steps = RULES, STEPS

    def __init__(self, remembering: bool = True) -> None:
        """Without `remembering` the memory is a constant, for an engine that cannot iterate."""
        size = Capacity(RULES, rounds=1, moves=MOST_HITS + 1)
        self.grid: Grid = make_grid(size, [_memory_table(remembering), *_entry_tables(size)])

    def write_table(self, sheet: Sheet) -> None:
        felt = SheetFelt(sheet, self.grid, RULES, PLACES, rows=SPLIT_ROW + 6)
        felt.draw(_RESULT)
        for (row, column), label, choices in (
            (RESTART_CELL, "Restart", ["TRUE", "FALSE"]),
            (DRAW_CELL, "Draw more", ["HIT", "STAND"]),
        ):
            felt.put(row, 2, label, (row, column - 1), align="right", bold=True, indent=1)
            sheet.put(row, column, choices[0], align="center", bold=True, **INPUT)
            drop_down = {"validate": "list", "source": choices, "show_error": False}
            sheet.cells.data_validation(row, column, row, column, drop_down)
        felt.line(SPLIT_ROW + 2, f"={_PROMPT}", 2, font_color=GOLD, text_wrap=True, shrink=False)
        warning = "Do not save from LibreOffice: it forgets that F9 should be manual."
        felt.line(SPLIT_ROW + 4, warning, font_size=9, italic=True, font_color="#CFE6D8")
        sheet.cells.set_selection(*RESTART_CELL, *RESTART_CELL)
        sheet.book.set_calc_mode("manual")


def _memory_table(remembering: bool) -> GridTable:
    restart, draw = (f"Blackjack!{Sheet.address(*cell)}" for cell in (RESTART_CELL, DRAW_CELL))
    typed_restart = (
        f'IFERROR(IF(ISTEXT({restart}),UPPER(TRIM({restart})),IF({restart},"TRUE","FALSE")),"?")'
    )
    # A spreadsheet works the cell out many times for one F9. Only the clock tells presses apart.
    tick = f"INT(MOD(NOW(),1)*{TICKS_A_DAY})"
    above_ticks = f"INT([memory]/{HIT_UNIT})"
    hits = f"MOD({above_ticks},100)"
    waited = (
        f"MOD({tick}-([memory]-{above_ticks}*{HIT_UNIT}),{TICKS_A_DAY})>={TICKS_BETWEEN_PRESSES}"
    )
    shuffled = f"(INT(RAND()*{LAST_SHUFFLE})+1)*{SHUFFLE_UNIT}"
    memory = first_of(
        ('[problem]<>""', "[memory]"),
        ("[restart]", f"IF({waited},{shuffled}+{tick},[memory])"),
        (f'AND([draw]="STAND",{hits}<{STOOD})', f"[memory]+{STOOD * HIT_UNIT}"),
        (f'AND([draw]="HIT",{hits}<{MOST_HITS},{waited})', f"({above_ticks}+1)*{HIT_UNIT}+{tick}"),
        otherwise="[memory]",
    )
    problem = first_of(
        (
            'AND([typed_restart]<>"TRUE",[typed_restart]<>"FALSE")',
            '"Set Restart to TRUE or FALSE."',
        ),
        ('AND([draw]<>"HIT",[draw]<>"STAND")', '"Set Draw more to HIT or STAND."'),
        otherwise='""',
    )
    return GridTable(
        "memory",
        "The memory",
        "The memory refers to itself, and so lasts from one F9 to the next. It packs the shuffle "
        f"number, the hits (plus {STOOD} once you stand), and the clock at the last change.",
        [
            Column("typed_restart", f"={typed_restart}"),
            Column("restart", '=[typed_restart]="TRUE"'),
            Column("draw", f'=IFERROR(UPPER(TRIM({draw}&"")),"?")'),
            Column("problem", f"={problem}", width=28),
            Column("memory", f"={memory}" if remembering else SHUFFLE_UNIT, width=20),
            Column("hits", f"=MOD({above_ticks},{STOOD})"),
            Column("stood", f"={hits}>={STOOD}"),
        ],
        rows=1,
    )


def _entry_tables(size: Capacity) -> list[GridTable]:
    shuffle = Column("shuffle", f"=MAX(1,INT([memory.memory]/{SHUFFLE_UNIT}))")
    move = '=IF([number]<=[memory.hits],"Hit",IF([memory.stood],"Stand",""))'
    no_problem = Column("problem", '=""')
    return [
        GridTable(
            "start",
            "The start",
            "The shuffle number.",
            [shuffle, Column("bankroll", 100), no_problem],
            1,
        ),
        GridTable(
            "bets",
            "The bet",
            "Every hand is for one dollar.",
            [Column("cents", 100), no_problem],
            1,
        ),
        GridTable(
            "moves",
            "Your moves",
            "The hits that the memory holds, and then a stand.",
            [round_number(), row_number("number"), Column("move", move)],
            size.moves,
        ),
    ]
