// What the player asks of the server, and the guard that makes a double tap act once.

import { ask } from "./connection.js";
import { byId } from "./dom.js";
import { isPlaying } from "./playback.js";
import { state } from "./state.js";
import { refuse } from "./status.js";

const DOUBLE_TAP_MILLISECONDS = 320;
let last = { source: "", at: 0 };

/** Whether this press comes so soon after the last that it is the same gesture.
 * @param {string} source a key's button, or "pointer" */
export const isSecondTap = (source) =>
  source === last.source && performance.now() - last.at < DOUBLE_TAP_MILLISECONDS;

/** When other buttons appear under a finger, the wait starts again. */
export function controlsSwapped() {
  if (last.source === "pointer") last.at = performance.now();
}

/** @param {boolean} busy */
export function setBusy(busy) {
  state.busy = busy;
  byId("controls").setAttribute("aria-busy", `${busy}`);
}

/**
 * Send something, by default about the table as this page last saw it. Says whether it was done.
 * @param {object} message
 */
export async function request(message, versioned = true) {
  const { error } = await ask(versioned ? { ...message, version: state.table.version } : message);
  if (error) refuse(error);
  return !error;
}

/**
 * A deal or a move. Nothing more is taken until its cards have landed.
 * @param {object} message
 * @param {string} source a key, or "pointer": by the second tap another button may be in its place
 */
export async function move(message, source) {
  if (state.busy) return;
  last = { source, at: performance.now() };
  setBusy(true);
  await request(message);
  if (!isPlaying()) setBusy(false);
}

/**
 * A watcher has nowhere on the server to keep preferences, so theirs last as long as the page.
 * @param {Partial<Record<keyof Preferences, unknown>>} changes
 */
export async function prefer(changes) {
  if (state.you.is_host || state.you.name) return ask({ type: "prefer", ...changes });
  Object.assign(state.you.preferences, changes);
  dispatchEvent(new Event("preferred"));
  return { error: null };
}
