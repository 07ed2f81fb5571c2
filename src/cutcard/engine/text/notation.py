"""Rules as players write them: `6D H17 DAS LS 3:2`."""

import re
from typing import Any

from cutcard.engine.errors import CutcardError, nearest, quoted
from cutcard.engine.rulebook import CHOICE_OF, RULE_OF, Choice

LONGEST_RULES = 1000

# What each preset changes from the defaults.
PRESETS = {
    "classic": "",
    "simple": "1D ND SP1 NOPEEK NINS PLAYOUT CSM",
    "five-card": "1D 1:1 ND SP1 ENHC NINS MAX5 21WINS TIESLOSE CSM",
    "vegas-strip": "LS RSA",
    "downtown": "2D H17 PEN65",
    "atlantic-city": "8D LS",
    "european": "D9 SP2 ENHC",
}

_NUMBERS = ("ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT")
_OTHER_SPELLINGS = [
    (r"[\N{MINUS SIGN}\N{EN DASH}]", "-"),
    (r"\b(SD|SINGLE[ -]DECK)\b", "1D"),
    (r"\b(DD|DOUBLE[ -]DECK)\b", "2D"),
    *((rf"\b{word}(?=[ -]DECK)", str(number)) for number, word in enumerate(_NUMBERS, start=1)),
    (r"\b(?:BJ|BLACKJACK)(?: PAYS)? ?(?=\d)", ""),
    (r"\b(\d+)[ -]?DECKS?\b", r"\1D"),
    (r"\b(\d+) ?(?:/|:|-?TO-?) ?(\d+)\b", r"\1:\2"),
    (r"\b(?:PEN ?)?(\d+) ?%", r"PEN\1"),
    (r"\bPEN (\d+)\b", r"PEN\1"),
    (r"\bDOA\b|\bDOUBLE (ON )?ANY (TWO|2)( CARDS)?\b", "DA2"),
    (r"\b(?:DEALER )?(?:(H)ITS?|(S)TANDS?)(?: ON)? (?:SOFT|ALL) ?17S?\b", r"\1\g<2>17"),
    (r"\b(?:(N)O )?DOUBLE AFTER (?:A )?SPLIT(?:S|TING)?\b", r"\1DAS"),
    (r"\b(?:(L)ATE|(E)ARLY|(N)O) SURRENDER\b", r"\1\2\3S"),
    (r"\b(?:(N)O )?RE-?SPLIT ACES\b", r"\1RSA"),
    (r"\b(?:(N)O )?HIT SPLIT ACES\b", r"\1HSA"),
    (r"\bNO (?=DAS\b|RSA\b|HSA\b)", "N"),
    *((rf"\b{name.upper().replace('-', '[ _]?')}\b", name.upper()) for name in PRESETS),
]


def read_fields(text: str) -> dict[str, Any]:
    """The fields of Rules that the text sets, over those of its preset."""
    if len(text) > LONGEST_RULES:
        raise CutcardError(f"Rules can be at most {LONGEST_RULES:,} characters long.")
    words = _words(text)
    presets = list(dict.fromkeys(word.lower() for word in words if word.lower() in PRESETS))
    if len(presets) > 1:
        raise CutcardError(f"{presets[0]} and {presets[1]} are both presets. Keep one.")
    chosen: dict[str, Choice] = {}
    for token in (word for word in words if word.lower() not in PRESETS):
        if token not in RULE_OF:
            raise _unknown(token)
        earlier = chosen.setdefault(RULE_OF[token].field, CHOICE_OF[token])
        if earlier.value != CHOICE_OF[token].value:
            raise CutcardError(f"{earlier.token} and {token} contradict each other. Keep one.")
    inherited = read_fields(PRESETS[presets[0]]) if presets else {}
    return inherited | {field: choice.value for field, choice in chosen.items()}


def _words(text: str) -> list[str]:
    text = " ".join(text.upper().split())
    for spelling, token in _OTHER_SPELLINGS:
        text = re.sub(spelling, token, text)
    return re.findall(r"[^\s,;]+", text)


def _unknown(word: str) -> CutcardError:
    # For a number out of range, the nearest token is the nearest number.
    shape = re.sub(r"\d+", "#", word)
    alike = [token for token in RULE_OF if re.sub(r"\d+", "#", token) == shape]
    if alike and shape.count("#") == 1:
        number = int(re.sub(r"\D", "", word))
        guess = min(alike, key=lambda token: abs(int(re.sub(r"\D", "", token)) - number))
    elif word.startswith("-") and word[1:] in RULE_OF:
        others = [each.token for each in RULE_OF[word[1:]].choices if each.token != word[1:]]
        guess = next((token for token in ("6D", "PEN75") if token in others), others[0])
    else:
        guess = nearest(word, alike or [*RULE_OF, *PRESETS])
    return CutcardError(
        f"{quoted(word)} is not a rule. Did you mean {guess}? `cutcard rules` lists them all."
    )
