"""`cutcard course`"""

from typing import Annotated

from typer import Argument, Option

from cutcard.cli.learners import LearnersCount, LearnersRules, TimeLimitsOption, open_learner
from cutcard.cli.options import AsJson
from cutcard.cli.output import print_json
from cutcard.cli.plan_option import PlanFile
from cutcard.cli.play import has_screen, run_table
from cutcard.cli.players import PlayerName, choose_player
from cutcard.cli.table_options import TableOptions

_DEALS = "Only practice deals: soft, pairs, stiff, weakest or indices."


def course(
    step: Annotated[str | None, Argument(metavar="[STEP]", help="Its number or name.")] = None,
    deals: Annotated[str | None, Option(metavar="KIND", help=_DEALS)] = None,
    rules: LearnersRules = None,
    count: LearnersCount = None,
    plan: PlanFile = None,
    player: PlayerName = None,
    time_limits: TimeLimitsOption = None,
    plain: Annotated[bool, Option("--plain", help="Line by line, and with no clock.")] = False,
    as_json: AsJson = False,
) -> None:
    """Learn, from a first hand to a casino test. The rules, count and plan become your table's."""
    from cutcard.learning.course.overview import read_overview
    from cutcard.learning.course.practice_deals import parse_deals
    from cutcard.learning.course.practice_table import paused_for

    deals = deals and parse_deals(deals)
    if as_json:
        with open_learner(player, rules, count, plan, time_limits) as (save, learner):
            overview = read_overview(save, learner, paused_for(learner, save.practices))
        steps = [
            {"name": each.step.name, "title": each.step.title, "goal": each.step.goal}
            | {"passed": each.is_passed, "progress": each.words}
            for each in overview.steps
        ]
        print_json({"player": learner.name, "steps": steps, "next": overview.next.label})
        return
    from cutcard.terminal.course import TerminalCourse
    from cutcard.terminal.host import TerminalHost

    table, is_plain = TableOptions(rules=rules, count=count, plan=plan), plain or not has_screen()
    with table.open_game(time_limits=time_limits) as (save, game):
        name = choose_player(player, game.table, ())
        if name not in game.table.players:
            new = game.table.new_player(name)
            game = game.with_table(game.table.with_player(new)).saved_in(save)
        with TerminalHost(save, game.having_offered_the_course().saved_in(save)) as host:
            TerminalCourse(host, name, lambda: run_table(host, is_plain, True), not is_plain).run(
                step, deals
            )
