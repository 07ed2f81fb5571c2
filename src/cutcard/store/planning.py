"""The plan that each round was played under, and the grades of its bets."""

from collections.abc import Sequence
from typing import NamedTuple

from cutcard.game.wagering import PlannedRound
from cutcard.store import codec
from cutcard.store.database import Database
from cutcard.store.faults import reading_rounds
from cutcard.store.history import IN_SPAN, spans
from cutcard.strategy.plan import Plan

_IS_PENDING = "NOT is_bet_right AND cost IS NULL"


class BetRecord(NamedTuple):
    bets: int = 0
    right: int = 0
    cost: int = 0  # cents


class Planning:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, round: int, planned: Sequence[PlannedRound]) -> None:
        for player, plan, advice, bets in planned:
            self._database.insert(
                "plans", verb="INSERT OR IGNORE", plan=(text := codec.write_plan(plan))
            )
            self._database.insert(
                "planned_rounds",
                verb="REPLACE",
                round=round,
                player=player,
                plan=self._database.value("SELECT id FROM plans WHERE plan = :text", text=text),
                is_bet_right=advice and advice.accepts(bets),
                short_by=advice and advice.wager.hands * advice.wager.cents - sum(bets),
            )

    def plans_in(self, round: int) -> dict[str, Plan]:
        """By player."""
        with reading_rounds(round, round):
            rows = self._database.run(
                "SELECT player, plans.plan FROM planned_rounds"
                " JOIN plans ON id = planned_rounds.plan WHERE round = :round",
                round=round,
            )
            return {player: codec.read_plan(text) for player, text in rows}

    def newest_pending(self) -> int | None:
        number: int | None = self._database.value(
            f"SELECT max(round) FROM planned_rounds WHERE {_IS_PENDING}"
            " AND round <= (SELECT max(number) FROM rounds)"
        )
        return number

    def price_bets(self, round: int, edge: float) -> None:
        """A wrong bet that happened to be worth more is given no credit."""
        self._database.run(
            "UPDATE planned_rounds SET cost = max(ifnull(short_by, 0) * :edge, 0)"
            f" WHERE round = :round AND {_IS_PENDING}",
            round=round,
            edge=edge,
        )

    def record_of(self, player: str) -> BetRecord:
        bets, right, cost = 0, 0, 0.0
        for span in spans(self._database):
            with reading_rounds(**span):
                [row] = self._database.run(
                    "SELECT count(is_bet_right), total(is_bet_right != 0) | 0, total(cost)"
                    f" FROM planned_rounds WHERE {IN_SPAN}",
                    **span,
                    player=player,
                )
            bets, right, cost = bets + row[0], right + row[1], cost + row[2]
        return BetRecord(bets, right, round(cost))
