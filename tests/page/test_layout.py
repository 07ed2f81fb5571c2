import pytest
from playwright.sync_api import expect

from tests.page.pages import (
    PHONE,
    SIZES,
    STAKE_ALL,
    TABLES,
    ask,
    axe_violations,
    button,
    faults_by_size,
    layout_faults,
    offer_side_bets,
    press,
    settle,
    use,
)
from tests.support import with_long

USUAL = ["four splits settled", "seven seats"]


@pytest.mark.parametrize("name", with_long(USUAL, *sorted(TABLES.keys() - USUAL)))
def test_nothing_scrolls_overlaps_or_is_clipped(table, name):
    cards, players, keys = TABLES[name]
    page, _ = table(cards, players=players)
    press(page, keys)
    assert faults_by_size(page) == {}


def test_the_layout_check_sees_a_fault(table):
    page, _ = table("K 6 K K")
    press(page, "n")
    page.evaluate(
        "for (const card of document.querySelectorAll('.card')) card.style.transform = ''"
    )
    assert any(fault.startswith("overlap") for fault in layout_faults(page))


def test_actions_never_move_on_a_phone(table):
    page, _ = table("8 6 8 K 3 2", device={"size": (320, 568)})
    places = []
    for key in "nph":
        press(page, key)
        places.append([button(page, name).bounding_box() for name in ("Hit", "Stand", "Split")])
    assert places[0] == places[1] == places[2]


@pytest.mark.parametrize("size", with_long([SIZES[0]], [*SIZES[4]]))
def test_no_accessibility_violations(table, size):
    page, _ = table("8 9 A 8 7 9 3 K K", players=["Ann", "Bob"], device={"size": size})
    for keys in ("", "n", "ixp", "sss", "?"):
        press(page, keys)
        assert axe_violations(page) == []
    page.keyboard.press("Escape")
    button(page, "Settings").click()
    page.get_by_text("Choose each rule").click()
    assert axe_violations(page) == []


SIDEWAYS = {**PHONE, "size": (844, 390)}


def test_a_counters_long_result_and_every_button_keep_to_the_rail(table):
    page, _ = table(
        f"{'Q ' * 7}6 {'Q ' * 7}K K", players=["Ann"] * 7, standard="indices", coach="review"
    )
    offer_side_bets(page), ask(page, type="limits", limits="10-1000")
    press(page, [*STAKE_ALL * 7, *"nsssssss"])
    assert faults_by_size(page, [(844, 390), (568, 320), (320, 568)]) == {}


def test_the_limits_sign_is_clear_of_the_printed_rules_and_side_circles_of_the_main_one(table):
    page, _ = table(device=PHONE)
    offer_side_bets(page), ask(page, type="limits", limits="10-1000"), settle(page)
    assert layout_faults(page) == []
    sign, rule, main, side = (
        page.locator(each).last.bounding_box()
        for each in (".placard", "#backdrop .payout", ".circle", "#side-circles > :nth-child(2)")
    )
    assert sign["y"] + sign["height"] <= rule["y"] or sign["y"] > main["y"]
    assert side["x"] - (main["x"] + main["width"]) >= 11


def test_sideways_a_drills_answers_need_no_scrolling(table):
    page, _ = table(device=SIDEWAYS, rules="LS")
    for names in (["Learn", "All the drills", "Pairs"], ["All steps", "The decks left"]):
        use(page, *names, "Start")
        answers = page.locator("#drill-choices button, #drill-form button").locator("visible=true")
        expect(answers.first).to_be_visible()
        for each in (*answers.all(), page.locator("#drill-stage")):
            expect(each).to_be_in_viewport(ratio=0.99)


def test_no_target_in_a_dialog_is_under_44_pixels(table):
    page, _ = table(device=PHONE, players=["Ann", "Bob"], bots=1)
    for names in (["Settings"], ["Close", "Learn"], ["Plan"], ["Coach"]):
        use(page, *names)
        page.evaluate("for (const each of document.querySelectorAll('details')) each.open = true")
        assert [fault for fault in layout_faults(page) if "44 px" in fault] == [], names


def test_paytables_keep_their_size_and_enter_then_deals(table):
    page, game = table("K 9 K 9", device=PHONE)
    offer_side_bets(page), ask(page, type="offer", name="21+3", paytable=None), settle(page)
    height = page.evaluate(
        "() => (document.getElementById('open-paytables').click(), paytables.offsetHeight)"
    )
    expect(page.locator("#paytable-list")).to_contain_text("From this shoe", timeout=120_000)
    assert page.evaluate("paytables.offsetHeight") == height
    use(page, "Close", "Paytables", "Close"), press(page, ["Enter"])
    assert game.table.play
