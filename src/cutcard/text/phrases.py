"""Rules in words, taken phrase by phrase as tokens."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from cutcard.engine.errors import LONGEST_QUOTE, CutcardError, listed, quoted
from cutcard.engine.rulebook import RULE_OF
from cutcard.text.vocabulary import (
    FILLER,
    MEANINGS,
    OPPOSITES,
    OTHER_NAMES,
    PHRASES,
    RESPELLINGS,
    UNSUPPORTED,
)

_NUMBER = r"\d+(?:\.\d+)?"
_PIECE = re.compile(rf"{_NUMBER}[:/]\d+(?![a-z\d])|(?<![\w%])-?[a-z\d]*[a-z][a-z\d]*|{_NUMBER}|\S")
_PHRASES = [(re.compile(wording), token) for wording, token in PHRASES.items()]
_PHRASE_WORDS = {*MEANINGS.values(), *re.findall("[a-z]+", " ".join(PHRASES)), "sp"}
_NO_BETWEEN_RULES = re.compile(r"(\w+) ?[:=] ?no \w+|(\w+) no [^,;|]* yes\b")
_PERMISSIONS = ("DAS", "RSA", "HSA", "LS", "INS")
LONGEST_PHRASE = 7  # words
_SEE_ALL = "`cutcard rules` lists them all."


class Cut(NamedTuple):
    """A penetration in decks or cards, which is a percentage once the shoe's size is known."""

    size: float
    is_dealt: bool  # or else cut off
    is_in_cards: bool = False

    def token(self, shoe: int, cards_a_deck: int) -> str:
        decks = self.size / cards_a_deck if self.is_in_cards else self.size
        dealt = decks if self.is_dealt else shoe - decks
        return _known(f"PEN{_percent(dealt / shoe)}", f"{decks:g} of {shoe} decks")


class Word(NamedTuple):
    meaning: str
    typed: str


class Denied(Enum):
    """Where a rule's "no" stands."""

    BEFORE = auto()
    AFTER = auto()


class Reading(NamedTuple):
    tokens: list[str | Cut]
    typed: str
    denied: Denied | None

    @property
    def is_a_permission(self) -> bool:
        return any(token in _PERMISSIONS for token in self.tokens)


def tokens_in(text: str, presets: Collection[str]) -> list[str | Cut]:
    """Each token or preset that the text means."""
    if RULE_OF.keys() >= set(plain := text.split()):  # as saves and `str` have them
        return list(plain)
    for wording, what in UNSUPPORTED.items():
        if found := re.search(rf"(?<![\w.])({wording})(?![\w:/])", text, re.IGNORECASE):
            raise CutcardError(f"{quoted(found[0])}: {what} is not supported.")
    words, tokens = list(_words(_respelt(text), presets)), list[str | Cut]()
    last, joint = Reading([], "", None), ""
    while words:
        names_the_game = words[0].meaning == "blackjack" and not _longest_phrase(words, presets)[0]
        if words[0].meaning == "," or names_the_game:
            joint = words.pop(0).typed
            continue
        is_one_of_several = joint in ("or", "nor")
        if is_one_of_several and last.denied is Denied.BEFORE and words[0].meaning != "no":
            words.insert(0, Word("no", "no"))
        rule = _take_rule(words, presets)
        may_share_a_no = joint == "and" and rule.denied is Denied.AFTER and last.is_a_permission
        if may_share_a_no or (is_one_of_several and last.denied is not Denied.BEFORE):
            raise _unclear(f"{last.typed} {joint} {rule.typed}")
        tokens += rule.tokens
        last, joint = rule, ""
    return tokens


def _respelt(text: str) -> str:
    text = re.sub(r"['’\"“”]", "", text.lower()).replace("\n", ",").replace("_", " ")
    text = " ".join(re.sub("[−–—]", "-", text).split())
    for spelling, usual in RESPELLINGS.items():
        text = re.sub(spelling, usual, text)
    if (found := _NO_BETWEEN_RULES.search(text)) and (found[1] or found[2]) not in FILLER:
        raise _unclear(found[0])
    return text


def _unclear(typed: str) -> CutcardError:
    return CutcardError(
        f"{quoted(typed)} could be read two ways. "
        "Put a comma between rules, and a no before each that is off."
    )


def _words(text: str, presets: Collection[str]) -> Iterator[Word]:
    for piece in _PIECE.findall(text):
        token = OTHER_NAMES.get(piece.upper(), piece.upper())
        if token in RULE_OF or piece in presets:
            yield Word(token if piece not in presets and ":" not in piece else piece, piece)
            continue
        if piece.startswith("-") and OPPOSITES.get(token[1:]):
            raise CutcardError(
                f"{quoted(token)} is not a rule. Did you mean {OPPOSITES[token[1:]]}?"
            )
        is_whole = piece in MEANINGS or not re.search("[a-z]", piece)
        for part in [piece] if is_whole else re.findall(r"[a-z]+|\d+", piece):
            if part not in FILLER or (part != piece and len(part) == 1):
                yield from (Word(each, piece) for each in MEANINGS.get(part, part).split())


def _take_rule(words: list[Word], presets: Collection[str]) -> Reading:
    """Remove the longest phrase that starts the words, with a "no" before or after it."""
    length, tokens = _longest_phrase(words, presets)
    denied = Denied.BEFORE if not length and words[0].meaning == "no" else None
    if denied:
        length, tokens = _longest_phrase(words[1:], presets)
        length += 1
    if not tokens:
        raise _unknown(words[1:] if denied and words[1:] else words, presets)
    if [word.meaning for word in words[length : length + 2]] in (["no"], ["no", ","]):
        denied, length = Denied.AFTER, length + 1
    typed = " ".join(dict.fromkeys(word.typed for word in words[:length]))
    del words[:length]
    if denied and not OPPOSITES.keys() >= set(tokens):
        raise CutcardError(f"{quoted(typed)} does not say which rule holds instead. {_SEE_ALL}")
    if denied:
        tokens = [OPPOSITES[str(token)] for token in tokens]
    elif re.fullmatch("(re)?split|double", " ".join(_meanings(typed))):
        tokens = []  # that a hand may be split or doubled at all leaves open how far
    known = [t if isinstance(t, Cut) or t in presets else _known(t, typed) for t in tokens]
    return Reading(known, typed, denied)


