"""How often each cell of the chart is dealt, and how far its best move is ahead of the next."""

from collections import Counter
from itertools import product

import numpy as np

from cutcard.analysis.ranks import ACES, RANK_NAMES, RANKS, TENS, Ints
from cutcard.analysis.round_values import BestPlay


def cell_margins(play: BestPlay, shoe: Ints) -> dict[str, tuple[float, float]]:
    """By a cell such as "H16 T", for two cards. Both are rough, as they only weigh questions."""
    values, shares = play.values, (shoe / shoe.sum()).tolist()
    legal = values.model.legal[:, values.upcards].swapaxes(0, 1)
    ranked = np.sort(np.where(legal, play.openings, -2), axis=1)
    margins = (ranked[:, -1] - ranked[:, -2]).tolist()
    chances, sums = Counter[str](), Counter[str]()
    for place, upcard in enumerate(values.upcards.tolist()):
        for first, second in product(range(RANKS), repeat=2):
            if {first, second} != {ACES, TENS}:
                cell = f"{_row(first, second)} {RANK_NAMES[upcard]}"
                chances[cell] += (chance := shares[upcard] * shares[first] * shares[second])
                sums[cell] += chance * margins[place][first][second]
    return {cell: (round(own, 5), round(sums[cell] / own, 3)) for cell, own in chances.items()}


def _row(first: int, second: int) -> str:
    if first == second:
        return f"P{RANK_NAMES[first]}"
    return f"S{first + second + 12}" if ACES in (first, second) else f"H{first + second + 2}"
