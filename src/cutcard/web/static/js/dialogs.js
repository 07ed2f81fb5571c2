// What every dialog has: a way to open and close, and a line for problems.

import { ask } from "./connection.js";
import { byId, make } from "./dom.js";
import { setIcon } from "./icons.js";
import { state } from "./state.js";

/** @type {(id: string, onOpen: () => void) => HTMLDialogElement} */
export function setUpDialog(id, onOpen) {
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

/** Ask the server from a dialog, which shows any refusal.
 * @param {object} message */
export const askFromDialog = (message) => showRefusal(ask(message));

/** @param {ReturnType<typeof ask>} asked */
export async function showRefusal(asked) {
  const reply = await asked;
  document.querySelector("dialog[open] .problem")?.replaceChildren(reply.error ?? "");
  return reply;
}
