"""A file that a person wrote or edited is not replaced unasked."""

from pathlib import Path

import pytest

from cutcard import CutcardError, opening
from cutcard.terminal.forms import plan_form
from cutcard.terminal.host import TerminalHost
from tests.support import assert_refused, run

SIMULATE = "simulate --rounds 100k --seed 1"
WRITERS = ["chart --output mine.csv", "indices --output mine.csv", f"{SIMULATE} --save-plan a.toml"]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", WRITERS)
def test_a_file_is_replaced_until_someone_edits_it(command):
    words = command.split()
    assert run(*words).returncode == run(*words).returncode == 0
    written = (file := Path(words[-1])).read_text("utf-8")
    file.write_text(edited := written.replace("6", "7", 1), "utf-8")
    assert_refused(run(*words), file.name, "--force")
    assert file.read_text("utf-8") == edited != written
    assert run(*words, "--force").returncode == 0 and file.read_text("utf-8") == written


def test_the_plan_that_is_read_may_be_written_back(tmp_path):
    Path("mine.toml").write_text('rules = "2D"')
    result = run(*SIMULATE.split(), "--plan", "mine.toml", "--save-plan", tmp_path / "mine.toml")
    assert result.returncode == 0 and "2D S17" in Path("mine.toml").read_text("utf-8")


@pytest.mark.parametrize("command", ["chart --output mine.svg", "history --csv mine.csv"])
def test_a_picture_or_an_export_is_replaced(command):
    (file := Path(command.split()[-1])).write_text("mine")
    assert run(*command.split()).returncode == 0 and file.read_text("utf-8") != "mine"


def test_the_terminal_table_does_not_save_a_plan_over_someones_own():
    def save_as(name):
        form = plan_form(host)
        form._accept(*(name if "Save" in label else text for label, text in form._fields.items()))

    Path("mine.toml").write_text("# mine")
    with opening.open_game(seed=1) as opened, TerminalHost(*opened) as host:
        save_as("new.toml"), save_as("new.toml")
        with pytest.raises(CutcardError, match="your own work"):
            save_as("mine.toml")
    assert Path("mine.toml").read_text() == "# mine" and Path("new.toml").exists()
