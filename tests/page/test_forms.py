"""Each order changes one thing, and forms show what the session last said."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from cutcard.session.pace import Timeouts
from cutcard.session.visitor_json import invitation_links
from tests.page.pages import (
    PHONE,
    TABLES,
    ask,
    button,
    layout_faults,
    open_page,
    press,
    settle,
    use,
)
from tests.server.harness import SHARED, Visitor, cookies_from, on_loopback, server_process, serving


def bankroll(page):
    return expect(page.locator("#bankroll-amount"))


def test_a_rename_and_at_once_a_new_seat_keep_the_bankroll(table):
    page, game = table("K 9 K 9", device=PHONE)
    use(page, "Bet $200", "Deal", "Stand", "Settings", by="tap")
    page.get_by_label("Name at seat 1").fill("Sam")
    use(page, "Add a seat", by="tap")
    expect(page.get_by_label("Name at seat 2")).to_be_visible()
    assert [(spot.name, spot.bankroll) for spot in game.scene.spots] == [("Sam", 220_000)] * 2


def test_a_refused_name_or_step_stays_to_be_mended_until_the_dialog_is_closed(table):
    page, _ = table(players=["Ann", "Bob"])
    for label, typed, real in (("Name at seat 1", "bob", "Ann"), ("Step of", "junk", "$5")):
        use(page, "Settings")
        page.get_by_label(label).fill(typed)
        press(page, ["Enter"])
        expect(page.locator("#settings .refusal")).not_to_be_empty()
        expect(page.get_by_label(label)).to_have_value(typed)
        use(page, "Close", "Settings")
        expect(page.get_by_label(label)).to_have_value(real)
        use(page, "Close")


def test_news_from_the_table_does_not_undo_half_typed_text(table):
    page, _ = table()
    use(page, "Settings")
    page.get_by_label("Name at seat 1").fill("Sa")
    ask(page, type="add_bot")
    expect(button(page, "Remove Bot 1")).to_be_visible()
    expect(page.get_by_label("Name at seat 1")).to_have_value("Sa")
    expect(page.get_by_label("Name at seat 1")).to_be_focused()


def test_a_bot_removed_mid_round_is_seen_to_be_leaving_and_one_more_sits_down(table):
    page, game = table("K 9 6 K 9 K", bots=1)
    press(page, "n")
    use(page, "Settings", "Remove Bot 1", "Add a bot")
    expect(page.locator("#others li")).to_have_text(
        ["Bot 1 (bot, leaves after this round)", "Bot 2 (bot)"]
    )
    assert len(game.table.places) == 3


def test_plus_adds_to_a_typed_amount(table):
    page, _ = table(device=PHONE)
    page.get_by_label("Bet in dollars").fill("300")
    use(page, "Raise", by="tap")
    expect(page.get_by_label("Bet in dollars")).to_have_value("$305")


def test_the_invitations_guest_list_is_current_and_keeps_its_choice(new_context):
    with serving(public_url=SHARED) as table, ExitStack() as guests:
        host = open_page(new_context(), table.link)
        use(host, "Invite")
        for name in ("Ann", "Bob"):
            link = on_loopback(invitation_links(table.host.state)[0], table.url)
            guests.enter_context(Visitor(table.url, cookies_from(link))).ask(type="join", name=name)
        host.get_by_label("Guest", exact=True).select_option(label="Bob")
        use(host, "Replace the link")
        expect(host.locator("#guest-to-release option:checked")).to_have_text("Bob")
        expect(host.get_by_label("Invitation link")).to_have_value(
            invitation_links(table.host.state)[0]
        )


@pytest.mark.long
def test_a_drill_goes_on_through_restarts(new_context):
    with server_process("--port", 0) as (_, url):
        page = open_page(new_context(), url)
        use(page, "Learn", "All the drills", "Dividing", "Start")
        page.get_by_label("Your answer").fill("1")
    port = url.strip("/").split(":")[-1]
    button(page, "Answer").click()
    with server_process("--port", port):
        expect(page.locator("#drill-score")).to_contain_text(" of 1 right")
        settle(page)
    button(page, "Keep practising").click()
    with server_process("--port", port):
        page.get_by_label("Your answer").fill("1")
        settle(page), use(page, "Answer")
        expect(page.locator("#drill-score")).to_contain_text(" of 2 right")


def test_whose_drill_scores_is_said_and_chosen_and_the_pace_is_remembered(table):
    page, game = table(players=["Ann", "Bob"])
    use(page, "Learn", "Pace and time limits")
    page.get_by_label("Countdown pace").select_option("0.5")
    page.get_by_label("Whose record").select_option("Bob")
    use(page, "All the drills", "The decks left", "Start")
    expect(page.locator("#drill-stage")).to_contain_text("Full: 6 decks")
    use(page, "More", "Answer")
    expect(page.locator("#drill-score")).to_contain_text("Bob: ")
    assert (game.save.scores.of("Ann"), list(game.save.scores.of("Bob"))) == ({}, ["decks"])
    page.reload()
    use(page, "Learn", "Pace and time limits")
    expect(page.get_by_label("Countdown pace")).to_have_value("0.5")


def test_a_broke_player_buys_in_while_anothers_seat_is_chosen(table):
    page, game = table("K K K 6 K K K", players=["Ann", "Bob"])
    page.get_by_label("Bet in dollars").fill("2000")
    use(page, "Deal", "Stand", "Stand")
    press(page, ["ArrowRight"])
    expect(button(page, "Buy in for Ann")).to_be_visible()
    expect(button(page, "Bet $50")).to_be_visible()
    press(page, "u")
    assert game.table.players["Ann"].bankroll == 200_000


@pytest.mark.long
def test_someone_away_comes_back_in_the_middle_of_a_round(new_context):
    with serving("K 9 K 9", public_url=SHARED, patience=Timeouts(0.05, 600)) as table:
        invitation = on_loopback(invitation_links(table.host.state)[0], table.url)
        host, guest = (
            open_page(new_context(), table.link),
            open_page(new_context(**PHONE), invitation),
        )
        guest.get_by_label("Your name").fill("Sam")
        use(guest, "Take a seat"), use(host, "Deal")
        expect(guest.locator("#message")).to_contain_text("You missed a deal.")
        assert layout_faults(guest) == []
        use(guest, "I'm back", "Bet $50", by="tap")
        expect(guest.locator("#message")).to_contain_text("You are in from the next round.")
        use(host, "Stand", "Deal")
        expect(guest.locator('.caption[data-owner="1-0"]')).to_contain_text("$50")


def test_a_hint_asked_for_while_cards_move_is_given_when_they_land(table):
    page, _ = table("K K 5 9", speed="normal")
    page.keyboard.press("n")
    page.wait_for_selector('#controls[aria-busy="true"]')
    page.keyboard.press("c")
    expect(page.locator("#coach")).to_contain_text("Hit. The dealer's 10", timeout=120_000)


def test_even_money_is_one_result_and_insurance_has_a_chip(table):
    page, _ = table("A A K 9  K A 6 9")
    press(page, "ni")
    expect(page.locator(".result")).to_have_text("Even money +$25")
    expect(page.locator("#message")).to_have_text("Player wins $25.")
    press(page, "ni")
    expect(page.get_by_role("img", name="Insurance: $12.50")).to_be_visible()


def test_page_down_scrolls_the_help(table):
    page, _ = table()
    press(page, ["?", "PageDown"])
    expect(page.get_by_role("heading", name="How to play")).not_to_be_in_viewport()


def test_a_crowded_phone_tells_names_apart_and_says_ones_own_result(table):
    cards, players, keys = TABLES["seven seats split"]
    page, _ = table(cards, players=players, device={"size": (375, 553)})
    press(page, keys + "4")
    plates = page.locator(".plate b").evaluate_all("all => all.map((b) => [b.title, b.innerText])")
    assert len({shown for _, shown in plates}) == len({name for name, _ in plates}) == 7
    expect(page.locator("#message")).to_contain_text("Christopher: ")


def test_a_refusal_stops_the_order_that_the_same_tap_gives(table):
    page, game = table(players=["Ann", "Bob"])
    use(page, "Settings")
    page.get_by_label("Name at seat 1").fill("bob")
    use(page, "Add a seat")
    expect(page.locator("#settings .refusal")).to_contain_text("is taken")
    assert len(game.table.places) == 2
