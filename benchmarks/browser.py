"""The page's weight, and the time from a key press to the first thing seen."""

from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.measure import print_hardware, report, scratch_home
from tests.page.pages import at_rest, button
from tests.server.harness import launch_chromium, server_process

# Until the first change to the felt has been painted.
STOPWATCH = """
window.latency = new Promise((done) => addEventListener("keydown", ({timeStamp}) => {
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp)));
  });
  watcher.observe(document.getElementById("felt"), {childList: true, subtree: true});
}, {once: true, capture: true})); 0
"""
WEIGHT = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def main() -> None:
    print_hardware()
    with scratch_home(), server_process("--port", 0) as (_, url), sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(viewport={"width": 1280, "height": 800})
        page.goto(url, wait_until="networkidle")
        kilobytes = page.evaluate(WEIGHT) / 1000
        times = []
        for _ in range(60):
            at_rest(page)
            page.wait_for_timeout(350)
            keys = {"Deal": "n", "Decline": "x", "Stand": "s"}
            page.evaluate(STOPWATCH)
            page.keyboard.press(
                next(keys[name] for name in keys if button(page, name).is_visible())
            )
            times.append(page.evaluate("latency"))
    report("The whole page, with headers", f"{kilobytes:.0f} kB", "300 kB", kilobytes < 300)
    report("Key press to the felt repainted, median", f"{median(times):.0f} ms")
    slow = sorted(times)[-3]
    report("The same, 95th percentile", f"{slow:.0f} ms", "50 ms", slow < 50)


if __name__ == "__main__":
    main()
