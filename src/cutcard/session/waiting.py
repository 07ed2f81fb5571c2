"""The one way to wait for the analyzer: which job each request needs, and which are done ahead."""

from dataclasses import replace
from itertools import chain

from cutcard.engine.errors import CutcardError
from cutcard.engine.rules import Rules
from cutcard.engine.view import view
from cutcard.importing.plan_options import may_need_the_chart
from cutcard.learning import jobs
from cutcard.learning.basics import BasicStrategy
from cutcard.learning.coach.coach import SPEAKS_UNASKED
from cutcard.learning.course.steps import FIRST_HANDS
from cutcard.learning.drills.catalog import needs_analyzer, parse_drill
from cutcard.session import protocol
from cutcard.session.course_page import plans_for_lesson
from cutcard.session.effects import Work
from cutcard.session.game import Game
from cutcard.session.plan_page import coaching_to_study, options_in, plans_to_simulate, rules_in
from cutcard.session.practice_commands import job_to_practise
from cutcard.session.state import State
from cutcard.session.trip_page import terms_asked
from cutcard.session.visitor import Visitor
from cutcard.strategy.chart import Chart
from cutcard.strategy.index_table import IndexKey
from cutcard.table.preferences import HOST, Standard
from cutcard.workers.job_queue import Job

_AT_EITHER_TABLE = (
    protocol.Deal, protocol.Act, protocol.SetBet, protocol.StepBet, protocol.ChangeHands,
    protocol.FreshShoe, protocol.BuyIn, protocol.AskHint, protocol.AskStake, protocol.AnswerCheck,
    protocol.CallPayout,
)  # fmt: skip


def is_for_practice(state: State, visitor: Visitor, request: protocol.Request) -> bool:
    is_practising = state.game.practice is not None and visitor.screen == HOST
    return is_practising and isinstance(request, _AT_EITHER_TABLE)


def job_for(state: State, visitor: Visitor, request: protocol.Request) -> Job | None:
    """The job whose result the request is handled with, if it needs one as the table now is."""
    practice = state.game.practice if is_for_practice(state, visitor, request) else None
    game = state.game.at_practice if practice else state.game
    screen, table = visitor.screen, game.table
    if isinstance(request, protocol.LoadPlan | protocol.AnswerQuestion):  # which name any rules
        visitor.own_player(table)
    match request:
        case protocol.Act(version=version) if version == table.version:
            is_checked = game.preferences(screen).coach in SPEAKS_UNASKED and has_warmed_up(state)
            is_checked |= practice is not None and practice.kind != FIRST_HANDS
            return _remarks_job(game, screen) if is_checked else None
        case protocol.StartPractice():
            return job_to_practise(game, visitor, request)
        case protocol.AskLesson():
            plans = plans_for_lesson(game, visitor, request)
            return None if isinstance(plans, IndexKey) else Job(jobs.lesson, plans)
        case protocol.AskHint() if table.play:
            return _remarks_job(game, screen)
        case protocol.AskHint():
            return Job(jobs.shoe_hint, (table.side_bets, table.rules, table.shoe.seen))
        case protocol.AskSideOdds() if table.side_bets:
            return Job(jobs.side_prices, (table.side_bets, table.rules, table.shoe.seen))
        case protocol.AskChart():
            return chart_job(table.rules)
        case protocol.AskBasicStrategy(rules=rules):
            return chart_job(rules)
        case protocol.AskQuestion(drill=drill) if needs_analyzer(parse_drill(drill)):
            return chart_job(table.rules)
        case protocol.AnswerQuestion(drill=drill) if needs_analyzer(parse_drill(drill)):
            return chart_job(Rules.parse(request.question.rules))
        case protocol.LoadPlan() if may_need_the_chart(options := options_in(request)):
            return chart_job(rules_in(request, options) or table.rules_to_come)
        case protocol.AskFigures() if visitor.credentials.is_host:
            return Job(jobs.plan_figures, plans_to_simulate(state))
        case protocol.AskTrip():
            visitor.check_host()
            return Job(jobs.trip_figures, (terms_asked(request, table.rules),))
    return None


