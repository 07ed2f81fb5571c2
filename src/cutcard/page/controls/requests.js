// What the player asks of the server, and the guard that makes a double tap act once.

import { byId } from "../core/dom.js";
import { refuse } from "./status.js";

const DOUBLE_TAP_MILLISECONDS = 320;

/** Whether this press comes so soon after the last that it is the same gesture.
 * @type {(state: State, source: string) => boolean} */
export const isSecondTap = ({ lastPress }, source) =>
  source === lastPress.source && performance.now() - lastPress.at < DOUBLE_TAP_MILLISECONDS;

/** When other buttons appear under a finger, the wait starts again.
 * @param {State} state */
export function controlsSwapped({ lastPress }) {
  if (lastPress.source === "pointer") lastPress.at = performance.now();
}

/** @type {(state: State, busy: boolean) => void} */
export function setBusy(state, busy) {
  state.busy = busy;
  byId("controls").setAttribute("aria-busy", `${busy}`);
}

/** Send something about the table as this page last saw it. Says whether it was done.
 * @type {(app: App, message: object) => Promise<boolean>} */
export const order = (app, message) =>
  request(app, { ...message, version: app.state.table.version });

/** @type {(app: App, message: object) => Promise<boolean>} */
export async function request(app, message) {
  const { error } = await app.ask(message);
  if (error) refuse(error);
  return !error;
}

/** A deal or a move. Nothing more is taken until its cards have landed.
 * @type {(app: App, message: object, source: string) => Promise<void>} */
export async function move(app, message, source) {
  if (app.state.busy) return;
  app.state.lastPress = { source, at: performance.now() };
  setBusy(app.state, true);
  await order(app, message);
  if (!app.playback.isPlaying()) setBusy(app.state, false);
}

/** A watcher has nowhere in the save to keep preferences, so theirs last as long as the page.
 * @type {(app: App, changes: Partial<Record<keyof Preferences, unknown>>) => Promise<Reply>} */
export async function prefer(app, changes) {
  const { you } = app.state;
  if (you.is_host || you.name) return app.ask({ type: "prefer", ...changes });
  Object.assign(you.preferences, changes);
  app.redraw();
  return { error: null };
}
