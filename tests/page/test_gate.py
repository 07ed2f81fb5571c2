"""A second tap, or a held key, does nothing, on every control that the page has."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from cutcard import Action
from cutcard.learning.jobs import grade_next
from cutcard.server.access import PAGE
from cutcard.session.visitor_json import invitation_links
from cutcard.strategy.plan import Plan
from cutcard.strategy.ramp import parse_ramp
from cutcard.table import betting, seating, side_betting
from cutcard.table.players import Kind
from cutcard.table.preferences import HOST
from cutcard.text.side_bets import parse_offers
from tests.page.pages import (
    APP,
    PHONE,
    ask,
    button,
    offer_side_bets,
    open_page,
    press,
    settle,
    use,
)
from tests.server.harness import SHARED, on_loopback, serving, wait_for_the_coach
from tests.support import with_long

# Each visible control, by a name that is the same from one visit to the next.
FIND_CONTROLS = """
window.controls = () => {
  const within = document.querySelector("dialog[open]") ?? document.body;
  const kinds = "button, a[href], input, select, summary, [data-place]";
  const found = [...within.querySelectorAll(kinds)]
    .filter((each) => each.checkVisibility({visibilityProperty: true}));
  return new Map(found.map((each) => {
    const label =
      each.dataset.side ?? each.ariaLabel ?? each.dataset.preference ??
      each.closest("label")?.firstChild.data;
    const words = label ?? each.firstChild?.textContent + each.lastChild?.textContent;
    const home = each.parentElement.closest("[id]")?.id;
    const alike = ["drill-choices", "labels", "rule-controls"].includes(home) && each.tagName;
    const name = home === "drill-list" ? each.dataset.id : words.replace(/[\\d,.]+/g, "");
    return [`${home} ${alike || each.id && each.id + each.textContent.slice(0, 5) || name}`, each];
  }));
};
window.heard = [];
for (const type of ["mousedown", "click", "focusin", "input", "submit"])
  document.addEventListener(type, ({target}) => heard.push([type, target]), true);
