"""Long simulations against the analyzer and published figures: `python -m benchmarks.validate`."""

import sys
from itertools import chain

from tests.simulation import published


def main() -> None:
    rounds, failures = int(float(sys.argv[1])) if sys.argv[1:] else 3 * 10**8, 0
    for check in chain(
        published.presets_against_the_analyzer(rounds),
        published.whole_games(rounds),
        published.true_counts(rounds),
        published.plans(rounds),
        published.computed_indices(rounds),
        published.cut_card_edges(rounds, every=3),
    ):
        figures = f"{check.found:+10.5f} against {check.wanted:+10.5f} ± {check.allowed:.5f}"
        print(f"{check.what:42}{figures}  {'' if check.passes else 'FAILS'}", flush=True)
        failures += not check.passes
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
