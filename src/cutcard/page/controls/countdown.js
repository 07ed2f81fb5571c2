// The seconds left to bet or to move. They are not shown while cards are moving.

import { byId, secondsSince } from "../core/dom.js";
import { warn } from "../core/notices.js";
import { mySpot, spotToAct } from "../core/state.js";

/** @param {App} app */
export function setUpCountdown({ state }) {
  const show = () => showCountdown(state);
  setInterval(show, 250);
  return show;
}

/** @param {State} state */
function showCountdown(state) {
  const seconds = state.busy ? null : state.table.pace.seconds;
  byId("countdown").hidden = seconds === null;
  if (seconds === null) return warn("countdown", "");
  const { scene, pace, arrived, presence, is_my_turn } = state.table;
  const left = Math.max(Math.ceil(seconds - secondsSince(arrived)), 0);
  const isAwaited = presence === "seated" && !pace.ready.includes(mySpot(state)?.place ?? -1);
  const what = is_my_turn ? "You stand" : spotToAct(scene) ? "Stands" : "Deals";
  const words = `${what} in ${left} s`;
  byId("countdown").textContent = words;
  warn("countdown", document.querySelector("dialog[open]") ? words : "");
  byId("countdown").classList.toggle("mine", spotToAct(scene) ? is_my_turn : isAwaited);
}
