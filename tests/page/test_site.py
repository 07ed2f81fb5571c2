"""What only the static site has to do."""

import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cutcard import Rules
from cutcard.store.transfer import received
from cutcard.text.notation import PRESETS
from tests.page.pages import (
    PHONE,
    ask,
    at_rest,
    axe_violations,
    button,
    card_names,
    download_the_save,
    load_a_save,
    load_plan,
    open_page,
    press,
    settle,
    settled_figures,
    use,
    wait_for_the_coach,
    wait_until_kept_for_offline,
)
from tests.playing import open_game
from tests.server.harness import serving
from tests.site.hosting import (
    ROOT,
    build,
    built_site,
    hosting,
    practice_save,
    put_save,
    stored_save,
)
from tests.support import run

pytestmark = pytest.mark.long

CARDS = "K 9 6 9 5  K 7 K K"  # 16, and then 20
FULL_DISK = (
    "const usual = IDBObjectStore.prototype.delete;"  # which comes after the blocks are put
    "IDBObjectStore.prototype.delete = function (keys) {"
    "if (self.isFull) throw new Error('full'); return usual.call(this, keys) };"
)


@pytest.fixture
def site(new_context):
    """Gives a host, and a browser that holds this save for it."""
    with ExitStack() as opened:

        def open_site(save=None, **device):
            host, context = opened.enter_context(hosting()), new_context(**device)
            opened.callback(context.close)
            if save:
                put_save(context, host, save)
            return host, context

        yield open_site


def bankroll(page):
    return expect(page.locator("#bankroll-amount"))


def test_a_page_closed_mid_hand_and_a_second_tab_lose_nothing(site):
    host, context = site(practice_save(CARDS))
    press(first := open_page(context, host.url), "n")
    dealt = card_names(first)
    first.close()
    second = open_page(context, host.url)
    assert card_names(second) == dealt

    third = open_page(context, host.url)
    assert card_names(third) == dealt
    expect(second.get_by_text("open in another tab")).to_be_visible()
    second.keyboard.press("s")
    press(third, "h")
    button(second, "Play here").click()
    bankroll(second).to_have_text("$2,025")
    expect(third.get_by_text("open in another tab")).to_be_visible()


def test_without_web_locks_an_older_tab_still_cannot_write(site):
    host, context = site(practice_save(CARDS))
    context.add_init_script("delete Navigator.prototype.locks")
    older, newer = open_page(context, host.url), open_page(context, host.url)
    older.keyboard.press("n")
    expect(older.get_by_text("open in another tab")).to_be_visible()
    with received(stored_save(newer)) as save:
        assert card_names(older) == [] and save.table.play is None


def test_everything_works_offline_after_one_visit(site):
    host, context = site(practice_save(CARDS), **PHONE)
    press(page := open_page(context, host.url), "n")
    wait_until_kept_for_offline(page)
    assert len([name for name in host.sent if name.endswith(".bin")]) == 5
    session = context.new_cdp_session(page)
    problems = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in problems} <= {"in-incognito"}
    page.close()

    host.folder = None
    press(page := open_page(context, f"{host.url}?from=home"), "c")
    expect(page.locator("#coach")).to_contain_text("Hit.")
    press(page, "h?")
    bankroll(page).to_have_text("$2,025")
    with page.expect_download() as download:
        page.get_by_role("link", name="spreadsheet").click()
    assert download.value.path().read_bytes() == (ROOT / "docs/blackjack.xlsx").read_bytes()
    page.keyboard.press("Escape")
    use(page, "Learn", "Plan")
    load_plan(page, 'unit = "€5"\nindices = ["16,T,2,stand,hit"]'.encode("cp1252"))
    expect(page.locator("#plan-indices")).to_have_text("16 against 10: stand from +2, else hit")


