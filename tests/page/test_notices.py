"""An edit is settled before the action that follows it, and every refusal and notice is seen."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cutcard.session.pace import Timeouts
from cutcard.session.visitor_json import invitation_links
from tests.page.pages import (
    PHONE,
    ask,
    at_rest,
    axe_violations,
    button,
    download_the_save,
    expect_in_sight,
    load_a_save,
    open_page,
    press,
    seated_guest,
    settle,
    unfold,
    use,
)
from tests.server.harness import SHARED, on_loopback, server_process, serving


class Cable:
    """A page's connection, which a test can cut and mend."""

    def __init__(self, context):
        self.is_cut, self._ends = False, []
        context.route_web_socket("**/table*", self._connect)

    def _connect(self, socket):
        self._ends = [socket] if self.is_cut else [socket, socket.connect_to_server()]
        if self.is_cut:
            socket.close()

    def cut(self):
        self.is_cut = True
        for end in self._ends:
            end.close()


@pytest.mark.parametrize(
    ("label", "typed", "words"), [("Ramp", "0:1, 2;x", "count:units"), ("Rules", "2D H71", "H71")]
)
def test_a_mistyped_plan_is_neither_practised_nor_saved(table, label, typed, words):
    page, game = table(device=PHONE)
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    use(page, "Learn", "Plan"), unfold(page, "Bets", "Rules and limits", "Load, save")
    page.get_by_label(label, exact=True).fill(typed)
    for name in ("Practise", "Practise", "Save the plan"):
        use(page, name, by="tap")
        expect_in_sight(page, words)
        expect(page.locator("#learn")).to_be_visible()
    expect(page.get_by_label(label, exact=True)).to_have_value(typed)
    assert not downloads and game.preferences().coach == "hint" and axe_violations(page) == []


@pytest.mark.parametrize("way", ["button", "escape", "outside"])
def test_settings_stay_open_on_a_refusal_until_it_has_been_seen(table, way):
    page, _ = table()
    close = {
        "button": lambda: button(page, "Close").click(),
        "escape": lambda: page.keyboard.press("Escape"),
        "outside": lambda: page.mouse.click(5, 400),
    }[way]
    use(page, "Settings")
    page.get_by_label("Step of").fill("junk")
    close(), settle(page)
    expect(page.locator("#settings")).to_be_visible()
    expect_in_sight(page, "not a number")
    close(), settle(page)
    expect(page.locator("#settings")).to_be_hidden()


def test_a_paytable_that_is_typed_and_then_ticked_is_offered(table):
    page, game = table()
    use(page, "Settings"), unfold(page, "Side bets")
    page.get_by_label("Paytable of Pairs").fill("30/10/5")
    page.get_by_label("Offer Pairs").click()
    settle(page), settle(page)
    expect(page.get_by_label("Offer Pairs")).to_be_checked()
    assert [terms.pays_text for terms in game.table.side_bets] == ["30/10/5"]


def test_a_choice_waits_for_the_edit_before_it(table):
    page, game = table()
    use(page, "Settings")
    page.get_by_label("Step of").fill("junk")
    page.get_by_label("Speed").select_option("slow")
    expect_in_sight(page, "not a number")
    expect(page.get_by_label("Speed")).to_have_value("instant")
    page.get_by_label("Step of").fill("7")
    page.get_by_label("Speed").select_option("slow")
    settle(page), settle(page)
    assert (game.preferences().bet_step, game.preferences().speed) == (700, "slow")


@pytest.mark.parametrize("words", ["started afresh", "loaded"])
def test_guests_are_told_of_another_game_until_they_have_read_it(new_context, words):
    with serving("K 9 K K 9 9", public_url=SHARED) as table:
        host = open_page(new_context(), table.link)
        guest = seated_guest(new_context(**PHONE), table)
        use(host, "Settings")
        save = download_the_save(host)
        ask(host, type="deal", version=0), press(guest, "n"), settle(host)
        if words == "loaded":
            load_a_save(host, save)
        else:
            use(host, "Start afresh", "Yes, start afresh")
        settle(host), ask(host, type="add_bot"), settle(guest, 60_000)
        expect_in_sight(guest, words)
        use(guest, "Help")
        expect_in_sight(guest, words)
        use(guest, "Dismiss")
        expect(guest.locator("#notices")).to_be_empty()


def test_no_frame_wipes_a_refusal(new_context):
    with serving("K 9 K 9", public_url=SHARED) as table:
        host = open_page(new_context(), table.link)
        invitation = on_loopback(invitation_links(table.host.state)[0], table.url)
        watcher = open_page(new_context(**PHONE), invitation)
        press(host, "n")
        watcher.get_by_label("Your name").fill("player")
        watcher.keyboard.press("Enter")
        press(host, "s"), settle(watcher)
        expect(watcher.locator(".result")).to_be_visible()
        expect_in_sight(watcher, "is taken")


def test_a_dialog_shows_the_countdown_and_that_the_connection_is_down(new_context):
    with serving(public_url=SHARED, patience=Timeouts(600, 600)) as table:
        host, cable = open_page(new_context(), table.link), Cable(phone := new_context(**PHONE))
        guest = seated_guest(phone, table)
        use(guest, "Settings"), press(host, "n")
        expect_in_sight(guest, "Deals in")
        cable.cut()
        expect_in_sight(guest, "Disconnected")
        cable.is_cut = False
        expect(guest.get_by_text("Disconnected")).to_be_hidden()


def test_a_count_check_starts_empty_steps_by_the_count_and_outlasts_the_connection(
    new_context, monkeypatch
):
    monkeypatch.setattr("cutcard.learning.coach.coach.CHECK_ONE_ROUND_IN", 1)
    with serving("2 8 8 9 2 8", count_checks=True, count_system="Wong Halves") as table:
        cable = Cable(phone := new_context(**PHONE))
        page = open_page(phone, table.link)
        press(page, "ns")
        expect(page.get_by_label("The running count")).to_have_value("")
        page.locator("#count-check [data-icon=minus]").tap()
        expect(page.get_by_label("The running count")).to_have_value("-0.5")
        page.get_by_label("The running count").fill("0")
        settle(page), cable.cut()
        expect_in_sight(page, "Disconnected")
        button(page, "Answer").click()
        cable.is_cut = False
        expect(page.locator("#coach")).to_contain_text("Right")


def test_a_converted_save_is_told_with_its_copy(new_context, home):
    home.mkdir(parents=True, exist_ok=True)
    shutil.copy(Path(__file__).parents[1] / "release/save-1.db", home / "cutcard.db")
    with server_process("--port", 0) as (_, url):
        page = open_page(new_context(), url)
        at_rest(page)
        expect_in_sight(page, "cutcard-format-1-1.db")
