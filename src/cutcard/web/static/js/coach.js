// The coach's line on the rail, the hint button, and surprise checks of the count.

import { ask } from "./connection.js";
import { askFromDialog, setUpDialog } from "./dialogs.js";
import { byId, field } from "./dom.js";
import { inPlay, myName, mySpot, state } from "./state.js";
import { announce, refuse } from "./status.js";

/** The round that the coach's words are about; and for a hint or warning, the very decision. */
let about = { round: 0, version: /** @type {number | null} */ (null) };
let pendingCheck = "";
/** @type {HTMLDialogElement} */
let checkDialog;

export function setUpCoach() {
  byId("hint").addEventListener("click", async () => {
    if (state.busy) return;
    const { error, result, version } = await ask({ type: "hint", player: myName() });
    if (error) refuse(error);
    else if (version === state.table.version) coachSays(result, true);
  });
  checkDialog = setUpDialog("count-check", () => {});
  checkDialog.addEventListener("close", () => document.body.classList.remove("checking"));
  byId("check-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const answer = field("check-answer").value;
    const { error, result } = await askFromDialog({
      type: "count_check",
      answer,
      player: myName(),
    });
    if (error) return;
    checkDialog.close();
    coachSays(result, true);
  });
}

/** @type {(words: string, untilTheTableMoves?: boolean) => void} */
export function coachSays(words, untilTheTableMoves = false) {
  about = {
    round: state.table.scene.round,
    version: untilTheTableMoves ? state.table.version : null,
  };
  byId("coach").textContent = words;
  byId("coach").hidden = !words;
  announce(words);
}

/** @param {string} prompt */
export function checkCountNext(prompt) {
  pendingCheck = prompt;
}

export function showCoach() {
  const { scene, version } = state.table;
  if (scene.round !== about.round || (about.version ?? version) !== version) coachSays("");
  byId("hint").hidden = state.you.preferences.coach === "off" || !mySpot(scene);
  byId("hint")
    .querySelector("span")
    ?.replaceChildren(inPlay(scene) ? "Hint" : "Edge");
  if (pendingCheck && !inPlay(scene) && !document.querySelector("dialog[open]")) {
    byId("check-prompt").textContent = pendingCheck;
    field("check-answer").value = "";
    document.body.classList.add("checking");
    checkDialog.showModal();
    field("check-answer").focus();
  }
  pendingCheck = "";
}