0
"""
AIM = """(name) => {
  const control = window.tapped = controls().get(name);
  control.scrollIntoView({block: "center"});
  const {x, y, width, height} = control.getBoundingClientRect();
  heard.length = 0;
  return [x + width / 2, y + height / 2];
}"""
# A query is answered from a thread, after later requests, and may then move the controls.
COUNT_UNANSWERED = f"""async () => {{
  const app = await {APP}, ask = app.ask;
  window.unanswered = 0;
  app.ask = (...asked) => (unanswered++, ask(...asked).finally(() => unanswered--));
}}"""
IS_IDLE = """() => !unanswered && !/One moment|Working it/.test(document.body.innerText)
  && !document.querySelector("#figures[aria-busy=true]")?.checkVisibility()"""
ACTED = """heard.some(([type, target]) =>
  type === "click" && (tapped.contains(target) || !target.isConnected))"""
# Only + and −, a replay's steps, a side bet and a text box may hear a second tap, after their own.
OTHERS = """() => {
  const repeats = tapped.matches(
    "[data-icon=plus], [data-icon=minus], .replay button, [data-side], input:not([type=checkbox])");
  return heard.filter(([, target]) => !(repeats && tapped.contains(target)))
    .map(([type, target]) => `${type} on ${target.outerHTML.slice(0, 80)}`);
}"""


def watch(page):
    page.evaluate(FIND_CONTROLS), page.evaluate(COUNT_UNANSWERED)
    wait_until_idle(page)


def wait_until_idle(page):
    page.wait_for_function(IS_IDLE, polling=20, timeout=120_000)


def tap(page, spot, then_milliseconds):
    page.touchscreen.tap(*spot)
    settle(page, then_milliseconds)
    wait_until_idle(page)


def tap_twice(page, name):
    """What the second tap reached."""
    spot = page.evaluate(AIM, name)
    tap(page, spot, 150)
    assert page.evaluate(ACTED), f"the first tap did not reach {name}"
    page.evaluate("heard.length = 0")
    tap(page, spot, 1000)
    faults = page.evaluate(OTHERS)
    close_any_list(page)
    return faults


def close_any_list(page):
    page.evaluate("document.activeElement.matches('select') && document.activeElement.blur()")


def crawl(open_screen, tried):
    """Tap every control that can be reached, going back to the start for those left behind."""
    faults, ways = {}, {}
    while True:
        goal = next((name for name in ways if name not in tried), None)
        if ways and goal is None:
            return faults
        with open_screen() as page:
            watch(page)
            way = list(ways.get(goal, ()))
            for name in way:
                tap(page, page.evaluate(AIM, name), 1000)
                close_any_list(page)
            shown = page.evaluate("[...controls().keys()]")
            assert goal in (None, *shown), f"{goal} was not found again"
            while True:
                for name in shown:
                    ways.setdefault(name, list(way))
                # From the end, as what closes a screen comes first in it.
                if (name := next((n for n in reversed(shown) if n not in tried), None)) is None:
                    break
                tried.add(name)
                if found := tap_twice(page, name):
                    faults[name] = found
                before, shown = shown, page.evaluate("[...controls().keys()]")
                if shown != before or name.endswith("count_checks"):  # which shows only later
                    way.append(name)


@pytest.fixture
def screens(new_context, monkeypatch):
    """Ways to open the page in each state that it can be in."""
    monkeypatch.setattr("cutcard.learning.coach.coach.CHECK_ONE_ROUND_IN", 1)

    def screen(cards, keys="", *buttons, as_guest=False, prepare=lambda game: None, **options):
        @contextmanager
        def opened():
            with serving(cards, public_url=SHARED, **options) as table:
                prepare(table.game), table.host.state.rng.seed(1)
                wait_for_the_coach(table.host)
                invitation = on_loopback(invitation_links(table.host.state)[0], table.url)
                context = new_context(**PHONE)
                page = open_page(context, invitation if as_guest else table.link)
                if as_guest:
                    page.get_by_label("Your name").fill("Sam")
                press(page, keys), use(page, *buttons)
                if options.get("bots") == 0:
                    table.game.change(seating.sit_out, {HOST})
                    ask(page, type="add_bot")
                    settle(page)
                yield page
                context.close()

        return opened

    def with_a_past(game):
        for name in ("Gail", "Gus"):
            game.change(seating.sit, name, Kind.GUEST)
            game.admit(name, name)
        game.admit("Hal", "Hal")
        game.with_admission(game.admission.remove("Hal"))
        game.change(seating.sit_out, {"Gail", "Gus"})
        game.deal()
        while game.table.play:
            game.act(Action.STAND)
        grade_next(game.save)

    def counting(game):
        game.with_plan(HOST, Plan(ramp=parse_ramp("0:1")))

    def well_funded(game):
        """With enough behind the smallest bet, other bets are advised."""
        game.with_plan(HOST, Plan(ramp=parse_ramp("0:1"), bankroll=100_000))

    def with_side_bets(game):
        game.change(side_betting.set_offers, parse_offers("all"))

    def broke(game):
        game.change(betting.set_bet, 0, 200_000)
        game.deal(), game.act(Action.STAND)

    return [
        screen("5 6 K 4 3 K 9 8 K 9 8 K", players=["Ann", "Bob"], prepare=with_a_past),
        screen("5 6 K 4 3 K 9 8 K 9 8 K", "", "Invite", prepare=with_a_past),
        screen("8 A 8 9 8 3 2 2 2 2", "n", rules="LS"),
        *(
            screen("K", "", "Learn", "All the drills", drill, "Start")
            for drill in ("The decks", "Index")
        ),
        screen("K K 6 K", prepare=broke),
        screen("K 9 K 9 K 9 K 9 K 9 K 9", "]", prepare=counting),
        screen("K 9 K 9 K 9 K 9 K 9 K 9", prepare=with_side_bets),
        screen("K", "", "Learn", "Plan", prepare=well_funded),
        screen("K K 9 9", "ns", count_checks=True),
        screen("K 9 7 K 9 K", as_guest=True),
        screen("K 9 7 K 9 K", "", "Take a seat", "Settings", as_guest=True),
        screen("K 9 7 K 9 K", bots=0),
    ]


@pytest.mark.long
def test_every_control_acts_once_for_a_double_tap(screens):
    tried, faults = set(), {}
    for screen in screens:
        faults |= crawl(screen, tried)
    assert faults == {}
    page_source = (PAGE / "index.html").read_text("utf-8")
    for id in re.findall(
        r'<(?:button|input(?! type="file")|select)[^>]* id="([\w-]+)"', page_source
    ):
        assert any(name.split(" ")[1].startswith(id) for name in tried), f"{id} was never reached"
    assert len(tried) > 80


@pytest.mark.server_only
@pytest.mark.long
def test_the_crawl_sees_a_page_with_no_gate(table):
    page, _ = table(players=["Ann", "Bob", "Cy"], device=PHONE)
    no_gate = "export const setUpGate = () => () => {};"
    page.route(
        "**/gate.js", lambda route: route.fulfill(body=no_gate, content_type="text/javascript")
    )
    page.reload()
    use(page, "Settings")
    watch(page)
    assert "Remove seat 1, Bob" in "".join(tap_twice(page, "seat-list Remove seat  Ann"))


def test_a_control_that_is_added_later_is_behind_the_gate_too(table):
    page, _ = table(device=PHONE)
    page.evaluate(
        "window.taps = 0; const late = document.createElement('button'); late.append('Late');"
        "late.onclick = () => taps++; document.querySelector('footer').append(late)"
    )
    button(page, "Late").tap(), button(page, "Late").tap()
    assert page.evaluate("taps") == 1


def test_quick_deliberate_play_and_repeated_taps_on_plus_still_work(table):
    page, game = table("2 9 2 9 2 2", device=PHONE)
    for name in ("Bet $50", "Raise", "Raise", "Raise", "Deal"):
        button(page, name).tap()
        settle(page, 100)
    for name in ("Hit", "Hit", "Stand"):
        page.evaluate("skew += 250")
        button(page, name).tap()
        settle(page, 100)
    assert (game.table.last.seats[0].bet.cents, len(game.table.last.moves)) == (6500, 3)


def test_the_key_of_each_side_bet_takes_quick_presses(table):
    page, game = table("K 9 7 9")
    offer_side_bets(page), ask(page, type="offer", name="match", paytable=""), press(page, "4")
    for key in "5678":
        page.keyboard.press(key), page.keyboard.press(key)
        settle(page)
    press(page, "n")
    stakes = [wager.bet for wager in game.table.play.round.seats[0].side_bets]
    assert stakes == [2 * 500] * 4


@pytest.mark.parametrize("key", with_long(["Enter"], "Space"))
def test_a_held_or_doubled_key_does_not_confirm_starting_afresh(table, key):
    page, game = table("K 9 6 9")
    press(page, "ns")
    use(page, "Settings")
    button(page, "Start afresh").focus()
    for _ in range(5):
        page.keyboard.down(key)
        settle(page)
    page.keyboard.up(key)
    expect(button(page, "Yes, start afresh")).to_be_visible()
    page.keyboard.press("Escape")
    use(page, "Settings")
    button(page, "Start afresh").focus()
    page.keyboard.press(key), page.keyboard.press(key)
    settle(page)
    assert game.table.last
    press(page, [key])
    assert game.table.last is None


def test_a_burst_of_taps_is_one(table):
    page, game = table("K 9 7 K 7 K", players=["Ann", "Bob"], device=PHONE)
    press(page, "n")
    for _ in range(4):
        button(page, "Stand").tap()
        settle(page, 170)
    assert len(game.table.play.moves) == 1


def test_a_second_tap_does_not_reach_controls_that_were_slow_to_appear(table):
    page, game = table("K 7 K K", device=PHONE)
    press(page, "n")
    button(page, "Stand").dispatch_event("pointerup")
    page.evaluate("skew += 1000; document.getElementById('stand').click()")
    settle(page, 100)
    button(page, "Deal").dispatch_event("pointerdown", {"clientX": 0, "clientY": 0})
    button(page, "Deal").dispatch_event("click", {"detail": 1})
    settle(page)
    assert game.table.rounds_played == 1 and not game.table.play
