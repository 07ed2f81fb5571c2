"""The simulator's CPU time to a given error, and its speed against the yardstick's."""

import json
import subprocess
import sys
from statistics import median

from benchmarks import yardstick
from benchmarks.measure import make_native_build, print_hardware, report

ROUNDS, TURNS, ERROR = 48_000_000, 5, 1e-5
COUNTING = {"ramp": "0:1,1:2,2:4,3:6,4:8,5:10,6:12", "indices": "i18"}
# The first run loads the kernel. Its count differs, so the timed one makes its own tables.
ONE_RUN = """
import json, resource, sys, time
from cutcard import simulate
simulate(rounds=1, count="zen")
cpu, wall = time.process_time(), time.perf_counter()
result = simulate(seed=1, **json.loads(sys.argv[1]))
cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
print(json.dumps({"cpu": cpu, "wall": wall, "error": result.standard_error, "peak": peak}))
"""


def run(**options: object) -> dict[str, float]:
    given = json.dumps({"rounds": ROUNDS, "threads": 1} | options)
    return json.loads(subprocess.check_output([sys.executable, "-c", ONE_RUN, given]))


def measure(what: str, **options: object) -> None:
    turns = [(run(**options), yardstick.rounds_per_second()) for _ in range(TURNS)]
    seconds = median(own["cpu"] * (own["error"] / ERROR) ** 2 for own, _ in turns)
    rate = median(ROUNDS / own["cpu"] for own, _ in turns)
    share = median(ROUNDS / own["cpu"] / plain for own, plain in turns)
    report(f"{what}: to ±{ERROR:g} units", f"{seconds:.1f} s")
    report("  rounds a second", f"{rate / 1e6:.1f} M, {share:.2f} of the yardstick's")


def main() -> None:
    print_hardware(), make_native_build()
    measure("Flat")
    measure("Hi-Lo, 1 to 12, I18", **COUNTING)
    turns = [
        [run(rounds=2 * ROUNDS, threads=threads, **COUNTING)["wall"] for threads in (1, 2)]
        for _ in range(TURNS)
    ]
    gain = median(one / two for one, two in turns)
    report("Two threads against one", f"{gain:.2f} times", "1.8", gain >= 1.8)
    short, long = (run(rounds=n, threads=2, **COUNTING)["peak"] for n in (10**8, 10**9))
    figure = f"{short:.0f} and {long:.0f} MB"
    report("Peak memory for 10^8 and 10^9 rounds", figure, "400", long < min(400, short + 10))


if __name__ == "__main__":
    main()