def chart_job(rules: Rules) -> Job:
    return Job(jobs.basic_strategy, (rules,))


def has_warmed_up(state: State) -> bool:
    """Whether the coach can answer at once, if it can at all."""
    return state.result_of(Job(jobs.warm_up, (state.game.table.rules,))) is not None


def bots_chart(state: State) -> Chart | None:
    """The chart that bots follow. If these rules have none, the usual one serves."""
    found = state.result_of(chart_job(state.game.table.rules))
    if isinstance(found, CutcardError):
        found = state.result_of(chart_job(Rules()))
    return found.chart if isinstance(found, BasicStrategy) else None


def why_bots_are_stuck(state: State) -> str | None:
    found = state.result_of(chart_job(Rules()))
    is_stuck = state.game.table.waits_on_nobody and not bots_chart(state)
    return str(found) if is_stuck and isinstance(found, CutcardError) else None


def with_work(state: State) -> State:
    """Tells the host what is now wanted, if that has changed, and drops the other results."""
    state, index_jobs = _with_index_jobs(state)
    game, table = state.game, state.game.table
    awaited = [job_for(state, state.visitors[page], request) for page, request in state.waiting]
    speaking = {s for s in state.present if game.preferences(s).coach in SPEAKS_UNASKED}
    ahead = [chart_job(table.rules), Job(jobs.warm_up, (table.rules,))]
    if isinstance(state.result_of(ahead[0]), CutcardError):
        ahead.append(chart_job(Rules()))  # for the bots
    # While the cards land, so that a move which the coach checks does not wait for it.
    ahead += filter(None, (_remarks_job(game, screen) for screen in speaking))
    ahead += filter(None, [_remarks_job(game.at_practice, HOST)] if game.practice else [])
    # Simulations go after those, as a block of rounds cannot be paused.
    simulations = (jobs.plan_figures, jobs.trip_figures, jobs.lesson, jobs.chart_and_odds)
    soon = sorted(filter(None, [*awaited, *ahead]), key=lambda job: job.function in simulations)
    wanted = dict.fromkeys(filter(None, [*soon, *index_jobs, state.grading]))
    work = Work(
        tuple(job for job in wanted if state.result_of(job) is None),
        is_urgent=bool(awaited or speaking or index_jobs or game.practice or table.has_bots),
    )
    results = {job: result for job, result in state.results.items() if job in wanted}
    effects = () if work == state.work else (work,)
    return replace(state, results=results, work=work).doing(*effects)


def _remarks_job(game: Game, screen: str) -> Job | None:
    table, place = game.table, game.table.place_to_act
    if not (table.play and place and table.screen_of(place) == screen):
        return None
    return Job(jobs.move_remarks, (view(table.play.round), game.coaching(screen)))


def _with_index_jobs(state: State) -> tuple[State, list[Job]]:
    """The host's come first. A guest's are finished even if the guest no longer wants them."""
    game, table = state.game, state.game.table

    def awaited_by(screen: str) -> list[IndexKey]:
        is_graded = game.preferences(screen).standard is Standard.INDICES
        keys = is_graded and coaching_to_study(game, screen).awaits, state.indices_asked.get(screen)
        return [key for key in keys if key]

    def is_for_this_table(key: IndexKey) -> bool:
        return key.rules in (table.rules, table.next_rules)

    by_guests = (key for screen in sorted(table.screens - {HOST}) for key in awaited_by(screen))
    wanted = filter(None, chain([state.guests_indices], by_guests))
    guests = next(filter(is_for_this_table, wanted), None)
    keys = filter(None, [*awaited_by(HOST), guests])
    index_jobs = [state.index_job(key) for key in keys]
    return replace(state, guests_indices=guests), index_jobs
