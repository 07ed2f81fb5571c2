"""Playing the page, and the crowded tables that its layout is checked on."""

import re
from pathlib import Path

from playwright.sync_api import expect

from cutcard.session.visitor_json import invitation_links
from tests.server.harness import on_loopback
from tests.support import missing

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
PHONE = {"size": (390, 844), "has_touch": True, "is_mobile": True}
SIZES = [(320, 568), (375, 553), (390, 844), (844, 390), (1280, 800), (2560, 1440)]
STILL_CLOCK = """
window.skew = 1000;
performance.now = () => window.skew;
Object.defineProperty(Event.prototype, "timeStamp", {get: () => window.skew});
"""
APP = "import(document.querySelector('script[type=module]').src).then(({app}) => app)"
FOLDED = ("All the drills", "Practice deals", "Pace and time limits")
IS_AT_REST = "document.getElementById('controls').ariaBusy === 'false'"
SEVEN = ["Ann", "Bartholomew Featherstone", "Cy", "Di", "Eduardo", "Flo", "Gus"]

ALIKE = ["Christopher", "Christine", "Chris", "Christina", "Eduardo", "Flo", "Gus"]

# name: (cards, players, keys)
TABLES = {
    "new": ("K 6 K K", (), ""),
    "one hand": ("AS KH 7D 9", (), "3n"),
    "four splits": ("8 6 8 K 8 8 3 K 2 5 4 A Q 9", (), "npppdh"),
    "four splits settled": ("8 6 8 K 8 8 3 K 2 5 4 A Q 3", (), "npppdhhsss"),
    "nine cards": ("A 7 2 K A 2 A 2 A 2 3", (), "nhhhhhhh"),
    "seven seats": ("K 9 A 5 Q 8 J A 6 7 K 6 Q 8 3 9 4", SEVEN, "nixxxxxxhs"),
    "seven seats settled": ("K 9 A 5 Q 8 J 6 6 7 K 6 Q 8 3 K 4 9 K 2", SEVEN, "nhssdssh"),
    "seven seats betting": ("K", SEVEN, "4"),
    "seven seats split": (
        f"8 9 7 6 2 3 K 6 8 9 7 6 2 3 K K {'K 9 5 ' * 5}",
        ALIKE,
        "npsspsspsspsssss",
    ),
    "the most hands": (
        " ".join(["2 3 4 6 7 8 9 5"] * 2 + [f"{n} {n} K Q J 10" for n in "2346789"]),
        SEVEN,
        "n" + "pppssss" * 7,
    ),
    "insured": ("K A 6 9", (), "ni"),
    "everything": ("8 9 A 5 Q 8 J 6 8 7 K 6 Q 8 3 K 8 8 A A 2 A 2 A 2 2", SEVEN, "nppphhhhhhh"),
}


# With three side bets on each seat: (cards, players, keys).
STAKE_ALL = ["5", "6", "7", "ArrowRight"]
SIDE_TABLES = {
    "one seat betting": ("K", (), [*"4555567"]),
    "one seat paid": ("QH JH QH 7", (), [*"567n"]),
    "one seat insured": ("QH AH QH 7", (), [*"4567ni"]),
    "one seat split": ("8H 8H 8H K 8 8 3 K 2 5 4 A Q 3", (), [*"567npppdh"]),
    "one seat settled": ("QH AH QH K", (), [*"567nx"]),
    "seven seats betting": ("K", SEVEN, STAKE_ALL * 7),
    "seven seats paid": ("QH 9 A 5 Q 8 J 6 QH 7 K 6 Q 8 3 K", SEVEN, [*STAKE_ALL * 7, "n"]),
    "seven seats split": (
        f"8 9 7 6 2 3 K 6 8 9 7 6 2 3 K K {'K 9 5 ' * 5}",
        ALIKE,
        [*STAKE_ALL * 7, *"npsspsspsspsssss"],
    ),
}


def offer_side_bets(page):
    for name in ("pairs", "21+3", "ladies"):
        ask(page, type="offer", name=name, paytable="")
    settle(page)


def at_rest(page):
    page.locator('#controls[aria-busy="false"]').wait_for(state="attached")


def press(page, keys):
    """Each key as a deliberate press, once the table is ready for it."""
    for key in keys:
        at_rest(page)
        page.keyboard.press(key)
        settle(page)


def ask(page, **message):
    """The session's reply."""
    return page.evaluate(f"async (message) => (await {APP}).ask(message)", message)


