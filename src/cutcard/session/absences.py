"""What the table did for those who ran out of time, kept until they play again."""

from collections import Counter
from collections.abc import Iterable, Sequence

from cutcard.engine.actions import Action
from cutcard.engine.errors import listed
from cutcard.engine.money import money
from cutcard.engine.round import Seat
from cutcard.table.record import Move
from cutcard.table.table import Table


def absences_in(table: Table) -> dict[str, str]:
    """By screen, what was done for them in the latest round, if anything."""
    if table.play:
        seats, moves = table.play.round.seats, table.play.moves
    elif table.last:
        seats, moves = table.last.seats, table.last.moves
    else:
        return {}
    screens, words = [table.players[seat.bet.owner].screen for seat in seats], {}
    for screen in {each for each in screens if each is not None}:
        own = [seat for seat, each in zip(seats, screens, strict=True) if each == screen]
        made = [move for move in moves if move.was_away and screens[move.seat] == screen]
        words[screen] = _words(made, seats, own) if made else ""
    return words


def _words(made: Sequence[Move], seats: Sequence[Seat], own: Iterable[Seat]) -> str:
    stands = Counter(move.seat for move in made if move.action is Action.STAND)
    totals = [
        str(hand.value)
        for seat, times in stands.items()
        for hand in [hand for hand in seats[seat].hands if hand.stood][-times:]
    ]
    deeds = ["declined the offer"] if len(made) > stands.total() else []
    deeds += [f"stood on {listed(totals, 'and')}"] if totals else []
    words = f"The table {listed(deeds, 'and')} for you"
    nets = [seat.net for seat in own if seat.net is not None]
    if not nets:
        return f"{words}."
    net = sum(nets)
    outcome = f"{'won' if net > 0 else 'lost'} {money(abs(net))}" if net else "were even"
    return f"{words}, and you {outcome}."
