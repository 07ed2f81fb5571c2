"""The main workbook: a felt beside a list of rounds, each with its bet and moves."""

from typing import Any

from cutcard.engine.bets import DEFAULT_BET
from cutcard.engine.money import DOLLAR
from cutcard.engine.rule_values import Doubling, Surrender
from cutcard.engine.rules import Rules
from cutcard.table.players import BUY_IN, CHIP_BETS
from cutcard.workbook import entries
from cutcard.workbook.calculations import make_grid
from cutcard.workbook.capacity import Capacity
from cutcard.workbook.felt import SPLIT_ROW, SheetFelt
from cutcard.workbook.grid import Column, Grid, GridTable, dollars, first_of
from cutcard.workbook.sheet import FELT, GOLD, INPUT, Sheet

ROUNDS, MOVES, PLACES = 30, 16, 11
ROUND, RESULT, BANKROLL, COUNT, BET = range(PLACES + 2, PLACES + 7)  # columns
HEADING_ROW = 2
SHUFFLE_CELL, BANKROLL_CELL = (0, BET), (1, BET)
PROMPT_ROW = SPLIT_ROW + 4

STEPS = (
    "Type any shuffle number, from 1 to 999,999. The same number always deals the same cards.",
    "Pick or type a bet in a round's row. That deals the round, and the felt shows it.",
    "Pick your moves from the drop-downs to its right. The next cell to fill is lit, and the felt "
    "says which moves are legal. To type a move, write the whole word and press Tab: Enter goes "
    "down a row, and a single letter may be completed to another move.",
    "When the round is over, bet in the next row. Count is the Hi-Lo running count after a round.",
    f"After {ROUNDS} rounds, go on like this: type your bankroll as the starting bankroll, select "
    "the bets and moves and press Delete, and type a new shuffle number.",
    f"A round has room for {MOVES} moves. After those, any hands left stand.",
)
_MONEY = '"$"#,##0.00'
_NET = dollars("[now.net]")
_RESULT = first_of(
    (
        "NOT([now.over])",
        'IF([now.needs]="Offer","An offer",IF([now.dealt],"Your move","Place your bet"))',
    ),
    ("[now.net]=0", 'IF([captions.result@1]="Push","Push","You break even")'),
    ("[now.net]<0", f'"You lose "&{_NET}'),
    otherwise=f'IF([captions.result@1]="Blackjack","Blackjack! You win ","You win ")&{_NET}',
)


