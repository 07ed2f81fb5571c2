"""Rounds a second through `gymnasium.make`, against Blackjack-v1's, timed in turn."""

from statistics import median
from time import process_time

import gymnasium

from benchmarks.measure import print_hardware, report, seconds

ROUNDS, TURNS = 3000, 15
STAND, HIT = 0, 1


def rounds_a_second(name: str, **options: str) -> float:
    """Both hit below 17."""
    env = gymnasium.make(name, **options)
    env.reset(seed=1)

    def play() -> None:
        for _ in range(ROUNDS):
            (observation, _), is_over = env.reset(), False
            while not is_over:
                observation, _, is_over, _, _ = env.step(HIT if observation[0] < 17 else STAND)

    return ROUNDS / seconds(play, process_time)


def main() -> None:
    print_hardware()
    for what, options in (
        ("classic", {}),
        ("With a count", {"count": "hi-lo"}),
        ("CSM", {"rules": "CSM"}),
    ):
        turns = [
            (rounds_a_second("cutcard.gym:Cutcard-v0", **options), rounds_a_second("Blackjack-v1"))
            for _ in range(TURNS)
        ]
        ratio, rate = median(a / b for a, b in turns), median(ours for ours, _ in turns)
        figure = f"{rate:,.0f} a second, {ratio:.2f} times Blackjack-v1"
        report(what, figure, "" if options else "0.5", ratio >= 0.5)


if __name__ == "__main__":
    main()
