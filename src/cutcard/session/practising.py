"""The host at the practice table, whose commands are a real table's but change only its chips."""

from dataclasses import replace
from typing import Any

from cutcard.engine.actions import idle_move
from cutcard.engine.errors import CutcardError
from cutcard.engine.view import view
from cutcard.learning.basics import BasicStrategy
from cutcard.learning.course import casino_test, first_hands
from cutcard.learning.course.casino_result import why_not_clean
from cutcard.learning.course.practice_deals import chosen_shoe
from cutcard.learning.course.steps import FIRST_HANDS, GAME, TEST, record_try
from cutcard.learning.drills.items import item_at
from cutcard.learning.drills.scoring import record_item
from cutcard.learning.jobs import MoveRemarks
from cutcard.planning.bets import bets_of
from cutcard.session import protocol
from cutcard.session.commands import MOVED_ON, run_command
from cutcard.session.events import CoachWords, Reply
from cutcard.session.game import Game
from cutcard.session.practice_updates import at_practice, publish_practice
from cutcard.session.queries import answer_query
from cutcard.session.state import State
from cutcard.session.visitor import Visitor
from cutcard.session.waiting import chart_job
from cutcard.store.practice import Practice
from cutcard.store.save import Save
from cutcard.table.frames import SHUFFLE, Frame, ends_a_round
from cutcard.table.narration import results
from cutcard.table.preferences import HOST, TimeLimits
from cutcard.table.scene import scene_now

TIMED_OUT = -1  # the id of a request that is made for the learner
TOO_SLOW = "Time ran out, so {}. The clock waits for your next choice."


def respond_at_practice(
    state: State, visitor: Visitor, request: protocol.Request, found: Any, now: float
) -> State:
    practice = state.game.practice
    assert practice, "the request is for the practice table"
    _check_allowed(practice, request)
    if isinstance(request, protocol.AskHint | protocol.AskStake):
        answered = answer_query(at_practice(state), visitor, request, found)
        return replace(state, effects=answered.effects)
    before, frames, words = practice, list[Frame](), ""
    if isinstance(request, protocol.AnswerCheck):
        practice = casino_test.with_count(practice, request.answer, state.game.rng)
    elif isinstance(request, protocol.CallPayout):
        practice, words = casino_test.with_call(practice)
        state = state.telling(visitor, CoachWords(words, held_back=False))
    elif isinstance(request, protocol.Command):
        state, practice, frames = _play(state, visitor, practice, request, found)
    game = state.game.with_practice(practice)
    state = state.with_game(_finishing(game, practice) if practice.is_over else game)
    if practice.table.version != before.table.version or isinstance(request, protocol.AnswerCheck):
        state = _with_clock(state, practice, frames, now, request.id != TIMED_OUT)
    return publish_practice(state, now, frames).telling(visitor, Reply(request.id, result=""))


def when_time_is_up(practice: Practice) -> tuple[protocol.Request, str]:
    """What a dealer would do, and words on it."""
    table, scene = practice.table, scene_now(practice.table)
    if not (place := table.place_to_act):
        return protocol.Deal(id=TIMED_OUT, version=table.version), TOO_SLOW.format("it was dealt")
    move = idle_move(scene.legal)
    act = protocol.Act(id=TIMED_OUT, version=table.version, place=place.id, action=move)
    return act, TOO_SLOW.format(f"you {move}")


def check_while_practising(command: protocol.Command) -> None:
    """The real table's seats and rules are out of sight, so they are not to be changed."""
    allowed = (
        protocol.StartPractice | protocol.StopPractice | protocol.Prefer | protocol.PlanCommand
    )
    if isinstance(command, protocol.Practise) or not isinstance(command, allowed):
        raise CutcardError("Leave the practice table first.")


def following_the_clock(state: State, before: Practice | None, now: float) -> State:
    """A test that is taken up again, or given more time, has its clock started afresh."""
    test = state.game.practice
    if test and test != before and test.log and test.log.bets:
        return _with_clock(state, test, [], now, is_there=True)
    return state


def _check_allowed(practice: Practice, request: protocol.Request) -> None:
    if getattr(request, "version", practice.table.version) != practice.table.version:
        raise CutcardError(MOVED_ON)
    if practice.is_over:
        raise CutcardError("That was the last hand.")
    if practice.log and isinstance(request, protocol.AskHint):
        raise CutcardError("The test has no hints.")
    of_a_test = protocol.AnswerCheck | protocol.CallPayout | protocol.FreshShoe
    is_a_counters = isinstance(request, protocol.ChangeHands) or getattr(request, "sits_out", False)
    if not practice.log and (is_a_counters or isinstance(request, of_a_test)):
        raise CutcardError("That is not a part of this practice.")


