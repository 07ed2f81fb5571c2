// The coach's line on the rail, the hint button, and surprise checks of the count.

import { announce, refuse } from "../controls/status.js";
import { askFromDialog, setUpDialog } from "../core/dialogs.js";
import { byId, field, secondsSince } from "../core/dom.js";
import { inPlay, myName, mySpot } from "../core/state.js";

/** @param {App} app */
export function setUpCoach(app) {
  const { state } = app;
  /** The round that the coach's words are about; and for a hint or warning, the very decision. */
  let about = { round: 0, version: /** @type {number | null} */ (null) };
  let [pendingCheck, askedAt] = ["", 0];

  byId("hint").addEventListener("click", async () => {
    if (state.busy) return;
    const { error, result, version } = await app.ask({ type: "hint", player: myName(state) });
    if (error) refuse(error);
    else if (version === state.table.version) says(result, true);
  });
  const checkDialog = setUpDialog(state, "count-check", () => {});
  checkDialog.addEventListener("close", () => document.body.classList.remove("checking"));
  byId("check-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const answer = field("check-answer").value;
    const { error, result } = await askFromDialog(app, {
      type: "count_check",
      answer,
      seconds: secondsSince(askedAt),
      player: myName(state),
    });
    if (error) return;
    checkDialog.close();
    says(result, true);
  });

  /** @type {(words: string, untilTheTableMoves?: boolean) => void} */
  function says(words, untilTheTableMoves = false) {
    about = {
      round: state.table.scene.round,
      version: untilTheTableMoves ? state.table.version : null,
    };
    byId("coach").textContent = words;
    byId("coach").hidden = !words;
    announce(words);
  }

  /** @param {string} prompt */
  function checkCountNext(prompt) {
    pendingCheck = prompt;
  }

  function show() {
    const { scene, version } = state.table;
    if (scene.round !== about.round || (about.version ?? version) !== version) says("");
    byId("hint").hidden = state.you.preferences.coach === "off" || !mySpot(state);
    byId("hint")
      .querySelector("span")
      ?.replaceChildren(inPlay(scene) ? "Hint" : "Edge");
    if (pendingCheck && !inPlay(scene) && !document.querySelector("dialog[open]")) {
      byId("check-prompt").textContent = pendingCheck;
      field("check-answer").value = "";
      document.body.classList.add("checking");
      checkDialog.showModal();
      askedAt = Date.now();
      field("check-answer").focus();
    }
    pendingCheck = "";
  }

  return { says, checkCountNext, show };
}
