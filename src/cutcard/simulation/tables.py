"""A setup as the arrays that the kernel plays from. Every entry is the engine's own answer."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cutcard.analysis.chart import card_letter, chart_move, row_for
from cutcard.analysis.indices import INSURANCE, indexed_play
from cutcard.analysis.ranks import rank_of
from cutcard.engine.actions import Action
from cutcard.engine.cards import DECK, Card, Rank
from cutcard.engine.dealer import dealer_draws
from cutcard.engine.hands import Hand
from cutcard.engine.legality import dealer_peeks, legal_actions, why_not_play
from cutcard.engine.options import HoleCard
from cutcard.engine.round import Bet, Round, Seat, Turn
from cutcard.engine.settlement import outcome, outcome_before_dealer_draws, winnings
from cutcard.engine.shoe import Shoe, cards_behind_cut
from cutcard.simulation.automata import KINDS, ROW, dealer_states, player_states
from cutcard.simulation.counting import HALVES, LEVELS, level_table
from cutcard.simulation.setup import LARGEST_COUNT, Setup

Bytes = NDArray[np.uint8]

TENTHS = 10  # of a bet: every payout is a whole number of them
STAND, HIT, DOUBLE, SPLIT, SURRENDER, INSURE = range(6)
_CODES = {
    Action.STAND: STAND,
    Action.DECLINE: STAND,
    Action.HIT: HIT,
    Action.DOUBLE: DOUBLE,
    Action.SPLIT: SPLIT,
    Action.SURRENDER: SURRENDER,
    Action.INSURE: INSURE,
}
BY_THE_CHART = 0  # the plan with no indices; each other plan serves a range of counts
# What a finished hand still needs from the dealer, as bits to be ORed over the table.
SECOND_CARD, TOTAL = 1, 2


class Tables(NamedTuple):
    deck: Bytes  # the whole shoe, as kinds
    tags: NDArray[np.int64]  # [kind]
    levels: Bytes  # [cards unseen, running count]
    plans: Bytes  # [level]
    after: NDArray[np.uint16]  # [state, kind]
    offers: Bytes  # [plan, state, upcard]
    moves: Bytes  # [plan, state, upcard]
    moves_unsplit: Bytes  # the same for a seat that has all its hands
    needs: Bytes  # [state]
    dealer_after: NDArray[np.uint16]
    dealer_draws: Bytes  # [dealer's state]
    dealer_blackjack: Bytes
    results: NDArray[np.int8]  # [state, dealer's state], in tenths
    fresh_count: int
    before_cut: int
    seats: int
    max_hands: int
    always_needs: int
    has_indices: bool
    has_offers: bool
    has_hole_card: bool
    peeks: bool
    original_bets_only: bool


@lru_cache(maxsize=8)
def tables_for(setup: Setup) -> Tables:
    rules = setup.rules
    (hands, after), (dealers, dealer_after) = player_states(rules), dealer_states(rules)
    levels, fresh_count = level_table(setup)
    counts, plans = _plans(setup)
    offers, moves, moves_unsplit = _decisions(setup, hands, counts)
    results = [
        [winnings(outcome(hand, house, rules), TENTHS, rules) for house in dealers]
        for hand in hands
    ]
    return Tables(
        deck=np.array([kind_of(card) for card in DECK * rules.decks], np.uint8),
        tags=np.array([round(HALVES * setup.system.tag(card)) for card in KINDS], np.int64),
        levels=levels,
        plans=plans,
        after=after,
        offers=offers,
        moves=moves,
        moves_unsplit=moves_unsplit,
        needs=np.array([_needs(hand, setup) for hand in hands], np.uint8),
        dealer_after=dealer_after,
        dealer_draws=np.array([dealer_draws(hand, rules) for hand in dealers], np.uint8),
        dealer_blackjack=np.array([hand.is_blackjack for hand in dealers], np.uint8),
        results=np.array(results, np.int8),
        fresh_count=fresh_count,
        before_cut=rules.decks * len(DECK) - cards_behind_cut(rules),
        seats=setup.seats,
        max_hands=rules.max_hands,
        always_needs=(SECOND_CARD | TOTAL)
        if rules.play_out
        else SECOND_CARD * (rules.hole_card is not HoleCard.NONE),
        has_indices=bool(setup.indices),
        has_offers=bool(offers.any()),
        has_hole_card=rules.hole_card.is_dealt,
        peeks=dealer_peeks(KINDS[0], rules),
        original_bets_only=rules.hole_card is HoleCard.ORIGINAL_BETS_ONLY,
    )


def kind_of(card: Card) -> int:
    return len(KINDS) - 1 if card.rank is Rank.SEVEN and card.suit.is_red else rank_of(card)


def _needs(hand: Hand, setup: Setup) -> int:
    is_open = outcome_before_dealer_draws(hand, False, setup.rules) is None
    return SECOND_CARD * (not hand.is_bust) | TOTAL * is_open


def _plans(setup: Setup) -> tuple[list[float], Bytes]:
    """A count from each range between two indices, and each level's plan."""
    thresholds = sorted({index.threshold for index in setup.indices})
    ranges = np.searchsorted(thresholds, np.arange(LEVELS) - LARGEST_COUNT, side="right")
    return [-np.inf, *thresholds], (1 + ranges).astype(np.uint8)


def _decisions(setup: Setup, hands: list[Hand], counts: list[float]) -> Bytes:
    """[offers, moves or moves unsplit, plan, state, upcard]"""
    tables = np.zeros((3, 1 + len(counts), len(hands), ROW), np.uint8)
    indexed = {(index.row, index.upcard) for index in setup.indices}
    for state, hand in enumerate(hands):
        rows = {row_for(hand, False), row_for(hand, hand.is_pair), INSURANCE}
        for kind, upcard in enumerate(KINDS if len(hand.cards) > 1 else ()):
            has_index = any((row, card_letter(upcard)) in indexed for row in rows)
            for table, legal in zip(tables, _choices(setup, hand, upcard), strict=True):
                if len(legal) < 2:
                    continue
                table[:, state, kind] = _CODES[chart_move(setup.chart, hand, upcard, legal)]
                for plan, count in enumerate(counts if has_index else (), start=1):
                    play = indexed_play(setup.chart, setup.indices, count, hand, upcard, legal)
                    table[plan, state, kind] = _CODES[play.move]
    return tables


def _choices(setup: Setup, hand: Hand, upcard: Card) -> tuple[tuple[Action, ...], ...]:
    seat = Seat(Bet(TENTHS), (hand,))
    offering = Round(setup.rules, Shoe(()), (seat,), Hand((upcard,)), turn=Turn(0, 0))
    hands = 1 + hand.from_split
    moves = tuple(
        move for move in Action if not why_not_play(move, hand, upcard, setup.rules, hands)
    )
    unsplit = tuple(move for move in moves if move is not Action.SPLIT)
    return (
        legal_actions(offering) if len(hand.cards) == 2 and not hand.surrendered else (),
        moves,
        unsplit,
    )
