// During a round: a button for each move. The server says which are on offer, and why not.

import { offer, onPress } from "./buttons.js";
import { byId } from "./dom.js";
import { move } from "./requests.js";
import { inPlay, isMine, mySpot, spotToAct, state } from "./state.js";

export function setUpMoves() {
  for (const button of byId("playing").querySelectorAll("button")) {
    onPress(button, (source) => {
      move({ type: "act", action: button.id, place: spotToAct(state.table.scene)?.place }, source);
    });
  }
}

export function showMoves() {
  const { scene, moves } = state.table;
  const acting = spotToAct(scene);
  const waiting = acting && !isMine(acting) ? `It is ${acting.name}'s turn.` : null;
  byId("playing").hidden = !inPlay(scene) || !mySpot(scene);
  for (const [action, { label, refusal }] of Object.entries(moves)) {
    offer(byId(action), waiting ?? refusal);
    byId(action).querySelector("span")?.replaceChildren(label);
  }
  const onOffer = !waiting && !moves.decline.refusal;
  byId("hit").hidden = byId("stand").hidden = onOffer;
  byId("insure").hidden = byId("decline").hidden = !onOffer;
}
