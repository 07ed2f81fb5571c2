import pytest
from playwright.sync_api import expect

from cutcard import trip
from tests.page.pages import PHONE, ask, axe_violations, open_page, seated_guest, unfold, use
from tests.server.harness import SHARED, serving


def expect_the_answer(page, rules="classic", **options):
    wanted = trip(rules, trips=10_000, seed=1, **options).to_dict()
    expect(page.locator("#trip-summary")).to_have_text(wanted["summary"], timeout=120_000)
    expect(page.locator("#trip-status")).to_have_text("From 10,000 visits, played card by card.")
    expect(page.locator("#trip-verdict")).to_have_text(wanted["verdict"])


@pytest.mark.quick
def test_each_change_is_answered_as_the_command_would(table):
    page, _ = table(device=PHONE)
    use(page, "Learn", "Trip", by="tap")
    expect_the_answer(page)
    assert page.locator("#trip-picture polyline").count() == 25
    unfold(page, "When to walk", "Does doubling", "More about", "All the figures")
    page.get_by_label("Once you have").press_sequentially("45")
    expect(page.locator("#trip-summary")).to_contain_text("not above the bankroll")
    page.get_by_label("Once you have").press_sequentially("0")
    page.get_by_label("Or your own").fill("1-2")
    expect(page.get_by_label("How you bet")).to_have_value("typed")
    page.get_by_label("How you bet").select_option("martingale")
    page.get_by_label("Which table?").select_option("spanish-21")
    page.get_by_label("Largest bet allowed").fill("100")
    expect_the_answer(page, "spanish-21", goal=450, system="martingale", limits="15-100")
    assert axe_violations(page) == []
    assert page.locator("#trip-page").evaluate("page => page.scrollWidth <= page.clientWidth")


def test_a_trip_is_the_hosts_to_ask_about_and_has_a_limit(new_context):
    with serving(public_url=SHARED) as served:
        guest, host = seated_guest(new_context(), served), open_page(new_context(), served.link)
        use(guest, "Learn")
        expect(guest.locator("#to-trip")).to_be_hidden()
        assert "Only the host" in ask(guest, type="trip")["error"]
        assert "at most 10,000" in ask(host, type="trip", hours="101")["error"]
