// The words around the felt: bankroll, count, the message on the rail, and what is read aloud.

import { byId, make } from "../core/dom.js";
import { money, signed, signedMoney } from "../core/format.js";
import { mySpot, mySpots } from "../core/state.js";

const MOST_ANNOUNCEMENTS = 40;

/** @type {(state: State, scene: Scene) => void} */
export function showStatus(state, scene) {
  const spot = mySpot(state, scene);
  byId("bankroll").hidden = !spot;
  byId("bankroll-name").textContent = isAlone(state, scene) ? "Bankroll" : (spot?.name ?? "");
  byId("bankroll-amount").textContent = money(spot?.bankroll ?? 0);
  showCount(scene.count, state.you.preferences.show_count);
}

/** @type {(words: string, kind?: string) => void} */
export function say(words, kind = "") {
  byId("message").textContent = words;
  byId("message").className = kind;
}

/** @param {string} words */
export function refuse(words) {
  say(words, "refusal");
  announce(words);
}

/** @param {string} words */
export function announce(words) {
  const log = byId("announcer");
  if (words) log.append(make("p", {}, words));
  if (log.childElementCount > MOST_ANNOUNCEMENTS) log.firstElementChild?.remove();
}

/**
 * Where a player had several results, the sum that moved the bankroll.
 * @param {State} state
 */
export function sumOfResults(state) {
  const { scene } = state.table;
  const name = mySpot(state, scene)?.name;
  const terms = scene.spots
    .filter((spot) => spot.name === name)
    .flatMap(({ hands, insurance, insurance_net }) => [
      ...hands.map(({ net }) => ({ cents: net ?? 0, note: "" })),
      ...(insurance ? [{ cents: insurance_net ?? 0, note: " insurance" }] : []),
    ]);
  if (scene.stage !== "done" || terms.length < 2) return "";
  const written = terms.map(({ cents, note }, i) => {
    const amount = i ? `${cents < 0 ? "−" : "+"} ${money(Math.abs(cents))}` : signedMoney(cents);
    return amount + note;
  });
  const total = terms.reduce((sum, { cents }) => sum + cents, 0);
  return `${isAlone(state, scene) ? "" : `${name}: `}${written.join(" ")} = ${signedMoney(total)}`;
}

/** @type {(state: State, scene: Scene) => boolean} */
const isAlone = (state, scene) => new Set(mySpots(state, scene).map(({ name }) => name)).size === 1;

/** @type {(count: Scene["count"], shown: boolean) => void} */
function showCount(count, shown) {
  const running = `${count.system} running count ${signed(count.running)}`;
  const decks = `${count.decks.toFixed(1)} decks`;
  const [main, detail] =
    count.true === null
      ? [running, decks]
      : [
          `True count ${signed(count.true)}`,
          `Running ${signed(count.running)} ÷ ${decks}, rounded down`,
        ];
  byId("count-main").textContent = shown ? main : "Show the count";
  byId("count-detail").textContent = shown ? ` · ${detail}` : "";
}
