// During a round: a button for each move. The session says which are on offer, and why not.

import { byId } from "../core/dom.js";
import { inPlay, isMine, mySpot, spotToAct } from "../core/state.js";
import { offer, onPress } from "./buttons.js";
import { move } from "./requests.js";

/** @param {App} app */
export function setUpMoves(app) {
  const { state } = app;
  for (const button of byId("playing").querySelectorAll("button")) {
    onPress(state, button, (source) => {
      move(
        app,
        { type: "act", action: button.id, place: spotToAct(state.table.scene)?.place },
        source,
      );
    });
  }
  return () => showMoves(state);
}

/** @param {State} state */
function showMoves(state) {
  const { scene, moves, company } = state.table;
  const acting = spotToAct(scene);
  const waiting = acting && !isMine(state, acting) ? company : null;
  byId("playing").hidden = !inPlay(scene) || !mySpot(state);
  for (const [action, { label, refusal }] of Object.entries(moves)) {
    offer(byId(action), waiting ?? refusal);
    byId(action).querySelector("span")?.replaceChildren(label);
  }
  const onOffer = !waiting && !moves.decline.refusal;
  byId("hit").hidden = byId("stand").hidden = onOffer;
  byId("insure").hidden = byId("decline").hidden = !onOffer;
}
