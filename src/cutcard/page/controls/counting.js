// What a counter does between rounds. These show only for someone with a plan's ramp or indices.

import { byId } from "../core/dom.js";
import { move, request } from "../core/requests.js";
import { mySpot, mySpots } from "../core/state.js";
import { onPress } from "./buttons.js";

/** @param {State} state */
export const isCounting = ({ you }) => you.has_ramp || you.preferences.standard === "indices";

/** @type {Part} */
export function setUpCounting(app) {
  const { state } = app;
  /** @param {boolean} more */
  const changeHands = (more) => request(app, { type: "hands", place: mySpot(state)?.place, more });
  onPress(state, byId("sit-out"), () => move(app, { type: "deal", sits_out: true }));
  onPress(state, byId("fresh-shoe"), () => move(app, { type: "fresh_shoe" }));
  onPress(state, byId("add-hand"), () => changeHands(true));
  onPress(state, byId("drop-hand"), () => changeHands(false));

  return () => {
    const hands = mySpots(state).filter(({ name }) => name === mySpot(state)?.name).length;
    const isFull = state.table.scene.spots.length >= state.catalog.most_seats;
    const { practice } = state.table;
    byId("counters-moves").hidden = !(practice
      ? practice.has_counters_moves
      : isCounting(state) && hands);
    // They keep their room during a round, so that the felt does not jump.
    byId("counters-moves").classList.toggle("idle", Boolean(byId("betting").hidden));
    byId("fresh-shoe").hidden = !state.you.is_host;
    byId("add-hand").hidden = !state.you.is_host || isFull;
    byId("drop-hand").hidden = !state.you.is_host || hands < 2;
  };
}
