from itertools import cycle
from unittest.mock import MagicMock, patch

import pytest
from playwright.sync_api import expect

from tests.page.pages import PHONE, at_rest, button, card_names, open_page, press, settle, use
from tests.server.harness import server_process, serving
from tests.support import with_long

# rules, cards, buttons, keys, bankroll after
ROUNDS = [
    ("classic", "K 9 5 9 5", ["Hit", "Stand"], "Hs", "$2,025"),
    ("classic", "A 9 K 7", [], "", "$2,037.50"),
    ("classic", "6 6 5 K 9 K", ["Double"], "d", "$2,050"),
    ("classic", "8 7 8 K 8 8 K K K K", ["Split"] * 3 + ["Stand"] * 4, "pppssss", "$2,100"),
    ("classic", "K A 9 K", ["Insure"], "i", "$2,000"),
    ("classic", "A A K 9", ["Even money"], "i", "$2,025"),
    ("classic", "K A 9 9", ["Decline", "Stand"], "xs", "$1,975"),
    ("LS", "K K 6 9", ["Surrender"], "r", "$1,987.50"),
    ("ES", "K K 6 A", ["Surrender"], "r", "$1,987.50"),
    ("european", "6 K 5 K A", ["Double"], "d", "$1,950"),
]


def bankroll(page):
    return expect(page.locator("#bankroll-amount"))


WAYS = ["keys", "click", "tap"]
IN_TURN = [(way, *round) for way, round in zip(cycle(WAYS), ROUNDS[2:5])]
THE_REST = [(way, *round) for way in WAYS for round in ROUNDS if (way, *round) not in IN_TURN]


@pytest.mark.parametrize(
    ("by", "rules", "cards", "buttons", "keys", "after"), with_long(IN_TURN, *THE_REST)
)
def test_each_kind_of_round(table, by, rules, cards, buttons, keys, after):
    page, game = table(cards, rules, device=PHONE if by == "tap" else None)
    press(page, ["Enter", *keys]) if by == "keys" else use(page, "Deal", *buttons, by=by)
    bankroll(page).to_have_text(after)
    assert card_names(page) == sorted(card.name for card in game.table.last.cards)


@pytest.mark.quick
def test_results_add_up_in_sight_and_are_announced_once(table):
    page, _ = table("8S AH 8D 7C 3 K 9")
    press(page, "ni")
    assert card_names(page) == ["8 of diamonds", "8 of spades", "ace of hearts", "face-down card"]
    press(page, "pds")
    expect(page.locator("#message")).to_contain_text("+$50 − $25 − $12.50 insurance = +$12.50")
    said = page.locator("#announcer p").all_text_contents()
    assert len(said) == len(set(said)) and "Dealer turns over a 7 of clubs: soft 18." in said


@pytest.mark.quick
def test_chips_steps_and_typed_bets(table):
    page, game = table("6 6 5 K 9 K")
    amount = page.get_by_label("Bet in dollars")
    use(page, "Bet $100", "Raise", "Raise", "Lower")
    expect(amount).to_have_value("$105")
    refusals = {"0": "at least", "-5": "at least", "1.005": "whole cents", "NaN": "not a number"}
    for typed, reason in (refusals | {"5000": "more than the $2,000"}).items():
        amount.fill(typed)
        use(page, "Deal")
        expect(page.locator("#notices")).to_contain_text(reason)
        assert game.table.version == 0
    amount.fill("12.50")
    use(page, "Deal", "Double")
    bankroll(page).to_have_text("$2,025")
    expect(amount).to_have_value("$12.50")


def test_a_disabled_button_says_why_and_a_broke_player_buys_in(table):
    page, _ = table("8 K 8 K")
    press(page, "b")
    page.keyboard.type("2000\n")
    settle(page)
    press(page, "n")
    expect(button(page, "Split")).to_be_disabled()
    button(page, "Split").click(force=True)
    expect(page.locator("#notices")).to_contain_text("cannot cover a second bet")
    use(page, "Stand", "Buy in")
    bankroll(page).to_have_text("$2,000")
    press(page, "2k")
    expect(page.locator("#message")).to_have_text("A new buy-in of $2,000. Place your bet.")


