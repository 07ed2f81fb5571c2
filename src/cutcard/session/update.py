"""The session: `update(state, message, time)` gives the next state, and the effects to carry out.

It opens no socket, starts no thread, reads no clock and touches no file.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from math import inf
from typing import Any, cast

from cutcard.engine.errors import CutcardError
from cutcard.engine.rules import Rules
from cutcard.learning import jobs
from cutcard.learning.coach.coach import WARMING_UP
from cutcard.learning.report.pending import PendingRound, next_pending, store_grades
from cutcard.session import protocol
from cutcard.session.allowance import spend
from cutcard.session.catalog import catalog
from cutcard.session.commands import run_command
from cutcard.session.effects import Commit, Effect, Read, Wake
from cutcard.session.events import Catalog, CoachWords, Dismissal, Notice, Reply, Send
from cutcard.session.messages import (
    Arrive,
    Depart,
    EditGame,
    LoadSave,
    Message,
    NotSaved,
    PendingFound,
    Received,
    Tick,
)
from cutcard.session.notices import offering_the_course, telling_of_changes, withdrawing_the_offer
from cutcard.session.pace import Pace
from cutcard.session.practising import (
    check_while_practising,
    following_the_clock,
    respond_at_practice,
    when_time_is_up,
)
from cutcard.session.publishing import move_on, publish
from cutcard.session.queries import answer_query
from cutcard.session.state import State
from cutcard.session.visitor import WATCHERS, Visitor
from cutcard.session.waiting import (
    bots_chart,
    has_warmed_up,
    is_for_practice,
    job_for,
    why_bots_are_stuck,
    with_work,
)
from cutcard.store.practice import Practice
from cutcard.store.save import Save
from cutcard.strategy.index_table import IndexKey
from cutcard.table import seating
from cutcard.table.preferences import HOST
from cutcard.workers.job_queue import Job, JobDone, JobProgress

STARTED_AFRESH = "The host has started afresh, with new seats and bankrolls."
LOADED = "The host has loaded another save."
RETRY_SECONDS = 1  # for the bots, when their moves could not be saved


def update(state: State, message: Message, now: float) -> tuple[State, list[Effect]]:
    """`now` is in seconds, on any clock that does not go back."""
    if isinstance(message, NotSaved):
        state, message = replace(state, cannot_save=message.problem), message.message
    state = with_work(_serve_waiting(_handle(state, message, now), now))
    writes = () if state.cannot_save else state.game.unsaved
    effects = [*([Commit(writes)] if writes else []), *state.effects, Wake(_next_tick(state, now))]
    game = replace(state.game, unsaved=())
    return replace(state, game=game, effects=(), cannot_save=None), effects


def _handle(state: State, message: Message, now: float) -> State:
    match message:
        case Arrive(page, credentials):
            return _arrive(state, Visitor(page, credentials).identified(state.game.admission), now)
        case Depart(page):
            return _depart(state, page, now)
        case Received() if _is_behind_another(state, message):
            return replace(state, waiting=(*state.waiting, message))
        case Received():
            return _receive(state, message, now)
        case Tick():
            return _tick(state, now)
        case JobDone(job, result):
            return _take_result(state, job, result, now)
        case JobProgress(percent):
            return replace(state, index_progress=percent / 100)
        case Send():  # a reply that was read from the save
            return state.doing(message)
        case PendingFound(pending):
            return replace(state, grading=pending and Job(jobs.grades, (pending,), is_long=True))
        case EditGame(change):
            changed, before = _checked(state.with_game(change(state.game))), state.game.table
            return move_on(telling_of_changes(changed, before, WATCHERS, None), now)
        case LoadSave(loaded, index_tables):
            game = state.game.go_on_from(loaded, index_tables, bool(state.hosting.urls))
            return _begin_again(_checked(state.with_game(game)), LOADED, now)
    raise NotImplementedError(message)


def _checked(state: State) -> State:
    """Refuses a change that cannot be saved."""
    if state.cannot_save and state.game.unsaved:
        raise CutcardError(state.cannot_save)
    return state


def _arrive(state: State, visitor: Visitor, now: float) -> State:
    if not state.game.admission.admits(visitor.credentials):
        return state.telling(visitor, Dismissal())
    state = state.with_visitor(visitor).telling(visitor, Catalog(catalog()))
    # A page that only reconnects must not hurry anyone, nor a full disk keep anyone from looking.
    is_practising = state.game.practice and visitor.screen == HOST
    if not (state.game.table.play or state.cannot_save or is_practising):
        state = state.with_game(state.game.change(seating.sit_in, visitor.screen))
    state = move_on(state, now, only=WATCHERS if visitor.screen == WATCHERS else None)
    state = offering_the_course(state, visitor)
    if visitor.credentials.is_host and state.notices:
        return replace(state, notices=()).telling(visitor, Notice(" ".join(state.notices)))
    return state


def _depart(state: State, page: int, now: float) -> State:
    visitor, state = state.visitors.get(page), _without(state, page)
    if HOST not in state.present:
        state = replace(state, practice_deadline=None)
    has_company = len(state.game.table.screens) > 1
    return move_on(state, now) if visitor and visitor.screen != WATCHERS and has_company else state


def _without(state: State, page: int) -> State:
    return replace(
        state,
        visitors={each: visitor for each, visitor in state.visitors.items() if each != page},
        waiting=tuple(received for received in state.waiting if received.page != page),
    )


def _receive(state: State, received: Received, now: float) -> State:
    """A request is handled once, when any job that it needs is done."""
    page, request = received
    try:
        if (visitor := state.visitors.get(page)) is None:
            raise CutcardError("You are no longer at this table.")
        job = job_for(state, visitor, request)
        if job and state.result_of(job) is None:
            return _wait(state, visitor, received, job)
        return _checked(_respond(state, visitor, request, job and state.result_of(job), now))
    except CutcardError as error:
        return state.doing(Send(page, Reply(request.id, str(error))))


def _wait(state: State, visitor: Visitor, received: Received, job: Job) -> State:
    game = state.game
    if isinstance(received.request, protocol.AskHint) and not has_warmed_up(state):
        state = state.telling(visitor, CoachWords(WARMING_UP, held_back=True))
    rules, table = job.arguments[0], game.table
    if isinstance(rules, Rules) and rules not in (table.rules, table.next_rules):
        game = replace(game, spent=spend(game.spent, visitor.screen, rules))
    return replace(state, game=game, waiting=(*state.waiting, received))


def _is_behind_another(state: State, received: Received) -> bool:
    """Changes to a plan are made in the order sent, even if one has to wait for a job."""
    earlier = takewhile(lambda each: each is not received, state.waiting)
    return isinstance(received.request, protocol.PlanCommand) and any(
        page == received.page and isinstance(request, protocol.PlanCommand)
        for page, request in earlier
    )


def _serve_waiting(state: State, now: float) -> State:
    """Handles the requests whose jobs are done, one by one, as a move changes what others need."""
    for received in state.waiting:
        with suppress(CutcardError):  # which its sender is then told
            job = job_for(state, state.visitors[received.page], received.request)
            if (job and state.result_of(job) is None) or _is_behind_another(state, received):
                continue
        others = tuple(each for each in state.waiting if each is not received)
        return _serve_waiting(_receive(replace(state, waiting=others), received, now), now)
    return state


def _respond(
    state: State, visitor: Visitor, request: protocol.Request, found: Any, now: float
) -> State:
    if isinstance(found, CutcardError):
        if not isinstance(request, protocol.Act):  # a move goes ahead unchecked
            raise found
        found = None
    if is_for_practice(state, visitor, request):
        return respond_at_practice(state, visitor, request, found, now)
    if isinstance(request, protocol.Query):
        return answer_query(state, visitor, request, found)
    if isinstance(request, protocol.Command):
        if state.game.practice and visitor.screen == HOST:
            check_while_practising(request)
        admission, before = state.game.admission, state.game.table
        practice = state.game.practice
        state, frames = run_command(state, visitor, request, found)
        state = following_the_clock(state, practice, now)
        state = telling_of_changes(state, before, visitor.screen, request)
        if isinstance(request, protocol.Deal | protocol.ComeBack):
            state = state.with_game(state.game.with_absences({visitor.screen: ""}))
            state = withdrawing_the_offer(state) if visitor.screen == HOST else state
        if isinstance(request, protocol.StartAfresh):
            state = _begin_again(state, STARTED_AFRESH, now)
        else:
            state = state if state.game.admission is admission else _identify_everyone(state)
            only = visitor.screen if isinstance(request, protocol.Prefer) else None
            state = move_on(state, now, frames, only)
    return state.telling(visitor, Reply(request.id))


def _begin_again(state: State, words_for_guests: str, now: float) -> State:
    """The table does not move on yet, as replacing the save must be the only write."""
    state = _identify_everyone(replace(state, pace=Pace(), grading=None, practice_deadline=None))
    for guest in (each for each in state.visitors.values() if not each.credentials.is_host):
        state = state.telling(guest, Notice(words_for_guests))
    return publish(state, now)


def _identify_everyone(state: State) -> State:
    admission = state.game.admission
    for page, visitor in state.visitors.items():
        if admission.admits(visitor.credentials):
            state = state.with_visitor(visitor.identified(admission))
        else:
            state = _without(state, page).telling(visitor, Dismissal())
    return state


def _tick(state: State, now: float) -> State:
    if state.grade_at is not None and now >= state.grade_at:
        state = replace(state, grade_at=None).doing(*([] if state.grading else [Read(_pending)]))
    if (test := state.game.practice) and now >= (state.practice_deadline or inf):
        state = _time_out(replace(state, practice_deadline=None), test, now)
    if state.pace.deadline is None or now < state.pace.deadline:
        return move_on(state, now) if _can_play_unattended(state) else state
    pace, overdue = state.pace.timed_out(state.game.table, state.present)
    game = state.game if state.cannot_save else state.game.change(seating.sit_out, overdue)
    game = game.with_absences(dict.fromkeys(overdue, ""))
    return move_on(replace(state, game=game, pace=pace), now)


def _time_out(state: State, test: Practice, now: float) -> State:
    page = next(page for page, visitor in state.visitors.items() if visitor.screen == HOST)
    request, words = when_time_is_up(test)
    return _receive(
        state.telling_screen(HOST, Notice(words, "clock")), Received(page, request), now
    )


def _pending(save: Save) -> PendingFound:
    with suppress(CutcardError):  # a save that cannot be read says so at the next move
        return PendingFound(next_pending(save))
    return PendingFound(None)


def _take_result(state: State, job: Job, result: Any, now: float) -> State:
    if job == state.grading and isinstance(result, CutcardError):
        return replace(state, grading=None)  # the round stays pending, and is tried again later
    if isinstance(result, CutcardError) or not job.is_long:
        state = replace(state, results={**state.results, job: result})
        concerns_bots = _can_play_unattended(state) or why_bots_are_stuck(state)
        return move_on(state, now) if concerns_bots else state
    if job == state.grading:
        pending = cast(PendingRound, job.arguments[0])
        game = state.game.writing(lambda save: store_grades(save, pending, result))
        grade_at = state.grade_at or (None if state.cannot_save else now)
        return replace(state, game=game, grading=None, grade_at=grade_at)
    if isinstance(key := job.arguments[0], IndexKey):
        return replace(
            state,
            game=state.game.with_indices(key, result),
            indices_asked={
                screen: own for screen, own in state.indices_asked.items() if own != key
            },
            guests_indices=None if state.guests_indices == key else state.guests_indices,
            index_progress=0,
        )
    return state


def _can_play_unattended(state: State) -> bool:
    table, place = state.game.table, state.game.table.place_to_act
    if not (place and table.waits_on_nobody):
        return False
    return table.screen_of(place) is not None or bool(bots_chart(state))


def _next_tick(state: State, now: float) -> float | None:
    times = [state.pace.deadline, state.grade_at, state.practice_deadline]
    if _can_play_unattended(state):
        times.append(now + RETRY_SECONDS if state.cannot_save else now)
    return min((time for time in times if time is not None), default=None)
