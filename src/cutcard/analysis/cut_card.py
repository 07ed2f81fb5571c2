"""What a game is worth as it is dealt, where that can be told without a simulation.

A cut card adds a round to the shoes that began with many tens, and so end short of them.
"""

from cutcard.analysis.analysis import Analysis

# Simulated, it costs this over the number of decks, nearly whatever the rules and the penetration.
COST_AT_ONE_DECK = 0.00125
FEWEST_DECKS = 4  # below which the rules can move that cost by over 0.02% of a bet


def ev_as_dealt(analysis: Analysis) -> float | None:
    """A round's value when following the chart, or None if only the simulator can tell."""
    rules = analysis.rules
    if rules.penetration is None:
        return analysis.basic_ev
    if rules.decks < FEWEST_DECKS or not analysis.is_full_shoe:
        return None
    return analysis.basic_ev - COST_AT_ONE_DECK / rules.decks
