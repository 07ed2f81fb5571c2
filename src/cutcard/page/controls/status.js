// The words around the felt: bankroll, count, the message on the rail, and what is read aloud.

import { byId, make } from "../core/dom.js";
import { money, signed, signedMoney } from "../core/format.js";
import { inPlay, mySpot, mySpots } from "../core/state.js";

const MOST_ANNOUNCEMENTS = 40;
const MOST_TERMS = 6; // in a sum that is written out

/** @type {(state: State, scene: Scene) => void} */
export function showStatus(state, scene) {
  const spot = mySpot(state, scene);
  byId("bankroll").hidden = !spot;
  byId("bankroll-name").textContent = state.latest.practice
    ? "Practice chips"
    : isAlone(state, scene)
      ? "Bankroll"
      : (spot?.name ?? "");
  byId("bankroll-amount").textContent = money(spot?.bankroll ?? 0);
  showCount(scene.count, state.you.preferences.show_count);
}

/** The rail, once the cards have landed.
 * @param {State} state */
export function showMessage(state) {
  const { scene, version, presence_words, is_my_turn, practice } = state.table;
  const { buyIn } = state;
  const hasBoughtIn = buyIn?.version === version && buyIn.prompt === state.table.prompt;
  const instead = practice?.words || (hasBoughtIn && buyIn.words);
  const prompt = instead || state.table.prompt;
  const lines = [
    instead ? "" : sumOfResults(state),
    state.countCheck?.prompt ?? prompt,
    presence_words,
  ];
  say(lines.filter(Boolean).join("\n"), is_my_turn ? "question" : "");
  announceOnce("presence", presence_words, presence_words);
  announceOnce("version", `${version}`, inPlay(scene) || practice?.words ? prompt : "");
}

/** @type {(topic: string, about: string, words: string) => void} */
function announceOnce(topic, about, words) {
  if (byId("announcer").dataset[topic] !== about) announce(words);
  byId("announcer").dataset[topic] = about;
}

/** @type {(words: string, kind?: string) => void} */
export function say(words, kind = "") {
  byId("message").textContent = words;
  byId("message").className = kind;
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
function sumOfResults(state) {
  const { scene } = state.table;
  const name = mySpot(state, scene)?.name;
  const terms = scene.spots
    .filter((spot) => spot.name === name)
    .flatMap(({ hands, insurance, insurance_net, side_bets }) => [
      ...hands.map(({ net }) => ({ cents: net ?? 0, note: "" })),
      ...(insurance ? [{ cents: insurance_net ?? 0, note: " insurance" }] : []),
      ...sideTerms(side_bets),
    ]);
  if (scene.stage !== "done" || terms.length < (state.table.tells_my_result ? 2 : 1)) return "";
  const written = terms.map(({ cents, note }, i) => {
    const amount = i ? `${cents < 0 ? "−" : "+"} ${money(Math.abs(cents))}` : signedMoney(cents);
    return amount + note;
  });
  const total = terms.reduce((sum, { cents }) => sum + cents, 0);
  if (terms.length === 1 || terms.length > MOST_TERMS) return `${name}: ${signedMoney(total)}`;
  return `${isAlone(state, scene) ? "" : `${name}: `}${written.join(" ")} = ${signedMoney(total)}`;
}

/** Each win by its name, and several losses as one.
 * @param {Side[]} sides */
function sideTerms(sides) {
  const won = sides.filter(({ wager }) => wager?.hit);
  const lost = sides.filter(({ wager }) => wager && !wager.hit);
  const loss = lost.reduce((sum, { wager }) => sum + (wager?.net ?? 0), 0);
  return [
    ...won.map(({ title, wager }) => ({
      cents: wager?.net ?? 0,
      note: ` on ${title} (${wager?.hit})`,
    })),
    ...(loss
      ? [{ cents: loss, note: ` on ${lost.length > 1 ? "side bets" : lost[0].title}` }]
      : []),
  ];
}

/** @type {(state: State, scene: Scene) => boolean} */
const isAlone = (state, scene) => new Set(mySpots(state, scene).map(({ name }) => name)).size === 1;

/** @type {(count: Scene["count"], shown: boolean) => void} */
function showCount(count, shown) {
  const running = `${count.system} running count ${signed(count.running)}`;
  const decks = `${count.decks} decks`;
  const [main, detail] =
    count.true === null
      ? [running, decks]
      : [
          `True count ${signed(count.true)}`,
          `Running ${signed(count.running)} ÷ ${decks}, ${count.rounding}`,
        ];
  byId("count-main").textContent = shown ? main : "Show the count";
  byId("count-detail").textContent = shown ? ` · ${detail}` : "";
}
