"""Opening the save and seating its players, for any of the tables."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from random import Random, SystemRandom

from cutcard.engine.rules import Rules
from cutcard.engine.shoe import shuffle
from cutcard.folders import save_path
from cutcard.session.admission import Admission
from cutcard.session.game import Game
from cutcard.store.locks import locked
from cutcard.store.opening import COPY_WORDS, Locker, open_save
from cutcard.store.save import Save
from cutcard.table import dealing, seating
from cutcard.table.players import DEFAULT_NAME
from cutcard.table.preferences import HOST
from cutcard.table.table import Table
from cutcard.text.cards import parse_cards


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
    lock: Locker = locked,
    copy_words: str = COPY_WORDS,
) -> Iterator[tuple[Save, Game]]:
    """The saved game; or, given a seed or cards, a repeatable one that is not saved.

    `terms` sets the limits and the buy-in before anyone sits down. `place` is the host's.
    """

    def seated(table: Table, names: Sequence[str]) -> Table:
        table = seating.arrange(terms(table), names, bots)
        return table if place is None else seating.take_place(table, place)

    is_repeatable = seed is not None or cards is not None
    rng = Random(str(seed)) if is_repeatable else SystemRandom()
    file = None if is_repeatable else path or save_path()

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
    with open_save(file, lock=lock, copy_words=copy_words) as save:
        if saved := save.table:
            table = dealing.change_rules(saved, rules, rng) if rules else saved
            table = seated(table, players)
            if not any(practice.is_open for practice in save.practices):
                table = seating.sit_in(table, HOST)
        else:
            table = new_table()
        for name in save.scores.players():  # who may only have drilled, and whose name is theirs
            if not table.find_player(name):
                table = table.with_player(table.new_player(name))
        if bots and (found := len(table.places_at(None))) < bots:
            save.notices.append(f"Only {found} of the {bots} bots found a free seat.")
        if not with_guests:  # they cannot come, and nobody may bet their money for them
            table = seating.sit_out(table, table.screens - {HOST})
        admission = Admission(save.guests)
        game = Game(
            table, save.profiles, admission, save.index_tables(), rng, practices=save.practices
        )
        yield save, game.with_table(table).saved_in(save)
