"""A running game: each change is worked out, then saved, and only then shown."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import reduce
from pathlib import Path
from random import Random, SystemRandom
from typing import Any, Concatenate, NamedTuple, ParamSpec

from cutcard.engine.actions import Action
from cutcard.engine.count import CountSystem, parse_system
from cutcard.engine.rules import Rules
from cutcard.engine.shoe import shuffle
from cutcard.game import rounds, seating
from cutcard.game.bots import bot_move
from cutcard.game.database import save_path
from cutcard.game.narration import SHUFFLE_WORDS, tell
from cutcard.game.players import DEFAULT_NAME, Kind, parse_name
from cutcard.game.preferences import HOST, Preferences
from cutcard.game.save import Save
from cutcard.game.scene import Scene, scene_at, scene_now
from cutcard.game.table import Table

SHUFFLE = "shuffle"
Arguments = ParamSpec("Arguments")


class Frame(NamedTuple):
    """One moment to show on the way to the table's new scene."""

    kind: str  # SHUFFLE, or an EventKind
    words: str
    scene: Scene
    action: Action | None = None


class Game:
    def __init__(self, save: Save, table: Table, rng: Random) -> None:
        self.save, self.table, self._rng = save, table, rng
        self._scene: tuple[Table, Scene] | None = None
        self._commit(table)

    @property
    def scene(self) -> Scene:
        table, known = self.table, self._scene
        if known is None or known[0] is not table:
            known = self._scene = table, scene_now(table)
        return known[1]

    def deal(self) -> list[Frame]:
        before = self.table
        frames = self._show(rounds.start_round(before, self._rng), follow_hands=False)
        if before.shoe.seen:
            return frames
        return [Frame(SHUFFLE, SHUFFLE_WORDS, scene_now(replace(before, last=None))), *frames]

    def act(self, action: Action) -> list[Frame]:
        return self._show(rounds.make_move(self.table, action, self._rng))

    @property
    def waits_on_nobody(self) -> bool:
        """Whether the move is a bot's, or that of someone who is away."""
        place = self.table.place_to_act
        return place is not None and (place.sitting_out or self.table.screen_of(place) is None)

    def play_unattended(self) -> list[Frame]:
        """Move for bots, and stand for those away, until a person is needed."""
        frames = []
        while (
            self.waits_on_nobody
            and (place := self.table.place_to_act)
            and (view := self.scene.round)
        ):
            idle = Action.DECLINE if Action.DECLINE in view.legal else Action.STAND
            frames += self.act(bot_move(view) if self.table.screen_of(place) is None else idle)
        return frames

    def change(
        self,
        how: Callable[Concatenate[Table, Arguments], Table],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        """Apply and save one of the functions in `seating`."""
        self._commit(how(self.table, *args, **kwargs))

    def rename(self, old: str, typed: str) -> None:
        new = parse_name(typed)
        self.table = self.save.rename(seating.rename(self.table, old, new), old, new)

    def change_rules(self, rules: Rules) -> None:
        self._commit(rounds.change_rules(self.table, rules, self._rng))

    def start_afresh(self) -> Path | None:
        """New bankrolls and no history. Returns where the old save was copied."""
        old = self.table
        rules = old.next_rules or old.rules
        names = [p.player for p in old.places if old.players[p.player].kind is Kind.LOCAL]
        table = Table(rules, shuffle(rules, self._rng), version=old.version + 1)
        table = seating.seat_locals(table, names or [DEFAULT_NAME])
        copy = self.save.start_afresh(table)
        self.table = table
        return copy

    def preferences(self, screen: str = HOST) -> Preferences:
        return self.save.preferences_of(screen)

    def count_system(self, screen: str = HOST) -> CountSystem:
        return parse_system(self.preferences(screen).count_system)

    def prefer(self, screen: str = HOST, **changes: Any) -> None:
        if changes:
            self.save.write_preferences(screen, replace(self.preferences(screen), **changes))

    def _commit(self, table: Table) -> None:
        if table is not self.save.table and table != self.save.table:
            self.save.write(table)
        self.table = table

    def _show(self, progress: rounds.Progress, follow_hands: bool = True) -> list[Frame]:
        leavers = [place for place in self.table.places if place.leaving]
        self._commit(progress.table)
        # Someone who left as the round ended is still in its last frames.
        table, frames = reduce(Table.with_place, leavers, self.table), []
        for event in progress.events:
            scene = scene_at(table, event.view, event.at if follow_hands else None)
            frames.append(Frame(event.kind, tell(event, scene), scene, event.action))
        return frames


@contextmanager
def open_game(
    rules: Rules | None = None,
    players: Sequence[str] = (),
    *,
    seed: int | None = None,
    cards: str | None = None,
    bots: int | None = None,
    with_guests: bool = False,
) -> Iterator[Game]:
    """The saved game; or, given a seed or cards, a repeatable one that is not saved."""
    is_practice = seed is not None or cards is not None
    rng = Random(str(seed)) if is_practice else SystemRandom()
    # First, so that bad input is refused before a file is made.
    table = Table(rules or Rules(), shuffle(rules or Rules(), rng, top=cards or ()))
    table = seating.arrange(table, players or [DEFAULT_NAME], bots)
    with closing(Save(None if is_practice else save_path())) as save:
        if saved := save.table:
            table = rounds.change_rules(saved, rules, rng) if rules else saved
            table = seating.sit_in(seating.arrange(table, players, bots), HOST)
        if not with_guests:  # they cannot come, and nobody may bet their money for them
            table = seating.sit_out(table, table.screens - {HOST})
        yield Game(save, table, rng)
