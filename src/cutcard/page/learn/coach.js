// The coach's line on the rail, and the hint button.

import { setLabel } from "../controls/buttons.js";
import { announce } from "../controls/status.js";
import { byId } from "../core/dom.js";
import { showRefusal } from "../core/requests.js";
import { hasSeat, inPlay, myName } from "../core/state.js";

/** @param {App} app */
export function setUpCoach(app) {
  const { state } = app;
  /** The round that the coach's words are about; and for a hint or warning, the very decision. */
  let about = { round: 0, version: /** @type {number | null} */ (null) };
  let isHintWanted = false;

  /** @type {(words: string, untilTheTableMoves?: boolean, round?: number) => void} */
  function says(words, untilTheTableMoves = false, round = undefined) {
    const { scene, version } = state.latest;
    about = { round: round ?? scene.round, version: untilTheTableMoves ? version : null };
    byId("coach").textContent = words;
    byId("coach").hidden = !words;
    byId("coach").classList.toggle("advice", untilTheTableMoves);
    announce(words);
  }

  /** One asked for while cards are moving is given when they land. */
  async function hint() {
    isHintWanted = state.busy;
    if (isHintWanted) return;
    const askedAbout = state.latest.version;
    const { error, result, version } = await showRefusal(
      app,
      app.ask({ type: "hint", player: myName(state) }),
    );
    if (!error && version === askedAbout && version === state.latest.version) says(result, true);
  }

  function show() {
    const { scene, version } = state.table;
    if (scene.round !== about.round || (about.version ?? version) !== version) says("");
    const hasNoEdge = Boolean(state.table.practice) && !inPlay(scene);
    byId("hint").hidden = state.you.preferences.coach === "off" || !hasSeat(state) || hasNoEdge;
    setLabel(byId("hint"), inPlay(scene) || state.you.has_ramp ? "Hint" : "Edge");
    if (isHintWanted) hint();
  }

  byId("hint").addEventListener("click", hint);
  return { says, show };
}
