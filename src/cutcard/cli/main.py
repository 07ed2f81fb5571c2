"""The `cutcard` command."""

import io
import os
import sys
import threading
import traceback
from typing import Annotated

import typer

from cutcard import __version__
from cutcard.cli import (
    chart,
    compare,
    course,
    drill,
    edge,
    hand,
    history,
    indices,
    play,
    replay,
    rules,
    serve,
    simulate,
    trip,
    workbook,
)
from cutcard.cli.output import BAD_INPUT, BUG, INTERRUPTED
from cutcard.engine.errors import CutcardError

_OWN_OPTIONS = ("-h", "--help", "--version", "--install-completion", "--show-completion")

app = typer.Typer(
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in (
    serve.serve,
    play.play,
    workbook.workbook,
    course.course,
    drill.drill,
    history.history,
    replay.replay,
    hand.hand,
    edge.edge,
    chart.chart,
    indices.indices,
    simulate.simulate,
    trip.trip,
    compare.compare,
):
    app.command()(command)
# A rule such as -TIESLOSE looks like an option.
app.command(context_settings={"ignore_unknown_options": True})(rules.rules)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"cutcard {__version__}")
        raise typer.Exit


@app.callback()
def cutcard(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Blackjack to play, learn and analyze. With no command, it opens the browser table."""


def _with_default_command(arguments: list[str]) -> list[str]:
    first = arguments[0] if arguments else "-"
    is_for_the_table = first.startswith("-") and first not in _OWN_OPTIONS
    return ["serve", *arguments] if is_for_the_table else arguments


def main() -> None:
    sys.setswitchinterval(0.001)  # so that work in the background never holds up a move for long
    threading.excepthook = lambda failure: _report_bug(failure.exc_value)
    sys.stdin = sys.stdin or io.StringIO()  # None when it was closed
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe would get Windows' code page, which has no suits and few alphabets.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        status = app(
            _with_default_command(sys.argv[1:]), prog_name="cutcard", standalone_mode=False
        )
        sys.stdout.flush()
    except CutcardError as error:
        status = _refuse(str(error))
    except typer.TyperException as error:
        status = _refuse(f"{error.format_message()}\nAdd --help to see the options.")
    except (KeyboardInterrupt, typer.Abort):
        status = INTERRUPTED
    except BrokenPipeError:
        # The reader has all it wants. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    except OSError as error:
        status = _refuse(f"{error.filename or 'Cannot go on'}: {error.strerror or error}.")
    except Exception as error:
        status = _report_bug(error)
    sys.exit(status)


def _report_bug(error: BaseException | None) -> int:
    traceback.print_exception(error)
    print("cutcard: That is a bug in Cutcard, not in your input or your save.", file=sys.stderr)
    return BUG


def _refuse(message: str) -> int:
    print(f"cutcard: {message}", file=sys.stderr)
    return BAD_INPUT
