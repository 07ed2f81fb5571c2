"""What a game is worth to a flat bettor as it is dealt, which a cut card makes less than exact
analysis gives: it adds a round to the shoes that began with many tens, and so end short of them."""

from cutcard.analysis.analysis import Analysis
from cutcard.planning.simulate import simulate
from cutcard.simulation.statistics import Estimate

ROUNDS, SEED = 2_000_000, 1


def ev_as_dealt(analysis: Analysis) -> Estimate | None:
    """A round's value when following the chart. None for the rest of a shoe that has begun."""
    if analysis.rules.penetration is None:
        return Estimate(analysis.basic_ev, 0)
    if not analysis.is_full_shoe:
        return None
    result = simulate(analysis.rules, ROUNDS, seed=SEED)
    return Estimate(result.ev, result.standard_error)
