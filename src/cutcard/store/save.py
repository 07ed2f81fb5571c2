"""An open save. Each change is one transaction, so a kill loses nothing that was shown."""

import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from secrets import token_urlsafe

from cutcard.planning.bets import BetAdvice, PlannedRound
from cutcard.planning.in_force import ChangeOfStandard
from cutcard.store import codec, ledger
from cutcard.store.course import CourseRecords
from cutcard.store.database import READING, Database
from cutcard.store.faults import (
    BadValueError,
    DamagedRoundError,
    DamagedSaveError,
    ReplacedSaveError,
)
from cutcard.store.formats import check_tables
from cutcard.store.grades import Grades
from cutcard.store.guests import Guest, read_guests, write_guests
from cutcard.store.history import History
from cutcard.store.practice import read_practices
from cutcard.store.profiles import Profile, read_profiles, write_profile
from cutcard.store.scores import Scores
from cutcard.strategy.index_table import TABLES_KEPT, IndexKey
from cutcard.table.preferences import Standard
from cutcard.table.table import Table

INVITATION = "invitation"  # a secret's purpose
_OF_A_LEARNER = (
    "drill_scores", "drill_items", "last_answers", "reviews", "course_steps", "casino_tests",
    "practice",
)  # fmt: skip
_HAVE_A_PLAYER = (
    "buy_ins",
    "seats",
    "decisions",
    "planned_rounds",
    "changed_standards",
    "left_shoes",
    *_OF_A_LEARNER,
)
_PERSONAL = {"preferences": "screen"} | dict.fromkeys(_OF_A_LEARNER, "player")


