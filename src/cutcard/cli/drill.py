"""`cutcard drill`"""

from dataclasses import replace
from random import Random
from typing import Annotated

from typer import Argument, Option

from cutcard.cli.output import print_notices
from cutcard.cli.plan_option import PlanFile, chart_for, options_with_plan
from cutcard.cli.players import PlayerName, choose_player
from cutcard.cli.progress import WORKING_OUT, progress_bar
from cutcard.engine.rules import Rules
from cutcard.learning.drills.questions import DRILLS
from cutcard.store.profiles import Profile
from cutcard.table.preferences import HOST
from cutcard.text.numbers import parse_seed


def drill(
    name: Annotated[str | None, Argument(metavar="[DRILL]", help=", ".join(DRILLS))] = None,
    questions: Annotated[int | None, Option(min=1, metavar="N", help="Stop after N.")] = None,
    pace: Annotated[
        float, Option(min=0, max=10, metavar="SECONDS", help="For each card of a countdown.")
    ] = 0.8,
    count: Annotated[str | None, Option(metavar="SYSTEM", help="By default, your table's.")] = None,
    rules: Annotated[str | None, Option(metavar="TEXT", help="By default, your table's.")] = None,
    plan: PlanFile = None,
    player: PlayerName = None,
    seed: Annotated[str | None, Option(metavar="N", help="Repeatable questions.")] = None,
) -> None:
    """Practise strategy and counting."""
    from cutcard.folders import save_path
    from cutcard.importing.plan_options import USUAL, plan_from
    from cutcard.learning.drills.drill import parse_drill
    from cutcard.planning.in_force import worked_out
    from cutcard.session.game import plan_of
    from cutcard.store.opening import open_save
    from cutcard.terminal.drilling import choose_drill, run_drill

    name, rng = name and parse_drill(name), Random(parse_seed(seed))
    options, sources = options_with_plan(plan, {"rules": rules, "count": count})
    plan_from(options, chart_for, sources=sources)  # so that bad input makes no save
    with open_save(save_path(), exclusive=False) as save:
        print_notices(save.notices)
        table, own = save.table, plan_of(save.profiles.get(HOST, Profile()))
        start = USUAL if plan else replace(own, limits=table.limits if table else None)
        game = table.rules if table else Rules()
        chosen = plan_from(options, chart_for, start, sources, game).plan
        game = (chosen.rules if "rules" in options else None) or game
        player = choose_player(player, table, save.scores.players())
        if name := name or choose_drill(save.scores, player, chosen, game):
            asked = chosen.to_teach(game) if name == "indices" else replace(chosen, top=None)
            with progress_bar(WORKING_OUT) as advance:
                in_force = worked_out(asked, game, advance)
            run_drill(name, in_force, save.scores, player, rng, questions, pace)
