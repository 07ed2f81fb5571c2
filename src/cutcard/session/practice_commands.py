"""Going to the practice table, and back to the real one."""

from dataclasses import replace
from typing import Any

from cutcard.engine.errors import CutcardError
from cutcard.learning import jobs
from cutcard.learning.course.learner import Learner
from cutcard.learning.course.practice_deals import parse_deals
from cutcard.learning.course.practice_table import new_deals, new_test, paused_for
from cutcard.learning.course.steps import CASINO_TEST, FIRST_HANDS
from cutcard.learning.drills.items import names_an_index
from cutcard.session import protocol
from cutcard.session.events import CoachWords, Notice
from cutcard.session.game import Game
from cutcard.session.notices import withdrawing_the_offer
from cutcard.session.state import State
from cutcard.session.visitor import Visitor
from cutcard.store.practice import Practice
from cutcard.strategy.index_table import IndexKey
from cutcard.strategy.plan import PlanInForce
from cutcard.table import seating
from cutcard.table.preferences import HOST, TimeLimits
from cutcard.workers.job_queue import Job

STILL_WORKING = "Your indices are still being worked out. Try again in a moment."
IN_PLAY = "You have cards at your own table. Finish that round first."


def plan_to_practise(
    game: Game, visitor: Visitor, command: protocol.StartPractice
) -> tuple[Learner, PlanInForce | IndexKey]:
    visitor.check_host()
    learner = game.learner(visitor.own_player(game.table, command.player))
    if command.kind == CASINO_TEST:
        return learner, learner.in_force
    drill = "mixed" if command.kind == FIRST_HANDS else parse_deals(command.kind)
    plan = learner.plan_for(drill)
    has_indices = drill == "indices" or any(map(names_an_index, command.hands))
    return learner, plan if has_indices else learner.without_indices


def job_to_practise(game: Game, visitor: Visitor, command: protocol.StartPractice) -> Job | None:
    learner, plan = plan_to_practise(game, visitor, command)
    if command.kind != CASINO_TEST:
        return Job(jobs.basic_strategy, (learner.rules,))
    is_ready = isinstance(plan, PlanInForce) and CASINO_TEST not in paused_for(
        learner, game.practices
    )
    return Job(jobs.chart_and_odds, (plan,)) if is_ready else None


def start_practice(
    state: State, visitor: Visitor, command: protocol.StartPractice, found: Any
) -> State:
    game, table = state.game, state.game.table
    learner, plan = plan_to_practise(game, visitor, command)
    if isinstance(plan, IndexKey):
        raise CutcardError(STILL_WORKING)
    if any(map(table.is_dealt_in, table.places_at(HOST))):
        raise CutcardError(IN_PLAY)
    game = game.change(seating.sit_out, [HOST])  # so that no guest waits for the host
    learner = learner if command.has_a_clock else learner._replace(time_limits=TimeLimits.NONE)
    game = _leaving_practice(game)
    if paused := paused_for(learner, game.practices).get(command.kind):
        log = paused.log and replace(paused.log, was_paused=True)
        practice = with_time_limits(replace(paused, is_open=True, log=log), learner.time_limits)
    elif command.kind != CASINO_TEST:
        plan, kind = replace(plan, chart=plan.chart or found.chart), command.kind
        kind = kind if kind == FIRST_HANDS else parse_deals(kind)
        practice = new_deals(kind, learner, plan, command.hands, game.rng)
    else:
        practice = new_test(
            learner, replace(plan, chart=plan.chart or found[0]), found[1], game.rng
        )
    return _at_another_table(state, game.with_practice(practice))


def stop_practice(state: State) -> State:
    return _at_another_table(state, _leaving_practice(state.game).change(seating.sit_in, HOST))


def with_time_limits(test: Practice, limits: TimeLimits) -> Practice:
    """A test keeps the most relaxed that it has had, as its result says so."""
    if not test.log:
        return test
    most = max(test.log.time_limits, limits, key=lambda each: each.relaxed(1))
    return replace(test, log=replace(test.log, time_limits=most))


def _leaving_practice(game: Game) -> Game:
    if not (practice := game.practice):
        return game
    has_begun = practice.log.bets if practice.log else practice.table.rounds_played
    is_kept = has_begun and practice.kind in (FIRST_HANDS, CASINO_TEST) and not practice.is_over
    return game.with_practice(replace(practice, is_open=False) if is_kept else None)


def _at_another_table(state: State, game: Game) -> State:
    state = replace(state, game=game, practice_deadline=None)
    state = withdrawing_the_offer(state).telling_screen(HOST, Notice("", "clock"))
    return state.telling_screen(HOST, CoachWords("", False))
