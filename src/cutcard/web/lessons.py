"""Answers that change nothing at the table: hints, the chart, drills and the report.

They are worked out on another thread, so that play goes on meanwhile.
"""

from dataclasses import asdict
from random import Random

from cutcard.analysis.chart import SECTIONS, UPCARDS, row_label
from cutcard.analysis.chart_art import ACCURACY_COLOURS, COLOURS, key_for, notes_for
from cutcard.analysis.wording import edge_words
from cutcard.engine.errors import CutcardError
from cutcard.engine.view import View
from cutcard.game.history import read_round
from cutcard.game.scene import Scene
from cutcard.training.drills import Drill
from cutcard.training.progress import Score, read_scores
from cutcard.training.questions import DRILLS, Question, introduction
from cutcard.training.report import Report, read_report
from cutcard.training.retelling import retell
from cutcard.web import protocol
from cutcard.web.scenes import Json, hand_json
from cutcard.web.visitor import Visitor

_CHART_ROWS = {title: [[row, row_label(row)] for row in rows] for title, rows in SECTIONS.items()}
_GRID = {"upcards": UPCARDS, "sections": _CHART_ROWS}


def teach(request: protocol.Lesson, visitor: Visitor, scene: Scene) -> object:
    game = visitor.game
    if isinstance(request, protocol.AskChart):
        return _chart(scene)
    player = visitor.own_player(request.player)
    match request:
        case protocol.AskHint():
            acting = scene.spot_to_act
            if acting and game.table.players[acting.name].screen != visitor.screen:
                return f"It is {acting.name}'s turn. Ask again on yours."
            return visitor.tutor.hint(scene)
        case protocol.AskScores():
            with game.save.reading() as database:
                scores = read_scores(database, player)
            system = game.count_system(visitor.screen)
            return [
                [name, title, str(scores.get(name, Score())), introduction(name, system)]
                for name, title in DRILLS.items()
            ]
        case protocol.AskQuestion(drill=name, seconds_a_card=pace, anew=anew):
            if anew or not visitor.drill:
                system = game.count_system(visitor.screen)
                visitor.drill = Drill(name, game.save, player, scene.rules, system, Random())
            return _question(visitor.drill.ask(pace))
        case protocol.AnswerQuestion(answer=answer):
            if not visitor.drill:
                raise CutcardError("That drill has ended. Start it again.")
            is_right, verdict = visitor.drill.answer(answer)
            return {"right": is_right, "verdict": verdict, "score": str(visitor.drill.score)}
        case protocol.AnswerCheck(answer=answer):
            return visitor.tutor.answer_check(player, answer)
        case protocol.AskReport():
            with game.save.reading() as database:
                report = read_report(database, player)
            return _report(report)
        case protocol.AskReplay(round=number):
            with game.save.reading() as database:
                steps = retell(read_round(database, number))
            return [_step(view, words) for view, words in steps]
    raise NotImplementedError(request)


def needs_analyzer(request: protocol.Lesson) -> bool:
    if isinstance(request, protocol.AskQuestion):
        return Drill.needs_analyzer(request.drill)
    return isinstance(request, protocol.AskChart | protocol.AskHint)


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
        "costliest": [[each.round, each.number, str(each)] for each in report.costliest],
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
    dealer = [*map(str, view.dealer.cards), *[None] * view.has_hole_card]
    return {"words": words, "dealer": dealer, "hands": [*map(hand_json, hands)]}
