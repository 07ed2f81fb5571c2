"""The static site: what is downloaded when, and how soon it deals, moves and hints."""

import gzip
import shutil
import time
from functools import partial
from pathlib import Path
from statistics import median
from types import SimpleNamespace

from playwright.sync_api import BrowserContext, Page, sync_playwright

from benchmarks.measure import make_native_build, print_hardware, report, scratch_home, seconds
from tests.page.pages import (
    APP,
    STILL_CLOCK,
    ask,
    at_rest,
    button,
    press,
    settled_figures,
    wait_for_the_coach,
    wait_until_kept_for_offline,
)
from tests.server.harness import QUIET_CHROMIUM, serving
from tests.site.hosting import ROOT, built_site, hosting, practice_save, put_save

VISITS, MOVES = 7, 80
# When the felt was first drawn, and when Deal could first be pressed.
WATCH = """new MutationObserver(() => {
  if (document.querySelector("#backdrop svg")) window.drawn ??= performance.now();
  if (document.querySelector("#controls[aria-busy=false]")) window.ready ??= performance.now();
}).observe(document, {childList: true, subtree: true, attributes: true})"""
ASKED_FOR_BY = """(time) => ["index.html", ...performance.getEntriesByType("resource")
  .filter((entry) => entry.responseEnd <= time && entry.name.startsWith(location.href))
  .map((entry) => entry.name.replace(location.href, ""))]"""
BARE = """<link rel=icon href=data:,><script>
new Worker("bare.js", {type: "module"}).onmessage = () => (window.ready = performance.now());
</script>"""
BARE_WORKER = 'import {loadPyodide} from "./pyodide.mjs"; await loadPyodide(); postMessage(1);'
# Until the first change to the felt has been painted.
STOPWATCH = """window.latency = new Promise((done) => addEventListener("keydown", ({timeStamp}) => {
  new MutationObserver(() =>
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp))),
  ).observe(document.getElementById("felt"), {childList: true, subtree: true});
}, {once: true, capture: true})); 0"""
TIMED_HINT = f"""async () => {{
  const app = await {APP}, start = Date.now();
  await app.ask({{type: "hint"}});
  return (Date.now() - start) / 1000;
}}"""
# Each penetration is a new game to simulate.
KEEP_SIMULATING = f"""{APP}.then(async (app) => {{
  await app.ask({{type: "edit_plan", key: "indices", typed: "i18"}});
  for (let turn = 0; ; turn++) {{
    await app.ask({{type: "edit_plan", key: "penetration", typed: `${{60 + (turn % 30)}}`}});
    while ((await app.ask({{type: "figures"}})).result.again);
  }}
}}); 0"""


def size(names: list[str], compress: bool = False) -> int:
    contents = ((built_site() / name).read_bytes() for name in set(names))
    return sum(
        min(len(each), len(gzip.compress(each))) if compress else len(each) for each in contents
    )


def visit(context: BrowserContext, url: str) -> tuple[Page, float]:
    page = context.new_page()
    page.add_init_script(WATCH)
    page.goto(url)
    return page, page.wait_for_function("() => window.ready", polling=100).json_value() / 1000


def first_visit(context: BrowserContext, host: SimpleNamespace) -> None:
    page, taken = visit(context, host.url)
    before_felt = size(page.evaluate(ASKED_FOR_BY, page.evaluate("drawn")))
    for_the_deal = [name for name in host.sent if "parts/coach" not in name]
    wait_until_kept_for_offline(page)
    whole = sum(size([name]) for name in host.sent)
    report(
        "Before the felt, uncompressed",
        f"{before_felt / 1e3:.0f} kB",
        "150 kB",
        before_felt < 150e3,
    )
    for how, compress in (("that compresses nothing", False), ("with gzip", True)):
        deal = size(for_the_deal, compress) / 1e6
        report(f"Before the first deal, from a host {how}", f"{deal:.2f} MB", "7 MB", deal < 7)
    report("In all, to be ready offline", f"{whole / 1e6:.1f} MB", "11 MB", whole < 11e6)
    report("A first visit ready to deal, over the loopback address", f"{taken:.2f} s")
    page.close()


def return_visits(context: BrowserContext, url: str, bare_url: str) -> None:
    times: dict[str, list[float]] = {url: [], bare_url: []}
    for _ in range(VISITS):
        for each, taken in times.items():
            page, ready = visit(context, each)
            taken.append(ready)
            page.close()
            time.sleep(1)
    own, bare = map(median, times.values())
    report("A return visit ready to deal", f"{own:.2f} s")
    report(
        f"Against Pyodide's bare start, {bare:.2f} s",
        f"{own / bare:.2f}×",
        "1.3×",
        own < 1.3 * bare,
    )


def timed_move(page: Page) -> float:
    keys = {"Deal": "n", "Decline": "x", "Stand": "s"}
    key = next(keys[name] for name in keys if button(page, name).is_visible())
    page.evaluate(STOPWATCH)
    page.keyboard.press(key)
    return page.evaluate("latency")


