"""A trip's rounds against the simulator's, and its memory against the number of trips."""

import subprocess
import sys
import time
from statistics import median

from benchmarks.measure import make_native_build, print_hardware, report, seconds
from cutcard import simulate, trip

TURNS, ROUNDS, TRIPS = 7, 12_000_000, 40_000
PEAK = """
import resource, sys
from cutcard import trip
trip(trips=sys.argv[1], rounds=20, threads=2)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""


def rates(**options: object) -> tuple[float, float]:
    """Rounds a second, in trips and in a run."""
    found = []
    own = seconds(
        lambda: found.append(trip(trips=TRIPS, threads=1, **options).to_dict()), time.process_time
    )
    rounds = TRIPS * sum(each["mean_rounds"] for each in (found[0], found[0]["flat"]) if each)
    usual = seconds(lambda: simulate(rounds=ROUNDS, threads=1), time.process_time)
    return rounds / own, ROUNDS / usual


def main() -> None:
    print_hardware(), make_native_build()
    for what, options in (
        ("Flat", {}),
        ("Martingale, to a goal", {"system": "martingale", "goal": 450}),
    ):
        turns = [rates(**options) for _ in range(TURNS)]
        rate, share = median(own for own, _ in turns), median(own / usual for own, usual in turns)
        figure = f"{rate / 1e6:.1f} M rounds a second, {share:.2f} of the simulator's"
        report(what, figure, "0.5", share >= 0.5)
    few, many = (
        float(subprocess.check_output([sys.executable, "-c", PEAK, trips]))
        for trips in ("1M", "20M")
    )
    report(
        "Peak memory for 1 and 20 million trips",
        f"{few:.0f} and {many:.0f} MB",
        "no more",
        many < few + 10,
    )


if __name__ == "__main__":
    main()