def another_build(folder):
    """Of this checkout with one word of the page changed."""
    root = folder / "checkout"
    for name in ("src/cutcard", "scripts", "build/site-steps"):
        shutil.copytree(ROOT / name, root / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("node_modules", "package.json", "constraints.txt", "LICENSE"):
        (root / name).symlink_to(ROOT / name)
    moves = root / "src/cutcard/page/learn/coach.js"
    moves.write_text(moves.read_text("utf-8").replace('"Edge"', '"Odds"'), "utf-8")
    assert build(folder / "site", root).returncode == 0
    return folder / "site"


def test_a_new_build_takes_over_between_rounds(site, tmp_path):
    host, context = site(practice_save(CARDS))
    press(page := open_page(context, host.url), "n")
    wait_until_kept_for_offline(page)
    host.folder, host.sent = another_build(tmp_path), []
    page.reload()
    at_rest(page)
    page.evaluate("""async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      while (!registration.waiting) await new Promise((later) => setTimeout(later, 50));
      window.isTheOldOne = true;
    }""")
    page.wait_for_timeout(5000)
    assert page.evaluate("window.isTheOldOne")
    assert not [name for name in host.sent if name.endswith((".bin", ".xlsx"))]

    host.folder = None
    press(page, "h")
    expect(button(page, "Odds")).to_be_visible()
    bankroll(page).to_have_text("$2,025")
    kept = page.evaluate(
        "async () => (await (await caches.open((await caches.keys())[0])).keys()).map((r) => r.url)"
    )
    assert next(built_site().glob("page-*")).name not in "".join(kept)


def test_a_save_goes_to_the_terminal_and_back(site, home):
    host, context = site(practice_save(CARDS))
    press(page := open_page(context, host.url), "n")
    use(page, "Settings")
    home.mkdir()
    (home / "cutcard.db").write_bytes(download_the_save(page))
    assert "$2,025" in run("play", input="h\nn\n").stdout
    load_a_save(page, (home / "cutcard.db").read_bytes())
    expect(button(page, "Download an earlier save")).to_be_visible()
    page.reload()
    press(page, "s")
    bankroll(page).to_have_text("$2,050")
    assert ask(page, type="report")["result"]["rounds"] == 2


def test_a_save_of_format_1_is_migrated_in_the_browser(site, home):
    old = (Path(__file__).parents[1] / "release" / "save-1.db").read_bytes()
    host, context = site(old)
    page = open_page(context, host.url)
    home.mkdir()
    (home / "cutcard.db").write_bytes(old)
    with received(stored_save(page)) as save, open_game() as game:
        assert save.table == game.table and save.table.rounds_played
    use(page, "Settings")
    with page.expect_download() as download:
        use(page, "Download an earlier save")
    assert download.value.path().read_bytes()[60:64] == bytes([0, 0, 0, 1])


def test_the_coachs_figures_are_the_servers(site, new_context):
    cards, rules = "8 A 8 9 3 K 8  A 6 7 K 2 9", "2D H17 LS"
    host, context = site(practice_save(cards, rules))
    with serving(cards, rules) as served:
        said = []
        for page in (open_page(context, host.url), open_page(new_context(), served.link)):
            said.append([ask(page, type="chart")["result"]])
            for key in "nxpdsnhs":
                said[-1].append(ask(page, type="hint")["result"])
                press(page, key)
            while (report := ask(page, type="report")["result"])["pending"]:
                page.wait_for_timeout(200)
            said[-1].append(report)
    assert said[0] == said[1] and said[0][-1]["rounds"] == 2


def test_without_the_coachs_download_all_else_works_and_it_says_so(site):
    host, context = site(practice_save(CARDS, bots=2))
    host.withheld = ["parts/coach"]
    page = open_page(context, host.url)
    expect(page.get_by_text("The coach is not downloaded yet")).to_be_visible()
    page.evaluate("navigator.serviceWorker.ready.then(() => 0)")
    whole, host.folder = host.folder, None
    page.reload()
    press(page, "ns")
    expect(button(page, "Deal")).to_be_visible()
    for preset in PRESETS:
        assert ask(page, type="rules", rules=preset)["error"] is None
        assert "edge" in ask(page, type="chart")["result"]
        assert ask(page, type="question", drill="soft")["result"]["prompt"]
    host.folder, host.withheld = whole, []
    wait_for_the_coach(page)
    expect(page.get_by_text("The coach is not downloaded yet")).to_be_hidden()


def test_what_needs_a_server_is_absent_and_each_shuffle_is_new(site):
    host, context = site()
    shoes = set()
    for _ in range(3):  # the last two start from the same kept memory
        page = open_page(context, host.url)
        ask(page, type="rules", rules=f"{3 + len(shoes) % 2}D"), ask(page, type="rules", rules="5D")
        with received(stored_save(page)) as save:
            shoes.add(save.table.shoe.cards)
            assert save.table.rules == Rules.parse("5D")
    assert len(shoes) == 3
    expect(button(page, "Invite")).to_be_hidden()
    for dialog in ("Settings", "Help"):
        page.keyboard.press("Escape")
        settle(page), use(page, dialog)
        assert "guest" not in page.locator("dialog[open]").inner_text().lower()
        assert axe_violations(page) == []
    expect(page.locator("#workbook a")).to_have_count(len(PRESETS) - 2)  # but for the variants


def with_worker_script(context, script):
    def prefixed(route):
        route.fulfill(response=(response := route.fetch()), body=script + response.text())

    context.route("**/table-worker.js", prefixed)


def test_a_browser_that_cannot_save_is_told_and_plays_on(site):
    host, context = site(service_workers="block")
    with_worker_script(context, "indexedDB.open = () => { throw new Error('denied') };")
    press(page := open_page(context, host.url), "n")
    expect(page.get_by_text("This browser is not saving your game")).to_be_visible()
    assert card_names(page)


def test_a_write_that_fails_is_told_and_made_good_by_the_next(site):
    host, context = site(practice_save(CARDS), service_workers="block")
    with_worker_script(context, FULL_DISK)
    page = open_page(context, host.url)
    worker = next(worker for worker in page.workers if "table" in worker.url)
    for is_full, key, rounds in ((True, "n", 0), (False, "h", 1)):
        worker.evaluate("(isFull) => (self.isFull = isFull)", is_full)
        press(page, key)
        expect(page.get_by_text("not saving your game")).to_have_count(int(is_full))
        with received(stored_save(page)) as save:
            assert (save.table.play, save.table.rounds_played) == (None, rounds)
    worker.evaluate("self.isFull = true")
    press(page, "n")
    open_page(context, host.url)
    press(page, "s")  # an unsaved game is not given up to another tab
    bankroll(page).to_have_text("$2,050")


def test_a_damaged_save_can_be_downloaded_and_left_behind(site):
    host, context = site(junk := b"junk" * 2048)
    (page := context.new_page()).goto(host.url)
    expect(page.get_by_text("Your save is damaged")).to_be_visible()
    with page.expect_download() as download:
        button(page, "Download it").click()
    assert download.value.path().read_bytes() == junk
    page.wait_for_timeout(400)
    button(page, "Start afresh").first.evaluate("(twice) => { twice.click(); twice.click() }")
    bankroll(page).to_have_text("$2,000")
    page.wait_for_timeout(400)
    use(page, "Settings")
    with page.expect_download() as download:
        use(page, "Download an earlier save")
    assert download.value.path().read_bytes() == junk


def test_a_new_build_replaces_one_that_cannot_open_the_save(site, tmp_path):
    host, context = site()
    wait_until_kept_for_offline(page := open_page(context, host.url))
    page.close()
    put_save(context, host, b"junk" * 2048)
    host.folder = another_build(tmp_path)
    (page := context.new_page()).goto(host.url)
    newer = next(host.folder.glob("page-*")).name
    expect(page.locator(f"script[src^='{newer}']").first).to_be_attached()


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("no WebAssembly", "needs WebAssembly"),
        ("an old compiler", "cannot run here"),
        ("a cut download", "could not be downloaded"),
        ("a lost script", "could not be downloaded"),
        ("a file", "cannot start from a file"),
    ],
)
def test_a_browser_that_cannot_run_it_is_told(browser, fault, words):
    with hosting() as host, browser.new_context() as context:
        if fault == "no WebAssembly":
            context.add_init_script("delete window.WebAssembly")
        elif fault == "an old compiler":
            refuse = "WebAssembly.{} = async () => {{ throw new WebAssembly.CompileError('no') }};"
            with_worker_script(
                context, "".join(map(refuse.format, ("compile", "instantiateStreaming")))
            )
        host.withheld = {"a cut download": ["parts/python"], "a lost script": ["fan.js"]}.get(
            fault, ()
        )
        page = context.new_page()
        page.goto((host.folder / "index.html").as_uri() if fault == "a file" else host.url)
        expect(page.locator("#notice")).to_contain_text(words)


