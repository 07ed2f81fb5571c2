"""Rules from their text, and their shortest name."""

from cutcard.engine.rules import Rules
from cutcard.text.notation import PRESETS


def as_rules(rules: Rules | str) -> Rules:
    return rules if isinstance(rules, Rules) else Rules.parse(rules)


def preset_name(rules: Rules) -> str | None:
    return next((name for name in PRESETS if Rules.parse(name) == rules), None)


def brief_tokens(rules: Rules) -> str:
    """The decks, and what differs from their usual game."""
    usual = str(Rules(decks=rules.decks)).split()[1:]
    return " ".join(token for token in str(rules).split() if token not in usual)


def short_name(rules: Rules) -> str:
    return preset_name(rules) or brief_tokens(rules)
