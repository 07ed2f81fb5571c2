"""The report of luck and skill, in the terminal."""

from itertools import product
from typing import Any

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from cutcard.engine.money import DOLLAR, money
from cutcard.learning.report.report import Report, mistake_words, wrong_bet_words
from cutcard.strategy.indices import INSURANCE
from cutcard.strategy.legend import ACCURACY_COLOURS, INK
from cutcard.terminal.chart_table import chart_grid

PLOT_COLUMNS, PLOT_ROWS = 60, 9


def report_page(report: Report, latest: list[dict[str, Any]]) -> RenderableType:
    betting = [report.betting_words, *map(wrong_bet_words, report.betting.farthest)]
    if not report.rounds and report.betting.bets:
        return Text("\n".join([f"{report.player}: {report.summary}", *betting]))
    if not report.rounds:
        return Text(f"{report.player} has played no rounds yet. `cutcard` opens the table.")
    parts = Table.grid("", "", "", padding=(0, 2))
    parts.columns[1].justify = "right"
    for title, cents, meaning in report.parts:
        style = "bold" if title == "Result" else ""
        parts.add_row(title, money(cents, signed=True), meaning, style=style)
    mistakes = [Text(f"Round {each.round}. {mistake_words(each)}") for each in report.costliest]
    sections: dict[str, list[RenderableType]] = {
        "The latest rounds": [_rounds(latest)] if latest else [],
        "Moves right, in percent": [
            chart_grid(report.rows, lambda row, up: _heat(report.accuracy.get(row, {}).get(up))),
            Text.assemble("Insurance ", _heat(report.accuracy.get(INSURANCE, {}).get("A"))),
        ],
        "The costliest mistakes; `history --round N` replays one, `drill --round N` drills it": [
            *mistakes
        ],
        f"The bankroll: ● real, · expected{', ┊ money in or out' if report.buy_ins else ''}": [
            _plot(report)
        ],
        "Betting": [*map(Text, betting)] if report.betting_words else [],
        "Side bets": [*map(Text, report.side_bet_lines)],
        # Last, so that it is still on the screen when the rest has scrolled away.
        f"{report.player}: {report.summary}": [parts],
    }
    return Group(
        *(Group(Text(title, "bold"), *body, "") for title, body in sections.items() if body)
    )


def _plot(report: Report) -> Text:
    path = report.path
    values = [cents for point in path for cents in point[1:]]
    low, high = min(values), max(values)
    rows = [[" "] * PLOT_COLUMNS for _ in range(PLOT_ROWS)]
    for (after, _), row in product(report.buy_ins, rows):
        row[round(after / path[-1].rounds * (PLOT_COLUMNS - 1))] = "┊"
    for column in range(PLOT_COLUMNS):
        rounds = column * path[-1].rounds / (PLOT_COLUMNS - 1)
        point = min(path, key=lambda point: abs(point.rounds - rounds))
        for cents, mark in ((point.expected, "·"), (point.real, "●")):
            rows[round((high - cents) / max(high - low, 1) * (PLOT_ROWS - 1))][column] = mark
    labels = [money(round(high, -2)), *[""] * (PLOT_ROWS - 2), money(round(low, -2))]
    return Text(
        "\n".join(f"{label:>12} │{''.join(row)}" for label, row in zip(labels, rows, strict=True))
    )


def _heat(cell: tuple[int, int] | None) -> Text:
    if cell is None:
        return Text(" · ", "dim")
    right, moves = cell
    colour = next(colour for least, colour in ACCURACY_COLOURS if right / moves >= least)
    return Text(" ✓ " if right == moves else f"{100 * right // moves:2} ", f"{INK} on {colour}")


def _rounds(latest: list[dict[str, Any]]) -> Table:
    table = Table("Round", "Bet", "Hands", "Dealer", "Moves", "Result", box=None, pad_edge=False)
    for row in latest:
        bet, net, side = (round(row[name] * DOLLAR) for name in ("bet", "net", "side_net"))
        table.add_row(
            str(row["round"]),
            money(bet),
            row["hands"],
            row["dealer"],
            row["moves"],
            money(net, signed=True) + (f" (side {money(side, signed=True)})" if side else ""),
        )
    return table
