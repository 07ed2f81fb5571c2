// Other people and bots: joining, removing, and the countdown.

import { askFromDialog } from "./dialogs.js";
import { byId, field, make } from "./dom.js";
import { setIcon } from "./icons.js";
import { request } from "./requests.js";
import { isMine, mySpot, spotToAct, state } from "./state.js";

export function setUpCompany() {
  byId("joining").addEventListener("submit", (event) => {
    event.preventDefault();
    field("guest-name").blur();
    request({ type: "join", name: field("guest-name").value }, false);
  });
  byId("add-bot").addEventListener("click", () => {
    const bots = state.table.scene.spots.filter((spot) => spot.kind === "bot").length;
    askFromDialog({ type: "bots", bots: bots + 1 });
  });
  byId("leave").addEventListener("click", () => {
    askFromDialog({ type: "leave", place: mySpot(state.table.scene)?.place });
  });
  setInterval(showCountdown, 250);
}

export function showCompany() {
  const { scene } = state.table;
  const { is_host, name, invitations } = state.you;
  byId("open-invite").hidden = !invitations.length;
  byId("open-learn").hidden = !is_host && !name;
  byId("host-settings").hidden = !is_host;
  byId("leave").hidden = is_host || !mySpot(scene);
  byId("joining").hidden = Boolean(mySpot(scene));
  field("guest-name").readOnly = Boolean(name);
  if (name) field("guest-name").value = name;
  byId("add-bot").hidden = scene.spots.length >= state.catalog.most_seats;
  byId("others").replaceChildren(...scene.spots.filter((spot) => !isMine(spot)).map(otherRow));
  showCountdown();
}

/** What the rail says where other people play, or "" if the table's own prompt will do. */
export function companyPrompt() {
  const { scene, pace } = state.table;
  const [mine, acting] = [mySpot(scene), spotToAct(scene)];
  if (!mine)
    return scene.spots.length < state.catalog.most_seats
      ? "You are watching. Give a name to play."
      : "You are watching. The table is full.";
  if (acting) return isMine(acting) ? "" : `It is ${acting.name}'s turn.`;
  if (mine.sitting_out) return "You are sitting out. Deal to come back in.";
  if (!pace.ready.length) return "";
  const late = scene.spots.filter(
    (spot) =>
      spot.kind !== "bot" && spot.bet && !spot.sitting_out && !pace.ready.includes(spot.place),
  );
  return late.some(isMine)
    ? "The others are ready."
    : `Waiting for ${[...new Set(late.map((spot) => spot.name))].join(", ")}.`;
}

/** @param {Spot} spot */
function otherRow(spot) {
  const remove = make("button", { type: "button", "aria-label": `Remove ${spot.name}` });
  setIcon(remove, "close");
  remove.addEventListener("click", () => askFromDialog({ type: "leave", place: spot.place }));
  return make("li", { class: "row" }, make("span", {}, `${spot.name} (${spot.kind})`), remove);
}

function showCountdown() {
  const seconds = state.table?.pace.seconds ?? null;
  byId("countdown").hidden = seconds === null;
  if (seconds === null) return;
  const left = Math.max(Math.ceil(seconds - (Date.now() - state.table.arrived) / 1000), 0);
  const acting = spotToAct(state.table.scene);
  const mine = acting
    ? isMine(acting)
    : !state.table.pace.ready.includes(mySpot(state.table.scene)?.place ?? -1);
  byId("countdown").textContent =
    `${acting ? (mine ? "You stand" : "Stands") : "Deals"} in ${left} s`;
  byId("countdown").classList.toggle("mine", mine && Boolean(mySpot(state.table.scene)));
}
