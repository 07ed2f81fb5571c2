"""A run's sums, by batch of whole shoes. Batches are independent, so their scatter is the error."""

from typing import NamedTuple, Self

import numpy as np

from cutcard.analysis.ranks import Bools, Floats
from cutcard.simulation.levels import TALLY_ROWS, WATCHED

ROUNDS, WON, SQUARES, LUCK = SUMS = range(4)  # for a bet of one unit on each hand
WINS, PUSHES, BLACKJACKS = OUTCOMES = range(len(SUMS), len(SUMS) + 3)  # in rounds
COLUMNS = len(SUMS) + len(OUTCOMES)
BATCHES_A_BLOCK, BLOCKS_KEPT_APART = 64, 4


class Tally(NamedTuple):
    """Later blocks are added to the batches of earlier ones, so that it never grows."""

    sums: Floats = np.zeros((BLOCKS_KEPT_APART * BATCHES_A_BLOCK, TALLY_ROWS, COLUMNS))
    blocks: int = 0

    def with_block(self, block: Floats) -> Self:
        first, sums = self.blocks % BLOCKS_KEPT_APART * BATCHES_A_BLOCK, self.sums.copy()
        sums[first : first + len(block)] += block
        return self._replace(sums=sums, blocks=self.blocks + 1)

    @property
    def batches(self) -> Floats:
        """The batches that have any rounds."""
        return self.sums[self.sums[..., ROUNDS].any(axis=1), :, : len(SUMS)]

    def outcomes(self, is_bet_on: Bools) -> dict[str, float]:
        """As shares of the rounds at those levels."""
        sums = self.sums[:, :WATCHED].sum(axis=0)[is_bet_on].sum(axis=0)
        counts = {
            "won": sums[WINS],
            "pushed": sums[PUSHES],
            "lost": sums[ROUNDS] - sums[WINS] - sums[PUSHES],
            "blackjacks": sums[BLACKJACKS],
        }
        return {name: float(count / max(sums[ROUNDS], 1)) for name, count in counts.items()}
