// Between rounds: chips, the typed amount, buying in, and the deal.

import { chip } from "../art/chip-art.js";
import { byId, field, make } from "../core/dom.js";
import { money } from "../core/format.js";
import { inPlay, mySpot, mySpots } from "../core/state.js";
import { offer, onPress } from "./buttons.js";
import { controlsSwapped, isSecondTap, move, order } from "./requests.js";
import { say } from "./status.js";

/** @param {App} app */
export function setUpBetting(app) {
  const { state } = app;
  const amount = field("amount");

  /** @param {object} message */
  async function changeBet(message) {
    amount.value = amount.defaultValue;
    amount.blur();
    const done = await order(app, { ...message, place: mySpot(state)?.place });
    if (done) app.sound("chips");
    return done;
  }

  /** Says whether the bet on the table is now the one in the box. */
  async function sendTypedAmount() {
    const typed = amount.value.trim();
    if (typed && typed !== amount.defaultValue) return changeBet({ type: "bet", amount: typed });
    amount.value = amount.defaultValue;
    amount.blur();
    return true;
  }

  /** @type {(cents: number, i: number) => HTMLElement} */
  function chipButton(cents, i) {
    const attributes = { type: "button", id: `chip-${i + 1}`, "aria-label": `Bet ${money(cents)}` };
    const button = make("button", attributes, chip(cents));
    onPress(state, button, () => changeBet({ type: "bet", amount: money(cents) }));
    return button;
  }

  onPress(state, byId("raise"), () => changeBet({ type: "step", up: true }));
  onPress(state, byId("lower"), () => changeBet({ type: "step", up: false }));
  onPress(state, byId("buy-in"), async () => {
    const bought = await order(app, { type: "buy_in", place: mySpot(state)?.place });
    if (bought) say(`A new buy-in of ${money(state.catalog.buy_in)}. Place your bet.`);
  });
  onPress(state, byId("deal"), async (source) => {
    if (await sendTypedAmount()) move(app, { type: "deal" }, source);
  });
  amount.addEventListener("focus", () => amount.select());
  amount.addEventListener("mousedown", (event) => {
    if (state.busy || isSecondTap(state, "pointer")) event.preventDefault();
  });
  amount.addEventListener("blur", sendTypedAmount);
  amount.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") amount.value = amount.defaultValue;
    if (key === "Enter" || key === "Escape") amount.blur();
  });
  byId("felt").addEventListener("click", ({ target }) => {
    const seat = /** @type {Element} */ (target).closest("[data-place], [data-owner]");
    if (!(seat instanceof HTMLElement) || state.busy) return;
    state.chosenPlace = Number.parseInt(seat.dataset.place ?? seat.dataset.owner ?? "", 10);
    app.redraw();
  });

  return () => {
    if (!byId("chips").firstChild) byId("chips").append(...state.catalog.chips.map(chipButton));
    showBetting(state);
  };
}

/** @param {State} state */
function showBetting(state) {
  const { scene, refusals, deal_refusal } = state.table;
  const spot = inPlay(scene) ? undefined : mySpot(state);
  if (byId("betting").hidden && spot) controlsSwapped(state);
  byId("betting").hidden = !spot;
  if (!spot) return;
  const { chips, raise, lower } = refusals[spot.place];
  state.catalog.chips.forEach((cents, i) => {
    offer(byId(`chip-${i + 1}`), chips[i]);
    byId(`chip-${i + 1}`).setAttribute("aria-pressed", `${cents === spot.bet}`);
  });
  offer(byId("lower"), lower);
  offer(byId("raise"), raise);
  offer(byId("deal"), deal_refusal);

  byId("buy-in").hidden = !spot.can_buy_in;
  byId("chips").hidden = spot.can_buy_in;
  byId("buy-in")
    .querySelector("span")
    ?.replaceChildren(`Buy in for ${money(state.catalog.buy_in)}`);
  const amount = field("amount");
  const edited = amount.value !== amount.defaultValue;
  amount.defaultValue = money(spot.bet);
  if (!edited) amount.value = amount.defaultValue;
}

/** Move the controls to another of my seats.
 * @type {(state: State, direction: number) => void} */
export function chooseSeat(state, direction) {
  const places = mySpots(state).map((spot) => spot.place);
  const at = places.indexOf(mySpot(state)?.place ?? 0);
  state.chosenPlace = places.at((at + direction) % places.length) ?? 0;
}
