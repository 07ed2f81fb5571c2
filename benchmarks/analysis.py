"""The exact analyzer, against the yardstick in the same run."""

import resource
import time
from collections.abc import Callable
from functools import partial
from statistics import median

from benchmarks import yardstick
from benchmarks.measure import make_native_build, print_hardware, report, seconds
from cutcard import analyze

TARGET_ROUNDS = 2_100_000


def whole_analysis(rules: str = "classic") -> object:
    analysis = analyze(rules, removed="5")  # a shoe that nothing has been worked out for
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
    for game in ("spanish-21", "free-bet"):
        in_turn = [
            [best_seconds(partial(whole_analysis, rules), 5) for rules in ("classic", game)]
            for _ in range(9)
        ]
        ratio = median(own / classic for classic, own in in_turn)
        report(f"Whole analysis of {game}", f"{ratio:.1f} times classic's", "5", ratio < 5)
    report("Peak memory", f"{megabytes:.0f} MB", "400", megabytes < 400)


if __name__ == "__main__":
    main()
