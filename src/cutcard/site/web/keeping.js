// Settings: how safe the save is in this browser, and the one before it.

import { byId, download, make } from "../../page/core/dom.js";
import { readPrevious } from "./storage.js";

const KEPT = "This browser keeps your game until you clear its data.";
const AT_RISK =
  "A private window forgets your game, and a browser may clear it after a week away or when short of space. Adding Cutcard to the home screen keeps it safer.";

/** @type {Part} */
export function setUpKeeping({ state }) {
  const note = make("p", { class: "note" });
  const button = make("button", { type: "button", hidden: "" }, "Download the previous save");
  let hasAsked = false;

  async function show() {
    const isKept = await navigator.storage?.persisted?.().catch(() => false);
    note.textContent = isKept ? KEPT : AT_RISK;
    button.hidden = !(await readPrevious().catch(() => null));
  }

  byId("save-buttons").append(button);
  byId("save-status").after(note);
  byId("open-settings").addEventListener("click", show);
  new MutationObserver(show).observe(byId("save-status"), { childList: true });
  button.addEventListener("click", async () =>
    download("cutcard-previous.db", new Blob([(await readPrevious()) ?? ""])),
  );
  return () => {
    // Some browsers ask the player, so not before there is a game to keep.
    if (hasAsked || state.latest.scene.stage !== "done") return;
    hasAsked = true;
    navigator.storage?.persist?.().catch(() => {});
  };
}
