"""Answers that change nothing at the table: hints, the chart, drills and the report."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import starmap
from typing import Any

from cutcard.engine.errors import CutcardError
from cutcard.engine.rules import Rules
from cutcard.learning.coach.coach import bet_hints, bets_at, count_check
from cutcard.learning.coach.plan_words import indices_heading
from cutcard.learning.drills.drill import draw_question, make_question, parse_drill
from cutcard.learning.drills.progress import record_answer, score_words
from cutcard.learning.drills.questions import TABLE_CHECK, Question
from cutcard.learning.jobs import BasicStrategy, MoveRemarks
from cutcard.learning.report.replay import replay_steps
from cutcard.learning.report.report import read_report
from cutcard.planning.in_force import Coaching, coaching_for
from cutcard.session import learning_json as shown
from cutcard.session import protocol
from cutcard.session.effects import Read
from cutcard.session.events import Json, Reply, Send
from cutcard.session.game import Game
from cutcard.session.plan_page import (
    asking_for,
    coaching_to_study,
    show_draft,
    show_figures,
    show_plan,
    why_no_indices,
)
from cutcard.session.state import State
from cutcard.session.visitor import Visitor
from cutcard.store.save import Save
from cutcard.store.scores import Score
from cutcard.table.betting import set_bet
from cutcard.table.preferences import Standard
from cutcard.table.stakes import total_stake
from cutcard.text.numbers import parse_bet

FromTheSave = Callable[[Save], object]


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
            return _question(state, screen, player, query, found)
        case protocol.AnswerQuestion():
            return _grade_answer(state, screen, player, query, found)
        case protocol.AnswerCheck():
            return _grade_count_check(state, visitor, player, query)
        case protocol.AskScores():
            rules = game.table.rules
            return state, lambda save: shown.scores_json(save.scores.of(player), plan, rules)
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


def _coaching_in(drill: str, game: Game, screen: str, rules: Rules) -> Coaching:
    if drill == "indices":
        return coaching_to_study(game, screen, rules)
    return coaching_for(Standard.BASIC, game.plan(screen), rules, {})


def _question(
    state: State, screen: str, player: str, query: protocol.AskQuestion, basics: BasicStrategy
) -> tuple[State, object]:
    drill, rules = parse_drill(query.drill), state.game.table.rules
    coaching = _coaching_in(drill, state.game, screen, rules)
    if failure := why_no_indices(state, coaching):
        raise CutcardError(failure)
    if coaching.awaits:
        waiting = {"waiting": indices_heading(coaching, state.index_progress)}
        return asking_for(state, screen, coaching.awaits), waiting

    def draw(save: Save) -> Json:
        troubles = save.scores.troubles(player, drill)
        item, seed = draw_question(drill, coaching.plan, troubles, query.last_item, state.rng)
        question = make_question(drill, coaching.plan, item, seed, basics)
        return shown.question_json(question, item, seed, rules)

    return state, draw


def _grade_answer(
    state: State, screen: str, player: str, query: protocol.AnswerQuestion, basics: BasicStrategy
) -> tuple[State, Json]:
    drill, asked = parse_drill(query.drill), query.question
    coaching = _coaching_in(drill, state.game, screen, Rules.parse(asked.rules))
    if coaching.awaits:
        raise CutcardError("Your indices are still being worked out. Try again in a moment.")
    question = make_question(drill, coaching.plan, asked.item, asked.seed, basics)
    state, is_right = _recording(state, player, question, query, asked.seed)
    score = Score(*query.so_far or ()).with_answer(is_right, query.seconds)
    verdict = question.verdict(query.answer)
    return state, {
        "right": is_right,
        "verdict": verdict,
        "score": score_words(score),
        "so_far": score,
    }


def _grade_count_check(
    state: State, visitor: Visitor, player: str, query: protocol.AnswerCheck
) -> tuple[State, FromTheSave]:
    game = state.game
    if query.version != game.table.version or game.table.play:
        raise CutcardError("The table has moved on since the count was asked for.")
    if not (game.preferences(visitor.screen).count_checks and game.table.shoe.seen):
        raise CutcardError("No count was asked for.")
    question = count_check(game.scene, game.plan(visitor.screen).counting.system)
    state, _ = _recording(state, player, question, query, query.version)

    def verdict(save: Save) -> str:
        score = save.scores.of(player).get(TABLE_CHECK, Score())
        tally = f"{player} has {score.right_answers} of {score.answers} checks right."
        return f"{question.verdict(query.answer)} {tally}"

    return state, verdict


def _recording(
    state: State,
    player: str,
    question: Question,
    query: protocol.AnswerQuestion | protocol.AnswerCheck,
    id: int,
) -> tuple[State, bool]:
    """Junk is refused. An answer that is sent again, as after a reconnection, counts once."""
    if not query.seconds >= 0:
        raise CutcardError("An answer cannot take less than no time.")
    is_right = question.is_answered_by(query.answer)

    def record(save: Save) -> None:
        with save.database.transaction():
            if save.scores.is_new_answer(player, question.drill, id % 2**63):
                record_answer(save.scores, player, question, is_right, query.seconds)

    return state.with_game(state.game.writing(record)), is_right
