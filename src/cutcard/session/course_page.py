"""What the Course page shows."""

from cutcard.learning.course.casino_result import result_of
from cutcard.learning.course.learner import Learner
from cutcard.learning.course.overview import AFTER_A_TEST, Overview, read_overview
from cutcard.learning.course.practice_deals import DEALS
from cutcard.learning.course.practice_table import paused_for
from cutcard.learning.course.steps import (
    GAME,
    STRATEGY,
    parse_step,
    steps_for,
)
from cutcard.learning.drills.catalog import (
    CHART_DRILLS,
    TABLE_CHECK,
    TABLE_CHECK_TITLE,
    drills_for,
    introduction,
    shows_the_chart,
)
from cutcard.learning.drills.scoring import score_words
from cutcard.session import protocol
from cutcard.session.events import Json
from cutcard.session.game import Game
from cutcard.session.visitor import Visitor
from cutcard.store.save import Save
from cutcard.strategy.index_table import IndexKey
from cutcard.strategy.plan import Plan, PlanInForce
from cutcard.table.preferences import HOST


def overview_of(save: Save, game: Game, learner: Learner, screen: str) -> Overview:
    paused = paused_for(learner, game.practices)
    return read_overview(save, learner, paused, has_a_table=screen == HOST)


def course_json(overview: Overview, learner: Learner) -> Json:
    scores, system = overview.scores, learner.plan.counting.system
    checks, logs = scores.get(TABLE_CHECK), [test.log for test in overview.tests]
    return {
        "player": learner.name,
        "steps": [
            {key: getattr(status.step, key) for key in ("name", "title", "goal", "drills")}
            | {"passed": status.is_passed, "begun": status.is_begun, "progress": status.words}
            | {"share": status.run / status.step.tries, "next": status.next._asdict()}
            | {
                "practice": ""
                if status.step.passed_by in status.step.drills
                else status.step.passed_by
            }
            for status in overview.steps
        ],
        "next": overview.next._asdict(),
        "why": overview.why,
        "is_after_a_test": overview.why == AFTER_A_TEST,
        "drills": {
            name: [title, score_words(scores.get(name)), introduction(name, system)]
            for name, title in drills_for(learner.rules).items()
        },
        "with_the_chart": {  # and the rows that each is about, if only some
            name: CHART_DRILLS.get(name, ())
            for name in filter(shows_the_chart, drills_for(learner.rules))
        },
        "checks": f"{TABLE_CHECK_TITLE}: {score_words(checks)}" if checks else "",
        "deals": [*DEALS.items()],
        "weakest": [name for _, name in overview.weakest],
        "result": result_of(logs) if logs else None,
    }


def plans_for_lesson(
    game: Game, visitor: Visitor, query: protocol.AskLesson
) -> tuple[str, PlanInForce, PlanInForce] | IndexKey:
    """The step, the learner's plan and the plan to price; or the indices that those wait for.

    For a guest the usual plan is priced, so that nobody can keep the host's computer busy.
    """
    learner = game.learner(visitor.own_player(game.table, query.player), visitor.screen)
    step = parse_step(query.step, steps_for(learner)).name
    if step in (GAME.name, STRATEGY.name):
        plain = Plan().in_force(learner.rules, (), None)
        return step, plain, plain
    usual = learner._replace(
        asked_for=Plan(limits=game.table.limits, counting=learner.plan.counting)
    )
    own, priced = learner.in_force, (learner if visitor.screen == HOST else usual).in_force
    if isinstance(own, IndexKey):
        return own
    return priced if isinstance(priced, IndexKey) else (step, own, priced)
