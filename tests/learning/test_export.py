"""No text in the export becomes a formula, whatever it is split at."""

import re
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from cutcard.folders import save_path
from tests.playing import open_game
from tests.support import missing, play_out, run

NAMES = ["a;=1+1", "b;=1+1;", "c =1+1 d", 'e;"=1+1";', "f; =1+1;", "=1+1;=2+2;", "Mary-Jane"]
# A save from someone else may hold anything.
PLANTED = "=1+1;=1+1;x\t=1+1\tx =1+1 x\n=1+1\n"


@pytest.fixture
def export(tmp_path):
    with open_game(players=NAMES) as game:
        for _ in range(2):
            game.deal(), play_out(game)
    with closing(sqlite3.connect(save_path())) as database, database:
        columns = ", ".join(f"{name} = :text" for name in ("played_at", "rules", "cards", "dealer"))
        database.execute(f"UPDATE rounds SET {columns} WHERE number = 1", {"text": PLANTED})
        database.execute("UPDATE seats SET is_pending = 0")
    assert run("history", "--csv", tmp_path / "rounds.csv").returncode == 0
    return tmp_path / "rounds.csv"


@pytest.mark.parametrize("separators", [",", ";", "\t", " ", ",;\t "])
def test_libreoffice_finds_no_formula(separators, export, tmp_path):
    if not shutil.which("soffice"):
        missing("LibreOffice")
    codes = "/".join(str(ord(each)) for each in separators)
    profile = f"-env:UserInstallation={(tmp_path.parent / 'export profile').as_uri()}"
    options = [profile, f"--infilter=CSV:{codes},34,76", "--convert-to", "fods"]
    subprocess.run(["soffice", "--headless", *options, export], cwd=tmp_path, check=True)
    sheet = export.with_suffix(".fods").read_text("utf-8")
    assert "Mary-Jane" in sheet and re.findall('table:formula="[^"]*"', sheet) == []
