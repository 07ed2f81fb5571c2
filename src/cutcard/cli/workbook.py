"""`cutcard workbook`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cutcard.cli.files import check_output, write_output
from cutcard.engine.errors import CutcardError
from cutcard.engine.rules import Rules
from cutcard.text.rule_names import short_name


def workbook(
    file: Annotated[Path, Argument(metavar="FILE.xlsx", help="Where to write it.")],
    rules: Annotated[
        str | None, Option(metavar="TEXT", help="A preset or tokens. By default, classic.")
    ] = None,
    f9: Annotated[bool, Option("--f9", help="The five-card game, played with F9.")] = False,
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Write the spreadsheet table: formulas only, with no macros."""
    from cutcard.workbook.book import f9_workbook, main_workbook
    from cutcard.workbook.f9_game import RULES

    usual = RULES if f9 else Rules()
    chosen = usual if rules is None else Rules.parse(rules)
    if f9 and chosen != RULES:
        raise CutcardError(
            f"--f9 plays only five-card, not {short_name(chosen)}. Leave out --f9 or --rules."
        )
    named = file if file.suffix or not file.name else file.with_suffix(".xlsx")
    file = check_output(named, (".xlsx",))
    if file.exists() and not force:  # unlike a chart or an export, it may hold a game in progress
        raise CutcardError(f"{file} already exists. Add --force to replace it.")
    write_output(file, f9_workbook() if f9 else main_workbook(chosen))
    print(f"Wrote {file}, with the rules {short_name(chosen)}. Open it in a spreadsheet to play.")
