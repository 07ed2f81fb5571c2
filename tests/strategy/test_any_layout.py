"""Random charts and indices, in random layouts with random clutter, are never read differently."""

import csv
import io
import json
from itertools import zip_longest
from random import Random

import pytest

from cutcard import CutcardError
from cutcard.engine.actions import Action
from cutcard.strategy.cell_codes import CELLS
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import HARD_ROWS, SECTIONS, UPCARDS, total_row
from cutcard.strategy.indices import Index
from tests.strategy.reading import chart_in, indices_in, workbook

TITLES = {
    "Hard": ["Hard", "Hard totals", "HARD HANDS", "No ace"],
    "Soft": ["Soft", "Soft totals", "soft_hands", "With an ace"],
    "Pairs": ["Pairs", "Pair splitting", "Splits"],
}
HARMLESS = ["My card", "Updated 2024-05-01", "6 decks, S17, DAS", "H = Hit", "Dealer's upcard"]
# A file with one of these cannot be read as what was written, so it must be refused.
FATAL = ["Hit 16 with 3 or more cards", "Double 11 vs A if the dealer hits soft 17", "16 v 10: +7"]


def random_chart(random):
    def cells(title):
        allowed = [cell for cell in CELLS if title == "Pairs" or Action.SPLIT not in CELLS[cell]]
        return tuple(random.choice(allowed) for _ in UPCARDS)

    return Chart({row: cells(title) for title, rows in SECTIONS.items() for row in rows})


def random_indices(random):
    """With the moves that a grid implies, so that every layout can hold them."""
    kinds = [
        (("H8", "H9", "H10", "H11"), UPCARDS, Action.DOUBLE, Action.HIT),
        (("H12", "H13", "H14", "H15", "H16"), UPCARDS[:6], Action.STAND, Action.HIT),
        (("S15", "S16", "S17"), UPCARDS[:5], Action.DOUBLE, Action.HIT),
        (("S19", "S20"), UPCARDS[:5], Action.DOUBLE, Action.STAND),
        (("P9", "PT"), UPCARDS[:5], Action.SPLIT, Action.STAND),
    ]
    return {
        Index(row, upcard, random.randint(-9, 9), above, below)
        for rows, upcards, above, below in kinds
        for row, upcard in random.sample([(r, u) for r in rows for u in upcards], 3)
    }


class Style:
    """One person's way of writing hands, upcards and moves."""

    def __init__(self, random):
        self.random = random
        self.hands = random.choice(["own", "cards", "words", "totals", "pairs by total"])
        self.joint = random.choice([",", "-", "", ":", ", "])
        self.ten, self.ace = random.choice(["T", "10"]), random.choice(["A", "11", "Ace"])
        self.has_words = random.random() < 0.4
        self.upcards = random.choice([UPCARDS, ("A", *UPCARDS[:-1]), UPCARDS[::-1]])

    @property
    def needs_titles(self):
        return self.hands in ("totals", "pairs by total")

    def hand(self, row):
        number = row[1:].replace("T", "10")
        if self.hands == "own":
            return row
        if self.hands == "words":
            return {"H": "hard ", "S": "Soft ", "P": "pair of "}[row[0]] + number
        if self.hands == "pairs by total" and row != "PA":
            return total_row(row)[1:]
        if row in HARD_ROWS or (self.needs_titles and row != "PA"):
            return number
        if row[0] == "P":
            return f"{number}{self.joint}{number}"
        return "soft 12" if row == "S12" else f"A{self.joint}{int(number) - 11}"

    def upcard(self, upcard):
        return {"T": self.ten, "A": self.ace}.get(upcard, upcard)

    def cell(self, cell):
        return "/".join(CELLS[cell]) if self.has_words else cell


def grid(style, rows, cell):
    table = [["Hand", *map(style.upcard, style.upcards)]]
    table += [[style.hand(row), *(cell(row, up) for up in style.upcards)] for row in rows]
    return table


def chart_tables(random, style, chart):
    def cell(row, upcard):
        return style.cell(chart.cell(row, upcard))

    layout = random.choice(["grid", "grid", "list"] + ["turned"] * (not style.needs_titles))
    for title, rows in SECTIONS.items():
        rows = rows[:: random.choice([1, -1])]
        if layout == "list":
            cells = [[style.hand(r), style.upcard(u), cell(r, u)] for r in rows for u in UPCARDS]
            yield title, [["Player", "Dealer", "Action"], *cells]
        else:
            table = grid(style, rows, cell)
            yield title, [*map(list, zip(*table, strict=True))] if layout == "turned" else table


def index_tables(random, style, indices):
    layout = random.choice(["grid", "both moves", "one move", "side", "no move"])
    if style.hands == "pairs by total" or (style.needs_titles and layout == "no move"):
        style.hands = "totals"
    for title, rows in SECTIONS.items():
        own = sorted(index for index in indices if index.row in rows)
        if layout == "grid":
            counts = {index[:2]: f"{index.threshold}+" for index in own}
            yield (
                title,
                grid(style, sorted({i.row for i in own}), lambda *at, c=counts: c.get(at, "-")),
            )
        else:
            lines = [index_line(random, style, layout, index) for index in own]
            yield title, [[*lines[0]], *([*line.values()] for line in lines)]


