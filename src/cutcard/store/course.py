"""A player's record in the course: its steps, and the casino tests."""

import json
from typing import NamedTuple

from cutcard.store.casino_log import CasinoLog
from cutcard.store.codec import parsed, structured
from cutcard.store.database import Database
from cutcard.store.faults import BadValueError


class StepRecord(NamedTuple):
    recent: str = ""  # a 1 or a 0 for each of the latest tries, the oldest first
    is_passed: bool = False


class PastTest(NamedTuple):
    log: CasinoLog
    answers: int  # that the player had given in all the drills by then


class CourseRecords:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, player: str, step: str) -> dict[str, StepRecord]:
        """By the terms that it was tried on."""
        rows = self._database.run(
            "SELECT terms, printf('%s', recent), is_passed FROM course_steps"
            " WHERE player = :player AND step = :step",
            player=player,
            step=step,
        )
        return {terms: StepRecord(recent, bool(is_passed)) for terms, recent, is_passed in rows}

    def write(self, player: str, step: str, terms: str, record: StepRecord) -> None:
        whose = {"player": player, "step": step, "terms": terms}
        self._database.insert("course_steps", verb="REPLACE", **whose, **record._asdict())

    def add_test(self, player: str, terms: str, log: CasinoLog) -> None:
        self._database.run(
            "INSERT INTO casino_tests SELECT :player, :terms, :log, total(answers)"
            " FROM drill_scores WHERE player = :player",
            player=player,
            terms=terms,
            log=json.dumps(log, default=vars),
        )

    def tests(self, player: str, terms: str, most: int) -> list[PastTest]:
        """The latest first. A damaged one ends the list."""
        rows = self._database.run(
            "SELECT log, answers FROM casino_tests WHERE player = :player AND terms = :terms"
            " ORDER BY rowid DESC LIMIT :most",
            player=player,
            terms=terms,
            most=most,
        )
        tests = []
        for log, answers in rows:
            try:
                tests.append(PastTest(structured(CasinoLog, parsed(log, dict)), answers))
            except BadValueError:
                break
        return tests
