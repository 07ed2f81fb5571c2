"""The rules or the count that a title, a column or a row says that it is for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cutcard.engine.count import SYSTEMS, CountSystem
from cutcard.engine.rule_values import HoleCard, Surrender
from cutcard.engine.rules import Rules

GameFacts = dict[str, object]  # by the name of each thing that a file may set a condition on


class Condition(NamedTuple):
    name: str
    values: frozenset[object]

    def holds(self, game: GameFacts) -> bool:
        return self.name not in game or game[self.name] in self.values


Conditions = frozenset[Condition]
ALWAYS: Conditions = frozenset()

_DAS = r"(?:das|doubl\w{1,3} (?:down )?after (?:a )?split\w{0,4})"
_NO_UPCARD = r"(?! ?(?:vs?|against)\b)"  # or it is the player who hits soft 17
_LATE, _EARLY = {Surrender.LATE}, {Surrender.EARLY, Surrender.EARLY_EXCEPT_ACE}
# In this order, so that "no DAS" is taken before "DAS".
_WORDINGS: list[tuple[str, str, set[object]]] = [
    (rf"h-?17|hit(?:s|ting)? (?:on )?(?:a )?soft 17s?{_NO_UPCARD}", "soft 17", {True}),
    (rf"s-?17|sta(?:nd|y)(?:s|ing)? (?:on )?(?:soft|all) 17s?{_NO_UPCARD}", "soft 17", {False}),
    (rf"(?:n|no[ -]?|without ){_DAS}|{_DAS}:? (?:is )?(?:not allowed|no|false)", "DAS", {False}),
    (_DAS, "DAS", {True}),
    (r"ns|(?:no|without) (?:late )?surrender|surrender not \w+", "surrender", {Surrender.NONE}),
    (r"es|early surrender", "surrender", {*_EARLY}),
    (r"ls|(?:late|with) surrender|surrender allowed", "surrender", {*_LATE, *_EARLY}),
    (r"enhc|european|no hole card|no peek", "peek", {False}),
    (r"peeks?|american", "peek", {True}),
    (r"multi(?:ple)?[ -]?decks?", "decks", {*range(3, 9)}),
    (r"hi(?:gh)?[ -]?low?", "count", {"Hi-Lo"}),
    (r"ko|knock[ -]?out", "count", {"KO"}),
    (r"hi[ -]?opt[ -]?(?:ii|2)", "count", {"Hi-Opt II"}),
    (r"hi[ -]?opt[ -]?[i1]", "count", {"Hi-Opt I"}),
    (r"zen", "count", {"Zen"}),
    (r"omega[ -]?(?:ii|2)", "count", {"Omega II"}),
    (r"(?:wong )?halves", "count", {"Wong Halves"}),
    (r"red[ -]?(?:7|seven)", "count", {"Red 7"}),
]
_PATTERNS = [(re.compile(rf"\b(?:{words})\b"), name, values) for words, name, values in _WORDINGS]
_SHOES = {"single": 1, "one": 1, "double": 2, "two": 2, "four": 4, "six": 6, "eight": 8}
_SHOE_WORD = re.compile(rf"\b({'|'.join(_SHOES)})(?=[ -]?decks?\b| to \w{{3,5}} decks)")
_DECKS = re.compile(
    r"(?<![\w.])(\d(?:(?: ?[-/&] ?|,| to | or )\d){0,5})(\+| or more)?(?:[ -]?decks?|d)\b"
)
_FILLER = re.compile(
    r"\b(only|for|with|dealer|games?|rules?|allowed|and|or|if|in|is|when|count|system|the|shoe)\b"
)


def game_of(rules: Rules, system: CountSystem | None) -> GameFacts:
    game: GameFacts = {
        "decks": rules.decks,
        "soft 17": rules.hits_soft_17,
        "DAS": rules.double_after_split,
        "surrender": rules.surrender,
        "peek": rules.hole_card in (HoleCard.PEEK, HoleCard.ORIGINAL_BETS_ONLY),
    }
    return game | {"count": system.name if system in SYSTEMS else None} if system else game


def all_hold(conditions: Conditions, game: GameFacts) -> bool:
    return all(condition.holds(game) for condition in conditions)


def split_conditions(text: str) -> tuple[Conditions, str]:
    """The conditions in a text, and the rest of it. "H17 and S17" allows either."""
    rest = _SHOE_WORD.sub(lambda word: str(_SHOES[word[1]]), text.lower().replace("_", " "))
    allowed: dict[str, set[object]] = {}
    for found in _DECKS.finditer(rest):
        allowed.setdefault("decks", set()).update(_decks(found[1], bool(found[2])))
    rest = _DECKS.sub(" ", rest)
    for pattern, name, values in _PATTERNS:
        rest, times = pattern.subn(" ", rest)
        if times:
            allowed.setdefault(name, set()).update(values)
    return frozenset(Condition(name, frozenset(each)) for name, each in allowed.items()), rest


def only_conditions(text: str) -> Conditions:
    """None unless the text says nothing else, as with "H17 only"."""
    conditions, rest = split_conditions(text)
    return ALWAYS if re.search(r"[\w<>≤≥]", _FILLER.sub("", rest)) else conditions


def opposite(condition: Condition) -> Condition:
    """For a "no" under a heading such as H17."""
    others: dict[str, set[object]] = {
        "decks": {*range(1, 9)},
        "surrender": {*Surrender},
        "count": {None, *(system.name for system in SYSTEMS)},
    }
    every = others.get(condition.name, {True, False})
    return condition._replace(values=frozenset(every - condition.values))


def _decks(numbers: str, or_more: bool) -> Iterator[int]:
    yield from map(int, re.findall(r"\d", numbers))
    for low, high in re.findall(r"(\d) ?(?:-|to) ?(\d)", numbers):
        yield from range(int(low), int(high))
    if or_more:
        yield from range(int(numbers[-1]), 9)