class Save:
    def __init__(self, database: Database) -> None:
        self.database, self.path = database, database.path
        self.history, self.grades = History(database), Grades(database)
        self.scores, self.course = Scores(database), CourseRecords(database)
        self.round_plans = self.grades.round_plans
        self.notices: list[str] = []  # of anything that was found wrong on opening
        self._checksum: int | None = None
        with database.transaction(READING):
            check_tables(database)
            self.table = self._read_table()  # as last written
            # These three are as they were on opening.
            self.profiles, self.guests = read_profiles(database), read_guests(database)
            self.practices = read_practices(database, self.notices)

    def commit(self, writes: Sequence["Write"]) -> None:
        """All or nothing. A write that keeps a copy of the save must come alone."""
        before = self.table, self._checksum
        try:
            with self.database.transaction() if len(writes) > 1 else nullcontext():
                for write in writes:
                    write(self)
        except BaseException:
            self.table, self._checksum = before
            raise

    def write_table(
        self, table: Table, standards: Mapping[str, Standard], planned: Sequence[PlannedRound] = ()
    ) -> None:
        if table is self.table or table == self.table:
            return
        with self._writing(table):
            ledger.write_changes(
                self.database, self.table.players if self.table else {}, table.players
            )
            self.round_plans.add((self.table.rounds_played if self.table else 0) + 1, planned)
            if table.last and table.last.number > (self.table.rounds_played if self.table else 0):
                self.history.add(table.last, standards)

    def write_leaving(self, table: Table, advised: Mapping[str, BetAdvice]) -> None:
        with self._writing(table):
            self.round_plans.add_leaving(table.rounds_played, advised)

    def write_profile(
        self, screen: str, profile: Profile, changes: Sequence[ChangeOfStandard]
    ) -> None:
        with self.database.transaction():
            write_profile(self.database, screen, profile)
            for change in changes:
                self.round_plans.add_change(self.history.last_number() + 1, change)

    def index_tables(self, key: IndexKey | None = None) -> dict[str, str]:
        """All that are kept, oldest first, or only that key's."""
        query = (
            "SELECT subject, printf('%s', indices) FROM index_tables"
            " WHERE subject = ifnull(:name, subject) ORDER BY rowid"
        )
        try:
            return {row[0]: row[1] for row in self.database.run(query, name=key and key.name)}
        except DamagedSaveError:  # they can be worked out again
            return {}

    def write_admission(self, invitation: str, guests: Sequence[Guest]) -> None:
        with self.database.transaction():
            write_guests(self.database, guests)
            if invitation:
                self.database.insert(
                    "secrets", verb="REPLACE", purpose=INVITATION, secret=invitation
                )

    def write_indices(self, key: IndexKey, text: str) -> None:
        with self.database.transaction():
            self.database.insert("index_tables", verb="REPLACE", subject=key.name, indices=text)
            self.database.run(
                "DELETE FROM index_tables WHERE rowid NOT IN"
                f" (SELECT rowid FROM index_tables ORDER BY rowid DESC LIMIT {TABLES_KEPT})"
            )

    def rename(self, table: Table, old: str, new: str) -> None:
        """Write a table in which a player has a new name, and give them their record under it."""
        run = self.database.run
        with self._writing(table):
            run("PRAGMA defer_foreign_keys = ON")
            run("UPDATE players SET name = :new WHERE name = :old", old=old, new=new)
            run(
                "UPDATE OR REPLACE preferences SET screen = :new WHERE screen = :old",
                old=old,
                new=new,
            )
            for name in _HAVE_A_PLAYER:
                run(
                    f"UPDATE OR REPLACE {name} SET player = :new WHERE player = :old",
                    old=old,
                    new=new,
                )

    def start_afresh(self, table: Table, guests: Sequence[Guest]) -> None:
        """Begin again from this table, with a copy of the old save kept beside the new."""
        with self.database.keeping_a_copy(), self._writing(table):
            # A guest's name becomes free, and whoever takes it next must not get their record.
            names = "SELECT name FROM players WHERE kind = 'guest'"
            for name, owner in _PERSONAL.items():
                self.database.run(f"DELETE FROM {name} WHERE {owner} IN ({names})")
            for name in (
                "left_shoes",
                "changed_standards",
                "planned_rounds",
                "plans",
                "decisions",
                "side_bets",
                "seats",
                "rounds",
                "buy_ins",
                "players",
            ):
                self.database.run(f"DELETE FROM {name}")
            write_guests(self.database, guests)
            ledger.write_changes(self.database, {}, table.players)

    def become(self, other: "Save", table: Table, guests: Sequence[Guest]) -> None:
        """Take on another save, at this table, with a copy of the old one kept beside it.

        Links to this table go on working.
        """
        other.write_table(table, {})
        for row in self.database.run("SELECT purpose, secret FROM secrets"):
            other.database.insert("secrets", verb="REPLACE", **row)
        write_guests(other.database, guests)
        with self.database.keeping_a_copy():
            self.database.become(other.database)
        self.table, self._checksum = table, other._checksum

    def secret(self, purpose: str, *, renew: bool = False) -> str:
        """A random secret that lasts, so that a link still works after a restart."""
        verb = "REPLACE" if renew else "INSERT OR IGNORE"
        self.database.insert("secrets", verb=verb, purpose=purpose, secret=token_urlsafe(16))
        query = "SELECT secret FROM secrets WHERE purpose = :purpose"
        return str(self.database.value(query, purpose=purpose))

    @contextmanager
    def _writing(self, table: Table) -> Iterator[None]:
        """One transaction, which ends by writing the table itself."""
        state = codec.write_table(table)
        checksum = zlib.crc32(state.encode())
        with self.database.transaction():
            if self.database.value("SELECT checksum FROM game") != self._checksum:
                raise ReplacedSaveError(self.path)
            yield
            self.database.insert(
                "game",
                verb="REPLACE",
                id=1,
                state=state,
                checksum=checksum,
                players_checksum=ledger.checksum(table.players),
            )
        self.table, self._checksum = table, checksum

    def _read_table(self) -> Table | None:
        players, played = ledger.read_players(self.database), self.history.last_number()
        rows = self.database.run("SELECT state, checksum, players_checksum FROM game")
        if not (rows or players or played):
            return None
        if (
            not rows
            or zlib.crc32(codec.typed(rows[0]["state"], str).encode()) != rows[0]["checksum"]
        ):
            raise BadValueError("the table")
        state, self._checksum, players_checksum = rows[0]
        if ledger.checksum(players) != players_checksum:
            players = ledger.put_right(self.database, players, self.notices)
        try:
            last = self.history.round(played) if played else None
            if last and any(seat.bet.owner not in players for seat in last.seats):
                raise DamagedRoundError(played)
        except DamagedRoundError as error:
            last = None
            self.notices.append(str(error))
        return replace(codec.read_table(state, players, last), rounds_played=played)


Write = Callable[[Save], object]
