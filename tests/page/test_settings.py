from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.page.pages import (
    PHONE,
    at_rest,
    button,
    card_names,
    download_the_save,
    load_a_save,
    press,
    settle,
    use,
)

# Notes which of the page's sounds started each node that really reaches Web Audio.
LISTENER = """
window.heard = new Set();
for (const kind of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
  const start = kind.prototype.start;
  kind.prototype.start = function (...times) {
    heard.add(new Error().stack.match(/(\\w+)Sound/)[1]);
    start.apply(this, times);
  };
}
"""


@pytest.mark.quick
def test_each_sound_fires_when_it_should_and_mute_silences_it(table):
    page, _ = table("6 6 5 K 9 K  K 9 6 K")

    def heard(keys):
        page.evaluate("heard.clear()")
        press(page, keys)
        return set(page.evaluate("[...heard]"))

    page.evaluate(LISTENER + "0")
    assert heard("z") == set()
    assert heard("2") == {"chips"}
    assert heard("n") == {"shuffle", "card"}
    assert heard("d") == {"chips", "card", "win"}
    assert heard("ns") == {"card"}
    assert heard("m1nh") == set()
    expect(button(page, "Mute")).to_have_attribute("aria-pressed", "true")


def test_a_new_deck_count_starts_a_fresh_shoe_after_the_round(table):
    page, game = table("5 6 4 5 K")
    press(page, "n")
    use(page, "Settings")
    page.get_by_text("Choose each rule").click()
    page.get_by_role("combobox", name="Decks").select_option(label="2 decks")
    expect(page.locator("#rules-note")).to_contain_text("From the next round")
    page.keyboard.press("Escape")
    expect(page.locator("#backdrop")).to_contain_text("6 decks")
    press(page, "s")
    expect(page.locator("#backdrop")).to_contain_text("2 decks")
    expect(page.get_by_label("Shoe: 103 cards left")).to_be_visible()
    expect(page.locator("#count-main")).to_have_text("True count 0")
    assert game.table.rules.decks == 2


@pytest.mark.quick
def test_settings_are_remembered(table):
    page, _ = table("K 9 6 9")
    use(page, "Settings")
    page.get_by_label("Show hand totals").uncheck()
    page.get_by_label("Step of").fill("$10")
    page.get_by_label("Preset").focus()
    page.get_by_label("Preset").select_option("downtown")
    page.get_by_label("Name for a new seat").fill("Zoë")
    use(page, "Add a seat")
    page.get_by_label("Name at seat 1").fill("Ann")
    page.keyboard.press("Enter")
    settle(page)
    page.reload()
    at_rest(page)
    press(page, "+n")
    expect(page.locator("#labels")).to_contain_text("Ann")
    expect(page.locator("#labels")).to_contain_text("Zoë")
    expect(page.locator("#labels")).to_contain_text("$35")
    expect(page.locator("#backdrop")).to_contain_text("Dealer hits soft 17")
    assert not any(page.locator(".total").all_text_contents())


@pytest.mark.quick
def test_starting_afresh_asks_first(table):
    page, game = table("K 9 6 9")
    press(page, "ns")
    use(page, "Settings")
    button(page, "Start afresh").dblclick()
    settle(page)
    assert game.table.last
    use(page, "Yes, start afresh")
    expect(page.locator("#bankroll-amount")).to_have_text("$2,000")
    expect(page.locator(".card")).to_have_count(0)


def test_the_running_count_is_behind_the_true_count(table):
    page, _ = table("2 3 4 9", "1D")
    press(page, "n")
    count, running = page.locator("#count"), page.get_by_text("Running +3")
    expect(count).to_contain_text("True count +3")
    expect(running).to_be_hidden()
    count.hover()
    expect(running).to_be_visible()
    count.click()
    expect(count).to_have_text("Show the count")


def test_a_long_press_shows_the_running_count_and_hides_nothing(table):
    page, game = table(device=PHONE)
    count = page.locator("#count")
    count.dispatch_event("pointerdown")
    expect(page.get_by_text("Running 0")).to_be_visible()
    count.dispatch_event("pointerup")
    count.dispatch_event("click", {"detail": 1})
    settle(page)
    assert game.preferences().show_count


@pytest.mark.quick
@pytest.mark.long
def test_help_offers_the_workbook_for_the_rules_in_force(table):
    page, _ = table(rules="downtown")
    press(page, "?")
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("link", name="spreadsheet").click()
    with ZipFile(download.value.path()) as workbook:
        assert b"Dealer hits soft 17" in workbook.read("xl/sharedStrings.xml")


def test_help_opens_by_key_and_escape_closes_it(table):
    page, game = table(rules="H17")
    press(page, "?n")
    expect(page.get_by_role("dialog")).to_contain_text("Dealer hits soft 17")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert game.table.version == 0


def test_the_shuffle_shows_unless_motion_is_reduced(table):
    for motion, shown in (("no-preference", True), ("reduce", False)):
        page, _ = table(speed="fast", device={"reduced_motion": motion})
        page.evaluate(
            "new MutationObserver(() => { window.riffled ||= !!document.getElementById('riffle') })"
            ".observe(document.body, {childList: true, subtree: true})"
        )
        press(page, "n")
        assert page.evaluate("riffled") is shown


@pytest.mark.quick
def test_a_save_is_downloaded_and_loaded_and_a_bad_one_changes_nothing(table):
    page, game = table("K 9 6 9 5")
    press(page, "n")
    dealt = card_names(page)
    use(page, "Settings")
    mid_hand = download_the_save(page)
    page.keyboard.press("Escape")
    press(page, "s")
    use(page, "Settings")
    load_a_save(page, mid_hand[:5000])
    expect(page.locator("#settings .refusal")).to_contain_text("not a Cutcard save")
    assert game.table.rounds_played == 1
    load_a_save(page, mid_hand)
    expect(page.locator("#save-status")).to_contain_text("Loaded mine.db")
    page.keyboard.press("Escape")
    settle(page)
    assert card_names(page) == dealt
    press(page, "h")
    expect(page.locator("#bankroll-amount")).to_have_text("$2,025")


def test_a_key_works_before_the_focus_has_left_a_dialog_just_closed(table):
    page, game = table("K 9 6 9")
    use(page, "Learn")
    page.get_by_label("Ask me the count").evaluate("""(box) => {
      box.closest("dialog").close();
      box.dispatchEvent(new KeyboardEvent("keydown", {key: "n", bubbles: true}));
    }""")
    settle(page)
    assert game.table.play
