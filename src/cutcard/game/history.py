"""Past rounds, as rows of the save."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache
from itertools import groupby

from cutcard.engine.card_text import spell
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.hands import Hand
from cutcard.engine.round import Bet, Seat
from cutcard.engine.rules import Rules
from cutcard.game import codec
from cutcard.game.database import NONSENSE
from cutcard.game.players import Kind, Player
from cutcard.game.preferences import Standard
from cutcard.game.record import RoundRecord

LAST_POSSIBLE_ROUND = 2**63 - 1

_parse_rules = lru_cache(Rules.parse)


class DamagedRoundError(CutcardError):
    pass


def add_round(
    database: sqlite3.Connection, record: RoundRecord, standards: Mapping[str, Standard]
) -> None:
    """Players with a standard, by name, are left pending for the coach to grade."""
    database.execute(
        "INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            record.number,
            record.played_at.isoformat(),
            str(record.rules),
            codec.write_seen(record.seen),
            record.cards_left,
            spell(record.cards),
            codec.write_moves(record.moves),
            spell(record.dealer.cards),
        ),
    )
    for index, (place, seat) in enumerate(zip(record.places, record.seats, strict=True)):
        cents, owner, bankroll = seat.bet
        hands, grading = codec.write_hands(seat.hands), (standards.get(owner), owner in standards)
        database.execute(
            "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)",
            (
                record.number,
                index,
                place,
                owner,
                bankroll,
                cents,
                seat.insurance,
                seat.net,
                hands,
                *grading,
            ),
        )


def read_rounds(
    database: sqlite3.Connection, first: int = 1, last: int = LAST_POSSIBLE_ROUND
) -> Iterator[RoundRecord]:
    rows = database.execute(
        "SELECT * FROM seats JOIN rounds ON number = round"
        " WHERE round BETWEEN ? AND ? ORDER BY round, seat",
        (first, last),
    )
    for number, seats in groupby(rows, key=lambda row: row["number"]):
        with decoding_round(number):
            record = _record(list(seats))
        yield record


@contextmanager
def decoding_round(number: int) -> Iterator[None]:
    """Opening a save does not check its history, so damage there is found only on reading."""
    try:
        yield
    except NONSENSE as error:
        raise DamagedRoundError(
            f"Round {number} is damaged in the save. Play can go on."
        ) from error


def read_round(database: sqlite3.Connection, number: int) -> RoundRecord:
    if 0 < number <= LAST_POSSIBLE_ROUND:
        for record in read_rounds(database, number, number):
            return record
    raise CutcardError(f"There is no round {quoted(number)} in this save.")


def last_round(database: sqlite3.Connection) -> RoundRecord | None:
    number = database.execute("SELECT max(number) FROM rounds").fetchone()[0]
    if number is None:
        return None
    [record] = read_rounds(database, number)
    return record


def newest_pending(database: sqlite3.Connection) -> int | None:
    """The last round that the coach has yet to grade."""
    query = "SELECT max(round) FROM seats WHERE is_pending"
    number: int | None = database.execute(query).fetchone()[0]
    return number


def read_players(database: sqlite3.Connection) -> dict[str, Player]:
    rows = database.execute("SELECT name, kind, bankroll, bought_in FROM players ORDER BY rowid")
    return {
        name: Player(name, Kind(kind), int(bankroll), int(bought_in))
        for name, kind, bankroll, bought_in in rows
    }


def _record(seats: list[sqlite3.Row]) -> RoundRecord:
    round = seats[0]
    return RoundRecord(
        number=round["number"],
        played_at=datetime.fromisoformat(round["played_at"]),
        rules=_parse_rules(round["rules"]),
        seen=codec.read_seen(round["seen"]),
        cards_left=round["cards_left"],
        cards=codec.read_cards(round["cards"]),
        moves=codec.read_moves(round["moves"]),
        places=tuple(seat["place"] for seat in seats),
        seats=tuple(
            Seat(
                Bet(seat["bet"], seat["player"], seat["bankroll"]),
                codec.read_hands(seat["hands"]),
                seat["insurance"],
                seat["net"],
            )
            for seat in seats
        ),
        dealer=Hand(codec.read_cards(round["dealer"])),
    )
