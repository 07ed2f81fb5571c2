"""What a page may send. The protocol is private, and changes with the page."""

from dataclasses import dataclass
from typing import Literal, TypeVar, dataclass_transform

from cutcard.engine.actions import Action
from cutcard.game.preferences import CoachMode, Speed, Standard

Class = TypeVar("Class")


@dataclass_transform(kw_only_default=True, frozen_default=True)
def message(kind: type[Class]) -> type[Class]:
    return dataclass(frozen=True, kw_only=True)(kind)


@message
class Message:
    id: int = 0  # comes back in the reply


@message
class Order(Message):
    """A message that changes the game."""


@message
class HostOrder(Order):
    """One that only the host may send."""


@message
class Versioned(Order):
    """A message that makes sense only in the state it names."""

    version: int


@message
class Deal(Versioned):
    type: Literal["deal"] = "deal"


@message
class Act(Versioned):
    type: Literal["act"] = "act"
    place: int
    action: Action


@message
class SetBet(Versioned):
    type: Literal["bet"] = "bet"
    place: int
    amount: str  # dollars, as typed


@message
class StepBet(Versioned):
    type: Literal["step"] = "step"
    place: int
    up: bool


@message
class BuyIn(Versioned):
    type: Literal["buy_in"] = "buy_in"
    place: int


@message
class StartAfresh(Versioned, HostOrder):
    type: Literal["start_afresh"] = "start_afresh"


@message
class SetRules(HostOrder):
    type: Literal["rules"] = "rules"
    rules: str


@message
class SetSeats(HostOrder):
    type: Literal["seats"] = "seats"
    names: list[str]


@message
class Prefer(Order):
    type: Literal["prefer"] = "prefer"
    speed: Speed | None = None
    sound: bool | None = None
    show_count: bool | None = None
    show_totals: bool | None = None
    bet_step: str | None = None
    count_system: str | None = None
    count_checks: bool | None = None
    coach: CoachMode | None = None
    standard: Standard | None = None


@message
class Join(Order):
    type: Literal["join"] = "join"
    name: str


@message
class Leave(Order):
    type: Literal["leave"] = "leave"
    place: int


@message
class Rename(HostOrder):
    type: Literal["rename"] = "rename"
    player: str
    name: str


@message
class Release(HostOrder):
    type: Literal["release"] = "release"
    name: str


@message
class SetBots(HostOrder):
    type: Literal["bots"] = "bots"
    bots: int


@message
class ReplaceInvitation(HostOrder):
    type: Literal["replace_invitation"] = "replace_invitation"


@message
class Lesson(Message):
    """A question, about one of the sender's own players."""

    player: str | None = None


@message
class AskHint(Lesson):
    type: Literal["hint"] = "hint"


@message
class AskChart(Lesson):
    type: Literal["chart"] = "chart"


@message
class AskScores(Lesson):
    type: Literal["scores"] = "scores"


@message
class AskQuestion(Lesson):
    type: Literal["question"] = "question"
    drill: str
    anew: bool


@message
class AnswerQuestion(Lesson):
    type: Literal["answer"] = "answer"
    answer: str
    seconds: float  # that it took


@message
class AnswerCheck(Lesson):
    type: Literal["count_check"] = "count_check"
    answer: str
    seconds: float  # that it took


@message
class AskReport(Lesson):
    type: Literal["report"] = "report"


@message
class AskReplay(Lesson):
    type: Literal["replay"] = "replay"
    round: int


@message
class Ping(Message):
    type: Literal["ping"] = "ping"


CHANGES_WHO_IS_WHO = Join | Leave | Release | ReplaceInvitation | StartAfresh
Request = (
    Deal | Act | SetBet | StepBet | BuyIn | Prefer | Join | Leave
    | SetRules | SetSeats | Rename | Release | SetBots | StartAfresh | ReplaceInvitation
    | AskHint | AskChart | AskScores | AskQuestion | AnswerQuestion | AnswerCheck
    | AskReport | AskReplay | Ping
)  # fmt: skip