def _play(
    state: State, visitor: Visitor, practice: Practice, command: protocol.Command, found: Any
) -> tuple[State, Practice, list[Frame]]:
    if isinstance(command, protocol.FreshShoe):
        practice = casino_test.on_leaving(practice)
    seen, frames = run_command(at_practice(state), visitor, command, found)
    state, game = replace(state, effects=seen.effects, visitors=seen.visitors), seen.game
    if isinstance(command, protocol.Act) and practice.kind != FIRST_HANDS:
        state, practice = _noting_the_move(state, practice, command, found)
    elif isinstance(command, protocol.Deal):
        practice = _before_a_deal(state, practice, seen.pace.passing)
        game, frames = replace(game, table=practice.table).deal(seen.pace.passing)
        frames = [frame for frame in frames if practice.log or frame.kind != SHUFFLE]
    game, more = game.play_unattended(practice.plan.chart)
    practice, frames = replace(practice, table=game.table), [*frames, *more]
    if ends_a_round(frames):
        practice = _after_a_round(state, practice)
    if ends_a_round(frames) and practice.table.last != game.table.last:  # it was paid wrongly
        scene = scene_now(practice.table)
        frames[-1] = frames[-1]._replace(scene=scene, words=" ".join(results(scene)))
    return state, practice, frames


def _before_a_deal(state: State, practice: Practice, passing: frozenset[str]) -> Practice:
    table, rng = practice.table, state.game.rng
    if practice.log:
        return casino_test.with_bet(
            practice, sum(bets_of(table, table.players_at(HOST)[0], passing))
        )
    if practice.kind == FIRST_HANDS:
        shoe = first_hands.stacked_shoe(practice, rng)
    else:
        basics = state.result_of(chart_job(table.rules))
        shoe = chosen_shoe(
            practice, basics.margins if isinstance(basics, BasicStrategy) else {}, rng
        )
    return replace(practice, table=replace(table, shoe=shoe))


def _noting_the_move(
    state: State, practice: Practice, act: protocol.Act, remarks: MoveRemarks | None
) -> tuple[State, Practice]:
    """In the record that the drills keep, and in a test's log."""
    assert practice.table.play, "a move has been made"
    seen, plan, player = view(practice.table.play.round), practice.plan, practice.player
    assert seen.hand, "a hand was waiting for it"
    if practice.log:
        values = remarks.values if remarks else dict.fromkeys(seen.legal, 0.0)
        practice, item, is_right = casino_test.with_move(practice, seen, act.action, values)
    elif remarks:
        count, upcard = plan.count_of(seen.shoe.seen, plan.rules), seen.dealer.cards[0]
        index = plan.ruling(count, seen.hand, upcard, seen.legal).decided_by
        item = item_at(seen.hand, upcard, seen.legal, index, plan)
        is_right = act.action not in remarks.warnings
    else:
        return state, practice
    if (own := item) and act.id != TIMED_OUT:
        game = state.game.writing(lambda save: record_item(save.scores, player, own, is_right))
        state = state.with_game(game)
    return state, practice


def _after_a_round(state: State, practice: Practice) -> Practice:
    if practice.log:
        return casino_test.after_a_round(practice, state.game.rng)
    is_the_last = practice.table.rounds_played == len(first_hands.first_hands(practice.table.rules))
    return replace(practice, is_over=practice.kind == FIRST_HANDS and is_the_last)


def _finishing(game: Game, practice: Practice) -> Game:
    """In one transaction with the last choice, so that it counts once."""
    player, terms, log = practice.player, practice.terms, practice.log

    def write(save: Save) -> None:
        if log:
            save.course.add_test(player, terms, log)
        record_try(
            save.course, player, TEST if log else GAME, terms, not (log and why_not_clean(log))
        )

    return game.writing(write)


def _with_clock(
    state: State, practice: Practice, frames: list[Frame], now: float, is_there: bool
) -> State:
    """It starts once the cards have landed. A count is not hurried, nor someone who may be away."""
    log = practice.log
    if not (log and is_there) or log.time_limits is TimeLimits.NONE or log.count_asked is not None:
        return replace(state, practice_deadline=None)
    seconds = casino_test.SECONDS_TO_MOVE if practice.table.play else casino_test.SECONDS_TO_BET
    dealing = sum(frame.beats for frame in frames) * state.game.preferences().speed.seconds_a_card
    deadline = now + dealing + log.time_limits.relaxed(seconds)
    return replace(state, practice_deadline=None if practice.is_over else deadline)
