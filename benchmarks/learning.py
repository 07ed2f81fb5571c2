"""Runs the agent in docs/gym.md, and draws what it prints as docs/images/learning.png."""

import re
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.measure import report
from cutcard import analyze


def main() -> None:
    agent, _ = re.findall(r"```python\n(.*?)```", Path("docs/gym.md").read_text("utf-8"), re.DOTALL)
    with redirect_stdout(printed := StringIO()):
        exec(agent, {})
    lines = [line.rstrip("%").split() for line in printed.getvalue().splitlines()]
    rounds, edges = [int(line[0]) for line in lines], [float(line[1]) for line in lines]
    best = -100 * analyze("6D H17").basic_ev
    report(f"The house edge after {rounds[-1]:,} rounds", f"{edges[-1]}%; the best is {best:.2f}%")

    figure = Figure(figsize=(7, 3.2), layout="constrained")
    axes = figure.subplots()
    axes.plot(rounds, edges, color="#0e6344", label="The agent")
    axes.axhline(best, color="#66706b", linestyle="--", label=f"The best chart: {best:.2f}%")
    axes.set(
        xlabel="Rounds played", ylabel="Exact house edge", xlim=(0, rounds[-1]), ylim=(0, None)
    )
    axes.xaxis.set_major_formatter(lambda value, _: f"{value / 1e6:g} M")
    axes.yaxis.set_major_formatter("{x:g}%")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig("docs/images/learning.png", dpi=110)


if __name__ == "__main__":
    main()
