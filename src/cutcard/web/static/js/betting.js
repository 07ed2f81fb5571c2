// Between rounds: chips, the typed amount, buying in, and the deal.

import { offer, onPress } from "./buttons.js";
import { chip } from "./chip-art.js";
import { byId, field, make } from "./dom.js";
import { money } from "./format.js";
import { controlsSwapped, isSecondTap, move, request } from "./requests.js";
import { sound } from "./sound.js";
import { inPlay, isMine, mySpot, state } from "./state.js";
import { say } from "./status.js";

const amount = field("amount");
/** The newest bet asked for, so that quick presses of + add up before the server answers.
 * @type {{cents: number} | null} */
let asked = null;

/** @param {() => void} redraw */
export function setUpBetting(redraw) {
  onPress(byId("raise"), () => nudge(1));
  onPress(byId("lower"), () => nudge(-1));
  onPress(byId("buy-in"), async () => {
    const bought = await request({ type: "buy_in", place: mySpot(state.table.scene)?.place });
    if (bought) say(`A new buy-in of ${money(state.catalog.buy_in)}. Place your bet.`);
  });
  onPress(byId("deal"), async (source) => {
    if (await sendTypedAmount()) move({ type: "deal" }, source);
  });
  amount.addEventListener("focus", () => amount.select());
  amount.addEventListener("mousedown", (event) => {
    if (state.busy || isSecondTap("pointer")) event.preventDefault();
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
    redraw();
  });
}

export function makeChips() {
  const buttons = state.catalog.chips.map((cents, i) => {
    const attributes = { type: "button", id: `chip-${i + 1}`, "aria-label": `Bet ${money(cents)}` };
    const button = make("button", attributes, chip(cents));
    onPress(button, () => bet(cents));
    return button;
  });
  byId("chips").replaceChildren(...buttons);
}

export function showBetting() {
  const { scene } = state.table;
  const spot = mySpot(scene);
  if (byId("betting").hidden && !inPlay(scene)) controlsSwapped();
  byId("betting").hidden = inPlay(scene) || !spot;
  if (!spot) return;
  const tooMuch = `That is more than the ${money(spot.largest_bet)} left in the bankroll.`;
  state.catalog.chips.forEach((cents, i) => {
    offer(byId(`chip-${i + 1}`), cents > spot.largest_bet ? tooMuch : null);
    byId(`chip-${i + 1}`).setAttribute("aria-pressed", `${cents === spot.bet}`);
  });
  const step = state.you.preferences.bet_step;
  offer(byId("lower"), spot.bet <= step ? "For a smaller bet, type it in." : null);
  offer(byId("raise"), spot.bet >= spot.largest_bet ? "That is the whole bankroll." : null);
  const broke = !scene.spots.some((each) => isMine(each) && each.bet);
  const ready = state.table.pace.ready.includes(spot.place);
  offer(
    byId("deal"),
    broke ? "Buy in again to play on." : ready ? "Waiting for the others." : null,
  );

  byId("buy-in").hidden = !spot.can_buy_in;
  byId("chips").hidden = !byId("buy-in").hidden;
  byId("buy-in")
    .querySelector("span")
    ?.replaceChildren(`Buy in for ${money(state.catalog.buy_in)}`);
  const edited = amount.value !== amount.defaultValue;
  amount.defaultValue = money(spot.bet);
  if (!edited) amount.value = amount.defaultValue;
}

/** Move the controls to another of my seats.
 * @param {number} direction */
export function chooseSeat(direction) {
  const places = state.table.scene.spots.filter(isMine).map((spot) => spot.place);
  const at = places.indexOf(mySpot(state.table.scene)?.place ?? 0);
  state.chosenPlace = places.at((at + direction) % places.length) ?? 0;
}

/** @param {number} steps */
function nudge(steps) {
  const spot = mySpot(state.table.scene);
  const cents = (asked?.cents ?? spot?.bet ?? 0) + steps * state.you.preferences.bet_step;
  if (spot && cents > 0) bet(Math.min(cents, spot.largest_bet));
}

/** @param {number} cents */
async function bet(cents) {
  const mine = { cents };
  asked = mine;
  amount.value = amount.defaultValue;
  amount.blur();
  await send(money(cents));
  if (asked === mine) asked = null;
}

/** Says whether the bet on the table is now the one in the box. */
async function sendTypedAmount() {
  const typed = amount.value;
  amount.value = amount.defaultValue;
  if (document.activeElement === amount) amount.blur();
  return typed === amount.defaultValue || !typed.trim() || send(typed);
}

/** @param {string} dollars */
async function send(dollars) {
  const done = await request({
    type: "bet",
    place: mySpot(state.table.scene)?.place,
    amount: dollars,
  });
  if (done) sound("chips");
  return done;
}
