"""What many tests share: data files, random rules, and ways to run the game."""

import csv
import os
import subprocess
import sys
import threading
import warnings
from io import BytesIO, TextIOWrapper
from pathlib import Path
from unittest.mock import patch

import pytest

from cutcard import Rules
from cutcard.cli.main import main
from cutcard.engine.rulebook import RULEBOOK
from cutcard.folders import save_path
from cutcard.planning.in_force import Coaching
from cutcard.store.opening import open_save
from cutcard.strategy.cell_codes import CELLS
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import ALL_ROWS, RESCUE_ROWS, UPCARDS, is_a_pair
from cutcard.strategy.indices import FAB_4, ILLUSTRIOUS_18
from cutcard.strategy.plan import Plan
from cutcard.table.preferences import Standard
from tests.playing import open_game

DATA = Path(__file__).parent / "data"
COMMAND = [sys.executable, "-m", "cutcard"]
with_signals = pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals")
RARE_RULES = ("charlie", "max_cards", "twenty_one_wins", "ties_lose", "play_out")


def rows(name):
    with (DATA / name).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def random_rules(rng, **fixed):
    """Any rules at all, with the unusual ones off half the time."""
    fields = {rule.field: rng.choice(rule.choices).value for rule in RULEBOOK}
    fields = {f: value for f, value in fields.items() if f not in RARE_RULES or rng.random() < 0.5}
    if rng.random() < 0.15:
        fields["penetration"] = None
    fields |= fixed
    fields["double_split_aces"] &= fields["hit_split_aces"]
    if fields["free_bets"] and fields["rescue"]:
        fields[rng.choice([each for each in ("free_bets", "rescue") if each not in fixed])] = False
    return Rules(**fields)


def random_chart(rng):
    """With every row that any game has, and half the time with changes by the number of cards."""
    changes = rng.choice([[""], ["", "", "3", "4d", "5s", "3s5h"]])

    def cell(row):
        if row in RESCUE_ROWS:
            return rng.choice("RS")
        if is_a_pair(row):
            return rng.choice(["P"] * 8 + list(CELLS))
        return rng.choice([code for code in CELLS if code[-1] not in "Pp"]) + rng.choice(changes)

    return Chart({row: tuple(cell(row) for _ in UPCARDS) for row in ALL_ROWS})


def run(*arguments, input=""):
    """The command in this process, which spares it a second or two of loading."""
    stdin, stdout, stderr = (TextIOWrapper(BytesIO(text.encode())) for text in (input, "", ""))
    argv, interval = ["cutcard", *map(str, arguments)], sys.getswitchinterval()
    with (
        patch.multiple(sys, argv=argv, stdin=stdin, stdout=stdout, stderr=stderr),
        patch.object(threading, "excepthook"),
        warnings.catch_warnings(action="error"),  # pytest would keep one from stderr
        pytest.raises(SystemExit) as end,
    ):
        for unseen_by_users in (DeprecationWarning, PendingDeprecationWarning, ResourceWarning):
            warnings.simplefilter("ignore", unseen_by_users)
        main()
    sys.setswitchinterval(interval)
    stdout.seek(0), stderr.seek(0)
    return subprocess.CompletedProcess(argv, end.value.code or 0, stdout.read(), stderr.read())


def run_process(*arguments, input="", **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=input,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        **options,
    )


def with_long(quick, *more):
    """Parameters, of which those after the first list run only with --long."""
    return [*quick, *(pytest.param(*_as_row(each), marks=pytest.mark.long) for each in more)]


def seeds(usual, long):
    """Runs a test on each of so many seeds, and on more with --long."""
    return pytest.mark.parametrize("seed", with_long(range(usual), *range(usual, long)))


def _as_row(each):
    return each if isinstance(each, tuple) else (each,)


def assert_refused(result, *words):
    assert (result.returncode, result.stdout) == (2, ""), result
    assert 1 <= len(result.stderr.splitlines()) <= 2, result.stderr
    for word in words:
        assert word in result.stderr


def play_out(game, choose=lambda scene: scene.legal[-1 if "decline" in scene.legal else 0]):
    """Finish the round in play, by default declining offers and hitting every hand."""
    while (scene := game.scene).in_play:
        game.act(choose(scene))


def saved_rounds(path=None):
    with open_save(path or save_path(), exclusive=False) as save:
        return [save.history.round(n + 1) for n in range(save.history.last_number())]


def play_some(rounds=3):
    with open_game() as game:
        for _ in range(rounds):
            game.deal()
            play_out(game)


def missing(program):
    """A newcomer may lack a program that a test drives. CI may not."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")


def advice_on(view, standard, plan=None):
    """With the indices that a table would teach Hi-Lo's player, if those are the standard."""
    from cutcard.learning.coach.advice import advise

    indices = ILLUSTRIOUS_18 + FAB_4 if standard is Standard.INDICES else ()
    plan = plan or Plan(indices=indices)
    return advise(view, Coaching(standard, plan.in_force(view.rules, plan.indices, plan.rules)))
