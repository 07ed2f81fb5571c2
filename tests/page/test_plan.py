"""A counter's plan in the browser, at phone size."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

from cutcard import analyze
from cutcard.table.preferences import Standard
from tests.page.pages import (
    PHONE,
    SIZES,
    ask,
    axe_violations,
    button,
    expect_in_sight,
    layout_faults,
    load_plan,
    open_page,
    press,
    settle,
    unfold,
    use,
)

PLAN = b'limits = "15-1000"\nramp = "0:$15, 1:2x$60"\nindices = "top10"\nleave_at = -1\n'


@pytest.mark.quick
def test_a_plan_is_loaded_edited_saved_practised_and_graded(table):
    analyze().indices()  # kept for the server, whose thread would take far longer over them
    page, game = table("2 3 4 5 3 4 2  K K 9 K K 9", device=PHONE, coach="warn")
    expect(page.locator("#counters-moves, .placard").locator("visible=true")).to_have_count(0)
    use(page, "Learn", "Plan")
    load_plan(page, b'ramp = "2"')
    expect(page.locator("#learn .refusal")).to_contain_text("key ramp: '2' is not count:units")
    load_plan(page, PLAN)
    settle(page), unfold(page, "Bets", "Counting and indices")
    expect(page.locator("#plan-indices li")).to_have_count(10, timeout=120_000)
    page.get_by_label("Leave at").fill("-2")
    page.keyboard.press("Enter")
    expect(page.locator("#plan-bets")).to_contain_text("fresh shoe at -2")
    assert axe_violations(page) == []
    with page.expect_download() as download:
        use(page, "Save the plan")
    saved = tomllib.loads(download.value.path().read_text())
    assert saved["leave_at"] == -2 and "insurance,A,3,insure,decline" in saved["indices"]

    use(page, "Practise")
    expect(page.get_by_label("Bets from $15 to $1,000")).to_be_visible()
    press(page, "nss")
    press(page, "n")
    expect(page.locator("#coach")).to_contain_text("Bet 2 hands of $60 instead?")
    use(page, "Bet $60", "Add a hand", by="tap")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert layout_faults(page) == []
    press(page, "nss")
    assert [seat.bet.cents for seat in game.table.last.seats] == [6000, 6000]
    use(page, "Sit out", "Sit out")
    expect(page.locator("#labels")).to_contain_text("Bot")
    use(page, "Fresh shoe", "Fresh shoe")  # the first is held back by the coach
    assert not game.table.shoe.seen
    use(page, "Learn", "Report")
    expect(page.locator("#report")).to_contain_text("2 of 4 bets followed your plan")
    expect(page.locator("#report")).to_contain_text("After round 3, you left the shoe")
    use(page, "Course", "All the drills", "Bet by the count", "Start")
    expect(page.locator("#drill-prompt")).to_contain_text("How many dollars")


@pytest.mark.quick
def test_other_indices_are_worked_out_behind_play_with_progress(table):
    page, _ = table(
        "K 9 9 9", "3D H17 LS PEN66", standard=Standard.INDICES, count_system="Omega II"
    )
    use(page, "Learn", "Plan")
    expect(page.locator("#plan-heading")).to_contain_text(
        re.compile(r"[1-9]\d*%|Your indices"), timeout=120_000
    )
    page.keyboard.press("Escape")
    press(page, "ns")
    expect(page.locator("#bankroll-amount")).to_have_text("$2,025")


def test_limits_the_buy_in_and_ones_turn_are_in_settings(table):
    page, game = table(bots=2)
    use(page, "Settings")
    page.get_by_text("Limits and buy-in").click()
    for label, typed in (("Table limits", "5 to 200"), ("A new buy-in", "300")):
        page.get_by_label(label).fill(typed)
        page.keyboard.press("Enter")
        settle(page)
    page.get_by_label("Your turn").select_option("last")
    settle(page)
    expect(page.get_by_label("Table limits")).to_have_value("$5-$200")
    assert (game.table.buy_in, game.table.places[-1].player) == (30_000, "Player")
    page.keyboard.press("Escape")
    expect(button(page, "Bet $40")).to_be_visible()


def edit(page, label, typed):
    page.get_by_label(label, exact=True).fill(typed)
    page.keyboard.press("Enter")
    settle(page)


def settled_win(page):
    page.wait_for_selector('#figures[aria-busy="false"]', timeout=300_000)
    return page.locator("#figures-table tr:nth-child(2) td").all_inner_texts()


@pytest.mark.quick
def test_the_workbench_compares_games_advises_and_sits_you_down(table):
    page, game = table()
    use(page, "Learn", "Plan"), unfold(page, "Rules and limits", "Bets", "Counting and")
    page.get_by_role("combobox", name="Indices").select_option("none")
    edit(page, "Ramp", "0:1")
    for label, typed in (("Rules", "2D"), ("Penetration", "70"), ("Limits", "10-300")):
        edit(page, label, typed)
    expect(page.locator("#plan-notes")).to_contain_text("The table stays 6D")
    assert game.table.rules.decks == 6
    [flat] = settled_win(page)
    use(page, "Pin to compare"), settled_win(page), use(page, "Take the advised bets")
    expect(page.locator("#advice")).to_have_text("Your bets are the advised ones.")
    [advised], compared = settled_win(page), page.locator("#comparison tr")
    assert (advised[0], flat[0]) == ("+", "−")
    expect(compared).to_contain_text([advised, flat])
    assert page.locator("#figures rect").count() > 15 and axe_violations(page) == []
    use(page, "Unpin")
    expect(page.locator("#comparison")).to_be_hidden()
    use(page, "Practise")
    expect(page.locator("#coach")).to_contain_text("This is 2D PEN70. The coach checks each")
    assert (game.table.rules.penetration, game.table.limits) == (70, (1000, 30000))


@pytest.mark.quick
def test_a_plan_in_any_usual_encoding_is_loaded_and_its_indices_listed(table):
    page, _ = table("2 3 4 5", device=PHONE)
    use(page, "Learn", "Plan")
    for count, encoding in enumerate(["utf-16", "cp1252", "utf-16-be", "utf-8-sig"], start=1):
        text = f'# Zoë\nunit\xa0=\xa0"€{count}"\nindices = ["16,T,{count},stand,hit"]\n'
        load_plan(page, text.encode(encoding))
        listed = f"16 against 10: stand from +{count}, else hit"
        expect(page.locator("#plan-indices")).to_have_text(listed)


@pytest.mark.server_only
def test_it_opens_on_three_questions_and_a_plan_that_wins(table):
    analyze().indices()
    page, game = table(device={**PHONE, "size": (320, 568)})
    use(page, "Learn", "Plan")
    assert page.locator("#plan-page :is(input, select)").locator("visible=true").count() == 3
    [win] = settled_win(page)
    risk = float(page.locator("#figures-brief b").nth(1).inner_text().split("%")[0])
    assert win.startswith("+") and 1 < risk < 10
    for in_sight in (button(page, "Practise"), page.locator("#figures-brief")):
        expect(in_sight).to_be_in_viewport(ratio=1)
    page.get_by_label("How much money?").fill("30000")
    use(page, "Practise", by="tap")
    expect_in_sight(page, "Your plan is for a bankroll of $30,000.")
    use(page, "Play with $30,000", by="tap")
    expect(page.locator("#bankroll-amount")).to_have_text("$30,000")
    assert game.scene.spots[0].bet == 2000


@pytest.mark.server_only
def test_a_change_in_another_tab_changes_the_figures(table):
    page, _ = table()
    use(page, "Learn", "Plan")
    for key, typed in (("indices", "none"), ("ramp", "0:$10, 2:$100")):
        ask(page, type="edit_plan", key=key, typed=typed)
    use(page, "Coach", "Plan")
    assert settled_win(page)[0].startswith("+")
    ask(open_page(page.context, page.url), type="edit_plan", key="ramp", typed="0:$10")
    expect(page.locator("#figures-table tr:nth-child(2) td")).to_contain_text("−$")
