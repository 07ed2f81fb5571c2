"""Friends and bots in real browsers."""

import pytest
from playwright.sync_api import expect

from cutcard.session.visitor_json import invitation_links
from tests.page.pages import (
    PHONE,
    SIZES,
    axe_violations,
    button,
    card_names,
    layout_faults,
    open_page,
    press,
    seated_guest,
    use,
)
from tests.server.harness import SHARED, on_loopback, serving

MARKUP = "<img src=x onerror=1>"


def test_three_friends_play_and_one_leaves_mid_hand_and_returns(new_context):
    with serving("K 9 5 7 K 9 6 K K", public_url=SHARED) as table:
        host = open_page(new_context(), table.link)
        use(host, "Invite")
        invitation = on_loopback(host.get_by_label("Invitation link").input_value(), table.url)
        assert invitation != table.link and axe_violations(host) == []
        host.keyboard.press("Escape")

        ann, bob = (open_page(new_context(**PHONE), invitation) for _ in range(2))
        expect(ann.locator("#message")).to_contain_text("You are watching")
        assert axe_violations(ann) == layout_faults(ann) == []
        for page, name in ((ann, "Ann"), (bob, MARKUP)):
            page.get_by_label("Your name").fill(name)
            use(page, "Take a seat", by="tap")
        use(bob, "Bet $50", "Deal", by="tap")
        expect(host.get_by_role("timer")).to_contain_text("Deals in")
        expect(bob.locator("#message")).to_contain_text("Waiting for Player, Ann.")
        use(ann, "Deal"), use(host, "Deal"), use(host, "Stand")

        expect(bob.locator("#message")).to_have_text("It is Ann's turn.")
        expect(bob.get_by_role("timer")).to_contain_text("Stands in")
        expect(button(bob, "Hit")).to_be_disabled()
        assert layout_faults(bob) == []
        phone = ann.context
        ann.close()
        ann = open_page(phone, invitation)
        assert card_names(ann) == card_names(host)
        use(ann, "Stand")
        expect(host.locator("#message")).to_have_text(f"It is {MARKUP}'s turn.")
        expect(button(bob, "Double")).to_be_enabled()
        use(bob, "Double")
        for page, bankroll in ((host, "$2,025"), (ann, "$2,025"), (bob, "$2,100")):
            expect(page.locator("#bankroll-amount")).to_have_text(bankroll)

        use(ann, "Learn", "Report")
        expect(ann.locator("#report")).to_contain_text("Ann: 1 round")
        use(host, "Invite")
        host.get_by_label("Guest", exact=True).select_option(label="Ann")
        use(host, "Release", "Release")
        expect(host.locator("#notices")).to_have_text("Choose a guest first.")
        expect(host.locator("#released")).to_contain_text("Ann can now")
        expect(ann.locator("#message")).to_contain_text("Your seat has moved")
        host.keyboard.press("Escape")
        use(host, "Settings", f"Remove {MARKUP}")
        expect(bob.locator("#message")).to_contain_text("The host has removed you")
        expect(button(bob, "Take a seat")).to_be_hidden()
        use(host, f"Let back in: {MARKUP}")
        use(bob, "Take a seat", by="tap")
        expect(bob.locator("#bankroll-amount")).to_have_text("$2,100")

        host.keyboard.press("Escape")
        use(host, "Invite", "Replace the link")
        expect(ann.get_by_role("heading")).to_have_text("Your seat has moved to another device")
        assert axe_violations(ann) == []


@pytest.mark.quick
def test_bots_fill_seats(table):
    page, game = table("K 6 6 K 5 K 9 K")
    use(page, "Settings", "Add a bot")
    page.keyboard.press("Escape")
    press(page, "ns")
    expect(page.locator("#bankroll-amount")).to_have_text("$2,025", timeout=120_000)
    assert [move.action for move in game.table.last.moves] == ["stand", "double"]


@pytest.mark.long
def test_on_a_crowded_phone_another_players_hand_in_front_has_their_name(new_context):
    with serving("K 9 7 8 6 K 2 9 9 9 9 9", public_url=SHARED, bots=3) as table:
        invitation = on_loopback(invitation_links(table.host.state)[0], table.url)
        host = open_page(new_context(), table.link)
        guest = open_page(new_context(**PHONE, reduced_motion="reduce"), invitation)
        guest.get_by_label("Your name").fill("Sam")
        use(guest, "Take a seat", "Deal"), use(host, "Deal")
        expect(guest.locator("#message")).to_have_text("It is Player's turn.")
        expect(guest.locator(".plate b")).to_have_text(["Bot 1", "Bot 2", "Bot 3", "Sam", "Player"])
        for width, height in SIZES:
            guest.set_viewport_size({"width": width, "height": height})
            assert layout_faults(guest) == []


def test_a_guest_mends_their_name_and_keeps_their_seat(new_context):
    with serving(public_url=SHARED) as table:
        guest = seated_guest(new_context(**PHONE), table, "Smaa")
        use(guest, "Bet $50", "Settings")
        guest.get_by_label("Name at the table").fill("Sam")
        use(guest, "Close")
        guest.reload()
        expect(guest.locator(".plate.mine b")).to_have_text("Sam")
        assert [(spot.name, spot.bet) for spot in table.game.scene.spots][1] == ("Sam", 5000)


def test_a_second_click_on_release_releases_nobody_else(new_context):
    with serving(public_url=SHARED) as table:
        host = open_page(new_context(), table.link)
        for name in ("Ann", "Bob"):
            seated_guest(new_context(), table, name)
        use(host, "Invite")
        host.get_by_label("Guest", exact=True).select_option(label="Ann")
        use(host, "Release", "Release")
        assert [guest.has_the_name for guest in table.game.admission.guests] == [False, True]


def test_seats_are_numbered_as_they_are_dealt(table):
    page, _ = table(bots=2)
    use(page, "Settings")
    page.get_by_label("Your turn").select_option("last")
    expect(page.get_by_label("Name at seat 3")).to_have_value("Player")
