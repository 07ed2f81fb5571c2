// What the player asks of the session. Every refusal is shown.

import { byId } from "./dom.js";
import { noteWhatIsRead, refuse } from "./notices.js";

/** @type {(state: State, busy: boolean) => void} */
export function setBusy(state, busy) {
  state.busy = busy;
  byId("controls").setAttribute("aria-busy", `${busy}`);
}

/** Says whether it was done.
 * @type {(app: App, message: object) => Promise<boolean>} */
export const request = async (app, message) => !(await showRefusal(app, app.ask(message))).error;

/** A question, which is asked again if the table was out of reach.
 * @type {(app: App, message: object) => Promise<Reply>} */
export const query = (app, message) => showRefusal(app, app.ask(message, true));

/** @type {(app: App, asked: Promise<Reply>) => Promise<Reply>} */
export async function showRefusal(app, asked) {
  const clearWhatWasRead = noteWhatIsRead();
  const reply = await asked;
  if (!reply.error) clearWhatWasRead();
  else {
    refuse(reply.error);
    app.showForms(); // so that no control goes on showing what was refused
  }
  return reply;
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
 * @type {(app: App, changes: Partial<Record<keyof Preferences, unknown>>) => Promise<boolean>} */
export async function prefer(app, changes) {
  const { you } = app.state;
  if (you.is_host || you.name) return request(app, { type: "prefer", ...changes });
  Object.assign(you.preferences, changes);
  app.redraw();
  return true;
}
