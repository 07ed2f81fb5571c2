"""The table from one page: where its visitor stands, what is awaited, and what they may bet."""

from cutcard.engine.round import MOST_SEATS
from cutcard.session.absences import Absences
from cutcard.session.events import Json
from cutcard.session.pace import NO_BET, Pace
from cutcard.session.visitor import Standing, Visitor
from cutcard.store.guests import Welcome
from cutcard.table.betting import why_not_bet, why_not_step
from cutcard.table.narration import MOST_RESULTS_TOLD, PLACE_YOUR_BET, question, round_summary
from cutcard.table.scene import Scene, Spot

REMOVED = "The host has removed you. You can watch, and ask to be let back in."
BOTS_WAIT = "The bots are waiting for the coach to work out their chart."
RELEASED = "The host has released your name. You can watch, and ask to be let back in."


def own_update(visitor: Visitor, pace: Pace, absences: Absences) -> Json:
    game, standing = visitor.game, visitor.standing
    scene, ids = game.scene, [place.id for place in game.table.places_at(visitor.screen)]
    mine = [spot for spot in scene.spots if spot.id in ids]
    has_seat = standing in (Standing.SEATED, Standing.AWAY)
    betting = mine if has_seat and not _holds_cards(scene, mine) else []
    step = game.preferences(visitor.screen).bet_step
    return {
        "standing": standing,
        "standing_words": _standing_words(visitor, mine, absences),
        "prompt": _prompt(visitor, mine, pace),
        "tells_my_result": len({spot.name for spot in mine}) <= MOST_RESULTS_TOLD,
        "is_my_turn": any(spot.active_hand is not None for spot in mine),
        "refusals": {spot.id: _refusals(scene, spot, step) for spot in betting},
        "deal_refusal": _why_not_deal(visitor, mine, pace),
    }


def _holds_cards(scene: Scene, mine: list[Spot]) -> bool:
    return scene.in_play and any(spot.seat for spot in mine)


def _refusals(scene: Scene, spot: Spot, step: int) -> Json:
    most, limits = spot.largest_bet, scene.limits
    return {
        "chips": [why_not_bet(cents, most, limits) for cents in scene.chips],
        "raise": why_not_step(spot.bet, step, most, limits),
        "lower": why_not_step(spot.bet, -step, most, limits),
    }


def _why_not_deal(visitor: Visitor, mine: list[Spot], pace: Pace) -> str | None:
    if visitor.game.scene.in_play:
        return "This round has to finish first."
    if not any(spot.bet for spot in mine):
        return NO_BET
    return "Waiting for the others." if visitor.screen in pace.ready else None


def _standing_words(visitor: Visitor, mine: list[Spot], absences: Absences) -> str:
    scene, absence = visitor.game.scene, absences.of(visitor.screen)
    match visitor.standing:
        case Standing.REMOVED:
            was_released = visitor.guest and visitor.guest.welcome is Welcome.RELEASED
            return f"{absence} {RELEASED if was_released else REMOVED}".strip()
        case Standing.WATCHING if mine:
            return "You leave after this round."
        case Standing.WATCHING if len(scene.spots) == MOST_SEATS:
            return "You are watching. The table is full."
        case Standing.WATCHING:
            return "You are watching." + ("" if visitor.guest else " Give a name to play.")
        case Standing.AWAY:
            return f"{absence or 'You missed a deal.'} You are sitting out."
        case _ if scene.in_play and not _holds_cards(scene, mine):
            return f"{absence} You are in from the next round.".strip()
        case _:
            return absence


def _prompt(visitor: Visitor, mine: list[Spot], pace: Pace) -> str:
    scene, players = visitor.game.scene, visitor.game.table.players
    if acting := scene.spot_to_act:
        if any(spot is acting for spot in mine):
            return question(scene)
        is_stalled = visitor.game.waits_on_nobody and pace.bots_are_unready
        return BOTS_WAIT if is_stalled else f"It is {acting.name}'s turn."
    summary = round_summary(scene, [spot.name for spot in mine])
    if summary == PLACE_YOUR_BET and (pace.ready or visitor.standing is not Standing.SEATED):
        summary = ""
    if visitor.screen in (late := pace.late):
        return f"{summary} The others are ready.".strip()
    names = dict.fromkeys(spot.name for spot in scene.spots if players[spot.name].screen in late)
    return f"Waiting for {', '.join(names)}." if names else summary
