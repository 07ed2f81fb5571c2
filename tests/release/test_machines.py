"""Machines that lack a library, have another code page, or are run from an unlucky folder."""

import json
import os
import subprocess
import sys

import pytest

from cutcard import analyze, libraries
from tests.server.harness import get, serving
from tests.support import assert_refused, run, run_process, with_long

WITHOUT = (
    "import sys; sys.modules.update(numba=None, llvmlite=None, ironcalc=None); "
    "from cutcard.cli.main import main; main()"
)


def run_without_them(*arguments, input=""):
    command = [sys.executable, "-c", WITHOUT, *arguments]
    return subprocess.run(command, input=input, capture_output=True, encoding="utf-8", timeout=300)


def test_analysis_and_the_coach_need_neither_numba_nor_ironcalc():
    charted = json.loads(run_without_them("chart", "--json").stdout)
    assert charted["basic_ev"] == pytest.approx(analyze().basic_ev, abs=1e-12)
    played = run_without_them("play", "--cards", "6 6 5 K", "--coach", "hint", input="n\nc\n")
    assert "Double" in played.stdout and not played.stderr


@pytest.mark.parametrize(
    "command",
    with_long(["simulate --rounds 1M --seed 1"], "edge", "hand 16 --up T", "indices --top 3"),
)
def test_a_command_says_the_same_without_numba(command):
    arguments = [*command.split(), "--json"]
    assert json.loads(run_without_them(*arguments).stdout) == json.loads(run(*arguments).stdout)


def test_without_ironcalc_no_workbook_is_written(tmp_path):
    assert_refused(run_without_them("workbook", tmp_path / "game.xlsx"), "ironcalc")
    assert not (tmp_path / "game.xlsx").exists()


def test_the_page_is_told_why_it_gets_no_workbook(monkeypatch):
    monkeypatch.setattr(libraries, "is_installed", lambda library: False)
    with serving(rules="3D 7:5") as served:
        response = get(served.url + "cutcard.xlsx")
    assert response.status == 501 and "needs the library ironcalc" in response.text


def test_redirected_output_is_utf_8_whatever_the_code_page():
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    run_process("play", "--player", "Łucja", "--rules", "simple", input="n\ns\n", env=windows)
    assert "Łucja" in run_process("history", "--csv", env=windows).stdout
    assert_refused(run_process("rules", "Ł", env=windows), "ł")
