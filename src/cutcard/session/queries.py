"""Answers that change nothing at the table: hints, the chart, the course and the report."""

from dataclasses import replace
from functools import partial
from itertools import starmap
from typing import Any

from cutcard.engine.errors import CutcardError
from cutcard.learning.coach.coach import bet_hints, bets_at, count_check
from cutcard.learning.course.answers import Answer
from cutcard.learning.drills.catalog import TABLE_CHECK
from cutcard.learning.jobs import MoveRemarks
from cutcard.learning.report.replay import replay_steps
from cutcard.learning.report.report import read_report
from cutcard.session import learning_json as shown
from cutcard.session import protocol
from cutcard.session.course_page import course_json, overview_of, plans_for_lesson
from cutcard.session.drilling import FromTheSave, ask_question, mark_answer, recording, waiting_for
from cutcard.session.effects import Read
from cutcard.session.events import Reply, Send
from cutcard.session.game import Game
from cutcard.session.notices import withdrawing_the_offer
from cutcard.session.plan_page import (
    show_draft,
    show_figures,
    show_plan,
)
from cutcard.session.practice_commands import plan_to_practise
from cutcard.session.state import State
from cutcard.session.visitor import Visitor
from cutcard.store.save import Save
from cutcard.store.scores import Score
from cutcard.strategy.index_table import IndexKey
from cutcard.table.betting import set_bet
from cutcard.table.preferences import HOST
from cutcard.table.stakes import total_stake
from cutcard.text.numbers import parse_bet


def answer_query(state: State, visitor: Visitor, query: protocol.Query, found: Any) -> State:
    """`found` is the result of any job that it waited for."""
    state, result = _answer(state, visitor, query, found)
    reply = Reply(query.id, version=state.game.table.version)
    if callable(result):
        return state.doing(Read(partial(_read, visitor.page, reply, result)))
    return state.telling(visitor, replace(reply, result=result))


def _read(page: int, reply: Reply, function: FromTheSave, save: Save) -> Send:
    try:
        return Send(page, replace(reply, result=function(save)))
    except CutcardError as error:
        return Send(page, Reply(reply.id, str(error)))


def _answer(
    state: State, visitor: Visitor, query: protocol.Query, found: Any
) -> tuple[State, object | FromTheSave]:
    game, screen, plan = state.game, visitor.screen, state.game.plan(visitor.screen)
    match query:
        case protocol.AskChart():
            return state, shown.chart_json(game.table.rules, plan, found)
        case protocol.AskBasicStrategy() | protocol.AskTrip():
            return state, found
        case protocol.AskSideOdds():
            return state, {price.terms.name: shown.price_json(price) for price in found or ()}
        case protocol.AskPlan():
            return show_plan(state, screen)
    player = visitor.own_player(game.table, query.player)
    match query:
        case protocol.AskDraft():
            return show_draft(state, screen)
        case protocol.AskFigures():
            return show_figures(state, found)
        case protocol.AskStake(place=place, amount=amount):
            number = visitor.own_place(game.table, place).number
            return state, total_stake(game.bet(set_bet, number, parse_bet(amount)).table, screen)
        case protocol.AskHint():
            return state, _hint(game, screen, found)
        case protocol.AskQuestion():
            return ask_question(state, screen, player, query, found)
        case protocol.AnswerQuestion():
            return mark_answer(state, screen, player, query, found)
        case protocol.AnswerCheck():
            return _grade_count_check(state, visitor, player, query)
        case protocol.AskCourse():
            learner = game.learner(player, screen)
            state = withdrawing_the_offer(state) if screen == HOST else state
            return state, lambda save: course_json(
                overview_of(save, game, learner, screen), learner
            )
        case protocol.AskLesson():
            plans = plans_for_lesson(game, visitor, query)
            return (
                waiting_for(state, screen, plans) if isinstance(plans, IndexKey) else (state, found)
            )
        case protocol.AskReadiness(kind=kind):
            _, own = plan_to_practise(
                game, visitor, protocol.StartPractice(kind=kind, player=player)
            )
            return waiting_for(state, screen, own) if isinstance(own, IndexKey) else (state, {})
        case protocol.AskExport(after=after):
            return state, lambda save: shown.export_json(save.history, player, after)
        case protocol.AskReport():
            return state, lambda save: shown.report_json(read_report(save.grades, player))
        case protocol.AskReplay(round=number):
            return state, lambda save: [
                *starmap(shown.step_json, replay_steps(save.history.round(number)))
            ]
    raise NotImplementedError(query)


def _hint(game: Game, screen: str, found: MoveRemarks | str | None) -> str:
    """The move; or before a deal, any plan's bet and the shoe's edge."""
    if isinstance(found, MoveRemarks):
        return found.hint
    if place := game.table.place_to_act:
        return f"It is {place.player}'s turn. Ask again on yours."
    plan = game.plan(screen)
    return " ".join([*bet_hints(bets_at(game.table, plan, screen), plan), str(found)])


def _grade_count_check(
    state: State, visitor: Visitor, player: str, query: protocol.AnswerCheck
) -> tuple[State, FromTheSave]:
    game = state.game
    if query.version != game.table.version or game.table.play:
        raise CutcardError("The table has moved on since the count was asked for.")
    if not (game.preferences(visitor.screen).count_checks and game.table.shoe.seen):
        raise CutcardError("No count was asked for.")
    question = count_check(game.scene, game.plan(visitor.screen).counting.system)
    answer = Answer(TABLE_CHECK, question, question.is_answered_by(query.answer), query.seconds)
    state = recording(state, visitor.screen, player, answer, query.version)

    def verdict(save: Save) -> str:
        score = save.scores.of(player).get(TABLE_CHECK, Score())
        tally = f"{player} has {score.right_answers} of {score.answers} checks right."
        return f"{question.verdict(query.answer)} {tally}"

    return state, verdict
