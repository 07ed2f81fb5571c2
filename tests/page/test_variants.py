import pytest
from playwright.sync_api import expect

from tests.page.pages import (
    PHONE,
    ask,
    axe_violations,
    faults_by_size,
    press,
    settle,
    use,
)


@pytest.mark.quick
def test_spanish_21_is_one_choice_and_is_played_by_touch(table):
    page, _ = table("6S KH 7S 9D 8S 5H KD 6C 9C 4D", rules="spanish-21", device=PHONE)
    expect(page.locator("#backdrop")).to_contain_text("6-7-8 or 7-7-7 pays 3:2, suited 2:1")
    use(page, "Deal", "Hit", by="tap")
    expect(page.locator("#labels")).to_contain_text("6-7-8 in spades")
    use(page, "Deal", "Double", "Hint", by="tap")
    expect(page.locator("#coach")).to_contain_text("Rescue. The dealer's 10", timeout=120_000)
    use(page, "Rescue", "Help", by="tap")
    expect(page.locator("#bankroll-amount")).to_have_text("$2,050")
    expect(page.locator("#variant")).to_contain_text("How Spanish 21 differs from blackjack")
    expect(page.locator("#chart")).to_contain_text("6-8 spades")
    expect(page.locator("#workbook")).to_be_hidden()
    use(page, "Close", "Settings", by="tap")
    page.get_by_label("Game").first.select_option("Free Bet")
    expect(page.locator("#backdrop")).to_contain_text("Dealer's 22 pushes")
    expect(page.locator("#preset")).to_have_value("free-bet")


def test_a_free_bet_is_a_token_and_a_22_says_that_it_pushes(table):
    page, _ = table("8S 6H 8D KD 3C 9H 5D 2S 6C", rules="free-bet", device=PHONE)
    use(page, "Deal", "Free split", "Free double", by="tap")
    expect(page.get_by_role("img", name="Free bet: $25")).to_have_count(2)
    expect(page.locator("#bankroll-amount")).to_have_text("$1,975")
    assert axe_violations(page) == []
    use(page, "Hit", "Stand", by="tap")
    expect(page.locator("#labels")).to_contain_text("22 pushes")
    expect(page.locator("#bankroll-amount")).to_have_text("$2,000")


@pytest.mark.parametrize(
    ("rules", "cards", "players", "keys"),
    [
        ("free-bet", "8 6 8 K 8 8 3 K 2 5 3 A Q 9", (), "5678npppddd"),
        ("spanish-21", "7S 6 7H K 7S 7S 6H 8H K", (), "nphh"),
        ("spanish-21", "6S 6H 2 K 7S 7H 3 9 8S 8H 4 5 7", ("Ann", "Bob", "Cy"), "5678nhhhhh"),
    ],
)
def test_nothing_overlaps_with_tokens_bonuses_and_every_side_bet(
    table, rules, cards, players, keys
):
    page, _ = table(cards, rules, players=players)
    for name in ("pairs", "21+3", "ladies", "match"):
        ask(page, type="offer", name=name, paytable="")
    settle(page), press(page, keys)
    assert faults_by_size(page) == {}


@pytest.mark.quick
@pytest.mark.parametrize("rules", ["spanish-21", "1D BONUS FREE DAN HSA OBO 21WINS"])
def test_the_coach_and_the_simulator_answer_on_suits_and_splits(table, rules):
    page, _ = table("7H 4D 7S 6H 8H 6S 8S K K", rules=f"{rules} PEN60")
    ask(page, type="edit_plan", key="indices", typed="i18")
    for keys in ("", "n", "p", "h"):
        assert ask(page, type="hint")["error"] is None
        press(page, keys)
    for request in ({"type": "question", "drill": "bonus"}, {"type": "figures"}):
        assert ask(page, **request)["error"] is None
