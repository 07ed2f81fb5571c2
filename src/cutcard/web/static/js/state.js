// What the page knows. All of it but `busy` and `chosenPlace` comes from the server.

export const state = /** @type {{
  catalog: Catalog, you: You, table: TableUpdate, busy: boolean, chosenPlace: number
}} */ ({ busy: true, chosenPlace: 0 });

/** @param {Spot} spot */
export const isMine = (spot) =>
  state.you.is_host ? spot.kind === "local" : spot.name === state.you.name;

/** @param {Scene} scene */
export const inPlay = (scene) => scene.stage === "player" || scene.stage === "dealer";

/** @param {Scene} scene */
export const spotToAct = (scene) => scene.spots.find((spot) => spot.active_hand !== null);

/**
 * The seat of mine that the controls are for.
 * @param {Scene} scene
 * @returns {Spot | undefined}
 */
export function mySpot(scene) {
  const mine = scene.spots.filter(isMine);
  const chosen = mine.find((spot) => spot.place === state.chosenPlace) ?? mine[0];
  return mine.find((spot) => spot.active_hand !== null) ?? chosen;
}

/** Whose record the coach and the drills keep. */
export const myName = () => mySpot(state.table.scene)?.name ?? state.you.name;
