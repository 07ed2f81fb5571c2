"""A Gymnasium environment: `gymnasium.make("cutcard.gym:Cutcard-v0", rules="6D H17")`."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import cache
from random import Random
from typing import Any, NamedTuple

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete, Tuple
from numpy.typing import NDArray

from cutcard.engine.actions import NUMBERED, Action, idle_move, parse_action
from cutcard.engine.cards import TEN, Card, Suit
from cutcard.engine.count import count as count_cards
from cutcard.engine.dealer import next_shoe, play_dealer
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.hands import Hand, Qualifier
from cutcard.engine.legality import legal_actions
from cutcard.engine.play import act, deal
from cutcard.engine.round import Bet, Round, Stage
from cutcard.engine.rules import Rules
from cutcard.engine.shoe import shuffle
from cutcard.engine.steps import Step
from cutcard.engine.view import View, view
from cutcard.strategy.bounds import LARGEST_COUNT, LEVELS, within_bounds
from cutcard.strategy.chart_rows import counts_cards, may_make_a_bonus
from cutcard.strategy.true_count import Counting
from cutcard.terminal.round_lines import round_lines
from cutcard.text.rule_names import as_rules
from cutcard.text.tags import read_system

BET = 1000  # cents, so that no payout is rounded
_WITH_AN_ELEVEN = (Qualifier.SOFT, Qualifier.BLACKJACK)

Observation = tuple[int, ...]
Info = dict[str, Any]


class Asked(IntEnum):
    A_MOVE, AN_OFFER, NOTHING = range(3)


_SIZES = {
    "total": 32,
    "upcard": TEN + 1,
    **dict.fromkeys(("is soft", "can double", "can split", "can surrender", "is split"), 2),
    "asked": len(Asked),
}


class Extra(NamedTuple):
    """A part of the observation that only some games have."""

    matters: Callable[[Rules], object]
    size: int
    of: Callable[[Hand], int]


def _bonus_draw(hand: Hand) -> int:
    """For two cards of a 6-7-8 or 7-7-7: 1 in mixed suits, 2 in one suit, and 3 in spades."""
    if hand.doubled or not may_make_a_bonus(hand):
        return 0
    first, second = hand.cards
    return 1 + (first.suit == second.suit) + (first.suit == second.suit == Suit.SPADES)


_EXTRAS = (
    Extra(counts_cards, 22, lambda hand: len(hand.cards)),
    Extra(lambda rules: rules.rescue, 2, lambda hand: int(hand.doubled)),
    Extra(lambda rules: rules.bonuses, 4, _bonus_draw),
    Extra(lambda rules: rules.free_bets, 2, lambda hand: int(hand.is_free)),
)


class CutcardEnv(gymnasium.Env[Observation, Any]):
    """An episode is a round at one seat, and its reward the result in bets."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012
    actions = NUMBERED

    def __init__(
        self,
        rules: Rules | str = "classic",
        count: str | Sequence[float] | None = None,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise CutcardError(f"The render mode is 'ansi' or None, not {quoted(render_mode)}.")
        self.rules, self.render_mode = as_rules(rules), render_mode
        self._counting = None if count is None else Counting(read_system(count))
        self._in_the_tray = 0.0  # the running count of past rounds, so as not to add it up again
        self._extras = [each for each in _EXTRAS if each.matters(self.rules)]
        sizes = [*_SIZES.values(), *(each.size for each in self._extras)]
        spaces: list[Any] = [Discrete(size) for size in sizes]
        spaces += [Discrete(LEVELS, start=-LARGEST_COUNT)] if self._counting else []
        self.observation_space = Tuple(spaces)
        self.action_space = Discrete(len(NUMBERED))
        self._round: Round | None = None
        self._legal: tuple[Action, ...] = ()
        self._rng, self._has_ended = Random(), True
        self._seeded_from: object = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        if self._round is None or self.np_random is not self._seeded_from:
            self._seeded_from = self.np_random
            self._rng = Random(int(self.np_random.integers(2**63)))
            shoe = shuffle(self.rules, self._rng)
        else:
            while self._legal:  # a round that was left unfinished
                self._move(idle_move(self._legal))
            shoe = next_shoe(self._round, self._rng)
        if self._counting and self._round and shoe.seen:
            self._in_the_tray += sum(map(self._counting.system.tag, self._round.face_up))
        else:
            self._in_the_tray = 0
        self._has_ended = False
        return self._observe(self._take(deal(self.rules, shoe, [Bet(BET)], events=False)))

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        if self._round is None or self._has_ended:
            raise gymnasium.error.ResetNeeded("No round is in play. Call reset to deal one.")
        asked = _as_action(action)
        move = asked if asked in self._legal else idle_move(self._legal)
        # A round that ended at the deal still takes one step, to be given its reward.
        round = self._move(move) if self._legal else self._round
        self._has_ended = not self._legal
        observation, info = self._observe(round)
        info |= {"illegal": move is not asked, "action": NUMBERED.index(move)}
        return observation, (round.seats[0].net or 0) / BET, self._has_ended, False, info

    def render(self) -> Any:
        return "\n".join(round_lines(self.view())) + "\n" if self.render_mode else None

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, as sb3-contrib's MaskablePPO asks."""
        return _choices(self._legal)[0].astype(bool)

    def observation_of(self, hand: Hand, upcard: Card, legal: Sequence[Action]) -> Observation:
        """What an agent sees of a hand, so that `value_of` can ask it about any."""
        if self._counting:
            raise CutcardError("An agent that counts has no one value off the top of a shoe.")
        if not (isinstance(hand, Hand) and isinstance(upcard, Card)):
            raise CutcardError(
                "This takes the hand and the upcard that `value_of` gives a function."
            )
        return self._seen(hand, upcard, tuple(legal))

    def view(self) -> View:
        """All that a player may see."""
        if self._round is None:
            raise gymnasium.error.ResetNeeded("No round has been dealt. Call reset.")
        return view(self._round)

    def _move(self, move: Action) -> Round:
        assert self._round, "it has been dealt"
        return self._take(act(self._round, move, events=False))

    def _take(self, step: Step) -> Round:
        round = step.round
        if round.stage is Stage.DEALER:
            round = play_dealer(round, events=False).round
        self._round, self._legal = round, legal_actions(round)
        return round

    def _observe(self, round: Round) -> tuple[Observation, Info]:
        hand = round.hand(round.turn) if round.turn else round.seats[0].hands[-1]
        seen = self._seen(hand, round.upcard, self._legal)
        if self._counting:
            seen += (self._count(round, self._counting),)
        return seen, {"action_mask": _choices(self._legal)[0].copy()}

    def _seen(self, hand: Hand, upcard: Card, legal: tuple[Action, ...]) -> Observation:
        (total, qualifier), (_, options, asked) = hand.value, _choices(legal)
        is_soft, is_split = int(qualifier in _WITH_AN_ELEVEN), int(hand.from_split)
        seen = (total, upcard.points, is_soft, *options, is_split, asked)
        return (*seen, *[each.of(hand) for each in self._extras]) if self._extras else seen

    def _count(self, round: Round, counting: Counting) -> int:
        shown, earlier = round.face_up, round.shoe.seen  # which a refill forgets
        running, _, unseen = count_cards(shown, self.rules, counting.system)
        running, unseen = running + (self._in_the_tray if earlier else 0), unseen - len(earlier)
        return within_bounds(counting.true_count(running, unseen, self.rules))


@cache
def _choices(legal: tuple[Action, ...]) -> tuple[NDArray[np.int8], Observation, int]:
    """The mask; whether the hand can double, split and surrender; and what it is asked."""
    mask = np.array([action in (legal or [Action.STAND]) for action in NUMBERED], np.int8)
    options = (Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
    asked = Asked.AN_OFFER if Action.DECLINE in legal else Asked.A_MOVE if legal else Asked.NOTHING
    return mask, tuple(int(action in legal) for action in options), int(asked)


def _as_action(action: Any) -> Action:
    if isinstance(action, str):
        return parse_action(action)
    if isinstance(action, np.ndarray):
        action = action.item() if action.size == 1 else action.tolist()
    if action not in range(len(NUMBERED)):
        raise CutcardError(f"An action is from 0 to {len(NUMBERED) - 1}, not {quoted(action)}.")
    return NUMBERED[int(action)]


gymnasium.register("Cutcard-v0", entry_point="cutcard.gym:CutcardEnv")
