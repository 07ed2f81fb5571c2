"""`cutcard history`"""

import io
import sys
from contextlib import closing
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from cutcard.cli.files import check_output, write_output
from cutcard.cli.options import AsJson
from cutcard.cli.output import print_json, telling_of_compiling
from cutcard.cli.players import PlayerName, choose_player
from cutcard.engine.errors import CutcardError
from cutcard.terminal.round_lines import round_lines

if TYPE_CHECKING:
    from sqlite3 import Connection

    from cutcard.game.save import Save

CATCH_UP_SECONDS = 1.0
ROUNDS_LISTED = 10


def history(
    file: Annotated[
        Path | None, Argument(metavar="[FILE.csv]", help="With --csv, where to write.")
    ] = None,
    as_csv: Annotated[
        bool, Option("--csv", help="Export the rounds, of every player by default.")
    ] = False,
    round: Annotated[int | None, Option(min=1, metavar="N", help="Replay that round.")] = None,
    last: Annotated[
        int | None, Option(min=0, max=10**9, metavar="N", help="By default 10, or all for --csv.")
    ] = None,
    wait: Annotated[bool, Option("--wait", help="Value every pending round first.")] = False,
    player: PlayerName = None,
    as_json: AsJson = False,
) -> None:
    """Past rounds, and how much of the result was luck."""
    from cutcard.game.database import save_path
    from cutcard.game.save import Save

    if (file and not as_csv) or (as_csv and (as_json or round)):
        raise CutcardError("A file needs --csv, and --csv goes with neither --json nor --round.")
    file = file and check_output(file, (".csv",))
    with closing(Save(save_path() if save_path().exists() else None, exclusive=False)) as save:
        name = choose_player(player, save.table)
        if not round:
            _catch_up(save, float("inf") if wait else CATCH_UP_SECONDS, as_json or as_csv)
        with save.reading() as database:
            if round:
                _replay(database, round, as_json)
            elif as_csv:
                _export(database, player and name, last, file)
            else:
                _report(database, name, ROUNDS_LISTED if last is None else last, as_json)


def _catch_up(save: "Save", seconds: float, quiet: bool) -> None:
    """A table values its rounds in the background, but may have been quit first."""
    from cutcard.game.history import newest_pending

    with save.reading() as database:
        if newest_pending(database) is None:
            return
    from cutcard.training.grading import grade_next

    with telling_of_compiling(quiet):
        grade_next(save)
        deadline = monotonic() + seconds
        while monotonic() < deadline and grade_next(save):
            pass


def _replay(database: "Connection", number: int, as_json: bool) -> None:
    from cutcard.game.history import read_round
    from cutcard.training.report import mistakes_in
    from cutcard.training.retelling import retell

    record = read_round(database, number)
    steps = retell(record)
    if as_json:
        print_json({"rules": str(record.rules), "steps": [view.to_dict() for view, _ in steps]})
        return
    print(f"Round {number}, {record.played_at.astimezone():%Y-%m-%d %H:%M}. Rules: {record.rules}")
    for view, words in steps:
        print("", *round_lines(view), words, sep="\n")
    if mistakes := mistakes_in(database, number):
        print("\nMistakes:", *mistakes, sep="\n  ")


def _export(
    database: "Connection", player: str | None, last: int | None, file: Path | None
) -> None:
    from cutcard.training.export import ALL, write_csv

    last = ALL if last is None else last
    if file is None:
        write_csv(sys.stdout, database, player, last)
        return
    write_csv(text := io.StringIO(), database, player, last)
    write_output(file, text.getvalue().encode("utf-8-sig"))  # Excel needs the mark for UTF-8
    print(f"Wrote {file}.")


def _report(database: "Connection", player: str, last: int, as_json: bool) -> None:
    from cutcard.training.export import round_rows
    from cutcard.training.report import read_report

    report, latest = read_report(database, player), list(round_rows(database, player, last))
    if as_json:
        print_json(report.to_dict() | {"latest": latest})
        return
    from rich.console import Console

    from cutcard.terminal.report_page import report_page

    Console(highlight=False).print(report_page(report, latest))
