// What every dialog has: a way to open and close, and a line for problems.

import { setIcon } from "../art/icons.js";
import { byId, make } from "./dom.js";

const ONE_TAP_MILLISECONDS = 600;
let refusedAt = -Infinity;

/** @type {(state: State, id: string, onOpen: () => void) => HTMLDialogElement} */
export function setUpDialog(state, id, onOpen) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  const close = make("button", { type: "button", class: "close", "aria-label": "Close" });
  const problem = make("p", { class: "problem", role: "alert" });
  setIcon(close, "close");
  dialog.querySelector("h2")?.after(close);
  dialog.append(problem);
  close.addEventListener("click", () => dialog.close());
  dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());
  byId(`open-${id}`)?.addEventListener("click", () => {
    if (!state.table) return;
    problem.textContent = "";
    dialog.showModal();
    onOpen();
    // So that Page Down scrolls it.
    /** @type {HTMLElement | null} */ (dialog.querySelector(".pages:not([hidden])"))?.focus();
  });
  return dialog;
}

/** Send a command from a dialog, which shows any refusal. Says whether it was done.
 * @type {(app: App, message: object) => Promise<boolean>} */
export const commandFromDialog = async (app, message) =>
  !(await showRefusal(app, app.ask(message))).error;

/** Ask a question from a dialog. It is asked again if the table was out of reach.
 * @type {(app: App, message: object) => Promise<Reply>} */
export const askFromDialog = (app, message) => showRefusal(app, app.ask(message, true));

/** @type {(app: App, asked: Promise<Reply>) => Promise<Reply>} */
export async function showRefusal(app, asked) {
  const askedAt = performance.now();
  const reply = await asked;
  // One tap can send two commands, and the second's success must not hide the first's refusal.
  if (reply.error) refusedAt = performance.now();
  if (reply.error || askedAt - refusedAt > ONE_TAP_MILLISECONDS)
    document.querySelector("dialog[open] .problem")?.replaceChildren(reply.error ?? "");
  // So that no control goes on showing what was refused.
  if (reply.error) app.showForms();
  return reply;
}
