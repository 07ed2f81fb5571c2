"""How one screen likes the game shown and coached. None of this changes a card or a payout."""

from dataclasses import dataclass
from enum import StrEnum
from math import inf

from cutcard.engine.count import HI_LO, SYSTEMS
from cutcard.engine.money import DOLLAR

HOST = ""  # the screen of whoever started the game; a guest's screen has the guest's name


class CardStyle(StrEnum):
    BOXES = "boxes"
    GLYPHS = "glyphs"
    TEXT = "text"


class Speed(StrEnum):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"
    INSTANT = "instant"

    @property
    def seconds_a_card(self) -> float:
        return {"slow": 0.4, "normal": 0.2, "fast": 0.1, "instant": 0}[self]


class CoachMode(StrEnum):
    OFF = "off"
    HINT = "hint"
    WARN = "warn"
    REVIEW = "review"


class Standard(StrEnum):
    """What a player is learning, and so is graded against."""

    BASIC = "basic"
    INDICES = "indices"
    PERFECT = "perfect"


class TimeLimits(StrEnum):
    """In the drills and the casino test."""

    USUAL = "usual"
    DOUBLE = "double"
    NONE = "none"

    def relaxed(self, seconds: float) -> float:
        return {"usual": 1, "double": 2, "none": inf}[self] * seconds


# The choices of each preference that has several, in the words that both tables use.
CHOICES: dict[str, dict[object, str]] = {
    "speed": {speed: speed.capitalize() for speed in Speed},
    "coach": {
        CoachMode.OFF: "Off",
        CoachMode.HINT: "Hints when asked",
        CoachMode.WARN: "Warns of a mistake",
        CoachMode.REVIEW: "Reviews each move",
    },
    "standard": {
        Standard.BASIC: "Basic strategy",
        Standard.INDICES: "With indices",
        Standard.PERFECT: "Perfect play",
    },
    "count_system": {system.name: system.name for system in SYSTEMS},
    "countdown_pace": {pace: f"{pace} s a card" for pace in ("1.5", "1", "0.7", "0.5", "0.3")},
    "time_limits": {
        TimeLimits.USUAL: "As in a casino",
        TimeLimits.DOUBLE: "Twice as long",
        TimeLimits.NONE: "None",
    },
}


@dataclass(frozen=True)
class Preferences:
    speed: Speed = Speed.NORMAL
    sound: bool = True
    show_count: bool = True
    show_totals: bool = True
    bet_step: int = 5 * DOLLAR
    card_style: CardStyle = CardStyle.BOXES
    count_system: str = HI_LO.name
    count_checks: bool = False
    countdown_pace: str = "1"  # seconds a card
    time_limits: TimeLimits = TimeLimits.USUAL
    coach: CoachMode = CoachMode.HINT
    standard: Standard = Standard.BASIC
