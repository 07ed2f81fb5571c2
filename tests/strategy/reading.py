"""For the tests of people's own files."""

import io
from functools import cache

import openpyxl

from cutcard import Rules, analyze
from cutcard.importing.own_chart import read_chart
from cutcard.importing.own_indices import IndexReading
from cutcard.importing.plan_options import plan_from
from cutcard.strategy.chart_rows import UPCARDS
from tests.support import DATA

FILES = DATA / "files"
HEADER = "hand,upcard,index,action_at_or_above,action_below"
TOP = f"hand,{','.join(UPCARDS)}"


@cache
def computed(rules):
    return analyze(rules).chart


def chart_in(source, rules="classic"):
    rules = Rules.parse(rules)
    return read_chart(source, rules, lambda: computed(rules))


def indices_in(source, rules="classic", count="hi-lo"):
    plan, notes = plan_from({"indices": source, "rules": rules, "count": count}, computed)
    return IndexReading(plan.indices, notes)


def alike(label, move):
    return ",".join([label, *[move] * len(UPCARDS)])


def workbook(sheets, edit=lambda book: None):
    """Each sheet's cells start at B2."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in [[], *rows]:
            sheet.append([None, *(int(cell) if cell.isdigit() else cell for cell in row)])
    edit(book)
    book.save(file)
    return file.getvalue()
