"""The lines above and below the felt: the shoe, the count, and the keys on offer."""

from collections.abc import Iterable
from math import ceil

from rich.text import Text

from cutcard.engine.money import money
from cutcard.session.events import Json
from cutcard.table.scene import Scene
from cutcard.terminal.controls import SIDE_KEYS
from cutcard.terminal.felt import ACTIVE, FADED, GOLD
from cutcard.terminal.host import TerminalHost

SHOE_WIDTH = 12


def shoe_line(scene: Scene, with_number: bool) -> Text:
    """The cards left as a bar, with the part behind the cut card in red."""
    shoe, size = scene.shoe, scene.rules.shoe_size
    filled = round(SHOE_WIDTH * shoe.cards_left / size)
    behind = (
        min(round(SHOE_WIDTH * shoe.behind_cut / size), filled) if scene.rules.penetration else 0
    )
    return Text.assemble(
        ("Shoe ", FADED),
        ("━" * behind, "#ff6b6b"),
        ("━" * (filled - behind), GOLD),
        ("─" * (SHOE_WIDTH - filled), "#4a5a52"),
        f" {shoe.cards_left}" if with_number else "",
    )


def moves_line(scene: Scene, stake: int, has_a_ramp: bool = False) -> Text:
    """The keys for what can be done now."""
    if scene.in_play:
        return keys_line((action.key, scene.label(action)) for action in scene.legal)
    chips = f"{money(scene.chips[0])}-{money(scene.chips[-1])}"
    keys = [("N", f"Deal {money(stake)}"), ("1-4", chips), ("+ -", "Bet"), ("B", "Type")]
    if has_a_ramp:
        keys = [keys[0], ("1-4 B", "Bet"), ("W", "Watch"), ("] [", "Hands"), ("F", "Shoe")]
    elif scene.side_bets:
        sides = " ".join(key for key, name in SIDE_KEYS.items() if name in dict(scene.side_bets))
        keys = [keys[0], ("1-4 B", "Bet"), (sides, "Side"), ("0", "Clear"), ("Y", "Odds")]
    if any(spot.can_buy_in for spot in scene.spots):
        keys = [("U", f"Buy in for {money(scene.buy_in)}"), keys[0], ("B", "Type a bet")]
    if not any(spot.bet for spot in scene.spots):
        keys = keys[:1]
    return keys_line([*keys, ("← →", "Seat")] if len(scene.spots) > 1 else keys)


def keys_line(keys: Iterable[tuple[str, str]]) -> Text:
    return Text("  ").join(Text.assemble((f" {key} ", ACTIVE), f" {word}") for key, word in keys)


def always_line(scene: Scene) -> Text:
    keys = {"C": "Hint" if scene.in_play else "Edge", "O": "Coach", "T": "Table"}
    keys |= {"?": "Help", "Q": "Quit"}
    return _quiet_keys(keys)


def practice_line(banner: Json) -> Text:
    keys = {"!": "Wrong payout"} if banner["can_call"] else {}
    return _quiet_keys(keys | {"E": banner["way_out"], "?": "Help"})


def clock_line(host: TerminalHost) -> Text:
    deadline = host.state.practice_deadline
    return Text(f" {max(ceil(deadline - host.now()), 0)} s ", ACTIVE) + " " if deadline else Text()


def _quiet_keys(keys: dict[str, str]) -> Text:
    return Text("  ").join(Text.assemble((key, GOLD), f" {word}") for key, word in keys.items())
