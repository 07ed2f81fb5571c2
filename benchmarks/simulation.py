"""The simulator, against the yardstick in the same run."""

import resource

from benchmarks import yardstick
from benchmarks.measure import print_hardware, report, seconds
from cutcard import simulate

ROUNDS = 48_000_000
COUNTING = {"ramp": "0:1,1:2,2:4,3:6,4:8,5:10,6:12", "indices": "i18"}


def speed(**options: object) -> float:
    return ROUNDS / seconds(lambda: simulate("classic", ROUNDS, seed=1, **options))


def speeds() -> tuple[float, ...]:
    """The yardstick, flat play, counting, and counting on two threads."""
    counting = (speed(threads=threads, **COUNTING) for threads in (1, 2))
    return yardstick.rounds_per_second(), speed(threads=1), *counting


def peak_megabytes(rounds: int) -> float:
    simulate("classic", rounds, seed=1, **COUNTING)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    print_hardware()
    short, long = peak_megabytes(10**8), peak_megabytes(10**9)
    # In turn and several times over, so that a noisy spell cannot fall on only one of them.
    measure, flat, counting, both = map(max, zip(*(speeds() for _ in range(5)), strict=True))
    report("Yardstick", f"{measure / 1e6:.1f} M rounds/s")
    for what, rate, base, target in (
        ("Flat, one thread, against the yardstick", flat, measure, 1.4),
        ("Hi-Lo, ramp and I18, against the yardstick", counting, measure, 1.0),
        ("The same on two threads, against one", both, counting, 1.7),
    ):
        report(
            what,
            f"{rate / 1e6:.1f} M rounds/s, {rate / base:.2f} times",
            f"{target}",
            rate >= target * base,
        )
    figure = f"{short:.0f} and {long:.0f} MB"
    report(
        "Peak memory for 10^8 and 10^9 rounds, if cached", figure, "400", long < min(400, short + 5)
    )


if __name__ == "__main__":
    main()
