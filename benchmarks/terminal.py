"""How soon the terminal table deals, and whether a long history slows the start."""

import os
import pty
import subprocess
import sys
import termios
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

from benchmarks.measure import print_hardware, report, scratch_home, seconds
from cutcard.table import betting
from tests.playing import open_game

CARD_CORNER = "╭".encode()


def first_hand() -> tuple[float, float]:
    """From starting the process, with N pressed once the table is up, to a card and to all four."""
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    command = [sys.executable, "-m", "cutcard", "play"]
    streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}

    shown = bytearray()  # since the key, as one read may hold all that is waited for

    def wait_for(*texts: bytes) -> float:
        while not any(text in shown for text in texts):
            shown.extend(os.read(screen, 65536))
        return time.perf_counter() - start

    start = time.perf_counter()
    with (
        scratch_home(),
        subprocess.Popen(command, env=os.environ | {"TERM": "xterm"}, **streams) as game,
    ):
        wait_for(b"Place your bet")
        shown.clear()
        os.write(screen, b"n")
        times = (
            wait_for(CARD_CORNER),
            wait_for("▒".encode(), b"blackjack"),
        )  # which turns the hole card
        game.kill()
    return times


def fill_save(home: Path, rounds: int) -> None:
    """A hundred rounds really played, and copies of them for the rest."""
    os.environ["CUTCARD_HOME"] = str(home)
    with open_game() as game:
        game.change(betting.set_bet, 0, 100)
        for _ in range(100):
            game.deal()
            while (scene := game.scene).in_play:
                game.act(scene.legal[1])
        history = game.save.history
        played = [history.round(number) for number in range(1, 101)]
        with game.save.database.transaction():
            for number in range(101, rounds + 1):
                history.add(replace(played[number % 100], number=number), {})


def open_save(home: Path) -> None:
    os.environ["CUTCARD_HOME"] = str(home)
    with open_game() as game:
        assert game.scene.round


def main() -> None:
    print_hardware()
    first, whole = map(median, zip(*(first_hand() for _ in range(7)), strict=True))
    report("Start to the first card on screen", f"{first:.2f} s")
    report("Start to the whole first hand on screen", f"{whole:.2f} s", "1 s", whole <= 1)
    with scratch_home() as home:
        short, long = home / "short", home / "long"
        fill_save(short, 100)
        fill_save(long, 100_000)
        pairs = [[seconds(lambda h=h: open_save(h)) for h in (short, long)] for _ in range(101)]
    small, large = map(median, zip(*pairs, strict=True))
    report("Opening a save of 100 rounds", f"{small * 1000:.1f} ms")
    report("Opening one of 100,000", f"{large / small:.2f} times that", "1.5", large <= 1.5 * small)


if __name__ == "__main__":
    main()
