"""How much room a workbook needs for its rules."""

from dataclasses import dataclass
from math import ceil

from cutcard.engine.rules import Rules
from cutcard.engine.shoe import cards_behind_cut

CARDS_IN_A_LONG_ROUND = 9  # the mean is under 6, so shoes planned on this outlast the rounds
LONGEST_DEALER_HAND = 13  # A A A A A A A 5 A A A A and one more, under H17


@dataclass(frozen=True)
class Capacity:
    rules: Rules
    rounds: int
    moves: int  # in one round; once they are used up, any hands left stand

    @property
    def shoe(self) -> int:
        return self.rules.shoe_size

    @property
    def before_cut(self) -> int:
        return self.shoe - cards_behind_cut(self.rules)

    @property
    def shoes(self) -> int:
        return ceil(self.rounds / max(self.before_cut // CARDS_IN_A_LONG_ROUND, 1))

    @property
    def dealer_cards(self) -> int:
        return self.rules.max_cards or LONGEST_DEALER_HAND

    @property
    def round_cards(self) -> int:
        """Two for the player, one a move, one for each later split hand, and the dealer's."""
        return 2 + self.moves + self.rules.max_hands - 1 + self.dealer_cards

    @property
    def steps(self) -> int:
        """The deal, the moves, and for each hand its turn coming and a last stand."""
        return self.moves + 2 * self.rules.max_hands

    @property
    def can_run_dry(self) -> bool:
        return self.before_cut + self.round_cards > self.shoe
