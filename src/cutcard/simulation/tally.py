"""A run's sums, by batch of whole shoes. Batches are independent, so their scatter is the error."""

from typing import NamedTuple, Self

import numpy as np

from cutcard.analysis.ranks import Floats
from cutcard.simulation.levels import TALLY_ROWS

ROUNDS, WON, SQUARES, LUCK = SUMS = range(4)  # for a bet of one unit on each hand
BATCHES_A_BLOCK, BLOCKS_KEPT_APART = 64, 4


class Tally(NamedTuple):
    """Later blocks are added to the batches of earlier ones, so that it never grows."""

    sums: Floats = np.zeros((BLOCKS_KEPT_APART * BATCHES_A_BLOCK, TALLY_ROWS, len(SUMS)))
    blocks: int = 0

    def with_block(self, block: Floats) -> Self:
        first, sums = self.blocks % BLOCKS_KEPT_APART * BATCHES_A_BLOCK, self.sums.copy()
        sums[first : first + len(block)] += block
        return self._replace(sums=sums, blocks=self.blocks + 1)

    @property
    def batches(self) -> Floats:
        """The batches that have any rounds."""
        return self.sums[self.sums[..., ROUNDS].any(axis=1)]
