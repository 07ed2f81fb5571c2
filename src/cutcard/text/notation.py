"""Rules as players write them: `6D H17 DAS LS 3:2`."""

from typing import Any, NamedTuple

from cutcard.engine.cards import DECK, SPANISH_DECK
from cutcard.engine.errors import CutcardError
from cutcard.engine.rulebook import CHOICE_OF, RULE_OF, Choice
from cutcard.text.phrases import Cut, tokens_in

LONGEST_RULES = 1000
USUAL_DECKS = 6


class Preset(NamedTuple):
    tokens: str  # what it changes from the defaults
    where: str  # it is met, so that nobody takes it for the table that they will sit at


PRESETS = {
    "classic": Preset("", "The game in the books; in casinos, mostly at higher stakes"),
    "low-limit": Preset("H17 6:5", "The usual low-stakes table, on the Las Vegas Strip too"),
    "vegas-strip": Preset("LS RSA", "High-limit rooms on the Las Vegas Strip"),
    "downtown": Preset("2D H17 PEN65", "Double-deck tables in downtown Las Vegas"),
    "atlantic-city": Preset("8D LS", "The best tables in Atlantic City, at higher stakes"),
    "european": Preset("D9 SP2 ENHC", "Casinos in continental Europe"),
    "spanish-21": Preset(
        "H17 SPANISH DAN RSA HSA DSA LS RESCUE 21WINS BONUS", "As most casinos deal it"
    ),
    "free-bet": Preset("H17 RSA FREE PUSH22", "As most casinos deal it"),
    "simple": Preset(
        "1D ND SP1 NOPEEK NINS PLAYOUT CSM", "No casino: a first game, with only hit and stand"
    ),
    "five-card": Preset(
        "1D 1:1 ND SP1 ENHC NINS MAX5 21WINS TIESLOSE CSM", "No casino: the spreadsheet's F9 game"
    ),
}


def read_fields(text: str) -> dict[str, Any]:
    """The fields of Rules that the text sets, over those of its preset."""
    if len(text) > LONGEST_RULES:
        raise CutcardError(f"Rules can be at most {LONGEST_RULES:,} characters long.")
    words = tokens_in(text, PRESETS)
    presets = list(dict.fromkeys(str(word) for word in words if word in PRESETS))
    if len(presets) > 1:
        raise CutcardError(f"{presets[0]} and {presets[1]} are both presets. Keep one.")
    inherited = read_fields(PRESETS[presets[0]].tokens) if presets else {}
    chosen: dict[str, Choice] = {}
    # The decks come first, as a cut that is given in decks depends on them.
    for word in sorted((w for w in words if w not in PRESETS), key=lambda w: isinstance(w, Cut)):
        so_far = inherited | {field: choice.value for field, choice in chosen.items()}
        deck = SPANISH_DECK if so_far.get("spanish_decks") else DECK
        token = (
            word.token(so_far.get("decks", USUAL_DECKS), len(deck))
            if isinstance(word, Cut)
            else word
        )
        earlier = chosen.setdefault(RULE_OF[token].field, CHOICE_OF[token])
        if earlier.value != CHOICE_OF[token].value:
            raise CutcardError(f"{earlier.token} and {token} contradict each other. Keep one.")
    return inherited | {field: choice.value for field, choice in chosen.items()}
