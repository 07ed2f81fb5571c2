"""The part of the analyzer's kernels that sums the dealer's endings, a block of hands at once."""

from cutcard.analysis.dealer_draws import NOTHING
from cutcard.analysis.kernel_tables import MOST_DRAWS, Scratch, Tables
from cutcard.analysis.ranks import NO_RANK, RANKS, Ints
from cutcard.kernels.kernel import inlined
from cutcard.kernels.vectors import WIDTH, load, store, vector_of

NO_BLOCK = -1


@inlined
def close_blocks(tables: Tables, scratch: Scratch) -> None:
    for kind in range(len(tables.showdown.last_card)):
        scratch.open_block[kind] = NO_BLOCK


@inlined
def add_to_a_block(scratch: Scratch, blocks: int, kind: int, hand: int, stake: int) -> int:
    """Gives the number of blocks."""
    block = scratch.open_block[kind]
    if block == NO_BLOCK or scratch.filled[block] == WIDTH:
        block = scratch.open_block[kind] = blocks
        scratch.kinds[block], scratch.filled[block], blocks = kind, 0, blocks + 1
    lane = scratch.filled[block]
    scratch.hands[block, lane], scratch.stakes[block, lane] = hand, stake
    scratch.filled[block] = lane + 1
    return blocks


@inlined
def sum_endings(
    tables: Tables, scratch: Scratch, shoe: Ints, upcard: int, block: int, pair: int
) -> int:
    """Fills `sums` with the ways for the dealer to end, times what that shifts each hand by.

    The ways to draw a pair's rank are left out, for the split to count. Gives the number of sums.
    """
    draws, shifts, kind = tables.draws, tables.showdown.last_card, scratch.kinds[block]
    _count_cards_left(tables, scratch, shoe, upcard, block, pair)
    store(scratch.ways, NOTHING, vector_of(1.0))
    first, sums = draws.first[upcard], 0
    while first < draws.first[upcard + 1]:
        by_others = by_a_pair_card = vector_of(0.0)
        for place in range(first, draws.run_end[pair, first]):
            draw = draws.in_order[pair, place] if pair != NO_RANK else place
            rank, state, orders = draws.rank[draw], draws.state[draw], draws.orders[draw]
            gone = draws.copies_before[pair, draw]
            ways = load(scratch.ways, draws.before[draw]) * (load(scratch.left, rank) - gone)
            store(scratch.ways, draw, ways)
            last_card = load(scratch.last_card, state) * orders
            by_others += ways * (last_card - tables.showdown.drawn_already[kind, draw])
            if pair != NO_RANK:
                by_a_pair_card += ways * (orders * shifts[kind, state, pair])
        draw, first = draws.in_order[pair, first], draws.run_end[pair, first]
        pairs = draws.copies[draw, pair]
        cell = pairs * MOST_DRAWS + draws.size[draw] + 1
        if pair != NO_RANK:
            by_others += by_a_pair_card * float(pairs)  # which were taken off as drawn already
            if sums and scratch.cells[sums - 1] == cell:
                sums -= 1
                by_others += load(scratch.sums, sums)
            store(scratch.sums, sums + 1, by_a_pair_card)
            scratch.cells[sums + 1] = cell + MOST_DRAWS
        store(scratch.sums, sums, by_others)
        scratch.cells[sums] = cell
        sums += 1 if pair == NO_RANK else 2
    return sums


@inlined
def _count_cards_left(
    tables: Tables, scratch: Scratch, shoe: Ints, upcard: int, block: int, pair: int
) -> None:
    """Fills `left`, and `last_card` with the cards that end each state, times their shifts."""
    kind, shifts, ranks = (
        scratch.kinds[block],
        tables.showdown.last_card,
        tables.showdown.last_ranks,
    )
    for lane in range(scratch.filled[block]):
        hand = scratch.hands[block, lane]
        for rank in range(RANKS):
            scratch.left[rank, lane] = shoe[rank] - tables.graph.copies[hand, rank]
    store(scratch.left, pair, vector_of(0.0))
    for place in range(tables.draws.state_count[upcard]):
        state, total = tables.draws.states[upcard, place], vector_of(0.0)
        for rank in range(ranks[kind, state, 0], ranks[kind, state, 1]):
            total += load(scratch.left, rank) * shifts[kind, state, rank]
        store(scratch.last_card, state, total)
    store(scratch.left, pair, vector_of(1.0))
    store(scratch.left, NO_RANK, vector_of(1.0))