def test_games_replaced_while_it_cannot_save_are_all_kept_and_told_apart(site):
    host, context = site(practice_save(CARDS, players=["Ann"]), service_workers="block")
    with_worker_script(context, FULL_DISK)
    page = open_page(context, host.url)
    worker = next(worker for worker in page.workers if "table" in worker.url)
    worker.evaluate("self.isFull = true")
    use(page, "Settings")
    for name in ("Bob", "Cy"):
        load_a_save(page, practice_save(players=[name]))
        expect(page.get_by_label("Name at seat 1")).to_have_value(name)
        settle(page)
    expect(page.locator("#host-settings")).to_contain_text("ends with this tab")
    expect(page.locator("#old-save-kept")).to_be_hidden()
    worker.evaluate("self.isFull = false")
    use(page, "Add a bot")
    expect(page.locator("#earlier-saves small")).to_contain_text(["Bob with $2,000", "Ann with"])


def test_offline_the_address_may_lack_its_last_slash(site):
    host, context = site()
    wait_until_kept_for_offline(page := open_page(context, host.url))
    page.close()
    host.folder = None
    bankroll(open_page(context, host.url[:-1])).to_have_text("$2,000")


def test_offline_it_works_out_the_servers_indices_and_figures_in_several_workers(site, new_context):
    host, context = site()
    wait_until_kept_for_offline(page := open_page(context, host.url))
    page.close()
    host.folder, found = None, []
    with serving() as served:
        for page in (open_page(new_context(), served.link), open_page(context, host.url)):
            for key, typed in (("rules", "2D H17 LS"), ("count", "zen"), ("leave_at", "-6")):
                ask(page, type="edit_plan", key=key, typed=typed)
            found.append((settled_figures(page), ask(page, type="draft")["result"]["indices"]))
    assert found[0] == found[1] and len(found[0][1]) == 20
    helpers = [worker for worker in page.workers if "kernel-worker" in worker.url]
    assert len(helpers) == min(page.evaluate("navigator.hardwareConcurrency"), 4)
