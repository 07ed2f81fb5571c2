"""What a player can do, and the key for it."""

from collections.abc import Collection
from enum import StrEnum

from cutcard.engine.errors import CutcardError, nearest, quoted


class Action(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    INSURE = "insure"
    SURRENDER = "surrender"
    DECLINE = "decline"

    @property
    def key(self) -> str:
        return {"split": "P", "surrender": "R", "decline": "X"}.get(self, self[0].upper())


ACTIONS_BY_WORD = {word: action for action in Action for word in (action, action.key.lower())}
ACTIONS_BY_WORD["rescue"] = Action.SURRENDER  # of a doubled hand
TAKE_A_CARD = (Action.HIT, Action.DOUBLE)
# As agents give them. The first two are as in Gymnasium's Blackjack-v1.
NUMBERED = tuple(map(Action, ("stand", "hit", "double", "split", "surrender", "insure", "decline")))


def parse_action(word: str) -> Action:
    """An action from its name or its key, in either case."""
    if isinstance(word, Action):
        return word
    if action := ACTIONS_BY_WORD.get(str(word).strip().lower()):
        return action
    raise CutcardError(f"{quoted(word)} is not a move. Did you mean {nearest(str(word), Action)}?")


def move_name(action: Action, is_doubled: bool) -> str:
    return "rescue" if action is Action.SURRENDER and is_doubled else action.value


def idle_move(legal: Collection[Action]) -> Action:
    """The move that is made for a player who makes none."""
    return Action.DECLINE if Action.DECLINE in legal else Action.STAND
