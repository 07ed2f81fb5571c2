"""The options that the browser table and the terminal table share, and the game that they open."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from cutcard.cli.output import print_notices
from cutcard.cli.plan_option import PlanFile, chart_for, options_with_plan
from cutcard.table import betting, side_betting
from cutcard.table.preferences import HOST, CoachMode, Standard
from cutcard.table.table import Table
from cutcard.text.numbers import parse_seed
from cutcard.text.side_bets import parse_offers

if TYPE_CHECKING:
    from cutcard.session.game import Game
    from cutcard.store.save import Save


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
    count: Annotated[
        str | None, Option(metavar="SYSTEM", help="Hi-Lo, KO, Zen and others, or ten tags.")
    ] = None
    count_checks: Annotated[bool | None, Option(help="Be asked the count now and then.")] = None
    plan: PlanFile = None
    limits: Annotated[
        str | None, Option(metavar="MIN-MAX", help="On the opening bet, such as 15-1000, or none.")
    ] = None
    buy_in: Annotated[
        str | None, Option(metavar="DOLLARS", help="What a new or broke player gets.")
    ] = None
    side_bets: Annotated[
        str | None, Option(metavar="NAMES", help="Offer these: 'pairs 21+3 ladies match', or none.")
    ] = None
    place: Annotated[
        str | None, Option(metavar="N", help="Your turn among the others: first, last or a number.")
    ] = None
    seed: Annotated[
        str | None, Option(metavar="N", help="A repeatable practice game, not saved.")
    ] = None
    cards: Annotated[
        str | None,
        Option("--cards", metavar="CARDS", help="A practice game that starts with these cards."),
    ] = None

    @contextmanager
    def open_game(
        self, *, with_guests: bool = False, **more: object
    ) -> Iterator[tuple["Save", "Game"]]:
        """`more` is any preference that only one of the tables has."""
        from cutcard.importing.plan_options import plan_from
        from cutcard.opening import open_game
        from cutcard.session.plan_editing import edit_plan, take_up

        typed = {"rules": self.rules, "limits": self.limits, "count": self.count}
        options, sources = options_with_plan(self.plan, typed)
        if "rules" in sources:  # a plan that names its game has its own limits, or none
            options.setdefault("limits", None)
        reading = plan_from(options, chart_for, sources=sources)
        plan = reading.plan

        offers = None if self.side_bets is None else parse_offers(self.side_bets)

        def terms(table: Table) -> Table:
            table = table if offers is None else side_betting.set_offers(table, offers)
            table = betting.set_limits(table, plan.limits) if "limits" in options else table
            table = betting.set_usual_buy_in(table, plan.bankroll) if self.plan else table
            return table if self.buy_in is None else betting.set_buy_in(table, self.buy_in)

        with open_game(
            plan.rules,
            self.players or (),
            seed=parse_seed(self.seed),
            cards=self.cards,
            bots=self.bots,
            with_guests=with_guests,
            terms=terms,
            place=self.place,
        ) as (save, game):
            if self.plan:
                game = take_up(game, HOST, plan, options)
                save.notices += [*reading.notes, *game.plan().notes]
            elif self.count is not None:
                game = edit_plan(game, HOST, {"count": self.count})
            print_notices(save.notices)
            chosen = more | {
                "coach": self.coach,
                "standard": self.learn,
                "count_checks": self.count_checks,
            }
            asked: dict[str, Any] = {name: w for name, w in chosen.items() if w is not None}
            yield save, game.prefer(**asked).saved_in(save)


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
