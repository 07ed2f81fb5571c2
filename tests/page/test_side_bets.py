import re

import pytest
from playwright.sync_api import expect

from tests.page.pages import (
    PHONE,
    SIDE_TABLES,
    SIZES,
    axe_violations,
    button,
    layout_faults,
    offer_side_bets,
    press,
    settle,
    use,
)
from tests.support import with_long


@pytest.mark.quick
def test_one_is_offered_placed_by_touch_paid_and_reported(table):
    page, game = table("8H 6C 8D K K", device=PHONE)
    expect(page.locator("#side-row, .side-circle").locator("visible=true")).to_have_count(0)
    use(page, "Settings")
    page.locator("summary", has_text="Side bets").click()
    for typed, problem in (("30/10", "has 3 payouts"), ("30/10/5", "^$")):
        page.get_by_label("Paytable of Pairs").fill(typed)
        page.keyboard.press("Enter")
        settle(page)
        expect(page.locator("#notices")).to_have_text(re.compile(problem))
    page.keyboard.press("Escape")
    for _ in range(2):  # at once, as chips are
        button(page, "Pairs").tap()
    expect(page.locator("#side-circles button")).to_have_accessible_name("Pairs: $10")
    settle(page)
    use(page, "Paytables", by="tap")
    expect(page.locator("#paytable-list")).to_contain_text("10 to 11 in 51.8", timeout=120_000)
    assert axe_violations(page) == []
    page.keyboard.press("Escape")
    press(page, "n")
    for where in ("#message", "#announcer"):
        expect(page.locator(where)).to_contain_text("Coloured pair! Pairs wins $100.")
    expect(page.locator("#bankroll-amount")).to_have_text("$2,075")
    assert axe_violations(page) == []
    press(page, "s")
    expect(button(page, "Pairs: $10")).to_be_visible()
    press(page, "0")
    assert (game.table.places[0].side_stakes, game.table.last.seats[0].net) == ((), 12_500)
    use(page, "Learn", "Report")
    expect(page.locator("#report")).to_contain_text("Pairs won 1 of 1: +$100 on $10 staked")


USUAL = ["one seat paid"]


@pytest.mark.parametrize("name", with_long(USUAL, *sorted(SIDE_TABLES.keys() - USUAL)))
def test_nothing_overlaps_or_is_clipped_with_three(table, name):
    cards, players, keys = SIDE_TABLES[name]
    page, _ = table(cards, players=players)
    offer_side_bets(page)
    press(page, keys)
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert (layout_faults(page), width) == ([], width)
        where = "#side-circles" if not players and "split" not in name else "main"
        assert page.locator(f"{where} button.side-circle").count() >= 3


@pytest.mark.server_only
def test_the_next_stake_keeps_clear_of_small_circles(table):
    page, _ = table("K K 9 K K 9", players=["Ann", "Sam"], device=PHONE)
    offer_side_bets(page), press(page, "25nss")
    for height in (748, 764, 844):
        page.set_viewport_size({"width": 390, "height": height})
        assert layout_faults(page) == []