def play(context: BrowserContext, host: SimpleNamespace) -> None:
    put_save(context, host, practice_save("2 6 2 K K K K K K K"))
    page, _ = visit(context, host.url)
    wait_for_the_coach(page)
    moves, hints = [], {"hand": [], "pair": [], "edge": []}
    for number in range(MOVES):
        at_rest(page)
        page.wait_for_timeout(350)
        table = page.evaluate(f"{APP}.then((app) => app.state.table)")
        kind = "edge" if not table["is_my_turn"] else "hand"
        kind = kind if table["moves"]["split"]["refusal"] else "pair"
        if kind != "edge" or number % 3 == 2:
            hints[kind].append(seconds(lambda: ask(page, type="hint")))
        moves.append(timed_move(page))
    pending = ask(page, type="report")["result"]["pending"]
    report(
        f"Key press to the felt repainted, with {pending} rounds to grade",
        f"{median(moves):.0f} ms",
    )
    report(f"The slowest of {MOVES}", f"{max(moves):.0f} ms", "100 ms", max(moves) < 100)
    for kind, limit in (("hand", 0.3), ("pair", 1), ("edge", 3)):
        slowest, what = max(hints[kind]), f"The slowest of {len(hints[kind])} hints: {kind}"
        report(what, f"{slowest:.2f} s", f"{limit} s", slowest < limit)


def time_jobs(page: Page) -> list[float]:
    """The shoe's edge, a game's indices and the Plan page's figures, each of them new."""

    def wait_for_indices() -> None:
        while ask(page, type="draft")["result"]["progress"] is not None:
            page.wait_for_timeout(50)

    wait_for_the_coach(page)
    edges = []
    for _ in range(9):
        press(page, "nxs")
        page.wait_for_timeout(1500)  # for the round to be graded
        edges.append(page.evaluate(TIMED_HINT))
    indices, figures = [], []
    for count in ("zen", "omega ii", "hi-opt ii"):
        ask(page, type="edit_plan", key="count", typed=count)
        indices.append(seconds(wait_for_indices))
        figures.append(seconds(lambda: settled_figures(page)))
    return [*map(median, (edges, indices, figures))]


def time_trips(page: Page) -> None:
    """Until the Trip page's chances are within a point, at two standard errors."""

    def settle(question: dict[str, str]) -> None:
        while ask(page, type="trip", **question)["result"]["again"]:
            pass

    changes = {
        "a new game": [{"rules": rules} for rules in ("classic", "low-limit", "downtown")],
        "other money": [{"rules": "downtown", "bankroll": f"{n}00"} for n in (4, 5, 6)],
        "a system": [{"rules": "downtown", "system": name} for name in ("paroli", "1-2", "1-3")],
    }
    for what, questions in changes.items():
        slowest = max(seconds(partial(settle, question)) for question in questions)
        report(f"The slowest trip of 3, with {what}", f"{slowest:.2f} s", "2 s", slowest < 2)


def slowest_move_while_simulating(page: Page) -> float:
    moves = []
    page.evaluate(KEEP_SIMULATING)
    for _ in range(MOVES // 2):
        at_rest(page), page.wait_for_timeout(350)
        moves.append(timed_move(page))
    return max(moves)


def against_the_server(context: BrowserContext, host: SimpleNamespace) -> None:
    with serving() as served:
        page, _ = visit(context, served.link)
        page.add_init_script(STILL_CLOCK), page.reload()
        native = time_jobs(page)
        page.close()
    put_save(context, host, practice_save())
    page, _ = visit(context, host.url)
    page.add_init_script(STILL_CLOCK), page.reload()
    jobs = ("The shoe's edge", "A game's indices", "The Plan page's figures")
    for what, own, usual in zip(jobs, time_jobs(page), native, strict=True):
        figure = f"{own:.3f} s against {usual:.3f} s: {own / usual:.1f} times"
        report(f"{what}, against the server's", figure, "3", own < 3 * usual)
    page.close()
    page, _ = visit(context, host.url)
    wait_for_the_coach(page)
    time_trips(page)
    slowest = slowest_move_while_simulating(page)
    report("The slowest move while a simulation runs", f"{slowest:.0f} ms", "100 ms", slowest < 100)


def bare_pyodide(folder: Path) -> Path:
    shutil.copytree(ROOT / "node_modules" / "pyodide", folder)
    (folder / "index.html").write_text(BARE)
    (folder / "bare.js").write_text(BARE_WORKER)
    return folder


def main() -> None:
    print_hardware(), make_native_build()
    with (
        scratch_home() as home,
        hosting() as host,
        hosting(bare_pyodide(home / "bare"), caching="max-age=600") as bare,
        sync_playwright() as playwright,
    ):
        # With a profile on disk, as a player has.
        context = playwright.chromium.launch_persistent_context(
            home / "profile", executable_path=shutil.which("chromium"), args=QUIET_CHROMIUM
        )
        first_visit(context, host)
        return_visits(context, host.url, bare.url)
        play(context, host)
        against_the_server(context, host)
        context.close()


if __name__ == "__main__":
    main()
