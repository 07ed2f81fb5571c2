// Plays the server's frames one after another, and then lets the table rest.

import { pause } from "./dom.js";
import { drawFelt, showShuffle } from "./felt.js";
import { sound } from "./sound.js";
import { isMine, state } from "./state.js";
import { announce, say, showStatus } from "./status.js";

const MILLISECONDS_A_CARD = { slow: 400, normal: 200, fast: 100, instant: 0 };
/** How long each kind of frame lasts, in cards. */
const LENGTHS = {
  card: 1,
  hole_card: 1,
  reveal: 1.5,
  move: 0.3,
  peek: 2.5,
  settle: 0,
  shuffle: 4.5,
  refill: 4.5,
};
const MOST_UPDATES_BEHIND = 3;
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {TableUpdate[]} */
const waiting = [];
/** @type {Scene | null} */
let landed = null;

let impatient = false;

/** Skip to the end of what is being shown. */
export function hurry() {
  impatient = isPlaying();
}

export const isPlaying = () => waiting.length > 0;

/** @type {(update: TableUpdate, onStart: () => void, onRest: () => void) => Promise<void>} */
export async function play(update, onStart, onRest) {
  if (waiting.push(update) > 1) return;
  if (update.frames.length) onStart();
  while (waiting.length) {
    const heard = new Set();
    for (const frame of waiting[0].frames) {
      // At instant speed the frames come at once, and one of each sound is enough.
      const name = soundOf(frame);
      if (name && (beat() || !heard.has(name))) sound(name);
      heard.add(name);
      if (beat()) await show(frame);
      announce(frame.words);
    }
    state.table = /** @type {TableUpdate} */ (waiting.shift());
    landed = state.table.scene;
  }
  impatient = false;
  onRest();
}

/** Draw the table as it stands. */
export function showAtRest() {
  const { scene } = state.table;
  drawFelt(scene, scene, slide());
  showStatus(scene);
}

/** @param {Frame} frame */
async function show({ kind, scene, words, action }) {
  const length = beat() * (action === "split" ? 1.3 : LENGTHS[kind]);
  const cardInFlight = kind === "card" || kind === "reveal";
  const before = landed?.round === scene.round ? landed : scene;
  drawFelt(scene, cardInFlight ? before : scene, slide());
  say(length > 2 * beat() ? words : "");
  if (slide() && (kind === "shuffle" || kind === "refill")) showShuffle(length);
  if (length) await pause(length);
  landed = scene;
  if (cardInFlight) drawFelt(scene, scene, slide());
  showStatus(scene);
}

/** Milliseconds a card. A page that is hidden or has fallen behind skips to the end. */
function beat() {
  const hurried = impatient || document.hidden || waiting.length > MOST_UPDATES_BEHIND;
  return hurried ? 0 : MILLISECONDS_A_CARD[state.you.preferences.speed];
}

const slide = () => (lessMotion.matches ? 0 : beat());

/** @type {(frame: Frame) => "card" | "chips" | "shuffle" | "win" | null} */
function soundOf({ kind, action, scene }) {
  if (kind === "shuffle" || kind === "refill") return "shuffle";
  if (kind === "move") return ["double", "split", "insure"].includes(action ?? "") ? "chips" : null;
  if (kind !== "settle") return kind === "peek" ? null : "card";
  const nets = scene.spots
    .filter(isMine)
    .flatMap((spot) => [spot.insurance_net, ...spot.hands.map((hand) => hand.net)]);
  return nets.map(Number).reduce((sum, net) => sum + net, 0) > 0 ? "win" : null;
}
