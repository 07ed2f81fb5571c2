// Before a deal: chips, the typed amount, buying in, and the deal.

import { chip } from "../art/chip-art.js";
import { byId, field, make } from "../core/dom.js";
import { dropEdit, isEdited, onEdit, settleEdits, showText } from "../core/edits.js";
import { money } from "../core/format.js";
import { move, request } from "../core/requests.js";
import { inPlay, mySpot, mySpots } from "../core/state.js";
import { offer, onPress, setLabel } from "./buttons.js";
import { showMessage } from "./status.js";

/** @param {App} app */
export function setUpBetting(app) {
  const { state } = app;
  const amount = field("amount");
  /** Someone who is sitting a round out may bet while its cards are moving. */
  const waits = () => !inPlay(state.table.scene);

  /** @param {object} message */
  async function changeBet(message) {
    const done = await request(app, { ...message, place: mySpot(state)?.place });
    if (done) app.sound("chips");
    return done;
  }

  /** Deal's total follows the bet as it is typed. */
  async function showTypedStake() {
    const [typed, place] = [amount.value, mySpot(state)?.place];
    showStake(null);
    const { result } = await app.ask({ type: "stake", place, amount: typed });
    if (isEdited(amount) && amount.value === typed) showStake(result ?? null);
  }

  /** @type {(cents: number, i: number) => HTMLElement} */
  function chipButton(cents, i) {
    const attributes = { type: "button", id: `chip-${i + 1}`, "aria-label": `Bet ${money(cents)}` };
    const button = make("button", { ...attributes, "data-leaves-edits": "" }, chip(cents));
    const bet = () => {
      dropEdit(amount);
      amount.blur();
      changeBet({ type: "bet", amount: money(cents) });
    };
    onPress(state, button, bet, waits);
    return button;
  }

  async function buyIn() {
    const broke = brokeSpot(state);
    const whose = broke === mySpot(state) ? ". Place your bet" : ` for ${broke?.name}`;
    const bought = await request(app, { type: "buy_in", place: broke?.place });
    if (!bought) return;
    const words = `A new buy-in of ${money(state.table.buy_in)}${whose}.`;
    state.buyIn = { version: state.latest.version, prompt: state.latest.prompt, words };
    showMessage(state);
  }

  // The session says if a step is too far.
  for (const id of ["raise", "lower"]) {
    byId(id).addEventListener("mousedown", (event) => event.preventDefault());
    byId(id).addEventListener("click", () => {
      if (!(state.busy && waits())) changeBet({ type: "step", up: id === "raise" });
    });
  }
  onPress(state, byId("buy-in"), buyIn, waits);
  onPress(state, byId("deal"), () => move(app, { type: "deal", stake: state.table.stake }));
  onEdit(amount, async (typed) => !typed.trim() || changeBet({ type: "bet", amount: typed }));
  amount.addEventListener("input", showTypedStake);
  amount.addEventListener("focus", () => amount.select());
  amount.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") dropEdit(amount);
    if (key === "Enter" || key === "Escape") amount.blur();
  });
  byId("felt").addEventListener("click", async ({ target }) => {
    const seat = /** @type {Element} */ (target).closest("[data-place], [data-owner]");
    if (!(seat instanceof HTMLElement) || state.busy || !(await settleEdits())) return;
    state.chosenPlace = Number.parseInt(seat.dataset.place ?? seat.dataset.owner ?? "", 10);
    app.redraw();
  });
  amount.addEventListener("reset", () => showStake(state.table.stake));

  return () => {
    const { chips } = state.table;
    if (byId("chips").dataset.of !== `${chips}`)
      byId("chips").replaceChildren(...chips.map(chipButton));
    byId("chips").dataset.of = `${chips}`;
    const wasHidden = byId("betting").hidden;
    showBetting(state);
    showBuyIn(state);
    if (wasHidden && !byId("betting").hidden) app.controlsSwapped();
  };
}

/** @param {State} state */
function showBetting(state) {
  const spot = mySpot(state);
  const refusals = spot && state.table.refusals[spot.place];
  byId("betting").hidden = !refusals || Boolean(state.countCheck);
  byId("betting").classList.toggle("meanwhile", inPlay(state.table.scene));
  if (!refusals) return;
  state.table.chips.forEach((cents, i) => {
    offer(byId(`chip-${i + 1}`), refusals.chips[i]);
    byId(`chip-${i + 1}`).setAttribute("aria-pressed", `${cents === spot.bet}`);
  });
  offer(byId("lower"), refusals.lower);
  offer(byId("raise"), refusals.raise);
  offer(byId("deal"), state.table.deal_refusal);
  showText(field("amount"), money(spot.bet));
}

/** @param {number | null} cents */
function showStake(cents) {
  byId("stake-in-all").textContent = cents ? money(cents) : "";
}

/** In place of the chips, unless those are wanted for another of this screen's players.
 * @param {State} state */
function showBuyIn(state) {
  const [broke, button] = [brokeSpot(state), byId("buy-in")];
  const isChosen = Boolean(broke) && broke === mySpot(state);
  const home = byId(isChosen ? "betting" : "ways-on");
  if (button.parentElement !== home) home.prepend(button);
  button.hidden = !broke || byId("betting").hidden;
  byId("chips").hidden = isChosen;
  const price = money(state.table.buy_in);
  setLabel(button, isChosen ? `Buy in for ${price}` : `Buy in for ${broke?.name}: ${price}`);
}

/** @param {State} state */
const brokeSpot = (state) => [mySpot(state), ...mySpots(state)].find((spot) => spot?.can_buy_in);

/** Move the controls to another of my seats.
 * @type {(state: State, direction: number) => void} */
export function chooseSeat(state, direction) {
  const places = mySpots(state).map((spot) => spot.place);
  const at = places.indexOf(mySpot(state)?.place ?? 0);
  state.chosenPlace = places.at((at + direction) % places.length) ?? 0;
}