def _meanings(typed: str) -> list[str]:
    return [MEANINGS.get(word, word) for word in typed.split()]


def _longest_phrase(words: list[Word], presets: Collection[str]) -> tuple[int, list[str | Cut]]:
    for length in range(min(len(words), LONGEST_PHRASE), 0, -1):
        if tokens := _tokens_of(" ".join(word.meaning for word in words[:length]), presets):
            return length, tokens
    return 0, []


def _tokens_of(phrase: str, presets: Collection[str]) -> list[str | Cut]:
    if phrase in RULE_OF or phrase in presets:
        return [phrase]
    if share := re.fullmatch(rf"(pen )?({_NUMBER})/(\d+)( deck)?( pen| dealt)?", phrase):
        return _share(
            float(share[2]),
            int(share[3]),
            phrase,
            # Thirds and quarters are plain fractions.
            says_decks=bool(share[4]) or not (share[1] or share[5] or phrase in ("2/3", "3/4")),
        )
    if cut := re.fullmatch(
        rf"cut ({_NUMBER})(?: deck)?|({_NUMBER}) (?:deck )?(cut(?: card)?|dealt)", phrase
    ):
        return [Cut(float(cut[1] or cut[2]), cut[3] == "dealt")]
    if cut := re.fullmatch(rf"({_NUMBER}) (%|card) cut", phrase):
        share_left = f"PEN{_percent(1 - float(cut[1]) / 100)}"
        return [share_left if cut[2] == "%" else Cut(float(cut[1]), False, True)]
    if times := re.fullmatch(r"(re)?split (\d) time", phrase):
        return [f"SP{int(times[2]) + 1}"] if not times[1] else []
    wording = re.sub(r"\b(\d)/(\d)\b", r"\1:\2", phrase).lower()
    for pattern, token in _PHRASES:
        if match := pattern.fullmatch(wording):
            number = next(filter(None, match.groups()), "")
            if token.startswith("PEN{"):
                number = str(_percent(float(number) if float(number) < 1 else float(number) / 100))
            return [*token.format(number).split()]
    return []


def _share(dealt: float, decks: int, phrase: str, says_decks: bool) -> list[str | Cut]:
    """`4.5/6` is so many decks dealt of so many, and `3/2` a payout."""
    if dealt >= decks:
        return [] if " " in phrase else [phrase.replace("/", ":")]
    if 2 * dealt < decks:
        raise CutcardError(
            f"{quoted(phrase)} could be the decks dealt or those cut off. Write PEN75 or the like."
        )
    return [f"PEN{_percent(dealt / decks)}", *([f"{decks}D"] if says_decks else [])]


def _percent(share: float) -> int:
    return int(100 * max(min(share, 100), -100) + 0.5)


def _known(token: str, typed: str) -> str:
    if token in RULE_OF:
        return token
    shape = re.sub(r"-?[\d.]+", "#", token)
    alike = [each for each in RULE_OF if re.sub(r"\d+", "#", each) == shape]
    if not alike:
        raise CutcardError(f"{quoted(typed)} is not supported. {_SEE_ALL}")
    choices = listed(alike) if len(alike) <= 5 else f"{alike[0]} to {alike[-1]}"
    raise CutcardError(f"{quoted(typed)} is not supported. Choose {choices}.")


def _unknown(words: list[Word], presets: Collection[str]) -> CutcardError:
    """It names the first word that means nothing, or else the phrase that is left."""
    clause = list(takewhile(lambda word: word.meaning != ",", words)) or words
    strange = [word.typed for word in clause if not _is_a_word(word.meaning)]
    if not strange:
        typed = " ".join(dict.fromkeys(word.typed for word in clause))
        if re.fullmatch(r"(sp|pen)\d+", typed):
            _known(typed.upper(), typed)
        strange = [typed]
    if strange[0].startswith("$"):
        return CutcardError("Dollars are no part of the rules. Give the table's limits separately.")
    guess = _misspelt(strange[0], [*presets, *MEANINGS, *RULE_OF])
    suggestion = f" Did you mean {guess}?" if guess else ""
    shown = (
        strange[0].upper() if re.search(r"\d", strange[0]) and " " not in strange[0] else strange[0]
    )
    return CutcardError(f"{quoted(shown)} is not a rule.{suggestion} {_SEE_ALL}")


def _is_a_word(meaning: str) -> bool:
    return (
        meaning in RULE_OF or meaning in _PHRASE_WORDS or bool(re.fullmatch(r"[\d.:/]+", meaning))
    )


def _misspelt(typed: str, known: list[str]) -> str | None:
    """The word meant, for a slip of a letter or so in a long word, or of a key in H17 or S17."""
    if slip := re.fullmatch(r"([hs])(?:1[68]|71|1|7|117|177)", typed):
        return f"{slip[1].upper()}17"
    by_lower_case = {
        word.lower(): word for word in known if len(word) >= 5 and word.lower() != typed
    }
    close = get_close_matches(typed[:LONGEST_QUOTE], by_lower_case, n=1, cutoff=0.82)
    return by_lower_case[close[0]] if close and not re.search(r"[\d ]", typed) else None
