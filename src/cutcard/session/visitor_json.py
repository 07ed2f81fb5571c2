"""The table from one page: who its visitor is, what is awaited, and what they may bet."""

from dataclasses import replace
from functools import lru_cache

from cutcard.engine.round import MOST_SEATS
from cutcard.learning.coach.plan_words import plan_boxes
from cutcard.planning.drafts import Draft
from cutcard.session.events import Json, You
from cutcard.session.pace import NO_BET
from cutcard.session.state import State
from cutcard.session.visitor import WATCHERS, Presence, Visitor
from cutcard.session.waiting import bots_chart
from cutcard.store.guests import Guest, Welcome
from cutcard.table.betting import why_not_bet, why_not_step
from cutcard.table.guide import counting_words
from cutcard.table.narration import MOST_RESULTS_TOLD, PLACE_YOUR_BET, question, round_summary
from cutcard.table.players import Kind
from cutcard.table.scene import Scene, Spot
from cutcard.table.stakes import spots_at
from cutcard.text.rule_names import preset_name

REMOVED = "The host has removed you. You can watch, and ask to be let back in."
BOTS_WAIT = "The bots are waiting for the coach to work out their chart."
RELEASED = "Your seat has moved to another device. You can watch here."


def own_update(state: State, visitor: Visitor, scene: Scene) -> Json:
    table, screen = state.game.table, visitor.screen
    presence, mine = visitor.presence(table), spots_at(table, scene, screen)
    has_seat = presence in (Presence.SEATED, Presence.AWAY)
    betting = mine if has_seat and not _holds_cards(scene, mine) else []
    step = state.game.preferences(screen).bet_step
    return {
        "presence": presence,
        "presence_words": _presence_words(
            visitor, presence, scene, mine, state.game.profile(screen).absence
        ),
        "prompt": _prompt(state, screen, presence, scene, mine),
        "tells_my_result": len({spot.name for spot in mine}) <= MOST_RESULTS_TOLD,
        "is_my_turn": any(spot.active_hand is not None for spot in mine),
        "refusals": {spot.id: _refusals(scene, spot, step) for spot in betting},
        "stake": sum(spot.stake for spot in mine),
        "deal_refusal": _why_not_deal(scene, mine, screen in state.pace.ready),
    }


def introduction_of(state: State, visitor: Visitor) -> You:
    game, screen, is_host = state.game, visitor.screen, visitor.credentials.is_host
    plan, preferences, admission = game.plan(screen), game.preferences(screen), game.admission
    return You(
        is_host=is_host,
        name=None if is_host or screen == WATCHERS else screen,
        preferences=replace(preferences, count_system=plan.counting.system.name),
        has_plan=game.profile(screen).plan is not None,
        has_ramp=plan.ramp is not None,
        draft=_draft_json(game.draft(screen)),
        tags=counting_words(plan.counting, game.table.rules),
        saved=state.hosting.is_saved,
        invitations=invitation_links(state) if is_host else [],
        players=game.table.players_at(screen),
        guests=[*map(_guest_json, admission.guests)] if is_host else [],
    )


def invitation_links(state: State) -> list[str]:
    return [f"{url}?invitation={state.game.admission.invitation}" for url in state.hosting.urls]


def _guest_json(guest: Guest) -> Json:
    return guest._asdict() | {"kept_out": guest.is_kept_out, "has_the_name": guest.has_the_name}


@lru_cache(maxsize=16)
def _draft_json(draft: Draft) -> Json:
    plan = draft.plan
    return {
        "boxes": plan_boxes(plan),
        "preset": plan.rules and preset_name(plan.rules),
        "is_in_dollars": bool(plan.ramp and plan.ramp.is_in_dollars),
        "can_undo": draft.replaced is not None,
        "id": str(hash(draft)),  # which changes with anything in it, shown in a box or not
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


def _why_not_deal(scene: Scene, mine: list[Spot], is_ready: bool) -> str | None:
    if scene.in_play:
        return "This round has to finish first."
    if not any(spot.bet for spot in mine):
        return NO_BET
    return "Waiting for the others." if is_ready else None


def _presence_words(
    visitor: Visitor,
    presence: Presence,
    scene: Scene,
    mine: list[Spot],
    absence: str,
) -> str:
    match presence:
        case Presence.REMOVED:
            was_released = visitor.guest and visitor.guest.welcome is Welcome.RELEASED
            return f"{absence} {RELEASED if was_released else REMOVED}".strip()
        case Presence.WATCHING if mine:
            return "You leave after this round."
        case Presence.WATCHING if len(scene.spots) == MOST_SEATS:
            return "You are watching. The table is full."
        case Presence.WATCHING:
            return "You are watching." + ("" if visitor.guest else " Give a name to play.")
        case Presence.AWAY:
            return f"{absence or 'You missed a deal.'} You are sitting out."
        case _ if scene.in_play and not _holds_cards(scene, mine):
            return f"{absence} You are in from the next round.".strip()
        case _:
            return absence


def _prompt(state: State, screen: str, presence: Presence, scene: Scene, mine: list[Spot]) -> str:
    table, pace, players = state.game.table, state.pace, state.game.table.players
    if acting := scene.spot_to_act:
        if any(spot is acting for spot in mine):
            return question(scene)
        is_stalled = acting.kind is Kind.BOT and not bots_chart(state)
        return BOTS_WAIT if is_stalled else f"It is {acting.name}'s turn."
    summary = round_summary(scene, [spot.name for spot in mine])
    if summary == PLACE_YOUR_BET and (pace.ready or presence is not Presence.SEATED):
        summary = ""
    if screen in (late := pace.late(table)):
        return f"{summary} The others are ready.".strip()
    names = dict.fromkeys(spot.name for spot in scene.spots if players[spot.name].screen in late)
    return f"Waiting for {', '.join(names)}." if names else summary
