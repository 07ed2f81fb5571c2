"""A setup as the arrays that the kernel plays from: the automaton's, and the chart's moves."""

from itertools import compress
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cutcard.analysis.automaton import MOVES, STAND, Automaton, automaton_for
from cutcard.analysis.ranks import Bytes, Ints, rank_of
from cutcard.engine.actions import Action
from cutcard.engine.hands import Hand
from cutcard.engine.legality import dealer_peeks
from cutcard.engine.rule_values import HoleCard
from cutcard.engine.rules import Rules
from cutcard.engine.settlement import outcome_before_dealer_draws
from cutcard.engine.shoe import cards_behind_cut
from cutcard.kernels.vectors import ROW
from cutcard.simulation.card_kinds import KINDS, kind_of
from cutcard.simulation.levels import COUNTS, level_table
from cutcard.simulation.setup import Setup
from cutcard.strategy.bounds import LARGEST_COUNT
from cutcard.strategy.chart_rows import card_letter, cell_move, row_for
from cutcard.strategy.indices import INSURANCE, indexed_move
from cutcard.strategy.true_count import HALVES

TENTHS = 10  # of a bet: every payout is a whole number of them
FEWEST_CARDS = 3  # in a round
INSURE = len(MOVES)
_CODES = {move: code for code, move in enumerate((*MOVES, Action.INSURE))} | {Action.DECLINE: STAND}
BY_THE_CHART = 0  # the regime with no indices; each other serves a range of counts
# What a finished hand still needs from the dealer, as bits to be ORed over the table.
NOTHING, SECOND_CARD, TOTAL = range(3)


class Lookups(NamedTuple):
    deck: Bytes  # the whole shoe, as kinds
    copies: NDArray[np.int16]  # [kind]
    tags: NDArray[np.int64]  # [kind]
    levels: Annotated[Bytes, "cards unseen, running count"]
    regimes: Bytes  # [level]
    hands_bet: Bytes  # [level]
    after: Annotated[NDArray[np.uint16], "state, kind"]  # state k is one card of kind k
    moved: Annotated[NDArray[np.uint16], "state, move"]  # before any card
    offers: Annotated[Bytes, "regime, state, upcard"]
    moves: Annotated[Bytes, "regime, state, upcard"]
    moves_unsplit: Annotated[Bytes, "regime, state, upcard"]  # for a seat that has all its hands
    needs: Bytes  # [state]
    dealer_after: Annotated[NDArray[np.uint16], "state, kind"]
    dealer_draws: Bytes  # [dealer's state]
    dealer_blackjack: Bytes
    results: Annotated[NDArray[np.int8], "state, dealer's state"]  # in tenths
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
    automaton = automaton_for(rules)
    states, after = _by_kind(automaton.after)
    dealers, dealer_after = _by_kind(automaton.dealer.after)
    levels, fresh_count = level_table(setup.counting, rules)
    counts, regimes = _regimes(setup)
    offers, moves, moves_unsplit = _decisions(setup, automaton, counts).take(states, axis=2)
    deck = np.array([kind_of(card) for card in rules.deck * rules.decks], np.uint8)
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
        moved=(len(KINDS) + automaton.moved[states]).astype(np.uint16),
        offers=offers,
        moves=moves,
        moves_unsplit=moves_unsplit,
        needs=np.array([_needs(automaton.examples[state], rules) for state in states], np.uint8),
        dealer_after=dealer_after,
        dealer_draws=automaton.dealer.draws[dealers].astype(np.uint8),
        dealer_blackjack=(dealers == automaton.dealer.blackjack).astype(np.uint8),
        results=np.round(TENTHS * automaton.payouts[np.ix_(states, dealers)]).astype(np.int8),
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


def _by_kind(after: Ints) -> tuple[Ints, NDArray[np.uint16]]:
    """The automaton's states, after a copy of each first card's, and where each kind takes them."""
    ranks = np.array([*map(rank_of, KINDS)])
    states = np.array([*ranks, *range(len(after))])
    by_kind = np.zeros((len(states), ROW), np.uint16)
    by_kind[:, : len(KINDS)] = len(KINDS) + after[np.ix_(states, ranks)]
    return states, by_kind


def _needs(hand: Hand, rules: Rules) -> int:
    is_open = outcome_before_dealer_draws(hand, False, rules) is None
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


def _decisions(setup: Setup, automaton: Automaton, counts: list[float]) -> Bytes:
    """[offers, moves or moves unsplit, regime, state, upcard]"""
    tables = np.zeros((3, 1 + len(counts), len(automaton.examples), ROW), np.uint8)
    indexed = {(index.row, index.upcard) for index in setup.indices}
    for state, hand in enumerate(automaton.examples):
        rows = {row_for(hand, False), row_for(hand, hand.is_pair), INSURANCE}
        for kind, upcard in enumerate(KINDS):
            has_index = any((row, card_letter(upcard)) in indexed for row in rows)
            plays = tuple(compress(MOVES, automaton.legal[rank_of(upcard), state]))
            unsplit = tuple(move for move in plays if move is not Action.SPLIT)
            choices = automaton.offers[state][rank_of(upcard)], plays, unsplit
            for table, legal in zip(tables, choices, strict=True):
                if len(legal) < 2:
                    continue
                table[:, state, kind] = _CODES[cell_move(setup.chart.rows, hand, upcard, legal)]
                for regime, count in enumerate(counts if has_index else (), start=1):
                    ruling = indexed_move(setup.chart, setup.indices, count, hand, upcard, legal)
                    table[regime, state, kind] = _CODES[ruling.move]
    return tables
