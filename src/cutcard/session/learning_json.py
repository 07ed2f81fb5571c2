"""The chart, the drills and the report as the page gets them."""

from collections.abc import Collection
from dataclasses import asdict
from io import StringIO
from itertools import chain, groupby, islice

from cutcard.analysis.side_prices import SidePrice
from cutcard.analysis.wording import edge_words
from cutcard.engine.rules import Rules
from cutcard.engine.view import View
from cutcard.learning.basics import BasicStrategy
from cutcard.learning.drills.questions import Question
from cutcard.learning.report.export import write_csv
from cutcard.learning.report.replay import seat_name, wager_title
from cutcard.learning.report.report import Report, mistake_words, wrong_bet_words
from cutcard.session.events import Json
from cutcard.session.table_json import cards_json, hand_json
from cutcard.store.history import History
from cutcard.strategy.cell_codes import read_cell
from cutcard.strategy.chart_rows import UPCARDS, row_label, sections_of
from cutcard.strategy.indices import INSURANCE
from cutcard.strategy.legend import ACCURACY_COLOURS, colour_of, key_for, notes_for
from cutcard.strategy.plan import Plan
from cutcard.text.hand_words import dealer_total

ROUNDS_EXPORTED_AT_ONCE = 2000


def _grid(rows: Collection[str]) -> Json:
    sections = {
        title: [[row, row_label(row)] for row in own] for title, own in sections_of(rows).items()
    }
    return {"upcards": UPCARDS, "sections": sections}


def chart_json(rules: Rules, plan: Plan, basics: BasicStrategy) -> Json:
    best, basic_ev, *_ = basics
    chart = (plan.chart or best).under(rules)
    whose = "this chart" if chart == best else "the best chart, and not this one of your plan's"
    return _grid(chart.rows) | {
        "rows": chart.rows,
        "cells": {
            code: {"colour": colour_of(code), "title": read_cell(code).words}
            for code in {*chain(*chart.rows.values(), key_for(chart.rows))}
        },
        "key": key_for(chart.rows),
        "notes": notes_for(rules, chart.rows),
        "edge": f"Following {whose}, {edge_words(basic_ev)}.",
    }


def report_json(report: Report) -> Json:
    grid = _grid(report.rows)
    grid["sections"]["Offer"] = [[INSURANCE, "Ins."]]
    return {
        **asdict(report),
        **grid,
        "parts": report.parts,
        "side_bet_lines": report.side_bet_lines,
        "summary": report.summary,
        "betting": report.betting_words,
        "wrong_bets": [*map(wrong_bet_words, report.betting.farthest)],
        "costliest": [
            [each.round, each.number, mistake_words(each), f"{each.row} {each.upcard}"]
            for each in report.costliest
        ],
        "colours": ACCURACY_COLOURS,
    }


def export_json(history: History, player: str, after: int) -> Json:
    """Some whole rounds at a time. `last` is None once there are no more."""
    rounds = groupby(history.seats(player, after=max(after, 0)), key=lambda seat: seat.round)
    seats = [seat for _, each in islice(rounds, ROUNDS_EXPORTED_AT_ONCE) for seat in each]
    write_csv(text := StringIO(), seats, header=not after)
    return {"text": text.getvalue(), "last": seats[-1].round if seats else None}


def question_json(question: Question, seed: int, rules: Rules) -> Json:
    return {
        "id": {"item": (question.drill, question.item), "seed": seed, "rules": str(rules)},
        "step": question.step,
        "prompt": question.prompt,
        "choices": [[move, move.key, label] for move, label in question.choices.items()],
        "numbers": [[f"{number:g}", "", label] for number, label in question.numbers.items()],
        "piles": [[whose, [*map(str, cards)]] for whose, cards in question.cards_shown],
        "flashes": [*map(str, question.flashes)],
        "tray": question.tray and [*question.tray, question.tray[1] // len(rules.deck)],
    }


def step_json(view: View, words: str) -> Json:
    """The seat in play, or in the end every seat."""
    shown = [
        (number, seat)
        for number, seat in enumerate(view.seats)
        if view.turn is None or view.turn.seat == number
    ]
    hands = [
        hand_json(hand, view.rules)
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
    dealer = {"cards": cards_json(view.dealer_cards), "value": dealer_total(view)}
    return {"words": words, "dealer": dealer, "hands": hands, "wagers": wagers}


def price_json(price: SidePrice) -> Json:
    return {
        "words": price.lines()[0],
        "often": [row[2] for row in price.rows()],
        "lines": price.lines(),
    }
