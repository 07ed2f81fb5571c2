"""A host and a guest on phones, who tap and type anything, through restarts of the server."""

from collections import Counter
from contextlib import ExitStack
from random import Random
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from cutcard.folders import save_path
from cutcard.store.opening import open_save
from tests.page.pages import (
    APP,
    PHONE,
    button,
    layout_faults,
    offer_side_bets,
    open_page,
    settle,
    stakes_shown,
    unfold,
    use,
)
from tests.server.harness import SHARED, on_loopback, server_process
from tests.support import with_long

# Each refusal that reaches the page, and whether it was in sight once the page had drawn it.
WATCH_REFUSALS = f"""async () => {{
  const app = await {APP}, ask = app.ask;
  window.refusals = [];
  app.ask = async (message, ...rest) => {{
    const reply = await ask(message, ...rest);
    if (reply.error && !["stake", "ping"].includes(message.type)) refusals.push(reply.error);
    return reply;
  }};
}}"""
IS_SEEN = """(words) => [...document.querySelectorAll(".refusal p")].some((line) => {
  const {x, y} = line.getBoundingClientRect();
  return line.textContent === words && document.elementFromPoint(x + 12, y + 8) === line;
})"""
AMOUNTS = ["5", "12.50", "60", "300", "1500", "9999", "0", "junk"]
BOXES = {
    "Table limits": ["", "10-200", "50-500", "9-1"],
    "Step of": ["5", "25", "-1"],
    "Paytable of Pairs": ["30/10/5", "3"],
    "Name at": ["Sam", "", "Zoe", "Ann"],
}


class Walk:
    def __init__(self, rng, new_context, size, servers):
        self.rng, self.servers, self.port, self.happened = rng, servers, 0, Counter()
        link = self.start_server()
        self.port = urlsplit(link).port
        local = f"http://127.0.0.1:{self.port}/"
        self.host = open_page(new_context(**PHONE | {"size": size}), on_loopback(link, local))
        offer_side_bets(self.host)
        invitation = self.host.evaluate(f"async () => (await {APP}).state.you.invitations[0]")
        self.guest = open_page(
            new_context(**PHONE | {"size": size}), on_loopback(invitation, local)
        )
        self.guest.get_by_label("Your name").fill("Sam")
        use(self.guest, "Take a seat")
        self.pages, self.promised, self.rounds = (self.host, self.guest), {}, 0
        for page in self.pages:
            use(page, "Settings")
            page.get_by_label("Speed").select_option("instant")
            use(page, "Close"), page.evaluate(WATCH_REFUSALS)

    def start_server(self):
        return self.servers.enter_context(
            server_process("--port", self.port, "--public-url", SHARED)
        )[1]

    def step(self):
        deeds = {
            self.play: 30, self.deal: 25, self.type_a_bet: 10, self.tap_a_bet: 14,
            self.choose_a_seat: 5, self.edit_settings: 7, self.change_seats: 4, self.restart: 1.5,
        }  # fmt: skip
        [deed] = self.rng.choices([*deeds], [*deeds.values()])
        if deed(self.rng.choice(self.pages)):
            self.happened[deed.__name__] += 1

    def tap(self, page, control):
        if not control.count() or not control.first.is_visible():
            return False
        control.nth(self.rng.randrange(control.count())).tap(force=True)
        self.look(page)
        return True

    def look(self, page):
        """Twice, as an action waits for the answer to the edit before it."""
        for each in (page, *self.pages):
            settle(each)
        if refusals := page.evaluate("refusals.splice(0)"):
            assert len(refusals) == 1 and page.evaluate(IS_SEEN, refusals[0]), refusals
            self.happened["refusal"] += 1
        self.check_what_was_taken()

    def check_what_was_taken(self):
        state = self.host.evaluate(f"async () => (await {APP}).state.table.scene.round")
        if state == self.rounds:
            return
        with open_save(save_path(), exclusive=False) as save:
            table = save.table
        self.rounds, seats = state, table.play.round.seats if table.play else table.last.seats
        for page, shown in self.promised.items():
            is_guest = page is self.guest
            own = [s for s in seats if (table.players[s.bet.owner].kind == "guest") == is_guest]
            taken = [s.bet.cents + sum(side.bet for side in s.side_bets) for s in own]
            assert (taken, sum(taken)) == ([*filter(None, shown[0])], shown[1])
            self.happened["stake checked"] += 1
        self.promised = {}

    def deal(self, _):
        """Everyone is ready at once, so that nothing comes between the showing and the taking."""
        for page in self.pages:
            if button(page, "Deal").is_visible() and button(page, "Deal").is_enabled():
                if page.get_by_label("Bet in dollars").evaluate(
                    "(box) => box.value !== box.defaultValue"
                ):
                    self.tap(page, page.locator("#open-help")), self.close(page)
                    return self.deal(page)
                self.promised[page] = stakes_shown(page)
                assert layout_faults(page) == []
                self.tap(page, button(page, "Deal"))
        self.promised = {}
        return True

    def play(self, _):
        moves = ":is(#playing button:not([hidden]), #buy-in, #back):visible"
        return [page for page in self.pages if self.tap(page, page.locator(moves))]

    def type_a_bet(self, page):
        if (box := page.get_by_label("Bet in dollars")).is_visible():
            box.fill(self.rng.choice(AMOUNTS))
            return self.tap_a_bet(page)
        return False

    def tap_a_bet(self, page):
        controls = ":is(#chips button, #raise, #lower, button.side-circle, #take-back):visible"
        return self.tap(page, page.locator(controls))

    def choose_a_seat(self, page):
        return self.tap(page, page.locator(".plate:visible"))

    def edit_settings(self, page):
        if not self.open_settings(page):
            return False
        if page is self.host:
            unfold(page, "Side bets", "Limits and buy-in")
        label = self.rng.choice([*BOXES] if page is self.host else ["Step of", "Name at"])
        page.get_by_label(label).locator("visible=true").first.fill(self.rng.choice(BOXES[label]))
        return self.close(page)

    def change_seats(self, _):
        if self.open_settings(self.host):
            self.tap(self.host, self.host.locator(":is(#add-seat, #seat-list) button:visible"))
        return self.close(self.host)

    def open_settings(self, page):
        self.tap(page, button(page, "Settings"))
        return page.locator("#settings").is_visible()

    def close(self, page):
        for _ in range(2):
            self.tap(page, page.locator("dialog[open] .close"))
        expect(page.locator("dialog[open]")).to_have_count(0)
        return True

    def restart(self, _):
        self.servers.close()
        for page in self.pages:
            expect(page.get_by_text("Disconnected")).to_be_visible()
        self.start_server()
        for page in self.pages:
            expect(page.get_by_text("Disconnected")).to_be_hidden()
        self.look(self.host)
        return True


@pytest.mark.parametrize("held", with_long(["upright"], "sideways"))
def test_deal_takes_what_was_shown_and_every_refusal_is_seen(new_context, soak, held):
    size = (390, 844) if held == "upright" else (844, 390)
    with ExitStack() as servers:
        walk = Walk(Random(size[0]), new_context, size, servers)
        for _ in range(soak(25, 150)):
            walk.step()
        walk.restart(None), walk.deal(None)
    assert min(walk.happened[each] for each in ("refusal", "stake checked")) >= soak(1, 5)
