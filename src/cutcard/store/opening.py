"""The one way into a save, for every command."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from functools import cache, partial
from pathlib import Path
from random import Random, SystemRandom

from cutcard.engine.rules import Rules
from cutcard.engine.shoe import shuffle
from cutcard.store import formats, leftovers
from cutcard.store.database import Database, connect
from cutcard.store.faults import explained
from cutcard.store.home import save_path
from cutcard.store.locks import Turns, locked
from cutcard.store.paths import PARTIAL, with_ending
from cutcard.store.save import Save, SavedGame
from cutcard.table import dealing, seating
from cutcard.table.game import Game
from cutcard.table.players import DEFAULT_NAME
from cutcard.table.preferences import HOST
from cutcard.table.table import Table
from cutcard.text.cards import parse_cards

Alone = Callable[[Path], AbstractContextManager[object]]  # takes the lock, if that is needed


@contextmanager
def open_save(path: Path | None, *, exclusive: bool = True, lock: Alone = locked) -> Iterator[Save]:
    """Made if it is new, and migrated if it is old. With no path it lives in memory.

    Without `exclusive` a game may have it too, so write only grades and drill scores.
    """
    turn = Turns()
    if path is None:
        with closing(formats.blank_save()) as connection:
            connection.execute("PRAGMA foreign_keys = ON")
            yield Save(Database(connection, None, turn))
        return
    with ExitStack() as held:
        with explained(path):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            held.enter_context(turn.finishing_writes())
            if exclusive:
                held.enter_context(lock(path))
                with_ending(path, PARTIAL).unlink(missing_ok=True)  # of a copy that was cut short
            alone = nullcontext if exclusive else lock
            notices = _get_file_ready(path, alone)
            database = Database(held.enter_context(closing(connect(path))), path, turn)
            save = _read(database, path, alone)
        save.notices += notices
        yield save


def _get_file_ready(path: Path, alone: Alone) -> list[str]:
    if path.exists():
        leftovers.check_length(path)
        if not leftovers.are_beside(path):
            return []
    with alone(path):
        notices = leftovers.settle(path)
        if path.exists():
            leftovers.check_length(path)
        else:
            with closing(formats.blank_save()) as blank:
                Database(blank, path, nullcontext()).copy_to(path)
    return notices


def _read(database: Database, path: Path, alone: Alone) -> Save:
    is_old = formats.format_of(database) < formats.FORMAT_VERSION
    database.run("PRAGMA synchronous = EXTRA")
    if is_old or database.value("PRAGMA journal_mode") != "delete":
        with alone(path):
            save = _migrated(database) if is_old else Save(database)
            # With a journal in place of a log, the one file is the whole save between writes.
            database.run("PRAGMA journal_mode = DELETE")
    else:
        save = Save(database)
    database.run("PRAGMA foreign_keys = ON")  # not before, as a step may make a table anew
    return save


def _migrated(database: Database) -> Save:
    with database.keeping_a_copy(f"format-{formats.format_of(database)}"):
        return formats.migrate(database, partial(Save, database))


@contextmanager
def open_game(
    rules: Rules | None = None,
    players: Sequence[str] = (),
    *,
    seed: int | None = None,
    cards: str | None = None,
    bots: int | None = None,
    with_guests: bool = False,
    terms: Callable[[Table], Table] = lambda table: table,
    place: str | None = None,
    path: Path | None = None,
    lock: Alone = locked,
) -> Iterator[SavedGame]:
    """The saved game; or, given a seed or cards, a repeatable one that is not saved.

    `terms` sets the limits and the buy-in before anyone sits down. `place` is the host's.
    """

    def seated(table: Table, names: Sequence[str]) -> Table:
        table = seating.arrange(terms(table), names, bots)
        return table if place is None else seating.take_place(table, place)

    is_practice = seed is not None or cards is not None
    rng = Random(str(seed)) if is_practice else SystemRandom()
    file = None if is_practice else path or save_path()

    @cache
    def new_table() -> Table:
        empty = Table(
            rules or Rules(),
            shuffle(rules or Rules(), rng, parse_cards(cards or (), rules or Rules())),
        )
        return seated(empty, players or [DEFAULT_NAME])

    # So that bad input makes no file. Path.exists would raise for a folder that cannot be read.
    if not (file and os.path.exists(file)):  # noqa: PTH110
        new_table()
    with open_save(file, lock=lock) as save:
        if saved := save.table:
            table = dealing.change_rules(saved, rules, rng) if rules else saved
            table = seating.sit_in(seated(table, players), HOST)
        else:
            table = new_table()
        if bots and (found := len(table.places_at(None))) < bots:
            save.notices.append(f"Only {found} of the {bots} bots found a free seat.")
        if not with_guests:  # they cannot come, and nobody may bet their money for them
            table = seating.sit_out(table, table.screens - {HOST})
        yield Game(save, table, save.preferences, rng)
