"""The table as a screen shows it: the round's view, with who sits where. Nothing secret."""

from dataclasses import dataclass, replace

from cutcard.engine.actions import Action
from cutcard.engine.count import HI_LO, Count, CountSystem, count
from cutcard.engine.legality import why_not
from cutcard.engine.round import Seat, Stage, Turn
from cutcard.engine.rules import Rules
from cutcard.engine.settlement import is_even_money, took_even_money
from cutcard.engine.side_bets.offers import SideBet
from cutcard.engine.view import ShoeView, View, view, view_shoe
from cutcard.strategy.limits import Limits
from cutcard.table.betting import largest_bet, opening_bets
from cutcard.table.players import Kind, Place
from cutcard.table.record import RoundRecord
from cutcard.table.side_betting import Stakes, opening_stakes
from cutcard.table.table import Table
from cutcard.text.hand_words import move_label


@dataclass(frozen=True)
class Spot:
    """One place at the table."""

    id: int
    number: int
    name: str
    kind: Kind
    bankroll: int  # what is in hand: bets on the table are not
    bet: int  # for the next round
    side_stakes: Stakes  # and so are these
    largest_bet: int
    sitting_out: bool
    leaving: bool
    stands_in: bool
    can_buy_in: bool
    seat: Seat | None  # its cards, in this round or the one just finished
    seat_index: int | None
    active_hand: int | None

    @property
    def stake(self) -> int:
        """All that it puts up at the next deal."""
        return self.bet + sum(self.side_stakes.values())


@dataclass(frozen=True)
class Scene:
    version: int
    round_number: int  # of the round on the felt
    rules: Rules
    next_rules: Rules | None
    spots: tuple[Spot, ...]
    round: View | None
    shoe: ShoeView
    refusals: dict[Action, str]  # why each move that is not on offer is not
    limits: Limits | None
    side_bets: tuple[SideBet, ...]  # on offer
    chips: tuple[int, ...]
    buy_in: int
    hides_totals: bool

    @property
    def in_play(self) -> bool:
        return self.round is not None and self.round.stage is not Stage.DONE

    @property
    def shuffles_next(self) -> bool:
        """Whether the round just ended was its shoe's last, at a table where that is news."""
        finished = self.round is not None and not self.in_play
        return finished and not self.shoe.seen and self.rules.penetration is not None

    @property
    def legal(self) -> tuple[Action, ...]:
        return self.round.legal if self.round else ()

    @property
    def spot_to_act(self) -> Spot | None:
        return next((spot for spot in self.spots if spot.active_hand is not None), None)

    def count(self, system: CountSystem = HI_LO) -> Count:
        return count(self.shoe.seen, self.rules, system)

    def label(self, action: Action) -> str:
        spot = self.spot_to_act
        if action is Action.INSURE and spot and spot.seat and is_even_money(spot.seat, self.rules):
            return "Even money"
        if hand := self.round and self.round.hand:
            return move_label(action, hand, self.rules)
        return action.capitalize()


def scene_now(table: Table) -> Scene:
    if table.play:
        round = table.play.round
        refusals = {action: reason for action in Action if (reason := why_not(round, action))}
        return replace(scene_at(table, view(round), round.turn), refusals=refusals)
    last = table.last.view(_shoe_between_rounds(table, table.last)) if table.last else None
    refusals = dict.fromkeys(Action, "Deal a new hand first.")
    scene = scene_at(table, last)
    if not any(spot.seat for spot in scene.spots):
        scene = scene_at(table, None)  # the dealer's cards alone would say nothing
    return replace(scene, rules=table.rules, refusals=refusals)


def scene_at(table: Table, round: View | None, active: Turn | None = None) -> Scene:
    """The table at one moment of its current round, or of the one it has just finished."""
    stakes = opening_stakes(table, bets := opening_bets(table))
    return Scene(
        version=table.version,
        round_number=table.rounds_played + 1 if table.play else table.rounds_played,
        rules=round.rules if round else table.rules,
        next_rules=table.next_rules,
        spots=tuple(_spot(table, round, active, p, bets, stakes[p.number]) for p in table.places),
        round=round,
        shoe=round.shoe if round else view_shoe(table.shoe),
        refusals={},
        limits=table.limits,
        side_bets=table.side_bets,
        chips=table.chips,
        buy_in=table.buy_in,
        hides_totals=table.hides_totals,
    )


def _shoe_between_rounds(table: Table, last: RoundRecord) -> ShoeView:
    """The count is the next round's, but the last round's cards have not left the felt yet."""
    shoe = view_shoe(table.shoe)
    if last.rules != table.rules:
        return shoe
    discarded = shoe.cards_left + shoe.discarded - last.cards_left
    left = last.cards_left - len(last.cards)
    if left < 0:  # the round went on from the discards
        return replace(shoe, cards_left=left + discarded, discarded=0)
    return replace(shoe, cards_left=left, discarded=discarded)


def _seat_index(table: Table, place: Place, own: list[int]) -> int | None:
    """Which of its player's seats is at this place. After a round, the places may have moved."""
    if play := table.play:
        return next((index for index in own if play.places[index] == place.number), None)
    given = table.places_at_deal or table.places_given
    places = [each for each in table.places if each.player == place.player and each.id < given]
    # With a seat gone, the others' results would not add up to the change in the bankroll.
    return dict(zip(places, own, strict=False)).get(place) if len(own) <= len(places) else None


def _spot(
    table: Table,
    round: View | None,
    turn: Turn | None,
    place: Place,
    bets: dict[int, int],
    stakes: Stakes,
) -> Spot:
    player = table.players[place.player]
    seats = round.seats if round else ()
    own = {index: seat for index, seat in enumerate(seats) if seat.bet.owner == player.name}
    index = _seat_index(table, place, [*own])
    in_play = round is not None and round.stage is not Stage.DONE
    bankroll = player.bankroll
    if in_play and own:
        # From the seats, so that a result does not show before the cards that decide it.
        bankroll = (own[min(own)].bet.bankroll or 0) - sum(seat.outlay for seat in own.values())
        # Even money is worked out as insurance, but the player put up nothing for it.
        bankroll += sum(s.insurance for s in own.values() if took_even_money(s, table.rules))
    return Spot(
        id=place.id,
        number=place.number,
        name=player.name,
        kind=player.kind,
        bankroll=bankroll,
        bet=0 if place.stands_in else bets[place.number],
        side_stakes=stakes,
        largest_bet=largest_bet(table, place.number, bets),
        sitting_out=place.sitting_out,
        leaving=place.leaving,
        stands_in=place.stands_in,
        can_buy_in=table.is_broke(player.name)
        and not (in_play and own)
        and player.kind is not Kind.BOT,
        seat=None if index is None else own[index],
        seat_index=index,
        active_hand=turn.hand if turn and turn.seat == index else None,
    )
