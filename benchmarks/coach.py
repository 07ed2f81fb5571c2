"""A hint, the report on a long history, and a deal while the coach is still compiling."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random

from benchmarks.measure import print_hardware, report, scratch_home, seconds
from benchmarks.terminal import fill_save
from cutcard.learning.jobs import grade_next
from tests.playing import open_game
from tests.server.crowd import crowded_server, next_message
from tests.server.harness import Visitor, cookies_from

ROUNDS = 100_000


def play(page: Visitor, rng: Random) -> float:
    message = next_message(page.latest["table"], rng)[1]
    return seconds(lambda: page.ask(**message))


def hints_and_first_deals(cache: Path) -> tuple[list[float], list[float]]:
    """From the server's start, with an empty cache. The first hint is asked for at once."""
    os.environ["NUMBA_CACHE_DIR"], rng, deals, hints = str(cache), Random(1), [], []
    with crowded_server() as (_, url, link, _), Visitor(url, cookies_from(link)) as page:
        play(page, rng)
        hints.append(seconds(lambda: page.ask(type="hint")))
        while not any(cache.rglob("*.o")):  # the native build
            deals.append(play(page, rng))
            time.sleep(0.05)
        time.sleep(1)  # for the compiler to end
        for _ in range(300):
            play(page, rng)
            hints.append(seconds(lambda: page.ask(type="hint")))
            time.sleep(0.01)
    del os.environ["NUMBA_CACHE_DIR"]
    return hints, deals


def copy_grades() -> None:
    """The first hundred rounds are really graded, and the copies of them get their grades."""
    with open_game() as game:
        while grade_next(game.save):
            pass
        with closing(sqlite3.connect(game.save.path)) as database:
            database.executescript(
                """UPDATE seats SET (expected, mistakes) = (
                    SELECT expected, mistakes FROM seats AS played
                    WHERE played.round = seats.round % 100 + 1
                ) WHERE round > 100;
                INSERT INTO decisions
                SELECT copy.number, player, d.number, row, upcard, move, advised, is_right, cost
                FROM rounds AS copy JOIN decisions AS d ON round = copy.number % 100 + 1
                WHERE copy.number > 100;"""
            )


def main() -> None:
    print_hardware()
    with scratch_home() as home:
        (first, *hints), deals = hints_and_first_deals(home / "cache")
    report("The first hint, with an empty cache", f"{first:.2f} s", "2 s", first < 2)
    report(f"Slowest of {len(deals)} moves while the coach compiles", f"{1000 * max(deals):.0f} ms")
    slowest = 1000 * max(hints)
    report("A hint or the shoe's edge, median", f"{1000 * sorted(hints)[len(hints) // 2]:.0f} ms")
    report(f"The slowest of {len(hints)}", f"{slowest:.0f} ms", "100 ms", slowest < 100)
    with scratch_home() as home:
        fill_save(home, ROUNDS)
        copy_grades()
        command = [sys.executable, "-m", "cutcard", "history"]
        taken = seconds(lambda: subprocess.run(command, check=True, capture_output=True))
    report(f"`cutcard history` on {ROUNDS:,} rounds", f"{taken:.2f} s", "2 s", taken < 2)


if __name__ == "__main__":
    main()
