"""The plan and the standard that each round was played under, and the grades of its bets."""

from collections.abc import Mapping, Sequence

from cutcard.planning.bets import BetAdvice, PlannedRound
from cutcard.planning.in_force import ChangeOfStandard
from cutcard.store import codec
from cutcard.store.database import Database
from cutcard.store.faults import BadValueError, reading_rounds
from cutcard.strategy.plan import Plan
from cutcard.table.preferences import Standard

_BET_IS_PENDING = "NOT is_bet_right AND cost IS NULL"
_LEAVING_IS_PENDING = "stake AND cost IS NULL"


class RoundPlans:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, round: int, planned: Sequence[PlannedRound]) -> None:
        for player, plan, advice, bets in planned:
            self._database.insert(
                "planned_rounds",
                verb="REPLACE",
                round=round,
                player=player,
                plan=self._id_of(plan),
                is_bet_right=advice and advice.accepts(bets),
                short_by=advice and advice.bet.stake - sum(bets),
            )

    def add_leaving(self, round: int, advised: Mapping[str, BetAdvice]) -> None:
        for player, advice in advised.items():
            self._database.insert(
                "left_shoes", verb="REPLACE", round=round, player=player, stake=advice.bet.stake
            )

    def add_change(self, round: int, change: ChangeOfStandard) -> None:
        """The first in a round also records what held from the deal."""
        rows = ("INSERT OR IGNORE", 0, change.before), ("REPLACE", change.moves_made, change.after)
        for verb, first_move, (standard, plan) in rows:
            self._database.insert(
                "changed_standards",
                verb=verb,
                round=round,
                player=change.player,
                first_move=first_move,
                standard=standard,
                plan=self._id_of(plan),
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

    def standards_in(self, round: int, player: str) -> list[tuple[int, Standard, Plan | None]]:
        """Each from its first move. There are none unless the player changed theirs."""
        with reading_rounds(round, round):
            rows = self._database.run(
                "SELECT first_move, standard, plans.plan FROM changed_standards"
                " JOIN plans ON id = changed_standards.plan"
                " WHERE round = :round AND player = :player ORDER BY first_move",
                round=round,
                player=player,
            )
            if rows and rows[0]["first_move"] != 0:
                raise BadValueError("no standard for the first move")
            return [
                (codec.typed(first, int), codec.member(Standard, standard), codec.read_plan(text))
                for first, standard, text in rows
            ]

    def newest_pending(self) -> int | None:
        played = "round <= (SELECT max(number) FROM rounds)"
        queries = (
            f"SELECT max(round) FROM planned_rounds WHERE {_BET_IS_PENDING} AND {played}",
            f"SELECT max(round) FROM left_shoes WHERE {_LEAVING_IS_PENDING} AND {played}",
        )
        return max(filter(None, map(self._database.value, queries)), default=None)

    def has_unpriced_leaving(self, round: int) -> bool:
        query = f"SELECT 1 FROM left_shoes WHERE round = :round AND {_LEAVING_IS_PENDING}"
        return bool(self._database.value(query, round=round))

    def price_bets(self, round: int, edge: float) -> None:
        """A wrong bet that happened to be worth more is given no credit."""
        self._database.run(
            "UPDATE planned_rounds SET cost = max(ifnull(short_by, 0) * :edge, 0)"
            f" WHERE round = :round AND {_BET_IS_PENDING}",
            round=round,
            edge=edge,
        )

    def price_leaving(self, round: int, edge: float) -> None:
        """`edge` is the shoe's, after that round."""
        self._database.run(
            "UPDATE left_shoes SET cost = max(stake * :edge, 0)"
            f" WHERE round = :round AND {_LEAVING_IS_PENDING}",
            round=round,
            edge=edge,
        )

    def _id_of(self, plan: Plan) -> int:
        text = codec.write_plan(plan)
        self._database.insert("plans", verb="INSERT OR IGNORE", plan=text)
        return int(self._database.value("SELECT id FROM plans WHERE plan = :text", text=text))
