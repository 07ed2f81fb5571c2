"""Seven players and twenty watchers: how soon an action reaches all of them, and the memory."""

import asyncio
import json
import sys
import time
from pathlib import Path
from random import Random

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.measure import print_hardware, report, scratch_home
from tests.server.crowd import crowded_server, next_message, seat_seven
from tests.server.harness import cookies_from

WATCHERS = 20
TABLE = '{"type":"table"'


def megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * 4096 / 2**20


async def next_update(page: ClientConnection) -> str:
    while not (message := await page.recv()).startswith(TABLE):
        pass
    return message


async def play(
    url: str, cookies: list[dict[str, str]], pid: int, rounds: int
) -> tuple[list[float], list[float]]:
    address, rng, pages = url.replace("http", "ws") + "table", Random(1), []
    for each in cookies:
        pages.append(await connect(address, additional_headers=each, proxy=None, max_queue=None))
    for page in pages:
        await page.send('{"type":"ping"}')
        while not (message := await page.recv()).startswith('{"type":"reply"'):
            latest = message
    update, times, memory = json.loads(latest), [], []
    while update["scene"]["round"] <= rounds:
        place, order = next_message(update, rng)
        start = time.perf_counter()
        await pages[place].send(json.dumps(order))
        for page in pages:
            latest = await next_update(page)
        times.append(time.perf_counter() - start)
        update = json.loads(latest)
        if update["scene"]["round"] >= (len(memory) + 1) * rounds / 10:
            memory.append(megabytes(pid))
    return times, memory


def main() -> None:
    print_hardware()
    rounds = int(sys.argv[1]) if sys.argv[1:] else 10_000
    with scratch_home(), crowded_server() as (server, url, link, invitation):
        seated = seat_seven(url, link, invitation)
        seated[0].ask(type="hint")  # so that the coach is loaded before memory is first read
        for page in seated:
            page.socket.close()
        cookies = [page.cookies for page in seated] + [
            cookies_from(invitation) for _ in range(WATCHERS)
        ]
        times, memory = asyncio.run(play(url, cookies, server.pid, rounds))
    times = sorted(1000 * seconds for seconds in times)
    slow = times[len(times) * 99 // 100]
    report(f"{len(times):,} actions to all 27 pages, median", f"{times[len(times) // 2]:.1f} ms")
    report("The 99th percentile", f"{slow:.1f} ms", "50 ms", slow < 50)
    by_tenths = " ".join(f"{each:.0f}" for each in memory)
    report(
        f"Server MB, by tenths of {rounds:,} rounds",
        by_tenths,
        "flat",
        memory[-1] < 1.05 * memory[0],
    )


if __name__ == "__main__":
    main()
