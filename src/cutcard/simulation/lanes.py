"""A lane is one simulated table: its state, and how its shoe is shuffled."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cutcard.analysis.ranks import Ints
from cutcard.analysis.splits import MOST_HANDS
from cutcard.engine.round import MOST_SEATS
from cutcard.kernels.kernel import inlined, not_inlined
from cutcard.kernels.vectors import ROW
from cutcard.simulation.card_kinds import KIND_BITS
from cutcard.simulation.lookups import Lookups
from cutcard.text.cards import MOST_CARDS

GOLDEN_STEP = np.uint64(0x9E3779B97F4A7C15)

# The fields are unsigned because a signed index is checked for counting from the end.
_FIELDS = (
    "dealt",  # the cards before this place in `cards` are out
    "shuffled",  # and those before this one are in their final order
    "round_start",
    "hidden",  # cards out but not seen: the burn card and the hole card
    "running",  # the count, as a column of Lookups.levels
    "running_at_start",
    "refills",  # since the shuffle; a second one in a round voids it
    "number",
    "depth",  # of the round's start, as CountPaths has it
    "tier",
    "situation",
    "ending",  # of the first hand
    "row",  # of the tally, which for a round in the game is the level that it was bet on
    "entered",  # this shoe
    "walking",  # rounds still to pass, this one among them, before a fresh shoe
    "first_own",  # the counter has the seats from this one on
    "upcard",
    "dealer",  # state, the hole card included
    "hole",
    "needs",
    "move",
    "insured",  # seats
    "hands",  # of the seat in play, and so in the end the counter's
)
LANE = np.dtype(
    [("left", np.int16, (ROW,))]  # the cards not yet out, by kind
    + [("random", np.uint64)]
    + [(name, np.int64) for name in ("result", "luck", "count_luck", "tags_left")]
    + [(name, np.int64) for name in ("bet", "spare")]  # on a trip: cents a hand, and cents left
    + [(name, np.uint32) for name in _FIELDS]
    + [("openings", np.uint32, (MOST_SEATS,)), ("first_cards", np.uint32, (MOST_SEATS,))]
    + [("states", np.uint32, (MOST_HANDS,))]
    # For each seat of the counter's that was played before the last.
    + [("earlier_states", np.uint32, (MOST_SEATS, MOST_HANDS))]
    + [("earlier_hands", np.uint32, (MOST_SEATS,))]
    + [(name, np.int64) for name in ("bankroll", "step", "rounds", "total_bet")]  # of a trip
    + [("cents_of_luck", np.float64)]
    + [("cards", np.uint8, (MOST_CARDS,))],
    align=True,
)
Lane = Any  # a record of that type
Lanes = Annotated[NDArray[np.void], LANE]
Numbers = NDArray[np.uint32]


class ShuffleSpace(NamedTuple):
    """What the kernel shuffles in, as it can make no arrays."""

    picks: Numbers
    cards: Numbers  # the shoe is shuffled here, as swapping single bytes stalls the processor


def scratch_for(lookups: Lookups) -> ShuffleSpace:
    return ShuffleSpace(np.zeros(MOST_CARDS + 1, np.uint32), lookups.deck.astype(np.uint32))


def new_lanes(count: int, seed: int, block: int) -> NDArray[np.void]:
    lanes = np.zeros(count, LANE)
    random = np.random.SeedSequence(seed, spawn_key=(block,))
    lanes["random"] = random.generate_state(count, np.uint64)
    return lanes


@inlined
def kind_at(lane: Lane, place: int) -> np.uint8:
    return np.uint8(lane.cards[place] & KIND_BITS)


@not_inlined
def shuffle(lane: Lane, size: int, upto: int, scratch: ShuffleSpace) -> None:
    """Fisher-Yates, only as far as it is needed. All but the swapping vectorises."""
    picks, cards, random = scratch.picks, scratch.cards, lane.random
    for word in range((upto + 1) // 2):
        bits = _mixed(random + np.uint64(word + 1) * GOLDEN_STEP)
        picks[2 * word], picks[2 * word + 1] = np.uint32(bits), bits >> np.uint64(32)
    for top in range(upto):
        picks[top] = np.uint64(top) + (
            (np.uint64(picks[top]) * np.uint32(size - top)) >> np.uint64(32)
        )
    for top in range(np.uint64(upto)):
        pick = picks[top]
        cards[pick], cards[top] = cards[top], cards[pick]
    for place in range(size):
        lane.cards[place] = cards[place]
    lane.random, lane.shuffled = random + np.uint64(upto) * GOLDEN_STEP, upto


@not_inlined
def shuffle_one_more(lane: Lane, size: int, fresh_count: int, tags: Ints) -> None:
    if lane.shuffled == size:
        _refill(lane, fresh_count)
        for place in range(lane.dealt, size):
            lane.left[kind_at(lane, place)] += 1
            lane.tags_left += tags[kind_at(lane, place)]
    lane.random += GOLDEN_STEP
    top, bits = lane.shuffled, _mixed(lane.random) >> np.uint64(32)
    pick = top + ((bits * np.uint64(size - top)) >> np.uint64(32))
    lane.cards[pick], lane.cards[top] = lane.cards[top], lane.cards[pick]
    lane.shuffled += 1


@inlined
def _mixed(state: np.uint64) -> np.uint64:
    """SplitMix64."""
    bits = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@not_inlined
def _refill(lane: Lane, fresh_count: int) -> None:
    """The round's own cards move to the front, and the discards behind them are dealt again."""
    on_table = lane.dealt - lane.round_start
    for place in range(on_table):
        other = lane.round_start + place
        lane.cards[place], lane.cards[other] = lane.cards[other], lane.cards[place]
    if lane.refills:  # there are no discards, so the round is void and any cards will end it
        on_table, lane.running, lane.running_at_start = 0, 0, 0
    else:
        lane.hidden -= 1
    lane.running += fresh_count - lane.running_at_start
    lane.dealt, lane.shuffled, lane.round_start = on_table, on_table, 0
    lane.refills += 1
