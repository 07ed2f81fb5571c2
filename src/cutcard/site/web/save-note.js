// Settings: how safe the save is in this browser, and the ones before it.

import { byId, download, make } from "../../page/core/dom.js";
import { showList } from "../../page/core/forms.js";
import { listEarlier, readEarlier } from "./storage.js";

const KEPT = "This browser keeps your game until you clear its data.";
const NOT_KEPT =
  "This browser is not saving your game, so it ends with this tab. Download the save to keep it.";
const AT_RISK =
  "A private window forgets your game, and a browser may clear it after a week away or when short of space. Adding Cutcard to the home screen keeps it safer.";

/** @typedef {(save: Uint8Array) => Promise<string | undefined>} Describe */

/** @type {(describe: Describe) => Part} */
export const setUpSaveNote =
  (describe) =>
  ({ state }) => {
    const note = make("p", { class: "note" });
    const earlier = make("div", { id: "earlier-saves" });
    let hasAsked = false;

    async function show() {
      if (!note.offsetParent) return;
      const isKept = await navigator.storage?.persisted?.().catch(() => false);
      note.textContent = document.body.matches(".unsaved") ? NOT_KEPT : isKept ? KEPT : AT_RISK;
      const times = (await listEarlier().catch(() => [])).reverse();
      showList(earlier, times, Number, (time) => downloadButton(time, describe));
      if (times.length) note.append(" The last five saves that were replaced are kept.");
    }

    byId("save-status").after(note, earlier);
    byId("open-settings").addEventListener("click", show);
    new MutationObserver(show).observe(byId("save-status"), { childList: true });
    new MutationObserver(show).observe(document.body, { attributeFilter: ["class"] });
    return () => {
      // Some browsers ask the player, so not before there is a game to keep.
      if (hasAsked || state.latest.scene.stage !== "done") return;
      hasAsked = true;
      navigator.storage?.persist?.().catch(() => {});
    };
  };

/** @type {(replaced: Date, describe: Describe) => HTMLElement} */
function downloadButton(replaced, describe) {
  const when = replaced.toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
  const button = make("button", { type: "button", class: "entry" }, "Download an earlier save");
  const about = button.appendChild(make("small", {}, `Replaced on ${when}`));
  readEarlier(replaced)
    .then(describe)
    .then((words) => words && about.prepend(`${words}. `));
  button.addEventListener("click", async () =>
    download("cutcard-earlier.db", new Blob([await readEarlier(replaced)])),
  );
  return button;
}
