// Who sits where, in Settings: this screen's seats, guests and bots, and those kept out.

import { setIcon } from "../art/icons.js";
import { byId, field, make } from "../core/dom.js";
import { onEdit, showText } from "../core/edits.js";
import { partOf, showChoices, showList } from "../core/forms.js";
import { request } from "../core/requests.js";
import { mySpot, mySpots } from "../core/state.js";

/** @param {App} app */
export function setUpSeats(app) {
  const { state } = app;
  byId("add-seat").addEventListener("submit", async (event) => {
    event.preventDefault();
    const box = field("new-name");
    if (await request(app, { type: "add_seat", name: box.value })) box.value = "";
  });
  byId("add-bot").addEventListener("click", () => request(app, { type: "add_bot" }));
  byId("turn").addEventListener("change", () =>
    request(app, { type: "take_place", turn: field("turn").value }),
  );
  const own = () => mySpot(state, state.latest.scene)?.place;
  byId("leave").addEventListener("click", () => request(app, { type: "leave", place: own() }));
  onEdit(field("own-name"), (name) => request(app, { type: "rename", place: own(), name }));
  return () => showSeats(app);
}

/** @param {App} app */
function showSeats(app) {
  const { state } = app;
  const { spots } = state.latest.scene;
  const mine = mySpots(state, state.latest.scene);
  const others = spots.filter((spot) => !mine.includes(spot));
  const keptOut = state.you.guests.filter((guest) => guest.kept_out);
  const placeOf = (/** @type {Spot} */ spot) => spot.place;

  byId("leave").hidden = state.you.is_host || !mine.some((spot) => !spot.leaving);
  byId("own-name-row").hidden = byId("leave").hidden;
  showText(field("own-name"), state.you.name ?? "");
  byId("add-bot").hidden = spots.length >= state.catalog.most_seats;
  showTurn(spots.indexOf(mine[0]), others.length);
  showList(
    byId("seat-list"),
    mine,
    placeOf,
    (spot) => seatRow(app, spot),
    (row, spot) => {
      const seat = spots.indexOf(spot) + 1;
      showText(partOf(row, "input"), spot.name);
      partOf(row, "input").setAttribute("aria-label", `Name at seat ${seat}`);
      partOf(row, "button").setAttribute("aria-label", `Remove seat ${seat}, ${spot.name}`);
      partOf(row, "button").hidden = mine.length === 1;
    },
  );
  showList(
    byId("others"),
    others,
    placeOf,
    (spot) => otherRow(app, spot),
    (row, spot) => {
      const doing = spot.leaving ? ", leaves after this round" : spot.sitting_out ? ", away" : "";
      partOf(row, "span").textContent = `${spot.name} (${spot.kind}${doing})`;
      partOf(row, "button").setAttribute("aria-label", `Remove ${spot.name}`);
      partOf(row, "button").hidden = spot.leaving;
    },
  );
  showList(
    byId("kept-out"),
    keptOut,
    ({ device, welcome }) => device + welcome,
    (guest) => keptOutRow(app, guest),
  );
}

/** @type {(before: number, others: number) => void} */
function showTurn(before, others) {
  const turns = Array.from({ length: others + 1 }, (_, i) =>
    i === others ? ["last", "Last"] : [`${i + 1}`, i ? `After ${i} of them` : "First"],
  );
  byId("turn-row").hidden = !others;
  showChoices(byId("turn"), turns);
  field("turn").value = turns[before]?.[0] ?? "";
}

/** @type {(app: App, spot: Spot) => HTMLElement} */
function seatRow(app, { place }) {
  const box = make("input", { autocomplete: "off" });
  onEdit(box, (name) => request(app, { type: "rename", place, name }));
  return make("li", { class: "row" }, box, removeButton(app, place));
}

/** @type {(app: App, spot: Spot) => HTMLElement} */
const otherRow = (app, spot) =>
  make("li", { class: "row" }, make("span"), removeButton(app, spot.place));

/** @type {(app: App, place: number) => HTMLElement} */
function removeButton(app, place) {
  const button = make("button", { type: "button" });
  setIcon(button, "close");
  button.addEventListener("click", () => request(app, { type: "leave", place }));
  return button;
}

/** @type {(app: App, guest: Guest) => HTMLElement} */
function keptOutRow(app, { device, name, welcome }) {
  const who = welcome === "released" ? `${name}'s old device` : `${name} (removed)`;
  const button = make(
    "button",
    { type: "button", "aria-label": `Let back in: ${who}` },
    "Let back in",
  );
  button.addEventListener("click", () => request(app, { type: "allow", device }));
  return make("li", { class: "row" }, make("span", {}, who), button);
}
