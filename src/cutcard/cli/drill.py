"""`cutcard drill`"""

from contextlib import nullcontext
from dataclasses import replace
from random import Random
from typing import Annotated

from typer import Argument, Option

from cutcard.cli.output import print_notices, telling_of_compiling
from cutcard.cli.plan_option import PlanFile, options_with_plan
from cutcard.cli.players import PlayerName, choose_player
from cutcard.cli.progress import WORKING_OUT, progress_bar
from cutcard.engine.rules import Rules
from cutcard.learning.drills.questions import DRILLS
from cutcard.strategy.chart import Chart
from cutcard.strategy.index_table import IndexKey
from cutcard.strategy.plan import Plan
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
    from cutcard.importing.plan_options import USUAL, plan_from
    from cutcard.learning.analyst import ON_THE_SPOT
    from cutcard.learning.drills.drill import Drill, needs_analyzer, parse_drill
    from cutcard.store.home import save_path
    from cutcard.store.opening import open_save
    from cutcard.table.preferences import HOST, Preferences
    from cutcard.terminal.drilling import choose_drill, run_drill

    name, rng = name and parse_drill(name), Random(parse_seed(seed))
    options, sources = options_with_plan(plan, {"rules": rules, "count": count})

    def chart_for(rules: Rules) -> Chart:
        return ON_THE_SPOT.basics(rules).chart

    plan_from(options, chart_for, sources=sources)  # so that bad input makes no save
    with open_save(save_path(), exclusive=False) as save:
        print_notices(save.notices)
        table, own = save.table, save.preferences.get(HOST, Preferences()).plan_in_force
        start = USUAL if plan else replace(own, limits=table.limits if table else None)
        in_force = table.rules if table else Rules()
        chosen = plan_from(options, chart_for, start, sources, in_force).plan
        in_force = (chosen.rules if "rules" in options else None) or in_force
        player = choose_player(player, table)
        if name := name or choose_drill(save.scores, player, chosen):
            with telling_of_compiling() if needs_analyzer(name) else nullcontext():
                chosen = _with_indices(chosen, in_force) if name == "indices" else chosen
                run_drill(Drill(name, save.scores, player, in_force, chosen, rng), questions, pace)


def _with_indices(plan: Plan, rules: Rules) -> Plan:
    from cutcard.analysis.analysis import computed_chart
    from cutcard.analysis.index_cache import indices_for

    if not (plan := plan.to_teach(rules)).top:
        return plan
    with progress_bar(WORKING_OUT) as advance:
        table = indices_for(IndexKey(rules, plan.counting), computed_chart(rules), advance)
    return replace(plan.with_indices_from(table), rules=rules)
