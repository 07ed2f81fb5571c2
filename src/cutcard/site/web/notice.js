// The panel on the felt: how far the game has loaded, or why it has stopped.

import { byId, make } from "../../page/core/dom.js";
import { swapWhen } from "./updating.js";

/** @type {Action} @typedef {[label: string, act: () => void]} Action */
const TRY_AGAIN = ["Try again", () => location.reload()];

/** @type {(words: string, ...actions: Action[]) => void} */
export function showNotice(words, ...actions) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.body.classList.add("offline", "stopped");
  byId("notice").hidden = false;
  byId("notice-progress").hidden = true;
  byId("notice-size").textContent = "";
  byId("notice-words").textContent = words;
  byId("notice-actions").replaceChildren(
    ...actions.map(([label, act]) => {
      const button = make("button", { type: "button" }, label);
      button.addEventListener("click", act);
      return button;
    }),
  );
}

/** @type {(done: number, whole: number) => void} in bytes */
export function showProgress(done, whole) {
  const bar = /** @type {HTMLProgressElement} */ (byId("notice-progress"));
  if (bar.hidden) return; // another part has failed
  const [some, all] = [done, whole].map((bytes) => (bytes / 1e6).toFixed(1));
  const isDone = done >= whole;
  byId("notice-words").textContent = isDone ? "Opening the table…" : "Downloading the game…";
  byId("notice-size").textContent = isDone ? "" : `${some} of ${all} MB, the first time only`;
  if (isDone) bar.removeAttribute("value");
  else bar.value = done / whole;
}

/** @param {unknown} error */
export function showFailure(error) {
  swapWhen(() => true); // to a version that may work
  const cause = `${error instanceof Error ? error.message : error}`.trim().split("\n").at(-1);
  const wasDownload = error instanceof Event || error instanceof TypeError;
  showNotice(
    wasDownload
      ? "The game could not be downloaded. Check the connection."
      : "Cutcard cannot run here. This browser may be too old, or short of memory. Your save is untouched.",
    TRY_AGAIN,
  );
  if (!wasDownload) byId("notice-size").textContent = `${cause}`;
}
