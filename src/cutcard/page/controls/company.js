// Other people and bots: joining, removing, and the countdown.

import { setIcon } from "../art/icons.js";
import { askFromDialog } from "../core/dialogs.js";
import { byId, field, make } from "../core/dom.js";
import { isMine, mySpot, spotToAct } from "../core/state.js";
import { request } from "./requests.js";

/** @param {App} app */
export function setUpCompany(app) {
  const { state } = app;
  byId("joining").addEventListener("submit", (event) => {
    event.preventDefault();
    field("guest-name").blur();
    request(app, { type: "join", name: field("guest-name").value });
  });
  byId("add-bot").addEventListener("click", () => {
    const bots = state.table.scene.spots.filter((spot) => spot.kind === "bot").length;
    askFromDialog(app, { type: "bots", bots: bots + 1 });
  });
  byId("leave").addEventListener("click", () => {
    askFromDialog(app, { type: "leave", place: mySpot(state)?.place });
  });
  setInterval(showCountdown, 250, state);
  return () => showCompany(app);
}

/** @param {App} app */
function showCompany(app) {
  const { state } = app;
  const { scene } = state.table;
  const { is_host, name, invitations } = state.you;
  byId("open-invite").hidden = !invitations.length;
  byId("open-learn").hidden = !is_host && !name;
  byId("host-settings").hidden = !is_host;
  byId("leave").hidden = is_host || !mySpot(state);
  byId("joining").hidden = Boolean(mySpot(state));
  field("guest-name").readOnly = Boolean(name);
  if (name) field("guest-name").value = name;
  byId("add-bot").hidden = scene.spots.length >= state.catalog.most_seats;
  byId("others").replaceChildren(
    ...scene.spots.filter((spot) => !isMine(state, spot)).map((spot) => otherRow(app, spot)),
  );
  showCountdown(state);
}

/** @type {(app: App, spot: Spot) => HTMLElement} */
function otherRow(app, spot) {
  const remove = make("button", { type: "button", "aria-label": `Remove ${spot.name}` });
  setIcon(remove, "close");
  remove.addEventListener("click", () => askFromDialog(app, { type: "leave", place: spot.place }));
  return make("li", { class: "row" }, make("span", {}, `${spot.name} (${spot.kind})`), remove);
}

/** @param {State} state */
function showCountdown(state) {
  const seconds = state.table?.pace.seconds ?? null;
  byId("countdown").hidden = seconds === null;
  if (seconds === null) return;
  const left = Math.max(Math.ceil(seconds - (Date.now() - state.table.arrived) / 1000), 0);
  const acting = spotToAct(state.table.scene);
  const mine = acting
    ? isMine(state, acting)
    : !state.table.pace.ready.includes(mySpot(state)?.place ?? -1);
  byId("countdown").textContent =
    `${acting ? (mine ? "You stand" : "Stands") : "Deals"} in ${left} s`;
  byId("countdown").classList.toggle("mine", mine && Boolean(mySpot(state)));
}
