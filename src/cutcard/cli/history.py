"""`cutcard history`"""

import sys
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from cutcard.cli.files import check_output
from cutcard.cli.options import AsJson
from cutcard.cli.output import print_json, print_notices
from cutcard.cli.players import PlayerName, choose_player
from cutcard.engine.errors import CutcardError
from cutcard.store.written import replacing
from cutcard.terminal.round_lines import round_lines

if TYPE_CHECKING:
    from cutcard.store.save import Save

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
    from cutcard.folders import save_path
    from cutcard.store.reading import open_to_read

    if (file and not as_csv) or (as_csv and (as_json or round)):
        raise CutcardError("A file needs --csv, and --csv goes with neither --json nor --round.")
    file = file and check_output(file, (".csv",))
    with open_to_read(save_path()) as save:
        print_notices(save.notices)
        name = choose_player(player, save.table)
        if round:
            _replay(save, round, as_json)
            return
        _catch_up(save, float("inf") if wait else CATCH_UP_SECONDS)
        if as_csv:
            _export(save, player and name, last, file)
        else:
            _report(save, name, ROUNDS_LISTED if last is None else last, as_json)


def _catch_up(save: "Save", seconds: float) -> None:
    """A table values its rounds in the background, but may have been quit first."""
    if save.grades.newest_pending() is None:
        return
    from cutcard.learning.jobs import grade_next

    try:
        grade_next(save)
        deadline = monotonic() + seconds
        while monotonic() < deadline and grade_next(save):
            pass
    except CutcardError as error:  # a full disk, or a save that is held, can still be read
        print_notices([f"Some rounds stay pending. {error}"])


def _replay(save: "Save", number: int, as_json: bool) -> None:
    from cutcard.learning.report.replay import replay_steps
    from cutcard.learning.report.report import mistake_words

    record = save.history.round(number)
    steps = replay_steps(record)
    if as_json:
        print_json({"rules": str(record.rules), "steps": [view.to_dict() for view, _ in steps]})
        return
    played_at = save.history.played_at(number).astimezone()
    print(f"Round {number}, {played_at:%Y-%m-%d %H:%M}. Rules: {record.rules}")
    for view, words in steps:
        print("", *round_lines(view), words, sep="\n")
    if mistakes := save.grades.mistakes_in(number):
        print("\nMistakes:", *map(mistake_words, mistakes), sep="\n  ")


def _export(save: "Save", player: str | None, last: int | None, file: Path | None) -> None:
    from cutcard.learning.report.export import write_csv

    seats = save.history.seats(player, last)
    if file is None:
        write_csv(sys.stdout, seats)
        return
    # Excel needs the mark for UTF-8.
    with replacing(file) as partial, partial.open("w", encoding="utf-8-sig", newline="") as text:
        write_csv(text, seats)
    print(f"Wrote {file}.")


def _report(save: "Save", player: str, last: int, as_json: bool) -> None:
    from cutcard.learning.report.export import seat_row
    from cutcard.learning.report.report import read_report

    report = read_report(save.grades, player)
    latest = [seat_row(seat) for seat in save.history.seats(player, last)]
    if as_json:
        print_json(report.to_dict() | {"latest": latest})
        return
    from rich.console import Console

    from cutcard.terminal.report_page import report_page

    Console(highlight=False).print(report_page(report, latest))
