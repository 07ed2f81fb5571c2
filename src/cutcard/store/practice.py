"""The practice table, which has its own chips and no history."""

import json
from dataclasses import dataclass, replace

from cutcard.store import codec
from cutcard.store.casino_log import CasinoLog
from cutcard.store.database import Database
from cutcard.store.faults import BadValueError
from cutcard.strategy.plan import PlanInForce
from cutcard.table.players import Player
from cutcard.table.table import Table

DAMAGED = "A practice table in the save was damaged, and has been closed."


@dataclass(frozen=True)
class Practice:
    kind: str  # the first hands, a kind of practice deal, or the casino test
    player: str
    terms: str  # of the step that it may pass
    plan: PlanInForce  # with a chart
    table: Table
    hands: tuple[str, ...] = ()  # the items of the drills that are dealt
    log: CasinoLog | None = None
    is_over: bool = False
    is_open: bool = True  # or else it is paused

    def follows(self, other: "Practice") -> bool:
        """Whether the two are one player's go at the same thing."""
        own, its = ((p.kind, p.player, p.terms, p.table.rules) for p in (self, other))
        return own == its


@dataclass
class _StoredPractice:
    kind: str
    terms: str
    plan: str
    table: str
    players: list[Player]
    rounds_played: int
    last: str | None
    hands: tuple[str, ...]
    log: CasinoLog | None
    is_over: bool


def write_practices(database: Database, practices: tuple[Practice, ...]) -> None:
    with database.transaction():
        database.run("DELETE FROM practice")
        for each in practices:
            table = each.table
            last = codec.write_record(table.last) if table.last else None
            stored = _StoredPractice(
                each.kind, each.terms, codec.write_plan(each.plan.pinned()),
                codec.write_table(table), [*table.players.values()], table.rounds_played,
                last, each.hands, each.log, each.is_over,
            )  # fmt: skip
            state = json.dumps(stored, default=vars)
            database.insert("practice", player=each.player, is_open=each.is_open, state=state)


def read_practices(database: Database, notices: list[str]) -> tuple[Practice, ...]:
    """The rest of the save does not depend on them, so a damaged one is only dropped."""
    practices = []
    for player, is_open, state in database.run("SELECT player, is_open, state FROM practice"):
        try:
            practices.append(_read(player, bool(is_open), state))
        except BadValueError:
            notices.append(DAMAGED)
    return tuple(practices)


def _read(player: str, is_open: bool, state: object) -> Practice:
    stored = codec.structured(_StoredPractice, codec.parsed(state, dict))
    last = codec.read_record(stored.last) if stored.last else None
    table = codec.read_table(stored.table, {each.name: each for each in stored.players}, last)
    plan = codec.read_plan(stored.plan)
    return Practice(
        stored.kind, player, stored.terms, plan.in_force(table.rules, plan.indices, plan.made_for),
        replace(table, rounds_played=stored.rounds_played), stored.hands, stored.log,
        stored.is_over, is_open,
    )  # fmt: skip
