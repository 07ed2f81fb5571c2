"""Runs under a Python that has UNO: drives LibreOffice by JSON lines on standard input."""

import json
import sys
import time

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException


def connect(pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext(
        "com.sun.star.bridge.UnoUrlResolver", local
    )
    for _ in range(1200):
        try:
            context = resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
            return context.ServiceManager.createInstanceWithContext(
                "com.sun.star.frame.Desktop", context
            )
        except NoConnectException:
            time.sleep(0.1)
    raise TimeoutError("LibreOffice did not start")


class Commands:
    def __init__(self, desktop):
        self.desktop, self.book, self.cells = desktop, None, {}

    def open(self, url):
        self.book = self.desktop.loadComponentFromURL(
            url, "_blank", 0, (PropertyValue("Hidden", 0, True, 0),)
        )

    def cell(self, *place):
        """Kept, as each call to LibreOffice is a slow round trip."""
        if place not in self.cells:
            sheet, row, column = place
            self.cells[place] = self.book.Sheets.getByIndex(sheet).getCellByPosition(column, row)
        return self.cells[place]

    def get(self, *place):
        cell = self.cell(*place)
        [[value]] = cell.getDataArray()
        if value is None:
            return f"#ERROR {cell.getError()}"
        return value if isinstance(value, str) or cell.getString() else ""

    def type(self, row, column, text):
        self.cell(0, row, column).FormulaLocal = text

    def export(self, url):
        self.book.storeToURL(url, (PropertyValue("FilterName", 0, "calc_pdf_Export", 0),))

    def f9(self):
        self.book.calculate()  # not calculateAll, which would hide a cell that misses a change


def main():
    commands = Commands(connect(sys.argv[1]))
    try:
        for line in sys.stdin:
            name, *arguments = json.loads(line)
            print(json.dumps(getattr(commands, name)(*arguments)), flush=True)
    finally:
        commands.desktop.terminate()


main()
