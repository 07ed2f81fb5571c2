"""How a sitting went, for when it is over."""

from collections.abc import Iterator

from cutcard.engine.money import money
from cutcard.table.players import Player
from cutcard.table.preferences import HOST
from cutcard.table.table import Table


def farewell(before: Table, after: Table, is_saved: bool) -> Iterator[str]:
    rounds = after.rounds_played - before.rounds_played
    yield {0: "No rounds played.", 1: "1 round played."}.get(rounds, f"{rounds:,} rounds played.")
    for name in after.players_at(HOST):
        player = after.players[name]
        earlier = before.players.get(name, Player(name))
        bought = player.bought_in - earlier.bought_in
        net = player.bankroll - earlier.bankroll - bought
        if net or any(place.player == name for place in after.places):
            result = f"{'won' if net > 0 else 'lost'} {money(abs(net))}" if net else "is even"
            deed = "bought in for" if bought > 0 else "cashed out"
            buy_ins = f", {deed} {money(abs(bought))}" if bought else ""
            yield f"{name} {result}{buy_ins}, and has {money(player.bankroll)}."
    if is_saved and after.play:
        yield "The round in play is saved, and goes on next time."
    elif is_saved and rounds:
        yield "`cutcard history` says how much of that was luck."
