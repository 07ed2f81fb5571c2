"""What a page may send. The protocol is private, and changes with the page."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from cutcard.engine.actions import Action
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.round import MOST_SEATS
from cutcard.game.preferences import CoachMode, Speed, Standard

LONGEST_MESSAGE = 16_000  # bytes


class Message(BaseModel):
    # Strict, or `true` would pass for the number 1.
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)

    id: int = 0  # comes back in the reply


class Order(Message):
    """A message that changes the game."""


class HostOrder(Order):
    """One that only the host may send."""


class Answer(Order):
    """A message that makes sense only in the state it names."""

    version: int


class Deal(Answer):
    type: Literal["deal"]


class Act(Answer):
    type: Literal["act"]
    place: int
    action: Action


class SetBet(Answer):
    type: Literal["bet"]
    place: int
    amount: str  # dollars, as typed


class BuyIn(Answer):
    type: Literal["buy_in"]
    place: int


class StartAfresh(Answer, HostOrder):
    type: Literal["start_afresh"]


class SetRules(HostOrder):
    type: Literal["rules"]
    rules: str


class SetSeats(HostOrder):
    type: Literal["seats"]
    names: Annotated[list[str], Field(max_length=MOST_SEATS + 1)]


class Prefer(Order):
    type: Literal["prefer"]
    speed: Speed | None = None
    sound: bool | None = None
    show_count: bool | None = None
    show_totals: bool | None = None
    bet_step: str | None = None
    count_system: str | None = None
    count_checks: bool | None = None
    coach: CoachMode | None = None
    standard: Standard | None = None


class Join(Order):
    type: Literal["join"]
    name: str


class Leave(Order):
    type: Literal["leave"]
    place: int


class Rename(HostOrder):
    type: Literal["rename"]
    player: str
    name: str


class Release(HostOrder):
    type: Literal["release"]
    name: str


class SetBots(HostOrder):
    type: Literal["bots"]
    bots: int


class ReplaceInvitation(HostOrder):
    type: Literal["replace_invitation"]


class Lesson(Message):
    """A question, about one of the sender's own players."""

    player: str | None = None


class AskHint(Lesson):
    type: Literal["hint"]


class AskChart(Lesson):
    type: Literal["chart"]


class AskScores(Lesson):
    type: Literal["scores"]


class AskQuestion(Lesson):
    type: Literal["question"]
    drill: str
    anew: bool
    seconds_a_card: Annotated[float, Field(ge=0, le=10)]


class AnswerQuestion(Lesson):
    type: Literal["answer"]
    answer: str


class AnswerCheck(Lesson):
    type: Literal["count_check"]
    answer: str


class AskReport(Lesson):
    type: Literal["report"]


class AskReplay(Lesson):
    type: Literal["replay"]
    round: int


class Ping(Message):
    type: Literal["ping"]


CHANGES_WHO_IS_WHO = Join | Leave | Release | ReplaceInvitation | StartAfresh
Request = (
    Deal | Act | SetBet | BuyIn | Prefer | Join | Leave
    | SetRules | SetSeats | Rename | Release | SetBots | StartAfresh | ReplaceInvitation
    | AskHint | AskChart | AskScores | AskQuestion | AnswerQuestion | AnswerCheck
    | AskReport | AskReplay | Ping
)  # fmt: skip
_REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])


def parse_message(text: str | bytes) -> Request:
    if len(text.encode() if isinstance(text, str) else text) > LONGEST_MESSAGE:
        raise CutcardError(f"A message can be at most {LONGEST_MESSAGE // 1000} kB.")
    try:
        return _REQUEST.validate_json(text)
    except ValidationError as error:
        problem = error.errors()[0]
        where = quoted(".".join(map(str, problem["loc"])) or "message")
        raise CutcardError(f"Malformed {where}: {problem['type'].replace('_', ' ')}.") from None
