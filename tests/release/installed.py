"""Run by scripts/check-install and check-wine, with the Python that Cutcard was installed into."""

import json
import re
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path

from websockets.sync.client import connect

import cutcard

COMMAND = Path(sys.executable).with_stem("cutcard")
RUNS = {
    "--version": "cutcard",
    "rules european": "No hole card",
    "replay --cards K,K,9,8 --actions s": "win",
    "play --rules simple --player Łucja": "Bankroll",
    "history --csv": "Łucja",
    "history --wait": "Luck",
    "drill decks": "tray",
    "hand T,6 --up T": "Hit",
    "edge": "0.403%",
    "edge --side-bets pairs": "6.11%",
    "chart --output chart.pdf": "Wrote",
    "chart --output mine.csv --rules H17": "Wrote",
    "chart --strategy mine.csv": "11 against A",
    "indices --rules 1D --output card.pdf": "Wrote",
    "simulate --rounds 1M --plot run.png": "SCORE",
    "trip --trips 1000": "lasts",
    "compare --rules CSM --rounds 1M": "SCORE",
    "course --json": "Basic strategy",
    "workbook game.xlsx --force": "Wrote",
}


def main():
    package = Path(cutcard.__file__).parent
    assert "site-packages" in package.parts and (package / "terminal/table.tcss").exists()
    for arguments, expected in RUNS.items():
        command = [COMMAND, *arguments.split()]
        output = subprocess.check_output(command, input="n\ns\n", encoding="utf-8")
        assert expected in output, (arguments, output)

    serve = [COMMAND, "--no-browser", "--port", "0", "--cards", "KS 9H 7D 7C"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"127\.0\.0\.1:\d+", server.stdout.readline())[0]
            static = Path(__file__).parents[2] / "src/cutcard/page"
            for file in filter(Path.is_file, static.rglob("*")):
                page = HTTPConnection(address)
                page.request("GET", f"/{file.relative_to(static).as_posix()}")
                assert page.getresponse().read() == file.read_bytes()
            with connect(f"ws://{address}/table", proxy=None) as socket:
                socket.send(json.dumps({"type": "deal", "version": 0}))
                while '"7D"' not in socket.recv(timeout=60):
                    pass
        finally:
            server.terminate()


main()