def settled_figures(page):
    while (found := ask(page, type="figures")["result"])["again"]:
        page.wait_for_timeout(50 * (found["again"] == "later"))
    return found


def wait_for_the_coach(page):
    assert ask(page, type="hint")["error"] is None


def wait_until_kept_for_offline(page):
    """The static site's workbooks are the last that it fetches."""
    page.evaluate("""async () => {
      await navigator.serviceWorker.ready;
      for (const url of Object.values(JSON.parse(build.textContent).workbooks))
        while (!(await caches.match(url))) await new Promise((later) => setTimeout(later, 50));
    }""")


def settle(page, milliseconds=1000):
    """Wait for the server to answer all that was asked, and for the cards to land."""
    ping = f"(await {APP}).ask({{type: 'ping'}})"
    later = f"window.skew += {milliseconds}"
    if not page.evaluate(f"async () => (await {ping}, {IS_AT_REST} && ({later}))"):
        at_rest(page)
        page.evaluate(later)


def open_page(context, url):
    """A page whose clock moves only when a test says, so that a double tap is always one."""
    page = context.new_page()
    page.add_init_script(STILL_CLOCK)
    page.goto(url)
    at_rest(page)
    return page


def seated_guest(context, table, name="Sam"):
    guest = open_page(context, on_loopback(invitation_links(table.host.state)[0], table.url))
    guest.get_by_label("Your name").fill(name)
    use(guest, "Take a seat")
    ask(guest, type="prefer", speed="instant")
    return guest


def stakes_shown(page):
    """In cents, as a player reads them: each of their seats' with its side bets, and Deal's."""
    texts = page.evaluate(f"""async () => {{
      const {{state}} = await {APP};
      const text = (selector) => [...document.querySelectorAll(selector)].map((e) => e.innerText);
      return Object.keys(state.table.refusals).map((place) => text(
        `:is([data-place="${{place}}"], [data-owner="${{place}}-0"]) .tag,
         #side-circles [data-place="${{place}}"] span`).join(" "));
    }}""")
    return [*map(cents_in, texts)], cents_in(button(page, "Deal").inner_text())


def cents_in(text):
    amounts = re.findall(r"([\d,.]+)(K?)", text)
    return sum(round(float(n.replace(",", "")) * (100_000 if k else 100)) for n, k in amounts)


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{re.escape(name)}"))


def use(page, *names, by="click"):
    """Click or tap each of these buttons in turn."""
    for name in names:
        at_rest(page)
        if name in FOLDED:
            unfold(page, name)
            continue
        getattr(button(page, name), by)()
        settle(page)


def card_names(page):
    cards = page.locator(".card:not(.swept)")
    return sorted(cards.evaluate_all("cards => cards.map(card => card.ariaLabel)"))


def axe_violations(page):
    if not AXE.exists():
        missing("axe-core (npm install)")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate("async () => (await axe.run({resultTypes: ['violations']})).violations")
    return [(each["id"], [node["html"] for node in each["nodes"]]) for each in found]


def layout_faults(page):
    page.evaluate("""async () => {
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
      await Promise.allSettled(document.getAnimations().map((each) => each.finished));
    }""")
    return page.evaluate(Path(__file__).with_name("layout-faults.js").read_text() + "faults()")


def faults_by_size(page, sizes=SIZES):
    faults = {}
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        faults[width, height] = layout_faults(page)
    return {size: found for size, found in faults.items() if found}


def download_the_save(page):
    with page.expect_download() as download:
        use(page, "Download the save")
    return download.value.path().read_bytes()


def load_a_save(page, content):
    with page.expect_file_chooser() as chooser:
        use(page, "Load a save")
    chooser.value.set_files({"name": "mine.db", "mimeType": "", "buffer": content})


def unfold(page, *summaries):
    for words in summaries:
        if (summary := page.locator("details:not([open]) > summary", has_text=words)).count():
            summary.locator("visible=true").click()
            settle(page)


def expect_in_sight(page, words):
    """Where no dialog covers them, and with no need to scroll."""
    found = page.locator("dialog[open], body:not(:has(dialog[open])) #rail").get_by_text(words)
    expect(found.first).to_be_in_viewport()


def load_plan(page, content):
    unfold(page, "Load, save")
    with page.expect_file_chooser() as chooser:
        use(page, "Load a plan")
    chooser.value.set_files({"name": "mine.toml", "mimeType": "", "buffer": content})
