"""What the host's pages are told while they are at the practice table."""

from collections.abc import Sequence
from dataclasses import replace

from cutcard.learning.course.practice_table import banner_of
from cutcard.session.events import CountCheck, Json, TableUpdate
from cutcard.session.pace import Pace
from cutcard.session.state import State
from cutcard.session.visitor_json import introduction_of, own_update
from cutcard.table.frames import Frame
from cutcard.table.preferences import HOST

COUNT_PROMPT, SHOE_OVER = "What is the running count?", "That shoe is over. What was its count?"


def at_practice(state: State) -> State:
    """The state as it would be if the practice table were the real one."""
    return replace(state, game=state.game.at_practice, pace=Pace())


def count_asked(state: State) -> str:
    """The casino test's question, while it waits for the answer."""
    log = state.game.practice and state.game.practice.log
    if not log or log.count_asked is None:
        return ""
    return SHOE_OVER if log.is_shoe_over else COUNT_PROMPT


def publish_practice(state: State, now: float, frames: Sequence[Frame] = ()) -> State:
    practice, seen = state.game.practice, at_practice(state)
    assert practice, "the host is practising"
    scene, log, counting = seen.game.scene, practice.log, practice.plan.counting
    seconds = None if state.practice_deadline is None else state.practice_deadline - now
    status: Json = {"pace": {"ready": [], "seconds": seconds}, "problem": None}
    for visitor in [each for each in state.visitors.values() if each.screen == HOST]:
        you = introduction_of(state, visitor)
        shown = replace(seen.game.preferences(), count_system=you.preferences.count_system)
        you = replace(you, preferences=shown, has_ramp=log is not None)
        if you != visitor.last_told:
            state = state.with_visitor(visitor._replace(last_told=you)).telling(visitor, you)
        if prompt := count_asked(state):
            check = CountCheck(prompt, scene.version, counting.system.step, is_required=True)
            state = state.telling(visitor, check)
        own = own_update(seen, visitor, scene) | {"practice": banner_of(practice)}
        own |= {"refusals": {}} if practice.is_over else {}  # which leaves nothing to bet with
        state = state.telling(visitor, TableUpdate(frames, scene, counting, status, own))
    return state
