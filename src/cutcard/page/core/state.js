// What the page knows, and what follows from it.

/** The rest comes from the session. */
export const newState = () =>
  /** @type {State} */ ({ busy: true, chosenPlace: 0, countCheck: null });

/** @type {(state: State, spot: Spot) => boolean} */
export const isMine = ({ you }, spot) =>
  you.is_host ? spot.kind === "local" : spot.name === you.name;

/** @type {(state: State, scene?: Scene) => Spot[]} */
export const mySpots = (state, scene = state.table.scene) =>
  scene.spots.filter((spot) => isMine(state, spot));

/** @param {Scene} scene */
export const inPlay = (scene) => scene.stage === "player" || scene.stage === "dealer";

/** @param {Scene} scene */
export const spotToAct = (scene) => scene.spots.find((spot) => spot.active_hand !== null);

/** The seat of mine that the controls are for.
 * @type {(state: State, scene?: Scene) => Spot | undefined} */
export function mySpot(state, scene = state.table.scene) {
  const mine = mySpots(state, scene);
  const chosen = mine.find((spot) => spot.place === state.chosenPlace) ?? mine[0];
  return mine.find((spot) => spot.active_hand !== null) ?? chosen;
}

/** Whose record the coach and the drills keep.
 * @param {State} state */
export const myName = (state) => mySpot(state)?.name ?? state.you.name;

/** @param {State} state */
export const hasSeat = ({ table }) => table.presence === "seated" || table.presence === "away";

/** Someone who is away is not dealt in, but their own Deal would stake it all.
 * @type {(state: State, spot: Spot) => boolean} */
export const showsStakes = (state, spot) => !spot.sitting_out || isMine(state, spot);
