"""The players' money: its rows, their checksum, and the history as a witness to them."""

import zlib
from collections.abc import Mapping
from dataclasses import replace

from cutcard.engine.money import money
from cutcard.store.codec import member, typed
from cutcard.store.database import Database
from cutcard.store.faults import BadValueError
from cutcard.table.players import Kind, Player


def read_players(database: Database) -> dict[str, Player]:
    rows = database.run("SELECT name, kind, bankroll, bought_in FROM players ORDER BY rowid")
    return {
        name: Player(
            typed(name, str), member(Kind, kind), typed(bankroll, int), typed(bought_in, int)
        )
        for name, kind, bankroll, bought_in in rows
    }


def checksum(players: Mapping[str, Player]) -> int:
    lines = (f"{p.name},{p.kind},{p.bankroll},{p.bought_in}" for p in players.values())
    return zlib.crc32("\n".join(sorted(lines)).encode())


def write_changes(
    database: Database, before: Mapping[str, Player], after: Mapping[str, Player]
) -> None:
    for name, player in after.items():
        if player == (earlier := before.get(name)):
            continue
        _write(database, player)
        if bought := player.bought_in - (earlier.bought_in if earlier else 0):
            database.insert("buy_ins", player=name, cents=bought)


def put_right(
    database: Database, players: Mapping[str, Player], notices: list[str]
) -> dict[str, Player]:
    """For rows that no checksum vouches for: each as the history bears it out."""
    if database.run("PRAGMA foreign_key_check(buy_ins)"):
        raise BadValueError("a player is missing")
    audited = {name: _audited(database, player) for name, player in players.items()}
    for name, player in audited.items():
        if player != players[name]:
            _write(database, player)
            notices.append(
                f"The bankroll of {name} was damaged in the save. "
                f"It was put right from the history: {money(player.bankroll)}."
            )
    database.run("UPDATE game SET players_checksum = :checksum", checksum=checksum(audited))
    return audited


def _audited(database: Database, player: Player) -> Player:
    """A bankroll stands if two of three agree: its row, the last round, and the sum of all."""
    query = "SELECT cents FROM buy_ins WHERE player = :name ORDER BY rowid"
    buy_ins = [typed(row["cents"], int) for row in database.run(query, name=player.name)]
    bought, by_last_round = sum(buy_ins), _after_last_round(database, player, buy_ins)
    if player.bankroll in by_last_round and player.bought_in == bought:
        return player
    query = "SELECT total(net) FROM seats WHERE player = :name"
    won = int(database.value(query, name=player.name))
    if player.bankroll == player.bought_in + won:
        return player
    if bought + won not in {*by_last_round, player.bankroll}:
        raise BadValueError("a bankroll")
    return replace(player, bankroll=bought + won, bought_in=bought)


def _after_last_round(database: Database, player: Player, buy_ins: list[int]) -> list[int]:
    """What the bankroll may be, as its player may have bought in since."""
    left = database.value(
        "SELECT CAST(bankroll + total(net) AS INTEGER) FROM seats WHERE player = :name"
        " GROUP BY round ORDER BY round DESC LIMIT 1",
        name=player.name,
    )
    if left is None:
        return [sum(buy_ins)]
    return [left, left + buy_ins[-1]] if len(buy_ins) > 1 else [left]


def _write(database: Database, player: Player) -> None:
    database.run(
        "INSERT INTO players (name, kind, bankroll, bought_in)"
        " VALUES (:name, :kind, :bankroll, :bought_in)"
        " ON CONFLICT (name) DO UPDATE SET bankroll = :bankroll, bought_in = :bought_in",
        **vars(player),
    )
