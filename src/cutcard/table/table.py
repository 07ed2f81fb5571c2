"""The whole table as one immutable value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from cutcard.engine.bets import DEFAULT_BET
from cutcard.engine.errors import CutcardError
from cutcard.engine.money import money
from cutcard.engine.round import Round
from cutcard.engine.rules import Rules
from cutcard.engine.shoe import Shoe
from cutcard.engine.side_bets.offers import SideBet
from cutcard.strategy.limits import Limits
from cutcard.table.players import BROKE_BELOW, BUY_IN, CHIP_MULTIPLES, Kind, Place, Player, name_key
from cutcard.table.record import Move, RoundRecord


@dataclass(frozen=True)
class OpenRound:
    """A round in progress."""

    round: Round
    places: tuple[int, ...]  # each seat's place number
    moves: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Table:
    rules: Rules
    shoe: Shoe  # during a round, as it was before the deal
    players: Mapping[str, Player] = field(default_factory=dict)  # seated or not
    places: tuple[Place, ...] = ()
    next_rules: Rules | None = None  # asked for during a round
    play: OpenRound | None = None
    places_given: int = 0  # and so the next one's id
    places_at_deal: int | None = None  # how many had been given at the latest deal
    rounds_played: int = 0
    last: RoundRecord | None = None  # whose cards are still on the felt
    limits: Limits | None = None
    side_bets: tuple[SideBet, ...] = ()  # on offer
    chosen_buy_in: int | None = None
    usual_buy_in: int | None = None  # in place of BUY_IN, where none is chosen
    round_starts: tuple[int, ...] = ()  # the cards seen before each deal from the latest shoe
    hides_totals: bool = False  # even from what is said
    version: int = 0  # counts deals and moves, so that an answer can name its question

    @property
    def rules_to_come(self) -> Rules:
        """Those of the next deal."""
        return self.next_rules or self.rules

    @property
    def least_bet(self) -> int:
        return self.limits.least if self.limits else 1

    @property
    def broke_below(self) -> int:
        return self.limits.least if self.limits else BROKE_BELOW

    @property
    def buy_in(self) -> int:
        """What a new or broke player gets."""
        return max(self.chosen_buy_in or self.usual_buy_in or BUY_IN, self.broke_below)

    @property
    def chips(self) -> tuple[int, ...]:
        """The bets of the keys 1 to 4."""
        smallest = self.limits.least if self.limits else DEFAULT_BET
        return tuple(smallest * times for times in CHIP_MULTIPLES)

    def is_broke(self, name: str) -> bool:
        return self.players[name].bankroll < self.broke_below

    @property
    def place_to_act(self) -> Place | None:
        if self.play is None or self.play.round.turn is None:
            return None
        return self.place(self.play.places[self.play.round.turn.seat])

    @property
    def waits_on_nobody(self) -> bool:
        """Whether the move is a bot's, or that of someone who is away."""
        place = self.place_to_act
        return place is not None and (place.sitting_out or self.screen_of(place) is None)

    def place(self, number: int) -> Place:
        for place in self.places:
            if place.number == number:
                return place
        raise LookupError(f"place {number} is free")

    def place_with(self, id: int) -> Place:
        for place in self.places:
            if place.id == id:
                return place
        raise CutcardError("Nobody has that seat any more.")

    def places_at(self, screen: str | None) -> list[Place]:
        return [place for place in self.places if self.players[place.player].screen == screen]

    def is_dealt_in(self, place: Place) -> bool:
        return self.play is not None and place.number in self.play.places

    def screen_of(self, place: Place) -> str | None:
        return self.players[place.player].screen

    @property
    def screens(self) -> set[str]:
        """The screens of the people who have a seat."""
        return {screen for screen in map(self.screen_of, self.places) if screen is not None}

    @property
    def has_bots(self) -> bool:
        return None in map(self.screen_of, self.places)

    @property
    def guests(self) -> list[str]:
        return [player.name for player in self.players.values() if player.kind is Kind.GUEST]

    def players_at(self, screen: str) -> list[str]:
        """The names that belong to a screen, those with a seat first."""
        names = dict.fromkeys([*(place.player for place in self.places), *self.players])
        return [name for name in names if self.players[name].screen == screen]

    def find_player(self, name: str) -> Player | None:
        """The player with this name, or with one that would pass for it."""
        matches = (p for p in self.players.values() if name_key(p.name) == name_key(name))
        return self.players.get(name) or next(matches, None)

    def why_taken(self, player: Player, asker: Kind) -> str:
        """The refusal for someone else who wants this player's name."""
        words = f"The name {player.name} is taken by {player.kind.words}"
        if any(place.player == player.name for place in self.places):
            return f"{words}. Choose another."
        words += f" who has left, and whose {money(player.bankroll)} is kept."
        if asker is player.kind is Kind.LOCAL:
            return f"{words} Add a seat with that name to play on as them."
        return f"{words} Choose another."

    def with_place(self, place: Place) -> Self:
        others = [other for other in self.places if other.number != place.number]
        return replace(self, places=tuple(sorted([*others, place], key=lambda p: p.number)))

    def new_player(self, name: str, kind: Kind = Kind.LOCAL) -> Player:
        return Player(name, kind, bankroll=self.buy_in, bought_in=self.buy_in)

    def with_player(self, player: Player) -> Self:
        return replace(self, players={**self.players, player.name: player})

    def check_between_rounds(self, what: str) -> None:
        if self.play:
            raise CutcardError(f"Finish this round before you {what}.")