@pytest.mark.quick
def test_several_seats_bet_and_play_on_one_screen(table):
    page, game = table("K 9 7 K 9 K", players=["Ann", "<b>Bob</b>"])
    page.locator('.circle[data-place="1"]').click()
    press(page, "3nss")
    assert [seat.net for seat in game.table.last.seats] == [2500, 10_000]
    expect(page.locator(".plate").last).to_contain_text("<b>Bob</b>")


def test_a_double_tap_or_held_key_acts_once(table):
    page, game = table("2 9 2 9 2 2 K 9 8 9")
    press(page, "n")
    button(page, "Hit").dblclick(delay=30)
    settle(page)
    for _ in range(5):
        page.keyboard.down("h")
        settle(page)
    assert len(game.table.play.moves) == 2
    button(page, "Stand").dblclick(delay=30)
    settle(page)
    assert game.table.play is None and game.table.last.number == 1


def test_a_second_tap_does_not_land_on_a_chip(table):
    page, game = table("K K 6 9", "LS", device=PHONE)
    use(page, "Deal", by="tap")
    box = button(page, "Surrender").bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] * 0.6, box["y"] + 25)
        expect(button(page, "Deal")).to_be_visible()
    settle(page)
    assert game.scene.spots[0].bet == 2500


def test_numbers_wait_for_their_card_and_a_bust_stands_once(table):
    page, game = table("K 9 6 9 K", speed="slow")
    press(page, "n")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 100)
    page.evaluate("performance.now = () => 1e9")
    page.keyboard.press("h")
    while len(card_names(page)) < 5:
        page.clock.run_for(20)
    page.keyboard.press("n")
    expect(page.locator('.caption[data-owner="0-0"] .total')).to_contain_text("16")
    expect(page.locator("#count-main")).to_have_text("True count 0")
    page.clock.run_for(10_000)
    settle(page)
    expect(page.locator('.caption[data-owner="0-0"]')).to_contain_text("bust 26")
    bankroll(page).to_have_text("$1,975")
    assert game.table.play is None


@pytest.mark.server_only
def test_a_reload_and_a_second_tab_show_the_same_hand(table):
    page, _ = table("2 9 3 9 4")
    press(page, "n")
    dealt, other = card_names(page), open_page(page.context, page.url)
    page.reload()
    at_rest(page)
    assert card_names(page) == card_names(other) == dealt
    press(other, "h")
    expect(page.locator(".card")).to_have_count(5)


@pytest.mark.long
def test_a_killed_server_comes_back_to_the_same_hand(new_context):
    with server_process("--port", 0, "--rules", "simple") as (_, url):
        page = open_page(new_context(), url)
        while not button(page, "Stand").is_visible():
            press(page, "n")
        expect(page.locator(".swept")).to_have_count(0)
        dealt = card_names(page)
    expect(page.get_by_text("Disconnected")).to_be_visible()
    with server_process("--port", url.strip("/").split(":")[-1]):
        expect(page.get_by_text("Disconnected")).to_be_hidden()
        settle(page)
        assert card_names(page) == dealt
        press(page, "s")
        expect(button(page, "Deal")).to_be_visible()


def test_a_page_reloads_itself_for_a_newer_server(new_context):
    context, loads = new_context(), []
    context.on("request", lambda request: loads.append(request.is_navigation_request()))
    newer = MagicMock(**{"__ne__.side_effect": [True, False]})  # than the page, until it reloads
    with patch("cutcard.server.host.PROTOCOL", newer), serving() as table:
        expect(button(open_page(context, table.url), "Deal")).to_be_enabled()
    assert sum(loads) == 2
