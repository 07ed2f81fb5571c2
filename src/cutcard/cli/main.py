"""The `cutcard` command."""

import io
import os
import sys
from typing import Annotated

import typer

from cutcard import __version__
from cutcard.cli import play, replay, rules
from cutcard.engine.errors import CutcardError

BAD_INPUT, INTERRUPTED = 2, 130

app = typer.Typer(
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in (play.play, replay.replay):
    app.command()(command)
# A rule such as -TIESLOSE looks like an option.
app.command(context_settings={"ignore_unknown_options": True})(rules.rules)


@app.callback(invoke_without_command=True)
def cutcard(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Blackjack to play, learn and analyze. Play money only."""
    if version:
        print(f"cutcard {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        play.play()


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        status = app(prog_name="cutcard", standalone_mode=False)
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
    sys.exit(status)


def _refuse(message: str) -> int:
    print(f"cutcard: {message}", file=sys.stderr)
    return BAD_INPUT
