"""Answers that change nothing at the table: hints, the chart, drills and the report."""

from collections.abc import Mapping
from dataclasses import asdict
from io import StringIO
from itertools import groupby, islice
from random import Random

from cutcard.analysis.wording import edge_words
from cutcard.engine.errors import CutcardError
from cutcard.engine.rules import Rules
from cutcard.engine.view import View
from cutcard.learning.analyst import Analyst
from cutcard.learning.coach.plan_words import indices_heading
from cutcard.learning.drills.drill import Drill, Ticket, needs_analyzer
from cutcard.learning.drills.progress import score_words
from cutcard.learning.drills.questions import (
    TABLE_CHECK,
    TABLE_CHECK_TITLE,
    drills_for,
    introduction,
)
from cutcard.learning.report.export import write_csv
from cutcard.learning.report.replay import retell, wager_title
from cutcard.learning.report.report import Report, mistake_words, read_report, wrong_bet_words
from cutcard.session import protocol
from cutcard.session.events import Json, Letter, Reply
from cutcard.session.plan_page import outlook_lesson, plan_lesson, prospect_lesson
from cutcard.session.updates import cards_json, hand_json
from cutcard.session.visitor import Visitor
from cutcard.store.history import History
from cutcard.store.scores import Score, Scores
from cutcard.strategy.chart import SECTIONS, UPCARDS, row_label
from cutcard.strategy.indices import INSURANCE
from cutcard.strategy.legend import ACCURACY_COLOURS, COLOURS, key_for, notes_for
from cutcard.strategy.plan import Plan
from cutcard.table.scene import Scene

ROUNDS_EXPORTED_AT_ONCE = 2000
_CHART_ROWS = {title: [[row, row_label(row)] for row in rows] for title, rows in SECTIONS.items()}
_GRID = {"upcards": UPCARDS, "sections": _CHART_ROWS}


def answer(request: protocol.Lesson, visitor: Visitor, scene: Scene) -> Letter:
    try:
        reply = Reply(request.id, result=_teach(request, visitor, scene), version=scene.version)
    except CutcardError as error:
        reply = Reply(request.id, str(error))
    return Letter(visitor.page, reply)


def _teach(request: protocol.Lesson, visitor: Visitor, scene: Scene) -> object:
    game, analyst = visitor.game, visitor.coach.analyst
    if isinstance(request, protocol.AskChart):
        return _chart(scene.rules, game.plan(visitor.screen), analyst)
    if isinstance(request, protocol.AskSideOdds):
        return {
            price.terms.name: {"words": price.lines()[0], "often": [row[2] for row in price.rows()]}
            for price in visitor.coach.side_prices(scene)
        }
    if isinstance(request, protocol.AskPlan):
        return plan_lesson(visitor)
    player = visitor.own_player(request.player)
    match request:
        case protocol.AskProspect():
            return prospect_lesson(visitor)
        case protocol.AskOutlook():
            return outlook_lesson(visitor)
        case protocol.AskHint():
            acting = scene.spot_to_act
            if acting and game.table.players[acting.name].screen != visitor.screen:
                return f"It is {acting.name}'s turn. Ask again on yours."
            return visitor.coach.hint(scene)
        case protocol.AskScores():
            return _scores(game.save.scores.of(player), game.plan(visitor.screen))
        case protocol.AskQuestion(drill=name, last_item=last_item):
            plan = _plan_for(name, visitor)
            if plan.top and name == "indices":
                return {"waiting": indices_heading(plan, scene.rules, analyst.index_progress)}
            drill = Drill(name, game.save.scores, player, scene.rules, plan, Random())
            return _question(drill.draw(last_item), analyst)
        case protocol.AnswerQuestion():
            return _mark(
                request, game.save.scores, player, _plan_for(request.drill, visitor), analyst
            )
        case protocol.AskExport(after=after):
            return _export(game.save.history, player, after)
        case protocol.AnswerCheck(answer=typed, seconds=seconds):
            return visitor.coach.answer_check(player, typed, _checked(seconds))
        case protocol.AskReport():
            return _report(read_report(game.save.grades, player))
        case protocol.AskReplay(round=number):
            return [_step(view, words) for view, words in retell(game.save.history.round(number))]
    raise NotImplementedError(request)


def _plan_for(drill: str, visitor: Visitor) -> Plan:
    game, screen = visitor.game, visitor.screen
    return game.planner.plan_to_study(screen) if drill == "indices" else game.plan(screen)


