"""The learner that a command is about, from the save and the command's options."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from typer import Option

from cutcard.cli.output import print_notices
from cutcard.cli.plan_option import chart_for, options_with_plan
from cutcard.cli.players import choose_player
from cutcard.engine.rules import Rules
from cutcard.table.preferences import HOST, TimeLimits

if TYPE_CHECKING:
    from cutcard.learning.course.learner import Learner
    from cutcard.store.save import Save

LearnersCount = Annotated[str | None, Option(metavar="SYSTEM", help="By default, your table's.")]
LearnersRules = Annotated[str | None, Option(metavar="TEXT", help="By default, your table's.")]
TimeLimitsOption = Annotated[
    TimeLimits | None, Option(case_sensitive=False, help="Relax the drills' and the test's.")
]


@contextmanager
def open_learner(
    player: str | None, rules: str | None, count: str | None, plan: str | None,
    time_limits: TimeLimits | None,
) -> Iterator[tuple["Save", "Learner"]]:  # fmt: skip
    """A table may have the save open too."""
    from cutcard.folders import save_path
    from cutcard.importing.plan_options import USUAL, plan_from
    from cutcard.learning.course.learner import Learner
    from cutcard.session.game import plan_of
    from cutcard.store.opening import open_save
    from cutcard.store.profiles import Profile

    options, sources = options_with_plan(plan, {"rules": rules, "count": count})
    plan_from(options, chart_for, sources=sources)  # so that bad input makes no save
    with open_save(save_path(), exclusive=False) as save:
        print_notices(save.notices)
        table, profile = save.table, save.profiles.get(HOST, Profile())
        start = USUAL if plan else replace(plan_of(profile), limits=table.limits if table else None)
        game = table.rules if table else Rules()
        chosen = plan_from(options, chart_for, start, sources, game).plan
        game = (chosen.rules if "rules" in options else None) or game
        name = choose_player(player, table, save.scores.players())
        limits = time_limits or profile.preferences.time_limits
        yield save, Learner(name, game, chosen, save.index_tables(), limits)
