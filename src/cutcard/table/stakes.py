"""What the next deal will stake for a screen, and words on any change to that."""

from collections.abc import Collection

from cutcard.engine.money import money
from cutcard.table.narration import spot_name
from cutcard.table.scene import Scene, Spot, scene_now
from cutcard.table.table import Table

MAIN_BET = "bet"  # beside the side bets' titles
MOST_CHANGES_TOLD = 4


def spots_at(table: Table, scene: Scene, screen: str) -> list[Spot]:
    ids = [place.id for place in table.places_at(screen)]
    return [spot for spot in scene.spots if spot.id in ids]


def total_stake(table: Table, screen: str) -> int:
    return sum(spot.stake for spot in spots_at(table, scene_now(table), screen))


def stakes_of(spot: Spot) -> dict[str, int]:
    sides = {terms.game.title: cents for terms, cents in spot.side_stakes.items()}
    return {MAIN_BET: spot.bet, **sides}


def changes_told(before: Table, after: Table, screen: str, asked_for: Collection[str] = ()) -> str:
    """Words on the bets that have changed, but for the kinds that were `asked_for`."""
    old = {spot.id: stakes_of(spot) for spot in spots_at(before, scene_now(before), screen)}
    spots, changes = spots_at(after, scene := scene_now(after), screen), []
    for spot in (spot for spot in spots if spot.id in old):
        was, now = old[spot.id], stakes_of(spot)
        whose = f" for {spot_name(scene, spot)}" if len(spots) > 1 else ""
        for title in (each for each in was | now if each not in asked_for):
            if was.get(title, 0) != (cents := now.get(title, 0)):
                what = "The bet" if title == MAIN_BET else title
                changes.append(f"{what}{whose} is now {money(cents)}.")
    if len(changes) > MOST_CHANGES_TOLD:
        return f"Your bets have changed, to {money(sum(spot.stake for spot in spots))} in all."
    return " ".join(changes)
