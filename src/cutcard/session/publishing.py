"""Letting the table move on as far as it can by itself, and telling the pages how it now is."""

from collections.abc import Sequence
from dataclasses import replace

from cutcard.engine.errors import CutcardError
from cutcard.learning.coach.coach import checks_the_count, count_check
from cutcard.session.absences import absences_in
from cutcard.session.events import CountCheck, Send, TableUpdate, You
from cutcard.session.notices import offering_bankroll
from cutcard.session.practice_updates import publish_practice
from cutcard.session.state import State
from cutcard.session.visitor_json import introduction_of, own_update
from cutcard.session.waiting import bots_chart, why_bots_are_stuck
from cutcard.store.guests import Guest
from cutcard.table.frames import Frame, ends_a_round
from cutcard.table.preferences import HOST

QUIET_SECONDS = 0.25  # after a change at the table, before past rounds are graded


def move_on(
    state: State, now: float, frames: Sequence[Frame] = (), only: str | None = None
) -> State:
    """Deal once everyone is ready, and play for bots. Then tell the pages, or `only` a screen's."""
    game, pace, problem = state.game, state.pace.at(state.game.table), state.cannot_save
    frames = list(frames)
    if pace.ready and not pace.late(game.table):
        passing, pace = pace.passing & pace.ready, pace.with_nobody_ready()
        try:
            game, dealt = (game, []) if problem else game.deal(passing)
            frames += dealt
        except CutcardError as error:
            problem = str(error)
    if not problem:
        game, played = game.play_unattended(bots_chart(state))
        frames += played
    state = replace(state, game=game, pace=pace)
    return publish(
        state, now, frames, None if frames else only, problem or why_bots_are_stuck(state)
    )


def publish(
    state: State, now: float, frames: Sequence[Frame] = (), only: str | None = None,
    problem: str | None = None,
) -> State:  # fmt: skip
    state = _with_clocks(state, now, frames)
    game, pace, scene = state.game, state.pace, state.game.scene
    ready = [place.id for place in game.table.places if game.table.screen_of(place) in pace.ready]
    seconds = None if pace.deadline is None else pace.deadline - now
    status = {"pace": {"ready": ready, "seconds": seconds}, "problem": problem}
    made: dict[tuple[str, Guest | None], tuple[You, TableUpdate]] = {}  # for pages alike
    visitors, effects, has_ended = dict(state.visitors), [], ends_a_round(frames)
    for page, visitor in state.visitors.items():
        if only not in (None, visitor.screen) or (game.practice and visitor.screen == HOST):
            continue
        if (alike := (visitor.screen, visitor.guest)) not in made:
            counting, own = game.plan(visitor.screen).counting, own_update(state, visitor, scene)
            update = TableUpdate(frames, scene, counting, status, own)
            made[alike] = introduction_of(state, visitor), update
        you, update = made[alike]
        if you != visitor.last_told:
            visitors[page] = visitor._replace(last_told=you)
            effects.append(Send(page, you))
        is_asked = has_ended and you.preferences.count_checks
        if is_asked and checks_the_count(scene, state.rng):
            check = count_check(scene, update.counting.system)
            effects.append(Send(page, CountCheck(check.prompt, scene.version, check.step)))
        effects.append(Send(page, update))
    state = replace(state, visitors=visitors).doing(*effects)
    return publish_practice(state, now) if game.practice else offering_bankroll(state)


def _with_clocks(state: State, now: float, frames: Sequence[Frame]) -> State:
    game, table, pace = state.game, state.game.table, state.pace
    if frames:
        beats = sum(frame.beats for frame in frames)
        speeds = {screen: game.preferences(screen).speed for screen in table.screens}
        pace = pace.showing({s: beats * speed.seconds_a_card for s, speed in speeds.items()}, now)
        state = state.with_game(game.with_absences(absences_in(table)))
    pace = pace.with_clock(table, state.present, state.hosting.timeouts, now)
    return replace(state, pace=pace, grade_at=now + QUIET_SECONDS)
