"""What suits add to the value of a hand, where three cards of one suit are paid more.

Given every card's rank, the suits within each rank fall at random. So the kernels value ranks
alone, and the extra pay is valued as a game of its own, which pays 1 for a win with those ranks.
Only two cards can be waiting for it, and only they are played by their suits.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from cutcard.analysis.automaton import FREE_SPLIT, HIT, SPLIT, STAND
from cutcard.analysis.hand_values import EVERY_RANK, HandValues
from cutcard.analysis.kernel import TIE
from cutcard.analysis.kernel_tables import Policy
from cutcard.analysis.model import Model
from cutcard.analysis.ranks import CARD_OF, SUIT_OF, SUITS, Bools, Floats, Ints, rank_of
from cutcard.engine.cards import Card, Suit


class SuitedCards(NamedTuple):
    """The cards whose suits can matter, by rank and then suit."""

    cards: list[Card]
    ranks: Ints  # [card]
    is_waiting: Bools  # [first card, second card], as are the next three: for a third rank
    hands: Ints
    third: Ints  # the card that makes one suit
    extra: Floats  # that it pays
    game: Model  # which pays 1 for a win with the ranks of such a hand


@lru_cache(maxsize=16)
def suited_cards(model: Model) -> SuitedCards:
    automaton, bust = model.automaton, model.automaton.dealer.bust
    extras = {state: paid - automaton.payouts[state] for state, paid in automaton.suited.items()}
    wins = np.zeros_like(automaton.payouts)
    for state, extra in extras.items():
        wins[state] = extra.any(axis=0)
    finished = automaton.after[model.dealt]  # [first, second and third rank]
    is_suited = np.isin(finished, [*extras])
    own = np.flatnonzero(is_suited.any(axis=(1, 2)))
    cards = [Card(CARD_OF[rank].rank, suit) for rank in own for suit in Suit]
    ranks, size = own.repeat(SUITS), len(cards)
    third, pays = np.zeros((size, size), np.int64), np.zeros((size, size))
    for first, second, last in product(range(size), repeat=3):
        state, suit = finished[ranks[first], ranks[second], ranks[last]], last % SUITS
        if state in extras and first % SUITS == second % SUITS == suit:
            third[first, second], pays[first, second] = last, extras[state][suit, bust]
    by_cards = np.ix_(ranks, ranks)
    game = Model(model.rules, automaton._replace(payouts=wins))
    waiting = np.count_nonzero(is_suited, axis=2)[by_cards] > 0
    return SuitedCards(cards, ranks, waiting, model.openings[by_cards], third, pays, game)


class SuitedValues:
    """Its arrays are first by each upcard *shown*: by suit too, where its suit can matter."""

    def __init__(self, values: HandValues, shoe: Ints, upcard: Card | None = None) -> None:
        """The shoe is by [rank, suit], and still holds the upcard, which may be known."""
        self._values, self.suited = values, suited_cards(values.model)
        cards, ranks = self.suited.cards, self.suited.ranks
        shown = [
            (place, card)
            for place, rank in enumerate(values.upcards)
            for card in ([upcard] if upcard else [c for c in cards if rank_of(c) == rank])
            or [CARD_OF[rank]]
        ]
        self.places = np.array([place for place, _ in shown])  # among `values.upcards`
        copies = np.array([shoe[rank_of(card), SUIT_OF[card.suit]] for _, card in shown]) + 1e-300
        self._chances = copies / np.bincount(self.places, copies)[self.places]
        is_shown = [[card == each for each in cards] for _, card in shown]
        self._left = np.maximum(shoe[np.unique(ranks)].ravel() - np.array(is_shown, float), 0)
        self._same_rank = 1.0 * (ranks[:, None] == ranks)
        waiting = np.unique(self.suited.hands[self.suited.is_waiting]).astype(np.int64)
        hands = int(values.model.graph.after[waiting].max()) + 1
        self._game = HandValues(self.suited.game, values.shoe, values.upcards, waiting, hands=hands)
        self.block = np.ix_(np.arange(len(values.upcards)), *[np.unique(ranks)] * 2)

    def places_of(self, cards: Sequence[Card]) -> tuple[int, ...]:
        return tuple(map(self.suited.cards.index, cards))

    def extra_standing(self, hand: int, cards: Sequence[Card]) -> float:
        """What their suits add to three cards, against the one upcard."""
        first, second, third = self.places_of(cards)
        extra = self.suited.extra[first, second] * (self.suited.third[first, second] == third)
        return float(extra and extra * self._game.values[0, STAND, hand])

    def by_cards(self, openings: Floats) -> Floats:
        """[shown, move, first card, second card], from the same by upcard and ranks."""
        ranks, every_card = self.suited.ranks, np.arange(len(self.suited.cards))
        values: Floats = openings[self.places][:, :, ranks[:, None], ranks]
        wins = self._game.values[:, HIT, self.suited.hands][self.places]
        values[:, HIT] += wins * self._mean_extra(self._left, every_card)
        return values

    def chances(self) -> Floats:
        """[shown, first card, second card]: of those suits, given the three ranks."""
        firsts = self._left / np.maximum(self._left @ self._same_rank, 1)
        seconds = self._second_cards(self._left, np.arange(len(self.suited.cards)))
        chances: Floats = self._chances[:, None, None] * firsts[..., None] * seconds
        return chances

    def by_upcard(self, by_shown: Floats) -> Floats:
        sums: Floats = np.add.reduceat(by_shown, np.flatnonzero(np.diff(self.places, prepend=-1)))
        return sums

    def mean(self, values: Floats) -> Floats:
        """For `block`, from [shown, first card, second card]."""
        by_cards = self.by_upcard(self.chances() * values)
        ranks = len(self.suited.cards) // SUITS
        mean: Floats = by_cards.reshape(-1, ranks, SUITS, ranks, SUITS).sum(axis=(2, 4))
        return mean

    def best_after_a_split(self, origin: int) -> Ints:
        """[shown, first card, second card]: the move, unless it is to split again."""
        values, model = self._values, self._values.model
        by_hand = values.by_origin[origin if origin >= FREE_SPLIT else values.origin].single
        worth = self.by_cards(by_hand[..., model.openings])
        legal = model.unsplit_legal[values.upcards[self.places]]
        worth[~np.moveaxis(legal[:, model.states[origin, self.suited.hands]], -1, 1)] = -np.inf
        best: Ints = (worth >= worth.max(axis=1, keepdims=True) - TIE).argmax(axis=1)
        return best

    def add_splits(
        self, by_cards: Floats, pairs: Bools, policy: Policy, patterns: Ints, moves: dict[int, Ints]
    ) -> None:
        """Fills in the splits of the `pairs`. `moves` has those of two cards, by their origin."""
        for start in range(0, len(self.suited.cards), SUITS):
            pair, own = self.suited.ranks[start], slice(start, start + SUITS)
            if (only := pairs & np.equal(EVERY_RANK, pair)).any():
                by_hand = np.array([moves[each] for each in self._values.split_origins[pair]])
                cards = np.arange(own.start, own.stop)
                by_cards[:, SPLIT, own, own] = self._split(cards, only, policy, patterns, by_hand)

    def _split(
        self, cards: Ints, only: Bools, policy: Policy, patterns: Ints, moves: Ints
    ) -> Floats:
        """[shown, one suit, the other]. Its value is linear in the chance of each move."""
        values, suited, pair = self._values, self.suited, self.suited.ranks[cards[0]]
        every_second = values.model.openings[pair]

        def played(game: HandValues, standing: Ints, hand: int = 0, move: int = STAND) -> Floats:
            """[which hand, shown]"""
            rows = policy.rows.copy()
            rows[..., standing], rows[..., hand] = STAND, move
            by_hand = game.split_hands(only, policy._replace(rows=rows), patterns)
            return np.transpose(by_hand[self.places, pair])

        waiting = np.flatnonzero(suited.is_waiting[cards[0]])[::SUITS]
        lost = np.broadcast_to(values.split_bets_lost(only, policy, patterns), patterns.shape)
        plain = (
            played(values, suited.hands[cards[0], waiting]).sum(axis=0) - lost[self.places, pair]
        )
        total, standing = (
            np.tile(plain[:, None, None], (SUITS, SUITS)),
            played(values, every_second),
        )
        chances, extras = self._split_suits(cards)
        for second in waiting:
            own, hand = slice(second, second + SUITS), suited.hands[cards[0], second]
            chosen = moves[:, :, cards, own][:, :, None, None]
            for move in {*chosen.ravel().tolist()} - {STAND}:
                often = chances[..., own] * (chosen == move)
                gain = played(values, every_second, hand, move) - standing
                total += np.einsum("wuabfs,wu->uab", often, gain)
                if move == HIT:
                    wins = played(self._game, every_second, hand, move)
                    total += np.einsum("wuabfs,wu->uab", often * extras[..., own], wins)
        return total

    def _split_suits(self, cards: Ints) -> tuple[Floats, Floats]:
        """[which hand, shown, one suit of the pair, the other, first suit, second card]: the chance
        of a split hand's suits given its ranks, and its mean extra."""
        each = np.eye(len(self.suited.cards))[cards]
        first, last = np.broadcast_arrays(each[:, None], each[None, :])
        left = np.maximum(self._left[:, None, None] - first - last, 0)
        later = left[..., cards] / np.maximum(left[..., cards].sum(axis=-1, keepdims=True), 1)
        firsts = np.array(np.broadcast_arrays(first[..., cards], later, last[..., cards]))
        with_its_own = np.array([left + first, left, left + last])
        chances = firsts[..., None] * self._second_cards(with_its_own, cards)
        return chances, self._mean_extra(with_its_own, cards)

    def _second_cards(self, left: Floats, firsts: Ints) -> Floats:
        """[…, first card, second card]: the chance of the second's suit. `left` holds both."""
        copies = left[..., None, :] - np.eye(left.shape[-1])[firsts]
        of_its_rank = (left @ self._same_rank)[..., None, :] - self._same_rank[firsts]
        chances: Floats = np.maximum(copies, 0) / np.maximum(of_its_rank, 1)
        return chances

    def _mean_extra(self, left: Floats, firsts: Ints) -> Floats:
        """[…, first card, second card], given that the third is of the rank that they wait for."""
        third, seconds = self.suited.third[firsts], np.arange(left.shape[-1])
        held = 1.0 * (third == firsts[:, None]) + (third == seconds)
        held_of_rank = self._same_rank[third, firsts[:, None]] + self._same_rank[third, seconds]
        of_its_rank = np.maximum((left @ self._same_rank)[..., third] - held_of_rank, 1)
        mean: Floats = (
            self.suited.extra[firsts] * np.maximum(left[..., third] - held, 0) / of_its_rank
        )
        return mean
