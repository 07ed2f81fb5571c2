"""The Course page: what it shows, and the commands that lead to and from the practice table."""

from dataclasses import replace
from typing import Any

from cutcard.engine.errors import CutcardError
from cutcard.engine.rules import Rules
from cutcard.learning import jobs
from cutcard.learning.course.casino_result import result_of
from cutcard.learning.course.learner import Learner
from cutcard.learning.course.overview import AFTER_A_TEST, Overview, read_overview
from cutcard.learning.course.practice_deals import DEALS, parse_deals
from cutcard.learning.course.practice_table import new_deals, new_test
from cutcard.learning.course.steps import (
    CASINO_TEST,
    FIRST_HANDS,
    GAME,
    STRATEGY,
    parse_step,
    steps_for,
)
from cutcard.learning.drills.catalog import (
    TABLE_CHECK,
    TABLE_CHECK_TITLE,
    drills_for,
    introduction,
)
from cutcard.learning.drills.scoring import score_words
from cutcard.session import protocol
from cutcard.session.events import CoachWords, Json, Notice
from cutcard.session.game import Game
from cutcard.session.state import State
from cutcard.session.visitor import Visitor
from cutcard.store.practice import Practice
from cutcard.store.save import Save
from cutcard.strategy.index_table import IndexKey
from cutcard.strategy.plan import Plan, PlanInForce
from cutcard.table import betting, seating
from cutcard.table.preferences import HOST, TimeLimits
from cutcard.workers.job_queue import Job

WELCOME = Notice("New to blackjack?", "course", ("Learn the game", "start_practice"))
STILL_WORKING = "Your indices are still being worked out. Try again in a moment."


def overview_of(save: Save, game: Game, learner: Learner, screen: str) -> Overview:
    is_paused = game.paused_test(learner) is not None
    return read_overview(save, learner, is_paused, has_a_table=screen == HOST)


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


def plan_to_practise(
    game: Game, visitor: Visitor, command: protocol.StartPractice
) -> tuple[Learner, PlanInForce | IndexKey]:
    visitor.check_host()
    learner = game.learner(visitor.own_player(game.table, command.player))
    if command.kind == CASINO_TEST:
        return learner, learner.in_force
    drill = "mixed" if command.kind == FIRST_HANDS else parse_deals(command.kind)
    plan = learner.plan_for(drill)
    has_indices = drill == "indices" or any(len(name.split()) > 2 for name in command.hands)
    return learner, plan if has_indices else learner.without_indices


def job_to_practise(game: Game, visitor: Visitor, command: protocol.StartPractice) -> Job | None:
    learner, plan = plan_to_practise(game, visitor, command)
    if command.kind != CASINO_TEST:
        return Job(jobs.basic_strategy, (learner.rules,))
    is_ready = isinstance(plan, PlanInForce) and not game.paused_test(learner)
    return Job(jobs.chart_and_odds, (plan,)) if is_ready else None


def start_practice(
    state: State, visitor: Visitor, command: protocol.StartPractice, found: Any
) -> State:
    game, table = state.game, state.game.table
    learner, plan = plan_to_practise(game, visitor, command)
    if isinstance(plan, IndexKey):
        raise CutcardError(STILL_WORKING)
    if table.screens != {HOST}:  # the others play on without the host
        if any(map(table.is_dealt_in, table.places_at(HOST))):
            table.check_between_rounds("go to the practice table")
        game = game.change(seating.sit_out, [HOST])
    learner = learner if command.has_a_clock else learner._replace(time_limits=TimeLimits.NONE)
    game = _leaving_practice(game)
    if command.kind != CASINO_TEST:
        plan, kind = replace(plan, chart=plan.chart or found.chart), command.kind
        kind = kind if kind == FIRST_HANDS else parse_deals(kind)
        practice = new_deals(kind, learner, plan, command.hands, game.rng)
    elif paused := game.paused_test(learner):
        practice = with_time_limits(replace(paused, is_open=True), learner.time_limits)
    else:
        practice = new_test(
            learner, replace(plan, chart=plan.chart or found[0]), found[1], game.rng
        )
    return _changing_tables(state, game.with_practice(practice))


def stop_practice(state: State) -> State:
    return _changing_tables(state, _leaving_practice(state.game).change(seating.sit_in, HOST))


def with_time_limits(test: Practice, limits: TimeLimits) -> Practice:
    """A test keeps the most relaxed that it has had, as its result says so."""
    if not test.log:
        return test
    most = max(test.log.time_limits, limits, key=lambda each: each.relaxed(1))
    return replace(test, log=replace(test.log, time_limits=most))


def take_beatable_game(game: Game) -> Game:
    return game.change(betting.set_limits, None).change_rules(Rules())


def offering_the_course(state: State, visitor: Visitor) -> State:
    """Once, to someone who has never played."""
    game, table = state.game, state.game.table
    is_new = not (table.rounds_played or table.play or game.profile().was_offered_the_course)
    if not (is_new and visitor.screen == HOST and state.hosting.is_saved) or state.cannot_save:
        return state
    state = replace(state, game=game.having_offered_the_course(), offers_the_course=True)
    return state.telling(visitor, WELCOME)


def withdrawing_the_offer(state: State) -> State:
    if not state.offers_the_course:
        return state
    return replace(state, offers_the_course=False).telling_screen(HOST, Notice("", WELCOME.topic))


def _leaving_practice(game: Game) -> Game:
    if not (practice := game.practice):
        return game
    has_begun = practice.log and practice.log.bets and not practice.is_over
    return game.with_practice(replace(practice, is_open=False) if has_begun else None)


def _changing_tables(state: State, game: Game) -> State:
    state = replace(state, game=game, practice_deadline=None)
    return withdrawing_the_offer(state).telling_screen(HOST, CoachWords("", False))
