"""The coach, drills and report in the browser, at phone size."""

import csv
import re

import pytest
from playwright.sync_api import expect

from cutcard import Rules
from cutcard.learning.drills.catalog import DRILLS, drills_for
from cutcard.strategy.plan import Plan
from cutcard.strategy.ramp import parse_ramp
from cutcard.table.preferences import HOST
from tests.page.pages import (
    PHONE,
    SIZES,
    ask,
    axe_violations,
    button,
    layout_faults,
    press,
    settle,
    use,
    wait_for_the_coach,
)


@pytest.fixture
def coached(table):
    page, game = table("K K 5 9  K 6 K K 9", device=PHONE)
    wait_for_the_coach(page)
    return page, game


def choose(page, label, option):
    use(page, "Learn", "Coach")
    page.get_by_role("combobox", name=label).select_option(option)
    page.keyboard.press("Escape")


@pytest.mark.quick
def test_a_hint_speaks_beside_the_cards_and_goes_with_the_move(coached):
    page, _ = coached
    use(page, "Edge", by="tap")
    expect(page.locator("#coach")).to_contain_text("the house edge is 0.403%")
    use(page, "Deal", "Hint", by="tap")
    expect(page.locator("#coach")).to_contain_text("On your $25, standing does $0.90 worse")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert layout_faults(page) == []
    use(page, "Stand")
    expect(page.locator("#coach")).to_be_hidden()


def test_with_the_coach_off_only_the_key_is_left(coached):
    page, _ = coached
    choose(page, "The coach", "off")
    press(page, "nc")
    expect(page.locator("#hint")).to_be_hidden()
    expect(page.locator("#coach")).to_contain_text("Hit.")


@pytest.mark.quick
def test_warnings_then_reviews_then_the_report(coached):
    page, game = coached
    choose(page, "The coach", "warn")
    press(page, "ns")
    expect(page.locator("#coach")).to_contain_text("Hit instead?")
    assert game.table.play.moves == ()
    press(page, "s")
    choose(page, "The coach", "review")
    press(page, "ns")
    expect(page.locator("#coach")).to_have_text("Player had 20 against a 6. Standing was right.")

    use(page, "Learn", "Report")
    expect(page.locator("#report")).to_contain_text("1 of 2 moves were right")
    expect(page.locator(".parts dd")).to_have_text(
        [re.compile(r"\d"), "−$0.90", re.compile(r"\d"), "$0"]
    )
    use(page, "Hard 15 against 10")
    expect(page.locator(".replay")).to_contain_text("Player chose to stand.")
    expect(page.locator(".replay [aria-current]")).to_contain_text("Player: 15")
    use(page, "Next")
    expect(page.locator(".replay")).to_contain_text("Dealer: 19")
    expect(page.locator(".chart tr", has_text="Ins.")).to_be_visible()
    with page.expect_download() as download:
        use(page, "Export")
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [(row["round"], row["net"]) for row in rows] == [("1", "-25"), ("2", "25")]
    expect(page.locator(".replay")).to_contain_text("Result: Player -$25.")
    assert axe_violations(page) == []
    use(page, "Practise", "Start")
    asked = {
        ask(page, type="question", drill="weakest", hand="H15 T")["result"]["id"]["item"][1]
        for _ in range(20)
    }
    assert "H15 T" in asked and all("H15" in item or item.endswith("T") for item in asked)
    expect(page.locator("#drill-choices")).to_contain_text("Stand")


def test_each_drill(coached, soak):
    page, _ = coached
    use(page, "Learn", "All the drills", "Pace and time limits")
    page.get_by_label("Countdown pace").select_option("0.3")
    for title in soak([DRILLS["hard"], DRILLS["decks"]], drills_for(Rules()).values()):
        use(page, title, by="tap")
        if title == DRILLS["countdown"]:
            expect(page.locator("#drill-prompt")).to_contain_text("+1 for 2, 3, 4, 5 and 6")
        use(page, "Start", by="tap")
        answer = page.locator("#drill-choices button, #drill-answer").locator("visible=true").first
        expect(answer).to_be_visible()
        if answer.get_attribute("id"):
            answer.fill("-2")
            answer = button(page, "Answer")
        answer.tap()
        settle(page)
        expect(page.locator("#drill-score")).to_contain_text(" of 1 right")
        expect(button(page, "Next")).to_be_in_viewport(ratio=1)
        assert axe_violations(page) == []
        use(page, "All steps", by="tap")
        expect(button(page, title)).to_contain_text(" of 1 right")


@pytest.mark.server_only
def test_another_system_and_a_surprise_check(coached, monkeypatch):
    monkeypatch.setattr("cutcard.learning.coach.coach.CHECK_ONE_ROUND_IN", 1)
    page, _ = coached
    choose(page, "System", "Zen")
    use(page, "Learn")
    page.get_by_label("Ask me the count").check()
    page.keyboard.press("Escape")
    press(page, "ns")
    expect(page.locator("#count")).to_be_hidden()
    expect(page.locator("#message")).to_have_text("What is the Zen running count?")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert layout_faults(page) == []
    page.get_by_label("The running count").fill("junk")
    use(page, "Answer")
    expect(page.locator("#notices")).to_contain_text("not a number")
    use(page, "One less", "One less", "Answer")
    expect(page.locator("#coach")).to_contain_text(
        "Right. The running count is -2. Player has 1 of 1"
    )
    press(page, "ns")
    expect(page.locator("#message")).to_have_text("What is the Zen running count?")
    use(page, "Skip", "Learn", "Course")
    expect(page.locator("#drill-checks")).to_contain_text("1 of 1 right")


@pytest.mark.quick
def test_help_has_the_chart_and_the_edge(coached):
    page, _ = coached
    use(page, "Help")
    expect(page.locator("#edge")).to_contain_text("the house edge is 0.406%")
    expect(page.locator("#chart tr", has_text="8,8").locator("td")).to_have_text(["P"] * 10)
    assert axe_violations(page) == []


@pytest.mark.server_only
def test_the_report_marks_a_buy_in_and_lists_wrong_bets_before_any_round(table):
    page, game = table("K K K K  K K K 9 K  K 9 K 9")
    game.with_plan(HOST, Plan(ramp=parse_ramp("0:1")))
    page.reload(), press(page, "w"), use(page, "Learn", "Report")
    expect(page.locator("#report")).to_contain_text("The bets farthest from your plan")
    expect(page.locator("#report")).not_to_contain_text("No rounds yet")
    use(page, "Close")
    page.get_by_label("Bet in dollars").fill("2000")
    use(page, "Deal", "Hit", "Buy in", "Deal", "Stand", "Learn")
    expect(page.locator("#report .buy-in")).to_have_count(1)
