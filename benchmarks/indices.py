"""Every index of one game, against the time of a whole analysis."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import resource
import time
from functools import partial

from benchmarks.measure import make_native_build, print_hardware, report, scratch_home, seconds
from cutcard import analyze

GAMES = (("classic", "hi-lo"), ("6D H17 LS", "zen"), ("8D", "ko"), ("1D H17", "wong halves"))


def whole_analysis() -> float:
    return min(seconds(lambda: analyze().basic_ev, time.process_time) for _ in range(30))


def main() -> None:
    print_hardware(), make_native_build()
    with scratch_home():
        for rules, count in GAMES:
            analysis, before = analyze(rules), whole_analysis()
            taken = seconds(partial(analysis.indices, count), time.process_time)
            ratio = taken / min(before, whole_analysis())
            figure = f"{taken:.1f} s = {ratio:.0f} whole analyses"
            report(
                f"{len(analysis.indices(count))} indices: {rules}, {count}",
                figure,
                "600",
                ratio < 600,
            )
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    report("Peak memory", f"{megabytes:.0f} MB", "400", megabytes < 400)


if __name__ == "__main__":
    main()
