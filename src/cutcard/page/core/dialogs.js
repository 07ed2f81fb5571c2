// What every dialog has: a way to open and close, and a line for problems.

import { setIcon } from "../art/icons.js";
import { byId, make } from "./dom.js";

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
  });
  return dialog;
}

/** Ask the session from a dialog, which shows any refusal.
 * @type {(app: App, message: object) => Promise<Reply>} */
export const askFromDialog = (app, message) => showRefusal(app.ask(message));

/** @param {Promise<Reply>} asked */
export async function showRefusal(asked) {
  const reply = await asked;
  document.querySelector("dialog[open] .problem")?.replaceChildren(reply.error ?? "");
  return reply;
}