def index_line(random, style, layout, index):
    hand, upcard, count = style.hand(index.row), style.upcard(index.upcard), index.threshold
    above, below = map(str, index[-2:])
    if layout == "no move":
        return {"Play": f"{hand} vs {upcard}", "Index": f"{count:+}"}
    place = {"Hand": hand, "Dealer": upcard}
    if layout == "both moves":
        return place | {"Index": str(count), "At or above": above, "Below": below}
    if layout == "one move":
        return place | {"True count": random.choice([f"{count}+", f"≥ {count}"]), "Move": above}
    sides = [(">=", count, above, below), (">", count - 1, above, below)]
    sides += [("<", count, below, above), ("<=", count - 1, below, above)]
    line = map(str, random.choice(sides))
    return place | dict(zip(["Side", "TC", "Deviation", "Basic"], line, strict=True))


def cluttered(random, table):
    """And whether it can still be read."""
    table, at = [[*row] for row in table], random.randrange(1, len(table))
    match random.choice(["line", "line", "notes", "numbers", "fatal", "remark", "column", "star"]):
        case "line":
            table.insert(random.choice([0, at, len(table)]), [random.choice(HARMLESS)])
        case "notes":
            table[0].append("Notes")
            table[at].append("learn this one first")
        case "numbers":
            table = [[str(number or "#"), *row] for number, row in enumerate(table)]
        case "fatal":
            table.insert(random.choice([0, at, len(table)]), [random.choice(FATAL)])
            return table, False
        case "remark":
            table[at].append(random.choice(["only with 2 cards", "surrender at +17"]))
            return table, False
        case "column":
            table = [[*row, "3" if number else "Cards"] for number, row in enumerate(table)]
            return table, False
        case "star":
            table[at][-1] += "*"
            return table, False
    return table, True


def written(random, style, tables, is_clean):
    """As a file's bytes."""
    titles = {title: random.choice(TITLES[title]) for title, _ in tables}
    form = random.choice(["stacked", "stacked", "side by side", "markdown", "workbook", "json"])
    if form == "workbook":
        return workbook({titles[title]: table for title, table in tables})
    if form == "json" and is_clean:
        text = json.dumps({titles[title]: as_json(random, table) for title, table in tables})
    elif form == "markdown":
        text = "".join(f"## {titles[title]}\n\n{as_markdown(table)}\n" for title, table in tables)
    else:
        has_titles = style.needs_titles or random.random() < 0.5
        parts = [[[titles[title]]] * has_titles + table for title, table in tables]
        rows = (
            side_by_side(parts) if form == "side by side" else [r for p in parts for r in [*p, []]]
        )
        csv.writer(file := io.StringIO(), delimiter=random.choice(",;\t")).writerows(rows)
        text = file.getvalue()
    return text.encode(random.choice(["utf-8", "utf-8-sig", "utf-16", "utf-16-le"]))


def side_by_side(parts):
    widths = [max(map(len, part)) + 1 for part in parts]
    return [
        [
            cell
            for row, width in zip(rows, widths, strict=True)
            for cell in (row + [""] * width)[:width]
        ]
        for rows in zip_longest(*parts, fillvalue=[])
    ]


def as_markdown(table):
    lines = [f"| {' | '.join(row)} |\n" for row in table]
    return "".join([lines[0], "|---" * len(table[0]) + "|\n", *lines[1:]])


def as_json(random, table):
    header, *rows = table
    if header[0] == "Hand" and header[1] != "Dealer" and random.random() < 0.7:
        return {row[0]: dict(zip(header[1:], row[1:], strict=True)) for row in rows}
    return random.choice([table, [dict(zip(header, row, strict=True)) for row in rows]])


KINDS = {
    "chart": (random_chart, chart_tables, lambda path: chart_in(path).chart),
    "indices": (random_indices, index_tables, lambda path: {*indices_in(path).indices}),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_clean_file_is_read_back_the_same(saved, soak, kind):
    make, tables_of, read = KINDS[kind]
    for seed in range(soak(120, 500)):
        style = Style(random := Random(seed))
        tables = [*tables_of(random, style, value := make(random))]
        random.shuffle(tables)
        assert read(saved(written(random, style, tables, is_clean=True))) == value, seed


@pytest.mark.parametrize("kind", KINDS)
def test_a_cluttered_file_is_read_back_the_same_or_refused(saved, soak, kind):
    make, tables_of, read = KINDS[kind]
    were_read = []
    for seed in range(soak(200, 1000)):
        style = Style(random := Random(seed))
        tables = [*tables_of(random, style, value := make(random))]
        random.shuffle(tables)
        title, table = tables.pop(at := random.randrange(len(tables)))
        table, is_readable = cluttered(random, table)
        tables.insert(at, (title, table))
        try:
            found = read(saved(written(random, style, tables, is_clean=False)))
        except CutcardError:
            were_read += [False] * is_readable
        else:
            assert is_readable and found == value, seed
            were_read.append(True)
    assert sum(were_read) > 0.8 * len(were_read)
