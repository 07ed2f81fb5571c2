// The keyboard. A key presses its button, so both behave alike.

import { byId } from "../core/dom.js";
import { settleEdits } from "../core/edits.js";
import { chooseSeat } from "./betting.js";
import { addSideChip } from "./side-bets.js";

const FIRST_SIDE_KEY = 5;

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
  a: "back",
  w: "sit-out",
  f: "fresh-shoe",
  "]": "add-hand",
  "[": "drop-hand",
  1: "chip-1",
  2: "chip-2",
  3: "chip-3",
  4: "chip-4",
  "+": "raise",
  "=": "raise",
  "-": "lower",
  _: "lower",
  0: "take-back",
  y: "open-paytables",
  "!": "call-payout",
  e: "leave-practice",
  k: "count",
  c: "hint",
  m: "mute",
  "?": "open-help",
};

/** @param {() => void} act */
const afterEdits = async (act) => (await settleEdits()) && act();

/** @param {App} app */
export function setUpKeys(app) {
  const { state, playback, redraw } = app;
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    const focused = /** @type {Element} */ (event.target);
    // A dialog that has just closed keeps the focus until the next frame.
    const target = focused.closest("dialog") ? document.body : focused;
    if (event.ctrlKey || event.metaKey || event.altKey || !state.table) return;
    if (target.closest("input, select") || document.querySelector("dialog[open]")) return;
    if (key === "enter" && target.closest("button")) return;

    const betting = !byId("betting").hidden && !state.busy;
    const side = state.catalog.side_bets[Number(key) - FIRST_SIDE_KEY];
    if (key in BUTTONS) {
      const button = byId(BUTTONS[key]);
      if (state.busy && button.closest("#controls")) playback.hurry();
      // The hint's key works with the coach off, when its button is hidden.
      if (key === "c" || !button.closest("[hidden]")) button.click();
    } else if (betting && key === "b") byId("amount").focus();
    else if (betting && side && state.table.side_bets.length)
      afterEdits(() => addSideChip(app, side.name));
    else if (betting && (key === "arrowleft" || key === "arrowright")) {
      afterEdits(() => {
        chooseSeat(state, key === "arrowleft" ? -1 : 1);
        redraw();
      });
    } else return;
    event.preventDefault();
  });
}
