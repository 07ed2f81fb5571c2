"""The table from one screen: what it may bet, and whom it is waiting for."""

from cutcard.engine.round import MOST_SEATS
from cutcard.game.betting import why_not_bet, why_not_step
from cutcard.game.players import CHIP_BETS
from cutcard.game.scene import Spot
from cutcard.session.news import Json
from cutcard.session.pace import NO_BET, Pace
from cutcard.store.save import SavedGame


def own_update(game: SavedGame, screen: str, pace: Pace) -> Json:
    scene, players = game.scene, game.table.players
    mine = [spot for spot in scene.spots if players[spot.name].screen == screen]
    step = game.preferences(screen).bet_step
    return {
        "company": _company_words(game, screen, mine, pace),
        "refusals": {} if scene.in_play else {spot.number: _refusals(spot, step) for spot in mine},
        "deal_refusal": _why_not_deal(screen, mine, pace),
    }


def _refusals(spot: Spot, step: int) -> Json:
    return {
        "chips": [why_not_bet(cents, spot.largest_bet) for cents in CHIP_BETS],
        "raise": why_not_step(spot.bet, step, spot.largest_bet),
        "lower": why_not_step(spot.bet, -step, spot.largest_bet),
    }


def _why_not_deal(screen: str, mine: list[Spot], pace: Pace) -> str | None:
    if not any(spot.bet for spot in mine):
        return NO_BET
    return "Waiting for the others." if screen in pace.ready else None


def _company_words(game: SavedGame, screen: str, mine: list[Spot], pace: Pace) -> str:
    """What the rail says where other people play, or "" if the table's own prompt will do."""
    scene, players = game.scene, game.table.players
    if not mine:
        is_full = len(scene.spots) == MOST_SEATS
        return f"You are watching. {'The table is full.' if is_full else 'Give a name to play.'}"
    if acting := scene.spot_to_act:
        return "" if players[acting.name].screen == screen else f"It is {acting.name}'s turn."
    if mine[0].sitting_out:
        return "You are sitting out. Deal to come back in."
    if screen in (late := pace.late):
        return "The others are ready."
    names = dict.fromkeys(spot.name for spot in scene.spots if players[spot.name].screen in late)
    return f"Waiting for {', '.join(names)}." if names else ""
