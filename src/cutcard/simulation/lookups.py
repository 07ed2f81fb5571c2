"""A setup as the arrays that the kernel plays from. Every entry is the engine's own answer."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cutcard.analysis.ranks import rank_of
from cutcard.engine.actions import Action
from cutcard.engine.cards import DECK, Card, Rank
from cutcard.engine.dealer import dealer_draws
from cutcard.engine.hands import Hand
from cutcard.engine.legality import dealer_peeks, legal_actions, why_not_play
from cutcard.engine.round import Bet, Round, Seat, Turn
from cutcard.engine.rule_values import HoleCard
from cutcard.engine.rules import Rules
from cutcard.engine.settlement import outcome, outcome_before_dealer_draws, winnings
from cutcard.engine.shoe import Shoe, cards_behind_cut
from cutcard.simulation.automata import KINDS, ROW, dealer_states, player_states
from cutcard.simulation.levels import COUNTS, level_table
from cutcard.simulation.setup import Setup
from cutcard.strategy.bounds import LARGEST_COUNT
from cutcard.strategy.chart import card_letter, chart_move, row_for
from cutcard.strategy.indices import INSURANCE, indexed_move
from cutcard.strategy.true_count import HALVES

Bytes = NDArray[np.uint8]

TENTHS = 10  # of a bet: every payout is a whole number of them
MOST_HANDS = 4
FEWEST_CARDS = 3  # in a round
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
BY_THE_CHART = 0  # the regime with no indices; each other serves a range of counts
# What a finished hand still needs from the dealer, as bits to be ORed over the table.
NOTHING, SECOND_CARD, TOTAL = range(3)


class Lookups(NamedTuple):
    deck: Bytes  # the whole shoe, as kinds
    copies: NDArray[np.int16]  # [kind]
    tags: NDArray[np.int64]  # [kind]
    levels: Bytes  # [cards unseen, running count]
    regimes: Bytes  # [level]
    hands_bet: Bytes  # [level]
    after: NDArray[np.uint16]  # [state, kind]
    offers: Bytes  # [regime, state, upcard]
    moves: Bytes  # [regime, state, upcard]
    moves_unsplit: Bytes  # the same for a seat that has all its hands
    needs: Bytes  # [state]
    dealer_after: NDArray[np.uint16]
    dealer_draws: Bytes  # [dealer's state]
    dealer_blackjack: Bytes
    results: NDArray[np.int8]  # [state, dealer's state], in tenths
    fresh_count: int
    all_tags: int
    before_cut: int
    seats: int  # with the counter's most hands
    others: int
    enter_level: int
    leave_level: int
    walk: int
    longest_stay: int  # rounds, from one fresh shoe to the next
    comes_and_goes: bool
    max_hands: int
    always_needs: int
    has_indices: bool
    has_offers: bool
    has_hole_card: bool
    peeks: bool
    original_bets_only: bool


def lookups_for(setup: Setup) -> Lookups:
    rules = setup.rules
    (hands, after), (dealers, dealer_after) = player_states(rules), dealer_states(rules)
    levels, fresh_count = level_table(setup.counting, rules.decks)
    counts, regimes = _regimes(setup)
    offers, moves, moves_unsplit = _decisions(setup, hands, counts)
    results = [
        [winnings(outcome(hand, house, rules), TENTHS, rules) for house in dealers]
        for hand in hands
    ]
    deck = np.array([kind_of(card) for card in DECK * rules.decks], np.uint8)
    tags = np.array([round(HALVES * setup.counting.system.tag(card)) for card in KINDS], np.int64)
    before_cut = len(deck) - cards_behind_cut(rules)
    return Lookups(
        deck=deck,
        copies=np.bincount(deck, minlength=ROW).astype(np.int16),
        tags=tags,
        levels=levels,
        regimes=regimes,
        hands_bet=np.array(setup.hands, np.uint8),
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
        all_tags=int(tags[deck].sum()),
        before_cut=before_cut,
        seats=setup.seats - 1 + max(setup.hands),
        others=setup.seats - 1,
        enter_level=0 if setup.enter_at is None else setup.enter_at + LARGEST_COUNT,
        leave_level=-1 if setup.leave_at is None else setup.leave_at + LARGEST_COUNT,
        walk=setup.walk,
        longest_stay=before_cut // FEWEST_CARDS + 1 + setup.walk,
        comes_and_goes=(setup.enter_at, setup.leave_at) != (None, None),
        max_hands=rules.max_hands,
        always_needs=_always_needs(rules),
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
    if is_open:
        return SECOND_CARD | TOTAL
    return NOTHING if hand.is_bust else SECOND_CARD


def _always_needs(rules: Rules) -> int:
    if rules.play_out:
        return SECOND_CARD | TOTAL
    return NOTHING if rules.hole_card is HoleCard.NONE else SECOND_CARD


def _regimes(setup: Setup) -> tuple[list[float], Bytes]:
    """A count from each range between two indices, and each level's regime."""
    thresholds = sorted({index.threshold for index in setup.indices})
    ranges = np.searchsorted(thresholds, COUNTS, side="right")
    return [-np.inf, *thresholds], (1 + ranges).astype(np.uint8)


def _decisions(setup: Setup, hands: list[Hand], counts: list[float]) -> Bytes:
    """[offers, moves or moves unsplit, regime, state, upcard]"""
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
                for regime, count in enumerate(counts if has_index else (), start=1):
                    ruling = indexed_move(setup.chart, setup.indices, count, hand, upcard, legal)
                    table[regime, state, kind] = _CODES[ruling.move]
    return tables


def _choices(setup: Setup, hand: Hand, upcard: Card) -> tuple[tuple[Action, ...], ...]:
    seat = Seat(Bet(TENTHS), (hand,))
    offering = Round(setup.rules, Shoe(()), (seat,), Hand((upcard,)), turn=Turn(0, 0))
    hands = 2 if hand.from_split else 1
    moves = tuple(
        move for move in Action if not why_not_play(move, hand, upcard, setup.rules, hands)
    )
    unsplit = tuple(move for move in moves if move is not Action.SPLIT)
    return (
        legal_actions(offering) if len(hand.cards) == 2 and not hand.surrendered else (),
        moves,
        unsplit,
    )
