"""Answers that change nothing at the table: hints, the chart, drills and the report."""

from dataclasses import asdict
from random import Random

from cutcard.analysis.wording import edge_words
from cutcard.engine.errors import CutcardError
from cutcard.engine.view import View
from cutcard.game.scene import Scene
from cutcard.session import protocol
from cutcard.session.news import Json, Letter, Reply
from cutcard.session.updates import cards_json, hand_json
from cutcard.session.visitor import Visitor
from cutcard.strategy.chart import SECTIONS, UPCARDS, row_label
from cutcard.strategy.legend import ACCURACY_COLOURS, COLOURS, key_for, notes_for
from cutcard.training.drills import Drill
from cutcard.training.progress import score_words
from cutcard.training.questions import DRILLS, Question, introduction
from cutcard.training.report import Report, mistake_words, read_report
from cutcard.training.retelling import retell

_CHART_ROWS = {title: [[row, row_label(row)] for row in rows] for title, rows in SECTIONS.items()}
_GRID = {"upcards": UPCARDS, "sections": _CHART_ROWS}


def answer(request: protocol.Lesson, visitor: Visitor, scene: Scene) -> Letter:
    try:
        reply = Reply(request.id, result=_teach(request, visitor, scene), version=scene.version)
    except CutcardError as error:
        reply = Reply(request.id, str(error))
    return Letter(visitor.page, reply)


def _teach(request: protocol.Lesson, visitor: Visitor, scene: Scene) -> object:
    game = visitor.game
    if isinstance(request, protocol.AskChart):
        return _chart(scene)
    player = visitor.own_player(request.player)
    match request:
        case protocol.AskHint():
            acting = scene.spot_to_act
            if acting and game.table.players[acting.name].screen != visitor.screen:
                return f"It is {acting.name}'s turn. Ask again on yours."
            return visitor.coach.hint(scene)
        case protocol.AskScores():
            scores = game.save.scores.of(player)
            system = game.count_system(visitor.screen)
            return [
                [name, title, score_words(scores.get(name)), introduction(name, system)]
                for name, title in DRILLS.items()
            ]
        case protocol.AskQuestion(drill=name, anew=anew):
            if anew or not visitor.drill:
                system = game.count_system(visitor.screen)
                visitor.drill = Drill(name, game.save.scores, player, scene.rules, system, Random())
            return _question(visitor.drill.ask())
        case protocol.AnswerQuestion(answer=typed, seconds=seconds):
            if not visitor.drill:
                raise CutcardError("That drill has ended. Start it again.")
            is_right, verdict = visitor.drill.answer(typed, _checked(seconds))
            return {
                "right": is_right,
                "verdict": verdict,
                "score": score_words(visitor.drill.score),
            }
        case protocol.AnswerCheck(answer=typed, seconds=seconds):
            return visitor.coach.answer_check(player, typed, _checked(seconds))
        case protocol.AskReport():
            return _report(read_report(game.save.grades, player))
        case protocol.AskReplay(round=number):
            return [_step(view, words) for view, words in retell(game.save.history.round(number))]
    raise NotImplementedError(request)


def needs_analyzer(request: protocol.Lesson) -> bool:
    if isinstance(request, protocol.AskQuestion):
        return Drill.needs_analyzer(request.drill)
    return isinstance(request, protocol.AskChart | protocol.AskHint)


def _checked(seconds: float) -> float:
    if not seconds >= 0:
        raise CutcardError("An answer cannot take less than no time.")
    return seconds


def _chart(scene: Scene) -> Json:
    from cutcard.analysis.analysis import off_the_top

    analysis = off_the_top(scene.rules)
    return _GRID | {
        "rows": analysis.chart.rows,
        "colours": COLOURS,
        "key": key_for(analysis.chart),
        "notes": notes_for(scene.rules),
        "edge": f"Following this chart, {edge_words(analysis.basic_ev)}.",
    }


def _report(report: Report) -> Json:
    return {
        **asdict(report),
        **_GRID,
        "luck": report.luck,
        "summary": report.summary,
        "costliest": [[each.round, each.number, mistake_words(each)] for each in report.costliest],
        "colours": ACCURACY_COLOURS,
    }


def _question(question: Question) -> Json:
    return {
        "prompt": question.prompt,
        "choices": [[move, move.key] for move in question.choices],
        "hand": [*map(str, question.hand)],
        "dealer": [str(question.upcard)] if question.upcard else [],
        "flashes": [*map(str, question.flashes)],
        "tray": question.tray,
    }


def _step(view: View, words: str) -> Json:
    seat = view.turn.seat if view.turn else None
    hands = [
        hand
        for index, each in enumerate(view.seats)
        if seat in (None, index)
        for hand in each.hands
    ]
    return {
        "words": words,
        "dealer": cards_json(view.dealer_cards),
        "hands": [*map(hand_json, hands)],
    }
