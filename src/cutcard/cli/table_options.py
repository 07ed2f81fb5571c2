"""The options that the browser table and the terminal table share, and the game that they open."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from cutcard.cli.output import print_notices
from cutcard.engine.count import parse_system
from cutcard.engine.rules import Rules
from cutcard.engine.text.numbers import parse_seed
from cutcard.game.preferences import CoachMode, Standard

if TYPE_CHECKING:
    from cutcard.store.save import SavedGame


@dataclass(frozen=True, kw_only=True)
class TableOptions:
    rules: Annotated[
        str | None, Option(metavar="TEXT", help="A preset or tokens, such as '6D H17 LS'.")
    ] = None
    players: Annotated[
        list[str] | None,
        Option("--player", metavar="NAME", help="Who plays. Repeat it for each seat."),
    ] = None
    bots: Annotated[int | None, Option(metavar="N", help="Bots at the table.")] = None
    coach: Annotated[
        CoachMode | None, Option(case_sensitive=False, help="When the coach speaks.")
    ] = None
    learn: Annotated[
        Standard | None, Option(case_sensitive=False, help="What the coach grades by.")
    ] = None
    count: Annotated[str | None, Option(metavar="SYSTEM", help="Hi-Lo, KO, Zen and others.")] = None
    count_checks: Annotated[bool | None, Option(help="Be asked the count now and then.")] = None
    seed: Annotated[
        str | None, Option(metavar="N", help="A repeatable practice game, not saved.")
    ] = None
    cards: Annotated[
        str | None,
        Option("--cards", metavar="CARDS", help="A practice game that starts with these cards."),
    ] = None

    @contextmanager
    def open_game(self, *, with_guests: bool = False, **more: object) -> Iterator["SavedGame"]:
        """`more` is any preference that only one of the tables has."""
        from cutcard.store.opening import open_game

        wishes = more | {
            "coach": self.coach,
            "standard": self.learn,
            "count_system": None if self.count is None else parse_system(self.count).name,
            "count_checks": self.count_checks,
        }
        with open_game(
            None if self.rules is None else Rules.parse(self.rules),
            self.players or (),
            seed=parse_seed(self.seed),
            cards=self.cards,
            bots=self.bots,
            with_guests=with_guests,
        ) as game:
            print_notices(game.save.notices)
            asked: dict[str, Any] = {name: w for name, w in wishes.items() if w is not None}
            game.prefer(**asked)
            yield game


def with_table_options(command: Callable[..., None]) -> Callable[..., None]:
    """Typer has no groups of options, so the command's first parameter is spread into these."""

    @wraps(command)
    def gathering(**options: Any) -> None:
        shared = {field.name: options.pop(field.name) for field in fields(TableOptions)}
        command(TableOptions(**shared), **options)

    _, *own = inspect.signature(command).parameters.values()
    spread = [*own, *inspect.signature(TableOptions).parameters.values()]
    vars(gathering)["__signature__"] = inspect.Signature(spread)
    gathering.__annotations__ = {parameter.name: parameter.annotation for parameter in spread}
    return gathering
