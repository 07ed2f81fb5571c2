"""How well a count's tags follow what each card is worth to a bet, and to insurance."""

import numpy as np

from cutcard.analysis.analysis import off_the_top
from cutcard.engine.cards import TEN
from cutcard.engine.count import CountSystem
from cutcard.engine.rules import Rules
from cutcard.strategy.chart_rows import card_letter


def betting_correlation(system: CountSystem, rules: Rules) -> float | None:
    effects = off_the_top(rules).effects_of_removal
    return _correlation(system, rules, [effects[card_letter(card)] for card in rules.deck])


def insurance_correlation(system: CountSystem, rules: Rules) -> float | None:
    helps = [float(card.points != TEN) for card in rules.deck]
    return _correlation(system, rules, helps) if rules.insurance else None


def _correlation(system: CountSystem, rules: Rules, effects: list[float]) -> float | None:
    """Over the cards of a deck. None for a count that tags them all alike."""
    tags = [*map(system.tag, rules.deck)]
    return float(np.corrcoef(tags, effects)[0, 1]) if len({*tags}) > 1 else None
