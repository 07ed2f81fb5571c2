"""What Deal will stake is in sight."""

import re

import pytest
from playwright.sync_api import expect

from cutcard.table import seating
from tests.page.pages import (
    PHONE,
    SEVEN,
    SIZES,
    STAKE_ALL,
    ask,
    button,
    expect_in_sight,
    layout_faults,
    offer_side_bets,
    open_page,
    press,
    seated_guest,
    settle,
    stakes_shown,
    use,
)
from tests.server.harness import SHARED, serving


def test_an_upright_phone_shows_the_next_bets_beside_the_last_round(table):
    page, game = table("K K K 9 K K K 9", players=["Ann", "Bob", "Cy"], device=PHONE)
    press(page, [*"nsss4", "ArrowRight", "2"])
    assert stakes_shown(page) == ([20_000, 5000, 2500], 27_500)
    press(page, "n")
    assert [seat.bet.cents for seat in game.table.play.round.seats] == [20_000, 5000, 2500]


def test_the_total_shows_a_seat_that_takes_what_is_left(table):
    page, _ = table("K K K 6 6 K", players=["Ann", "Ann"], device=PHONE)
    page.get_by_label("Bet in dollars").fill("1940")
    expect(button(page, "Deal")).to_have_text("Deal $1,965")
    press(page, ["Enter", *"nss", "ArrowRight"])
    assert stakes_shown(page) == ([3500, 0], 3500)


def test_a_typed_bet_is_made_before_a_side_chip(table):
    page, game = table(device=PHONE)
    offer_side_bets(page)
    page.get_by_label("Bet in dollars").fill("70")
    use(page, "Pairs", by="tap")
    expect(button(page, "Deal")).to_have_text("Deal $75")
    assert game.scene.spots[0].bet == 7000


def test_a_guest_who_is_away_sees_their_side_bets(new_context):
    with serving("K 9 K 9", public_url=SHARED) as table:
        host = open_page(new_context(), table.link)
        guest = seated_guest(new_context(**PHONE), table)
        offer_side_bets(host), settle(guest), press(guest, "55")
        table.game.change(seating.sit_out, {"Sam"})
        press(host, "ns")
        expect(guest.locator("#message")).to_contain_text("You are sitting out")
        expect(button(guest, "Sam, Pairs")).to_have_accessible_name("Sam, Pairs: $10")
        assert stakes_shown(guest) == ([3500], 3500)


def test_bets_that_change_by_themselves_are_told(new_context):
    with serving(public_url=SHARED) as table:
        host = open_page(new_context(), table.link)
        guest = seated_guest(new_context(**PHONE), table)
        offer_side_bets(host), settle(guest), press(guest, "5555")
        ask(guest, type="bet", place=1, amount="15")
        expect_in_sight(guest, "Pairs is now $15.")
        ask(host, type="limits", limits="50-500")
        for page in (host, guest):
            expect_in_sight(page, "The limits are now $50-$500. The bet is now $50.")


@pytest.mark.parametrize("splits", ["", "p"], ids=["one hand each", "two hands each"])
def test_seven_seats_show_every_stake_and_side_result_at_every_size(table, splits):
    page, _ = table(f"{'8 ' * 7}6 {'8 ' * 7}{'K ' * 16}", players=SEVEN)
    offer_side_bets(page)
    press(page, [*STAKE_ALL * 7, "n", *(f"{splits}s{splits and 's'}" * 7), "4"])
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert (layout_faults(page), width) == ([], width)
        assert stakes_shown(page) == ([21_500, *[4000] * 6], 45_500)
        expect(
            page.locator("#labels").get_by_text(re.compile(r"^(side )?\+\$\d{3}$"))
        ).to_have_count(7)


def test_a_deal_is_refused_if_its_total_is_no_longer_the_one_that_was_seen(table):
    page, game = table()
    assert "changed, to $25 in all" in ask(page, type="deal", version=0, stake=5000)["error"]
    assert not game.table.rounds_played and not game.table.play


def test_a_stand_in_bot_shows_no_next_bet(table):
    page, _ = table("K 9 K 9", standard="indices")
    press(page, "w")
    expect(page.locator("#labels")).to_contain_text("Bot")
    expect(page.locator(".tag")).to_have_count(1)
