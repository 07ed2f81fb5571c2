"""The green felt on the Blackjack sheet, with the cards, totals and result."""

from typing import Any

from cutcard.engine.rules import Rules
from cutcard.text.rule_words import felt_lines
from cutcard.workbook.grid import Grid, dollars, first_of
from cutcard.workbook.sheet import FELT, GOLD, PAPER, Sheet
from cutcard.workbook.showing import FACE_DOWN

ROW_PIXELS = 21
FELT_PIXELS = 560
DEALER_ROW, MIDDLE_ROW, PLAYER_ROW, SPLIT_ROW = 4, 8, 13, 18
CARD_ROWS = 4
_RED, _BLACK = "#C4162A", "#171B22"
_EMPTY_PLACE = "#0A4D35"
_BESIDE_A_CARD = {"left": 5, "right": 5, "left_color": FELT, "right_color": FELT}


class SheetFelt:
    """Card places lie in columns 1 to `places`, with a margin on either side."""

    def __init__(self, sheet: Sheet, grid: Grid, rules: Rules, places: int, rows: int) -> None:
        self.sheet, self.grid, self.rules, self.places, self.rows = sheet, grid, rules, places, rows

    def put(
        self, row: int, column: int, content: str, to: tuple[int, int], /, **style: Any
    ) -> None:
        usual = {"bg_color": FELT, "font_color": "#FFFFFF", "align": "center", "shrink": True}
        usual["num_format"] = ";;;@"  # until its first F9, LibreOffice takes empty text for 0
        self.sheet.put(row, column, self.grid.from_elsewhere(content), to, **usual | style)

    def line(self, row: int, content: str, rows: int = 1, /, **style: Any) -> None:
        self.put(row, 1, content, (row + rows - 1, self.places), **style)

    def draw(self, result: str) -> None:
        cells, edge = self.sheet.cells, self.places + 1
        cells.hide_gridlines(2)
        cells.set_column_pixels(1, self.places, min(FELT_PIXELS // self.places, 68))
        for column in (0, edge):
            cells.set_column_pixels(column, column, 14 if self.places > 5 else 90)
        for row in range(self.rows):
            cells.set_row_pixels(row, ROW_PIXELS)
            for column in range(edge + 1):
                self.sheet.put(row, column, "", bg_color=FELT)

        payout, dealer_rule, rest = felt_lines(self.rules)
        self.line(
            0, payout.upper(), 2, font_name="Georgia", font_size=16, bold=True, font_color=GOLD
        )
        self.put(
            2,
            0,
            f"{dealer_rule} · {rest}",
            (3, edge),
            text_wrap=True,
            shrink=False,
            valign="top",
            font_size=9,
            italic=True,
            font_color="#CFE6D8",
        )
        self._cards(DEALER_ROW, "0")
        self.line(MIDDLE_ROW, f"={_DEALER_WORDS}", bold=True, font_size=12)
        self.line(
            MIDDLE_ROW + 1, f"={result}", 3, font_name="Georgia", font_size=20, font_color=GOLD
        )
        self.line(MIDDLE_ROW + 4, f"={_PLAYER_WORDS}", bold=True, font_size=12)
        self._cards(PLAYER_ROW, "[now.hand]")
        if self.rules.max_hands > 1:
            for hand in range(1, self.rules.max_hands + 1):
                self._split_hand(SPLIT_ROW + hand - 1, hand)

    def _cards(self, row: int, hand: str) -> None:
        """One hand's cards: an index in the corner, over a large suit."""
        count = f"COUNTIF([cards.hand::],{hand})"
        centred = self.places != self.rules.max_cards  # or else every place is marked
        style = _BESIDE_A_CARD | {"bg_color": FELT if centred else _EMPTY_PLACE}
        for place in range(1, self.places + 1):
            position = f"{place}-MAX(0,INT(({self.places}-{count})/2))" if centred else str(place)
            face = _face(f"100*{hand}+{position}")
            if place == self.places:
                face = f'IF({count}>{place},"…",{face})'
            index = self.sheet.address(row, place)
            self.put(
                row,
                place,
                f"={face}",
                (row, place),
                align="left",
                bold=True,
                font_size=13,
                **style,
            )
            bottom = (row + CARD_ROWS - 1, place)
            self.put(row + 1, place, f"=RIGHT({index},1)", bottom, font_size=30, **style)
        self._colour((row, 1, row + CARD_ROWS - 1, self.places))

    def _split_hand(self, row: int, hand: int) -> None:
        shown, label_columns = f"AND([now.hands]>1,[now.hands]>={hand})", 4
        value, stake, result = (
            f"[captions.{name}@{hand}]" for name in ("value", "stake", "result")
        )
        pointer = f'IF(AND([now.hand]={hand},NOT([now.over])),"► ","")'
        figures = f'": "&{value}&", "&{stake}&" "&LOWER({result})'
        words = f'{pointer}&"Hand {hand}"&IF({value}="","",{figures})'
        self.put(
            row, 1, f'=IF({shown},{words},"")', (row, label_columns), align="right", font_size=10
        )
        last = self.places - label_columns
        for position in range(1, last + 1):
            face = _face(str(100 * hand + position))
            if position == last:
                face = f'IF(COUNTIF([cards.hand::],{hand})>{last},"…",{face})'
            at = (row, label_columns + position)
            self.put(*at, f'=IF({shown},{face},"")', at, bold=True, border=5, border_color=FELT)
        self._colour((row, label_columns + 1, row, self.places))

    def _colour(self, area: tuple[int, int, int, int]) -> None:
        # By value, as LibreOffice does not work out a formula condition under manual calculation.
        face_down = {"type": "cell", "criteria": "==", "value": f'"{FACE_DOWN}"'}
        self.sheet.highlight(area, face_down, bg_color="#7D1829", font_color=GOLD)
        for ending, ink in {"♥": _RED, "♦": _RED, "♠": _BLACK, "♣": _BLACK}.items():
            suit = {"type": "text", "criteria": "ends with", "value": ending}
            self.sheet.highlight(area, suit, bg_color=PAPER, font_color=ink)


def _face(spot: str) -> str:
    return f'IFERROR(INDEX([cards.face::],MATCH({spot},[cards.spot::],0)),"")'


_DEALER_WORDS = first_of(
    ("NOT([now.over])", '"Dealer"'),
    ("[now.dealer_blackjack]", '"Dealer has blackjack"'),
    otherwise='IF([now.dealer_total]>21,"Dealer busts with ","Dealer has ")&[now.dealer_total]',
)
_VALUE = "INDEX([captions.value::],[now.hand])"
_PLAYER_WORDS = (
    first_of(
        ("NOT([now.dealt])", '""'),
        (f'LEFT({_VALUE},4)="bust"', f'"You bust with"&MID({_VALUE},5,3)'),
        otherwise=f'"You have "&{_VALUE}',
    )
    + f'&IF([now.insurance]>0,", insured for "&{dollars("[now.insurance]")},"")'
)
