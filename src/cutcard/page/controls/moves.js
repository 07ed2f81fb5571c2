// During a round: a button for each move. The session says which are on offer, and why not.

import { byId } from "../core/dom.js";
import { move } from "../core/requests.js";
import { hasSeat, inPlay, spotToAct } from "../core/state.js";
import { offer, onPress, setLabel } from "./buttons.js";

/** @param {App} app */
export function setUpMoves(app) {
  const { state } = app;
  for (const button of byId("playing").querySelectorAll("button")) {
    onPress(state, button, () => {
      move(app, { type: "act", action: button.id, place: spotToAct(state.table.scene)?.place });
    });
  }
  return () => showMoves(state);
}

/** @param {State} state */
function showMoves(state) {
  const { scene, moves, prompt, is_my_turn } = state.table;
  const waiting = is_my_turn ? null : prompt;
  byId("playing").hidden = !inPlay(scene) || !hasSeat(state) || !byId("betting").hidden;
  for (const [action, { label, refusal }] of Object.entries(moves)) {
    offer(byId(action), waiting ?? refusal);
    setLabel(byId(action), label);
  }
  const onOffer = !waiting && !moves.decline.refusal;
  byId("hit").hidden = byId("stand").hidden = onOffer;
  byId("insure").hidden = byId("decline").hidden = !onOffer;
}
