"""The simulator's CPU time to a given error, against 1.0.0's, taken in turn."""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from benchmarks import yardstick
from benchmarks.measure import print_hardware, report

FIRST_RELEASE, ROUNDS, TURNS, ERROR = "7b7305f", 48_000_000, 5, 1e-5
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


def run(source: Path, **options: object) -> dict[str, float]:
    command = [
        sys.executable,
        "-c",
        ONE_RUN,
        json.dumps({"rounds": ROUNDS, "threads": 1} | options),
    ]
    return json.loads(
        subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(source)})
    )


def unpack_first_release(folder: Path) -> Path:
    archive = folder / "first.zip"
    subprocess.run(["git", "archive", "--output", archive, FIRST_RELEASE, "src"], check=True)
    ZipFile(archive).extractall(folder)
    return folder / "src"


def seconds_to_the_error(result: dict[str, float]) -> float:
    return result["cpu"] * (result["error"] / ERROR) ** 2


def compare(what: str, first: Path, now: Path, target: int, **options: object) -> None:
    turns = [(run(first, **options), run(now, **options)) for _ in range(TURNS)]
    sooner = median(seconds_to_the_error(old) / seconds_to_the_error(new) for old, new in turns)
    slower = median(new["cpu"] / old["cpu"] for old, new in turns)
    old, new = (median(map(seconds_to_the_error, side)) for side in zip(*turns, strict=True))
    rate = ROUNDS / median(new["cpu"] for _, new in turns)
    figure = f"{new:.1f} s against {old:.0f} s, {sooner:.0f} times sooner"
    report(f"{what}: to ±{ERROR:g} units", figure, f"{target}", sooner >= target)
    report(
        "  a round", f"{rate / 1e6:.1f} M a second, {slower:.2f} times as long", "3", slower <= 3
    )


def main() -> None:
    print_hardware()
    now = Path("src").resolve()
    report("Yardstick", f"{yardstick.rounds_per_second() / 1e6:.1f} M rounds/s")
    with TemporaryDirectory() as folder:
        first = unpack_first_release(Path(folder))
        compare("Flat", first, now, 30)
        compare("Hi-Lo, 1 to 12, I18", first, now, 15, **COUNTING)
    turns = [
        [run(now, rounds=2 * ROUNDS, threads=threads, **COUNTING)["wall"] for threads in (1, 2)]
        for _ in range(TURNS)
    ]
    gain = median(one / two for one, two in turns)
    report("Two threads against one", f"{gain:.2f} times", "1.8", gain >= 1.8)
    short, long = (run(now, rounds=n, threads=2, **COUNTING)["peak"] for n in (10**8, 10**9))
    figure = f"{short:.0f} and {long:.0f} MB"
    report("Peak memory for 10^8 and 10^9 rounds", figure, "400", long < min(400, short + 10))


if __name__ == "__main__":
    main()
