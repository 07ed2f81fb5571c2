"""How one screen likes the game shown. None of this changes a card or a payout."""

from dataclasses import dataclass
from enum import StrEnum

from cutcard.engine.count import HI_LO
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
    coach: CoachMode = CoachMode.HINT
    standard: Standard = Standard.BASIC
