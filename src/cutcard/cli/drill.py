"""`cutcard drill`"""

from collections import deque
from itertools import islice
from random import Random
from typing import Annotated

from typer import Argument, Option

from cutcard.cli.learners import LearnersCount, LearnersRules, TimeLimitsOption, open_learner
from cutcard.cli.plan_option import PlanFile
from cutcard.cli.players import PlayerName
from cutcard.cli.progress import WORKING_OUT, progress_bar
from cutcard.engine.errors import CutcardError
from cutcard.learning.drills.catalog import DRILLS, parse_drill
from cutcard.text.numbers import parse_seed


def drill(
    name: Annotated[str | None, Argument(metavar="[DRILL]", help=", ".join(DRILLS))] = None,
    questions: Annotated[int | None, Option(min=1, metavar="N", help="Stop after N.")] = None,
    pace: Annotated[
        float, Option(min=0, max=10, metavar="SECONDS", help="For each card of a countdown.")
    ] = 0.8,
    round: Annotated[
        int | None, Option(min=1, max=10**15, metavar="N", help="Practise that round's mistake.")
    ] = None,
    count: LearnersCount = None,
    rules: LearnersRules = None,
    plan: PlanFile = None,
    player: PlayerName = None,
    time_limits: TimeLimitsOption = None,
    seed: Annotated[str | None, Option(metavar="N", help="Repeatable questions.")] = None,
) -> None:
    """Practise one thing. `cutcard course` takes you through them in order."""
    from cutcard.planning.in_force import worked_out
    from cutcard.strategy.plan import PlanInForce
    from cutcard.terminal.drilling import choose_drill, run_drill

    name, rng, hand = name and parse_drill(name), Random(parse_seed(seed)), ""
    if round and name not in (None, "weakest"):
        raise CutcardError("--round chooses the drill, so name none.")
    with open_learner(player, rules, count, plan, time_limits) as (save, learner):
        if round:
            if not (mistakes := save.grades.mistakes_in(round)):
                raise CutcardError(f"Round {round} has no mistake that has been graded.")
            worst = max(mistakes, key=lambda mistake: mistake.cost)
            name, hand = "weakest", f"{worst.row} {worst.upcard}"
        if name := name or choose_drill(save.scores, learner.name, learner.rules):
            if not isinstance(in_force := learner.plan_for(name), PlanInForce):
                with progress_bar(WORKING_OUT) as advance:
                    in_force = worked_out(
                        learner.plan.to_teach(learner.rules), learner.rules, advance
                    )
            deque(islice(run_drill(name, in_force, save, learner, rng, pace, hand), questions), 0)