class MainGame:
    steps = STEPS

    def __init__(self, rules: Rules) -> None:
        self.rules, self.size = rules, Capacity(rules, ROUNDS, MOVES)
        start = entries.start_table(_typed(*SHUFFLE_CELL), _typed(*BANKROLL_CELL))
        bets = entries.bets_table(self.size, lambda round: _typed(HEADING_ROW + round, BET))
        moves = entries.moves_table(
            self.size, lambda round, n: _typed(HEADING_ROW + round, BET + n)
        )
        self.grid: Grid = make_grid(self.size, [start, bets, moves], [self._prompt_table()])

    def write_table(self, sheet: Sheet) -> None:
        felt = SheetFelt(sheet, self.grid, self.rules, PLACES, rows=HEADING_ROW + ROUNDS + 1)
        felt.draw(_RESULT)
        prompt = {"text_wrap": True, "shrink": False, "font_size": 12, "font_color": GOLD}
        felt.line(PROMPT_ROW, "=[prompt.words]", 3, **prompt)
        in_hand = dollars("([now.bankroll]-IF([now.over],0,[now.staked]))")
        status = (
            f'="Round "&[now.round]&"   ·   Bankroll "&{in_hand}&"   ·   Running count "'
            '&[now.count]&"   ·   True count "&[now.true_count]'
        )
        felt.line(PROMPT_ROW + 3, status, font_size=10, font_color="#CFE6D8")
        self._write_start(sheet)
        self._write_rounds(sheet)
        # Excel 2007 lets conditional formatting see another sheet only through a name.
        sheet.book.define_name("NextCell", self.grid.from_elsewhere("=[prompt.next_cell]"))
        entry_area = (HEADING_ROW + 1, BET, HEADING_ROW + ROUNDS, BET + MOVES)
        is_next = {"type": "formula", "criteria": "=ADDRESS(ROW(),COLUMN(),4)=NextCell"}
        sheet.highlight(entry_area, is_next, bg_color="#FFC629")
        sheet.cells.set_zoom(80)  # every round and four moves then fit a small laptop
        sheet.cells.set_selection(HEADING_ROW + 1, BET + 1, HEADING_ROW + 1, BET + 1)

    def _write_start(self, sheet: Sheet) -> None:
        for (row, column), label, value, number_format in (
            (SHUFFLE_CELL, "Shuffle number", 1, "0"),
            (BANKROLL_CELL, "Starting bankroll", BUY_IN // DOLLAR, _MONEY),
        ):
            sheet.put(row, ROUND, label, (row, column - 1), align="right", bold=True, indent=1)
            sheet.put(row, column, value, num_format=number_format, shrink=True, **INPUT)

    def _write_rounds(self, sheet: Sheet) -> None:
        headings = ["Round", "Result", "Bankroll", "Count", "Bet"]
        headings += [f"Move {number}" for number in range(1, MOVES + 1)]
        for column, heading in enumerate(headings, start=ROUND):
            sheet.put(
                HEADING_ROW,
                column,
                heading,
                bold=True,
                align="center",
                bg_color=FELT,
                font_color=GOLD,
            )
            sheet.cells.set_column_pixels(
                column, column, {ROUND: 50, COUNT: 48, BANKROLL: 88}.get(column, 76)
            )
        settled: dict[int, tuple[str, dict[str, Any]]] = {
            RESULT: ("[net]/100", {"num_format": f"+{_MONEY};[Red]-{_MONEY};{_MONEY}"}),
            BANKROLL: ("[bankroll]/100", {"num_format": _MONEY}),
            COUNT: ("[count]", {"num_format": "+0;-0;0", "align": "center"}),
        }
        for round in range(1, ROUNDS + 1):
            row = HEADING_ROW + round
            sheet.put(row, ROUND, round, align="center", font_color="#5B6B63")
            for column, (figure, style) in settled.items():
                formula = self.grid.from_elsewhere(f'=IF([over],{figure},"")', round)
                sheet.put(row, column, formula, shrink=True, **style)
            bet = DEFAULT_BET // DOLLAR if round == 1 else ""
            sheet.put(row, BET, bet, num_format=_MONEY, shrink=True, **INPUT)
            for number in range(1, MOVES + 1):
                sheet.put(row, BET + number, "", align="center", **INPUT)
        first, last = HEADING_ROW + 1, HEADING_ROW + ROUNDS
        for left, right, choices in (
            (BET, BET, [cents // DOLLAR for cents in CHIP_BETS]),
            (BET + 1, BET + MOVES, self._moves()),
        ):
            # No error box: the felt explains a bad entry, and takes "h" for Hit.
            drop_down = {"validate": "list", "source": choices, "show_error": False}
            sheet.cells.data_validation(first, left, last, right, drop_down)

    def _moves(self) -> list[str]:
        rules = self.rules
        at_this_table = {
            "Hit": True,
            "Stand": True,
            "Double": rules.doubling is not Doubling.NEVER,
            "Split": rules.max_hands > 1,
            "Surrender": rules.surrender is not Surrender.NONE,
            "Insure": rules.insurance,
            "Decline": rules.insurance or rules.surrender.is_early,
        }
        return [move for move, offered in at_this_table.items() if offered]

    def _prompt_table(self) -> GridTable:
        choices = "LEFT([now.legal],LEN([now.legal])-1)"
        bet_problem = f"INDEX([bets.problem::],MIN([next_round],{ROUNDS}))"
        spare_move = (
            f"INDEX([moves.move::],([now.round]-1)*{MOVES}+MIN([now.moves_read]+1,{MOVES}))"
        )
        # Enter goes down, so a move meant for this round lands in the next row.
        strays = (
            f'INDEX([moves.move::],[now.round]*{MOVES}+{number})<>""'
            for number in (1, f"MIN([now.moves_read]+1,{MOVES})", "MAX([now.moves_read],1)")
        )
        go_on = (
            f'"To go on, type "&{dollars("[now.bankroll]")}&" as the starting bankroll, '
            'delete the bets and moves, and type a new shuffle number."'
        )
        words = first_of(
            ('[start.problem]<>""', "[start.problem]"),
            (
                'AND([playing],[now.entry]<>"")',
                f'"The move in "&[next_cell]&" is not legal now. Choose:"&{choices}&"."',
            ),
            (
                f'AND([has_strays],OR([playing],{bet_problem}=""))',
                '"Round "&([now.round]+1)&" is not dealt yet. Delete its moves"'
                '&IF([playing],", and go on in "&[next_cell],"")&"."',
            ),
            ("[playing]", f'"Choose in "&[next_cell]&":"&{choices}&"."'),
            (
                "[now.bankroll]=0",
                '"You are broke. Delete the bets and moves, and type a new shuffle number."',
            ),
            ("NOT([more])", f'"That was the last round. "&{go_on}'),
            (f'{bet_problem}<>""', f'{bet_problem}&" Change "&[next_cell]&"."'),
            otherwise=(
                f'IF(AND([now.over],[now.moves_read]<{MOVES},{spare_move}<>""),'
                '"The round was over before its last move, which is ignored. ","")'
                f'&IF(AND([now.cut_card_out],{self.size.before_cut}>0),"The dealer shuffles. ","")'
                '&"Bet in "&[next_cell]&" to deal round "&[next_round]&"."'
            ),
        )
        next_cell = first_of(
            ("[playing]", f"ADDRESS({HEADING_ROW + 1}+[now.round],{BET + 2}+[now.moves_read],4)"),
            ("[more]", f"ADDRESS({HEADING_ROW + 1}+[next_round],{BET + 1},4)"),
            otherwise='""',
        )
        return GridTable(
            "prompt",
            "What to do next",
            "The cell that is waiting, and the message on the felt.",
            [
                Column("playing", "=AND([now.dealt],NOT([now.over]))"),
                Column("has_strays", f"=IF([now.round]<{ROUNDS},OR({','.join(strays)}),FALSE)"),
                Column("next_round", "=[now.round]+IF([now.over],1,0)"),
                Column(
                    "more", f"=IF([next_round]>{ROUNDS},FALSE,INDEX([rounds.ready::],[next_round]))"
                ),
                Column("next_cell", f"={next_cell}"),
                Column("words", f"={words}", width=60),
            ],
            rows=1,
        )


def _typed(row: int, column: int) -> str:
    return f"Blackjack!{Sheet.address(row, column)}"
