"""The course on a phone, by touch."""

import pytest
from playwright.sync_api import expect

from tests.page.pages import PHONE, SIZES, axe_violations, button, layout_faults, press, settle, use


def tap(page, *names):
    use(page, *names, by="tap")


@pytest.mark.quick
def test_a_beginner_follows_the_one_button_through_a_reload(table):
    page, _ = table(device=PHONE)
    tap(page, "Learn", "Next: Play the first hands")
    expect(page.locator("#lesson")).to_contain_text("the dealer busts 42%")
    assert axe_violations(page) == []
    tap(page, "Play the first hands")
    expect(page.locator("#bankroll")).to_contain_text("Practice chips")
    tap(page, "Deal"), page.reload()
    expect(page.locator("#message")).to_contain_text("Picture cards count 10")
    while "how the game goes" not in (words := page.locator("#message").inner_text()):
        tap(page, "Deal" if words.endswith("again.") else words.split("Choose ")[1].strip("."))
    tap(page, "Go on with the course")
    expect(button(page, "1. The game")).to_contain_text("Passed")
    expect(page.locator("#bankroll-amount")).to_have_text("$2,000")
    tap(page, "Next: Hard totals")
    expect(page.locator("#lesson")).to_contain_text("the house edge is 0.406%")
    tap(page, "Practise: Hard totals", "Start", "Hit")
    expect(page.locator("#drill-progress")).to_contain_text("of 10 right answers")
    page.locator("#drill-chart summary").tap()
    expect(page.locator("#drill-chart thead th:first-child")).to_have_text(["Hard"])


@pytest.mark.quick
def test_a_casino_test_by_keyboard_through_a_reload(table):
    page, _ = table(device=PHONE, rules="4D PEN50")
    use(page, "Learn", "Pace and time limits")
    page.locator("#course-page").get_by_label("Time limits").select_option("none")
    use(page, "6. The casino test", "Take the test")
    expect(page.locator("#practice-title")).to_have_text("Test: shoe 1 of 2", timeout=120_000)
    has_reloaded = False
    while not button(page, "See the result").count():
        if not page.locator("#count-check").is_visible():
            press(
                page,
                "xsn"[
                    [page.is_visible(f"#{id}") for id in ("decline", "stand", "deal")].index(True)
                ],
            )
            assert (
                not page.locator("#count").is_visible()
                and not page.locator(".total").all_inner_texts()[1:]
            )
        elif has_reloaded:
            page.get_by_label("The running count").fill("40")
            page.keyboard.press("Enter"), settle(page)
        else:
            has_reloaded = page.reload() or True
            expect(page.locator("#count-check")).to_be_visible()
            expect(button(page, "Skip")).to_be_hidden()
            assert axe_violations(page) == []
            for width, height in (*SIZES, PHONE["size"]):
                page.set_viewport_size({"width": width, "height": height})
                assert layout_faults(page) == []
    press(page, "e")
    expect(page.locator("#test-result")).to_contain_text("Played as you just played, it loses")
    expect(page.locator("#test-result")).to_contain_text("The clock was stopped.")
    expect(page.locator("#step-next")).to_be_in_viewport(ratio=1)
    assert axe_violations(page) == []
