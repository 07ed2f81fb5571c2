"""What people write for a move, with or without another to fall back on."""

import re
from functools import lru_cache

from cutcard.engine.actions import Action
from cutcard.importing.cells import LONGEST_LABEL
from cutcard.strategy.cell_codes import Moves

NO: Moves = ()  # to a split or a surrender: the hand is played as its total
SPLIT_WITH_DAS: Moves = (Action.SPLIT, Action.SPLIT)

_CODES = {
    Action.HIT: "h",
    Action.STAND: "s st std",
    Action.DOUBLE: "d dd db dbl",
    Action.SPLIT: "p sp spl",
    Action.SURRENDER: "r u sr su sur surr",
    Action.INSURE: "i ins take buy",
    Action.DECLINE: "x decline",
}
_WORDS = {
    Action.HIT: "hit hits hitting draw",
    Action.STAND: "stand stands standing stay stick",
    Action.DOUBLE: "double doubles doubling doubledown",
    Action.SPLIT: "split splits splitting",
    Action.SURRENDER: "surrender surrenders surrendering rescue",
    Action.INSURE: "insure insurance",
}
_BY_WORD = {word: move for move, words in _WORDS.items() for word in words.split()}
_MOVES = _BY_WORD | {code: move for move, codes in _CODES.items() for code in codes.split()}

_ALLOWED = "(allowed|possible|able|offered|available|permitted)"
_FILLER = re.compile(
    rf"\b((if|when|where) (not )?{_ALLOWED}|if (not|you can(t|not)?)|instead of|rather than"
    r"|always|otherwise|else|or|then|down|late|the pair)\b"
)
_WITH_DAS = re.compile(
    rf"(only )?(if|when|with) (das|doubl\w+ (down )?after (a )?split\w*)( is)?( {_ALLOWED})?"
)
_REFUSAL = re.compile(
    r"(n|no|false|never|dont|do not)( (take )?(split|surrender|insure|insurance|it))?"
)
# Surrender is settled before any other index, so this adds nothing to one.
FAILING_SURRENDER = re.compile(
    rf"(?i)\(?(only )?(if|when|where) (surrender (is )?(not |un){_ALLOWED}|no surrender"
    r"|you can(no|')t surrender)\)?"
)


@lru_cache(maxsize=1024)
def moves_in(cell: str, yes: Action = Action.SPLIT) -> Moves | None:
    """None if it is no move. `yes` is what the row asks about: a split, surrender or insurance."""
    if len(cell) > LONGEST_LABEL:
        return None
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])|_", " ", cell).lower()
    text = text.replace("'", "").removesuffix(".")
    if text in ("y", "yes", "true"):
        return (yes,)
    if _REFUSAL.fullmatch(text):
        return (Action.DECLINE,) if yes is Action.INSURE else NO
    if text in ("y/n", "yn"):
        return (yes, yes)
    text, needs_das = _WITH_DAS.subn(" ", text)
    words = re.findall(r"[^\s/,;()-]+", _FILLER.sub(" ", text))
    if len(words) == 1 and words[0] not in _MOVES and re.fullmatch("[dpru]([hsdp]|sp)", words[0]):
        words = [words[0][0], words[0][1:]]
    if not words or not _MOVES.keys() >= set(words):
        return None
    moves = tuple(dict.fromkeys(_MOVES[word] for word in words))
    if needs_das and moves[0] is not Action.SPLIT:
        return None
    return SPLIT_WITH_DAS if needs_das and len(moves) == 1 else moves


def moves_mentioned(text: str) -> list[Action]:
    """Anywhere in a sentence, and in whole words."""
    return [_BY_WORD[word] for word in re.findall("[a-z]+", text.lower()) if word in _BY_WORD]
