"""The drills over a session, which keeps nothing of a sitting but its answers."""

from collections.abc import Callable

from cutcard.engine.errors import CutcardError
from cutcard.engine.rules import Rules
from cutcard.learning.basics import BasicStrategy
from cutcard.learning.coach.plan_words import WAITING_FOR_INDICES
from cutcard.learning.course.answers import Answer, next_pace, record_answer
from cutcard.learning.drills.catalog import parse_drill
from cutcard.learning.drills.drill import draw_question, make_question
from cutcard.learning.drills.scoring import score_words
from cutcard.session import protocol
from cutcard.session.course_page import overview_of
from cutcard.session.events import Json
from cutcard.session.learning_json import question_json
from cutcard.session.plan_page import asking_for
from cutcard.session.practice_commands import STILL_WORKING
from cutcard.session.state import State
from cutcard.store.save import Save
from cutcard.store.scores import Score
from cutcard.strategy.index_table import IndexKey

FromTheSave = Callable[[Save], object]


def waiting_for(state: State, screen: str, key: IndexKey) -> tuple[State, Json]:
    """The page asks again, until the indices have been worked out."""
    if failure := state.result_of(state.index_job(key)):
        raise CutcardError(str(failure))
    words = f"{WAITING_FOR_INDICES}: {state.index_progress:.0%}."
    return asking_for(state, screen, key), {"waiting": words}


def ask_question(
    state: State, screen: str, player: str, query: protocol.AskQuestion, basics: BasicStrategy
) -> tuple[State, Json | FromTheSave]:
    drill, learner = parse_drill(query.drill), state.game.learner(player, screen)
    if isinstance(plan := learner.plan_for(drill), IndexKey):
        return waiting_for(state, screen, plan)

    def draw(save: Save) -> Json:
        records = save.scores.records(player)
        item, seed = draw_question(
            drill, plan, records, basics, state.rng, query.last_item, query.hand
        )
        return question_json(make_question(drill, plan, item, seed, basics), seed, plan.rules)

    return state, draw


def mark_answer(
    state: State, screen: str, player: str, query: protocol.AnswerQuestion, basics: BasicStrategy
) -> tuple[State, FromTheSave]:
    game, drill, asked = state.game, parse_drill(query.drill), query.question
    learner = game.learner(player, screen, Rules.parse(asked.rules))
    if isinstance(plan := learner.plan_for(drill), IndexKey):
        raise CutcardError(STILL_WORKING)
    question = make_question(drill, plan, asked.item, asked.seed, basics)
    answer = Answer(drill, question, question.is_answered_by(query.answer), query.seconds)
    state = recording(state, screen, player, answer, asked.seed, learner.rules)
    pace, timing = next_pace(learner, answer, old := float(game.preferences(screen).countdown_pace))
    if pace != old:
        state = state.with_game(state.game.prefer(screen, countdown_pace=f"{pace:g}"))
    score = Score(*query.so_far or ()).with_answer(answer.is_right, query.seconds)

    def reply(save: Save) -> Json:
        overview = overview_of(save, game, game.learner(player, screen), screen)
        return {
            "right": answer.is_right,
            "verdict": f"{question.verdict(query.answer)} {timing}".strip(),
            "score": score_words(score),
            "so_far": score,
            "progress": overview.progress_at(drill),
            "next": overview.next._asdict(),
            "pace": f"{pace:g}",
        }

    return state, reply


def recording(
    state: State, screen: str, player: str, answer: Answer, id: int, rules: Rules | None = None
) -> State:
    """An answer that is sent again, as after a reconnection, counts once."""
    if not answer.seconds >= 0:
        raise CutcardError("An answer cannot take less than no time.")
    learner = state.game.learner(player, screen, rules)

    def record(save: Save) -> None:
        with save.database.transaction():
            if save.scores.is_new_answer(player, answer.drill, id % 2**63):
                record_answer(save, learner, answer)

    return state.with_game(state.game.writing(record))
