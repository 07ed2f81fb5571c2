"""What people write for a move, with or without another to fall back on."""

import re

from cutcard.engine.actions import Action

Wish = tuple[Action, ...]  # the moves in the order to try them
NO_SPLIT: Wish = ()  # a pair is played as its total

_WORDS = {
    Action.HIT: "h hit hits draw",
    Action.STAND: "s st stand stands stay stick",
    Action.DOUBLE: "d dd db dbl double doubledown",
    Action.SPLIT: "p sp spl split",
    Action.SURRENDER: "r sr su sur surr surrender",
    Action.INSURE: "i ins insure insurance take buy",
    Action.DECLINE: "x decline",
}
_MOVES = {word: move for move, words in _WORDS.items() for word in words.split()}
_FILLER = re.compile(
    r"\b(if|always|allowed|possible|able|otherwise|else|or|then|down|late|das|not)\b"
)
_YES, _NO = ("y", "yes"), ("n", "no", "never", "dont", "do not")


def wish_in(cell: str, yes: Action = Action.SPLIT) -> Wish | None:
    """None if it is no move. `yes` is what the row asks about: a split, surrender or insurance."""
    text = re.sub(r"['’]", "", cell.lower()).removesuffix(".")
    if text in _YES:
        return (yes,)
    if re.fullmatch(rf"({'|'.join(_NO)})( (take )?(split|surrender|insure|insurance|it))?", text):
        return (Action.DECLINE,) if yes is Action.INSURE else NO_SPLIT
    if text == "y/n":  # yes, where a split hand may double
        return (yes, yes)
    words = re.findall(r"[^\s/,;()_-]+", _FILLER.sub(" ", text))
    if len(words) == 1 and words[0] not in _MOVES and re.fullmatch("[dpr][hsdp]", words[0]):
        words = list(words[0])
    if not words or not _MOVES.keys() >= set(words):
        return None
    return tuple(dict.fromkeys(_MOVES[word] for word in words))


def names_a_move(text: str) -> bool:
    return any(word in _MOVES for word in re.findall(r"[a-z]+", text.lower()))
