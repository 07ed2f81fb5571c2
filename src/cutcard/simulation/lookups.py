"""A setup as the arrays that the kernel plays from: the automaton's, and the chart's moves."""

from itertools import compress
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cutcard.analysis.automaton import MOVES, STAND, Automaton
from cutcard.analysis.following import model_to_follow
from cutcard.analysis.ranks import Bytes, Ints, rank_of
from cutcard.engine.actions import Action
from cutcard.engine.hands import Hand
from cutcard.engine.legality import costs_a_bet, dealer_peeks
from cutcard.engine.rule_values import HoleCard
from cutcard.engine.rules import Rules
from cutcard.engine.settlement import outcome_before_dealer_draws
from cutcard.engine.shoe import cards_behind_cut
from cutcard.kernels.vectors import ROW
from cutcard.simulation.card_kinds import KIND_BITS, KINDS, code_of
from cutcard.simulation.hand_states import HandStates, hand_states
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
    deck: Bytes  # the whole shoe, as codes
    copies: NDArray[np.int16]  # [kind]
    tags: NDArray[np.int64]  # [kind]
    levels: Annotated[Bytes, "cards unseen, running count"]
    regimes: Bytes  # [level]
    hands_bet: Bytes  # [level]
    after: Annotated[NDArray[np.uint16], "state, code"]  # state c is the one card of code c
    moved: Annotated[NDArray[np.uint16], "state, move"]  # before any card
    split_off: NDArray[np.uint16]  # [state]: the other hand that a split makes
    offers: Annotated[Bytes, "regime, state, upcard"]
    moves: Annotated[Bytes, "regime, state, upcard"]
    moves_unsplit: Annotated[Bytes, "regime, state, upcard"]  # for a seat that has all its hands
    costs: Annotated[Bytes, "state, move"]  # in bets
    needs: Bytes  # [state]
    is_blackjack: Bytes  # [state]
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
    when_short: int  # is added to the regime of a player who cannot pay for more
    has_bankroll: bool
    has_indices: bool
    has_offers: bool
    has_hole_card: bool
    peeks: bool
    original_bets_only: bool


def lookups_for(setup: Setup) -> Lookups:
    rules = setup.rules
    model = model_to_follow(setup.chart, rules)
    automaton, states = model.automaton, hand_states(model)
    dealers, dealer_after = _by_kind(automaton.dealer.after)
    levels, fresh_count = level_table(setup.counting, rules)
    counts, regimes = _regimes(setup)
    costs = np.array([_costs(hand, rules) for hand in states.examples], np.uint8)
    decisions = [_decisions(setup, automaton, states, counts, 0 * costs, may_insure=True)]
    if setup.has_bankroll:
        decisions.append(_decisions(setup, automaton, states, counts, costs, may_insure=False))
    offers, moves, moves_unsplit = np.concatenate(decisions, axis=1)
    deck = np.array([code_of(card, states.suited) for card in rules.deck] * rules.decks, np.uint8)
    tags = np.array([round(HALVES * setup.counting.system.tag(card)) for card in KINDS], np.int64)
    before_cut = len(deck) - cards_behind_cut(rules)
    return Lookups(
        deck=deck,
        copies=np.bincount(deck & KIND_BITS, minlength=ROW).astype(np.int16),
        tags=tags,
        levels=levels,
        regimes=regimes,
        hands_bet=np.array(setup.hands, np.uint8),
        after=states.after,
        moved=states.moved,
        split_off=states.split_off,
        offers=offers,
        moves=moves,
        moves_unsplit=moves_unsplit,
        needs=np.array([_needs(hand, rules) for hand in states.examples], np.uint8),
        costs=costs,
        is_blackjack=np.array([hand.is_blackjack for hand in states.examples], np.uint8),
        dealer_after=dealer_after,
        dealer_draws=automaton.dealer.draws[dealers].astype(np.uint8),
        dealer_blackjack=(dealers == automaton.dealer.blackjack).astype(np.uint8),
        results=np.round(TENTHS * states.payouts[:, dealers]).astype(np.int8, order="C"),
        fresh_count=fresh_count,
        all_tags=int(tags[deck & KIND_BITS].sum()),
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
        when_short=1 + len(counts),
        has_bankroll=setup.has_bankroll,
        has_indices=bool(setup.indices),
        has_offers=bool(offers.any()),
        has_hole_card=rules.hole_card.is_dealt,
        peeks=dealer_peeks(KINDS[0], rules),
        original_bets_only=rules.hole_card is HoleCard.ORIGINAL_BETS_ONLY,
    )


def _by_kind(after: Ints) -> tuple[Ints, NDArray[np.uint16]]:
    """The dealer's states, after a copy of each first card's, and where each kind takes them."""
    ranks = np.array([*map(rank_of, KINDS)])
    states = np.array([*ranks, *range(len(after))])
    by_kind = np.zeros((len(states), ROW), np.uint16)
    by_kind[:, : len(KINDS)] = len(KINDS) + after[np.ix_(states, ranks)]
    return states, by_kind


def _costs(hand: Hand, rules: Rules) -> list[bool]:
    return [costs_a_bet(move, hand, rules) for move in MOVES]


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


def _decisions(
    setup: Setup,
    automaton: Automaton,
    states: HandStates,
    counts: list[float],
    too_dear: Bytes,
    may_insure: bool,
) -> Bytes:
    """[offers, moves or moves unsplit, regime, state, upcard]. `too_dear` is by state and move."""
    tables = np.zeros((3, 1 + len(counts), len(states.examples), ROW), np.uint8)
    chart, indexed = setup.chart.under(setup.rules), {index[:2] for index in setup.indices}
    legal_moves = (automaton.legal[:, states.plain] & (too_dear == 0)).swapaxes(0, 1).tolist()
    for state, (plain, hand) in enumerate(zip(states.plain.tolist(), states.examples, strict=True)):
        rows = {row_for(hand, False), row_for(hand, hand.is_pair), INSURANCE}
        for kind, upcard in enumerate(KINDS):
            plays = tuple(compress(MOVES, legal_moves[state][rank_of(upcard)]))
            unsplit = tuple(move for move in plays if move is not Action.SPLIT)
            offered = automaton.offers[plain][rank_of(upcard)]
            answers = tuple(each for each in offered if may_insure or each is not Action.INSURE)
            choices = answers, plays, unsplit
            for number, legal in enumerate(choices):
                if len(legal) < 2:
                    continue
                codes = tables[number, :, state, kind]
                if number and legal == choices[number - 1]:
                    codes[:] = tables[number - 1, :, state, kind]
                    continue
                codes[:] = _CODES[cell_move(chart.rows, hand, upcard, legal)]
                has_index = any((row, card_letter(upcard)) in indexed for row in rows)
                for regime, count in enumerate(counts if has_index else (), start=1):
                    ruling = indexed_move(chart, setup.indices, count, hand, upcard, legal)
                    codes[regime] = _CODES[ruling.move]
    return tables
