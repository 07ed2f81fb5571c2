// What the player asks of the session from the table.

import { byId } from "../core/dom.js";
import { refuse } from "./status.js";

/** @type {(state: State, busy: boolean) => void} */
export function setBusy(state, busy) {
  state.busy = busy;
  byId("controls").setAttribute("aria-busy", `${busy}`);
}

/** Says whether it was done.
 * @type {(app: App, message: object) => Promise<boolean>} */
export async function request(app, message) {
  const { error } = await app.ask(message);
  if (error) refuse(error);
  return !error;
}

/** A deal or a move. Nothing more is taken until its cards have landed.
 * @type {(app: App, message: object) => Promise<void>} */
export async function move(app, message) {
  if (app.state.busy) return;
  setBusy(app.state, true);
  await request(app, { ...message, version: app.state.table.version });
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
