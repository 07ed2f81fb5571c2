"""The exact analyzer, against the yardstick in the same run."""

import resource
import time
from collections.abc import Callable

from benchmarks import yardstick
from benchmarks.measure import make_native_build, print_hardware, report, seconds
from cutcard import analyze

TARGET_ROUNDS = 2_100_000


def whole_analysis() -> object:
    analysis = analyze("classic", removed="5")  # a shoe that nothing has been worked out for
    return analysis.ev, analysis.basic_ev, analysis.chart


def best_seconds(work: Callable[[], object], tries: int = 30) -> float:
    work()
    return min(seconds(work, time.process_time) for _ in range(tries))


def main() -> None:
    print_hardware(), make_native_build()
    whole = best_seconds(whole_analysis)
    edge = best_seconds(lambda: analyze("classic").ev)
    hand = max(best_seconds(lambda u=up: analyze().hand("A 2", u)) for up in "2A")
    split = max(best_seconds(lambda u=up: analyze().hand("2 2", u)) for up in "2A")
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    speed = yardstick.rounds_per_second()
    report("Yardstick", f"{speed / 1e6:.1f} M rounds/s")
    for what, taken, limit in (
        ("Whole analysis: ev, chart and basic_ev", whole, TARGET_ROUNDS),
        ("ev alone, with every hand's values", edge, TARGET_ROUNDS),
        ("The slowest hand without a split", hand, TARGET_ROUNDS / 10),
        ("The slowest pair", split, TARGET_ROUNDS),
    ):
        rounds = taken * speed
        figure = f"{taken * 1000:.2f} ms = {rounds / 1e6:.3f} M rounds"
        report(what, figure, f"{limit / 1e6} M", rounds < limit)
    report("Peak memory", f"{megabytes:.0f} MB", "400", megabytes < 400)


if __name__ == "__main__":
    main()
