"""Two formula engines behind one interface: get a cell, type in a cell, and recalculate."""

import json
import shutil
import subprocess
import uuid
from contextlib import contextmanager
from pathlib import Path

from cutcard.workbook.book import evaluate, load
from cutcard.workbook.grid import FIRST_ROW
from tests.support import missing

UNO_PYTHON = "/usr/bin/python3"


class Program:
    def column(self, grid, name, block=0):
        """One block of a column of the Calculations sheet, such as "deal.card"."""
        table, column = name.split(".")
        rows, at = grid.tables[table].rows, grid.columns[table, column]
        return [self.get(2, FIRST_ROW - 1 + block * rows + row, at) for row in range(rows)]

    def row_of_text(self, row, columns):
        return [text for column in columns if (text := self.get(0, row, column))]


class IronCalc(Program):
    def __init__(self, workbook):
        self.model = load(workbook)

    def get(self, sheet, row, column):
        value = self.model.get_cell_value(sheet, row + 1, column + 1)
        return "" if value is None else value

    def type(self, row, column, text):
        self.model.set_user_input(0, row + 1, column + 1, text)

    def f9(self):
        evaluate(self.model)


class LibreOffice(Program):
    def __init__(self, bridge):
        self._bridge = bridge

    def __getattr__(self, name):
        def call(*arguments):
            print(json.dumps([name, *arguments]), file=self._bridge.stdin, flush=True)
            return json.loads(self._bridge.stdout.readline())

        return call


@contextmanager
def libreoffice(workbook, folder):
    has_uno = shutil.which(UNO_PYTHON) and not subprocess.call([UNO_PYTHON, "-c", "import uno"])
    if not (shutil.which("soffice") and has_uno):
        missing("LibreOffice, with its UNO bridge for Python,")
    path, pipe = folder / "game.xlsx", f"cutcard-{uuid.uuid4().hex}"
    path.write_bytes(workbook)
    office = ["soffice", "--headless", "--norestore", f"--accept=pipe,name={pipe};urp;"]
    office.append(f"-env:UserInstallation={(folder / 'profile').as_uri()}")
    bridge = [UNO_PYTHON, Path(__file__).with_name("uno_bridge.py"), pipe]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(office) as running:
        try:
            with subprocess.Popen(bridge, **pipes) as process:
                program = LibreOffice(process)
                program.open(path.as_uri())
                yield program
            running.wait(60)
        finally:
            running.terminate()