def must_wait(request: protocol.Lesson, analyst: Analyst) -> bool:
    match request:
        case protocol.AskHint():
            return not (analyst.is_ready() or analyst.has_failed)
        case protocol.AskQuestion(drill=drill) | protocol.AnswerQuestion(drill=drill):
            return needs_analyzer(drill) and not analyst.has_chart()
    return isinstance(request, protocol.AskChart) and not analyst.has_chart()


def _checked(seconds: float) -> float:
    if not seconds >= 0:
        raise CutcardError("An answer cannot take less than no time.")
    return seconds


def _chart(rules: Rules, plan: Plan, analyst: Analyst) -> Json:
    best, basic_ev, _ = analyst.basics(rules)
    chart = plan.chart or best
    whose = "this chart" if chart == best else "the best chart, and not this one of your plan's"
    return _GRID | {
        "rows": chart.rows,
        "colours": COLOURS,
        "key": key_for(chart),
        "notes": notes_for(rules),
        "edge": f"Following {whose}, {edge_words(basic_ev)}.",
    }


def _report(report: Report) -> Json:
    return {
        **asdict(report),
        "upcards": UPCARDS,
        "sections": _CHART_ROWS | {"Offer": [[INSURANCE, "Ins."]]},
        "parts": report.parts,
        "side_bet_lines": report.side_bet_lines,
        "summary": report.summary,
        "betting": report.betting_words,
        "wrong_bets": [*map(wrong_bet_words, report.wrong_bets)],
        "costliest": [[each.round, each.number, mistake_words(each)] for each in report.costliest],
        "colours": ACCURACY_COLOURS,
    }


def _scores(scores: Mapping[str, Score], plan: Plan) -> Json:
    checks = scores.get(TABLE_CHECK)
    return {
        "drills": [
            [name, title, score_words(scores.get(name)), introduction(name, plan.counting.system)]
            for name, title in drills_for(plan).items()
        ],
        "checks": f"{TABLE_CHECK_TITLE}: {score_words(checks)}" if checks else "",
    }


def _mark(
    request: protocol.AnswerQuestion, scores: Scores, player: str, plan: Plan, analyst: Analyst
) -> Json:
    stub = request.stub
    rules = Rules.parse(stub.rules)
    drill = Drill(request.drill, scores, player, rules, plan, Random())
    drill.score = Score(*request.so_far or ())
    question = Ticket(drill.name, stub.item, stub.seed, rules, plan).question(analyst)
    is_right = drill.answer(question, request.answer, _checked(request.seconds))
    return {
        "right": is_right,
        "verdict": question.verdict(request.answer),
        "score": score_words(drill.score),
        "so_far": drill.score,
    }


def _export(history: History, player: str, after: int) -> Json:
    """Some whole rounds at a time. `last` is None once there are no more."""
    rounds = groupby(history.seats(player, after=max(after, 0)), key=lambda seat: seat.round)
    seats = [seat for _, each in islice(rounds, ROUNDS_EXPORTED_AT_ONCE) for seat in each]
    write_csv(text := StringIO(), seats, header=not after)
    return {"text": text.getvalue(), "last": seats[-1].round if seats else None}


def _question(ticket: Ticket, analyst: Analyst) -> Json:
    question = ticket.question(analyst)
    stub = {"item": ticket.item, "seed": ticket.seed, "rules": str(ticket.rules)}
    return {
        "stub": stub,
        "step": question.step,
        "prompt": question.prompt,
        "choices": [[move, move.key] for move in question.choices],
        "hand": [*map(str, question.hand)],
        "dealer": [str(question.upcard)] if question.upcard else [],
        "flashes": [*map(str, question.flashes)],
        "tray": question.tray,
    }


def _step(view: View, words: str) -> Json:
    """The seat in play, or in the end every seat."""
    shown = [
        (number, seat)
        for number, seat in enumerate(view.seats)
        if view.turn is None or view.turn.seat == number
    ]
    hands = [
        hand_json(hand) | {"name": seat.bet.owner, "in_play": view.turn == (number, index)}
        for number, seat in shown
        for index, hand in enumerate(seat.hands)
    ]
    wagers = [
        {"name": seat.bet.owner, "title": wager_title(wager, seat, view.rules)}
        | {"bet": wager.bet, "net": wager.net}
        for _, seat in shown
        for wager in seat.wagers
    ]
    dealer = {"cards": cards_json(view.dealer_cards), "value": str(view.dealer_value or "")}
    return {"words": words, "dealer": dealer, "hands": hands, "wagers": wagers}
