"""Rules from their text, and their shortest name."""

from functools import lru_cache

from cutcard.engine.rules import Rules, choices_of, with_changes
from cutcard.text.notation import PRESETS, USUAL_DECKS

GAMES = {"classic": "Blackjack", "spanish-21": "Spanish 21", "free-bet": "Free Bet"}  # by preset


def game_preset(rules: Rules) -> str:
    """A game's name takes more than one of its rules."""
    if rules.spanish_decks and (rules.bonuses or rules.twenty_one_wins):
        return "spanish-21"
    return "free-bet" if rules.free_bets and rules.push_22 else "classic"


_parsed = lru_cache(Rules.parse)


def as_rules(rules: Rules | str) -> Rules:
    if isinstance(rules, Rules):
        return rules
    return _parsed(rules) if isinstance(rules, str) else Rules.parse(rules)


def preset_name(rules: Rules) -> str | None:
    return next((name for name in PRESETS if Rules.parse(name) == rules), None)


def brief_tokens(rules: Rules) -> str:
    """The decks, and what differs from their usual game. A variant is named by its preset."""
    game, own = game_preset(rules), choices_of(rules)
    usual = choices_of(with_changes(Rules.parse(game), decks=rules.decks))
    tokens = [choice.token for field, choice in own.items() if choice != usual[field]]
    decks = [] if game != "classic" and rules.decks == USUAL_DECKS else [own["decks"].token]
    return " ".join([*([game] if game != "classic" else []), *decks, *tokens])


def short_name(rules: Rules) -> str:
    return preset_name(rules) or brief_tokens(rules)
