"""Everything that decides how a simulated round is played. The bets do not, so they come later."""

from dataclasses import dataclass

from cutcard.engine.honouring import Honoured
from cutcard.engine.rules import Rules
from cutcard.strategy.chart import Chart
from cutcard.strategy.indices import Index
from cutcard.strategy.true_count import Counting

SIMULATED = Honoured(
    "simulator",
    "decks hits_soft_17 blackjack_pays doubling double_after_split max_hands resplit_aces "
    "hit_split_aces surrender hole_card insurance penetration charlie max_cards twenty_one_wins "
    "ties_lose play_out",
)


@dataclass(frozen=True)
class Setup:
    """The counter has the last seat. Any others follow the chart, with no indices."""

    rules: Rules
    chart: Chart
    counting: Counting
    indices: tuple[Index, ...] = ()
    seats: int = 1
    # Where the chart and the indices came from, for the results to say.
    chart_name: str = "basic"
    indices_name: str = "none"
    notes: tuple[str, ...] = ()
