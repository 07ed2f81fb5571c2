// The keyboard. A key presses its button, so both behave alike.

import { byId } from "../core/dom.js";
import { inPlay } from "../core/state.js";
import { chooseSeat } from "./betting.js";

/** @type {Record<string, string>} */
const BUTTONS = {
  h: "hit",
  s: "stand",
  d: "double",
  p: "split",
  r: "surrender",
  i: "insure",
  x: "decline",
  n: "deal",
  enter: "deal",
  u: "buy-in",
  1: "chip-1",
  2: "chip-2",
  3: "chip-3",
  4: "chip-4",
  "+": "raise",
  "=": "raise",
  "-": "lower",
  _: "lower",
  k: "count",
  c: "hint",
  m: "mute",
  "?": "open-help",
};
const MAY_REPEAT = ["raise", "lower"];

/** @param {App} app */
export function setUpKeys({ state, playback, redraw }) {
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    const target = /** @type {Element} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || !state.table) return;
    if (target.closest("input, select") || document.querySelector("dialog[open]")) return;
    if (event.repeat && key !== "tab" && !MAY_REPEAT.includes(BUTTONS[key]))
      return event.preventDefault();
    if (key === "enter" && target.closest("button")) return;

    const betting = !inPlay(state.table.scene) && !state.busy;
    if (key in BUTTONS) {
      const button = byId(BUTTONS[key]);
      if (state.busy && button.closest("#controls")) playback.hurry();
      else if (!button.closest("#betting[hidden], #playing[hidden], #buy-in[hidden]"))
        button.click();
    } else if (betting && key === "b") byId("amount").focus();
    else if (betting && (key === "arrowleft" || key === "arrowright")) {
      chooseSeat(state, key === "arrowleft" ? -1 : 1);
      redraw();
    } else return;
    event.preventDefault();
  });
}
