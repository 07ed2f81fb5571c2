"""The chart, the drills and the report as the page gets them."""

from collections.abc import Mapping
from dataclasses import asdict
from io import StringIO
from itertools import groupby, islice

from cutcard.analysis.side_prices import SidePrice
from cutcard.analysis.wording import edge_words
from cutcard.engine.rules import Rules
from cutcard.engine.view import View
from cutcard.learning.drills.progress import score_words
from cutcard.learning.drills.questions import (
    TABLE_CHECK,
    TABLE_CHECK_TITLE,
    Question,
    drills_for,
    introduction,
)
from cutcard.learning.jobs import BasicStrategy
from cutcard.learning.report.export import write_csv
from cutcard.learning.report.replay import seat_name, wager_title
from cutcard.learning.report.report import Report, mistake_words, wrong_bet_words
from cutcard.session.events import Json
from cutcard.session.table_json import cards_json, hand_json
from cutcard.store.history import History
from cutcard.store.scores import Score
from cutcard.strategy.chart_rows import SECTIONS, UPCARDS, row_label
from cutcard.strategy.indices import INSURANCE
from cutcard.strategy.legend import ACCURACY_COLOURS, COLOURS, key_for, notes_for
from cutcard.strategy.plan import Plan

ROUNDS_EXPORTED_AT_ONCE = 2000


_CHART_ROWS = {title: [[row, row_label(row)] for row in rows] for title, rows in SECTIONS.items()}


_GRID = {"upcards": UPCARDS, "sections": _CHART_ROWS}


def chart_json(rules: Rules, plan: Plan, basics: BasicStrategy) -> Json:
    best, basic_ev, _ = basics
    chart = plan.chart or best
    whose = "this chart" if chart == best else "the best chart, and not this one of your plan's"
    return _GRID | {
        "rows": chart.rows,
        "colours": COLOURS,
        "key": key_for(chart.rows),
        "notes": notes_for(rules),
        "edge": f"Following {whose}, {edge_words(basic_ev)}.",
    }


def report_json(report: Report) -> Json:
    return {
        **asdict(report),
        "upcards": UPCARDS,
        "sections": _CHART_ROWS | {"Offer": [[INSURANCE, "Ins."]]},
        "parts": report.parts,
        "side_bet_lines": report.side_bet_lines,
        "summary": report.summary,
        "betting": report.betting_words,
        "wrong_bets": [*map(wrong_bet_words, report.betting.farthest)],
        "costliest": [[each.round, each.number, mistake_words(each)] for each in report.costliest],
        "colours": ACCURACY_COLOURS,
    }


def scores_json(scores: Mapping[str, Score], plan: Plan) -> Json:
    checks = scores.get(TABLE_CHECK)
    return {
        "drills": [
            [name, title, score_words(scores.get(name)), introduction(name, plan.counting.system)]
            for name, title in drills_for(plan).items()
        ],
        "checks": f"{TABLE_CHECK_TITLE}: {score_words(checks)}" if checks else "",
    }


def export_json(history: History, player: str, after: int) -> Json:
    """Some whole rounds at a time. `last` is None once there are no more."""
    rounds = groupby(history.seats(player, after=max(after, 0)), key=lambda seat: seat.round)
    seats = [seat for _, each in islice(rounds, ROUNDS_EXPORTED_AT_ONCE) for seat in each]
    write_csv(text := StringIO(), seats, header=not after)
    return {"text": text.getvalue(), "last": seats[-1].round if seats else None}


def question_json(question: Question, item: str, seed: int, rules: Rules) -> Json:
    return {
        "id": {"item": item, "seed": seed, "rules": str(rules)},
        "step": question.step,
        "prompt": question.prompt,
        "choices": [[move, move.key] for move in question.choices],
        "hand": [*map(str, question.hand)],
        "dealer": [str(question.upcard)] if question.upcard else [],
        "flashes": [*map(str, question.flashes)],
        "tray": question.tray,
    }


def step_json(view: View, words: str) -> Json:
    """The seat in play, or in the end every seat."""
    shown = [
        (number, seat)
        for number, seat in enumerate(view.seats)
        if view.turn is None or view.turn.seat == number
    ]
    hands = [
        hand_json(hand)
        | {"name": seat_name(view.seats, number), "in_play": view.turn == (number, index)}
        for number, seat in shown
        for index, hand in enumerate(seat.hands)
    ]
    wagers = [
        {"name": seat_name(view.seats, number), "title": wager_title(wager, seat, view.rules)}
        | {"bet": wager.bet, "net": wager.net}
        for number, seat in shown
        for wager in seat.wagers
    ]
    dealer = {"cards": cards_json(view.dealer_cards), "value": str(view.dealer_value or "")}
    return {"words": words, "dealer": dealer, "hands": hands, "wagers": wagers}


def price_json(price: SidePrice) -> Json:
    return {
        "words": price.lines()[0],
        "often": [row[2] for row in price.rows()],
        "lines": price.lines(),
    }
