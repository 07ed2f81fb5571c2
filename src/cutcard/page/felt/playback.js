// Plays the session's frames one after another, and then lets the table rest.

import { announce, say, showStatus } from "../controls/status.js";
import { pause } from "../core/dom.js";
import { mySpots } from "../core/state.js";
import { setUpFelt, showShuffle } from "./felt.js";

const MOST_UPDATES_BEHIND = 3;
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {(state: State, sound: App["sound"], onStart: () => void, onRest: () => void) => Playback} */
export function setUpPlayback(state, sound, onStart, onRest) {
  const drawFelt = setUpFelt(state);
  /** @type {TableUpdate[]} */
  const waiting = [];
  /** @type {Scene | null} */
  let landed = null;
  let impatient = false;

  /** Skip to the end of what is being shown. */
  function hurry() {
    impatient = isPlaying();
  }

  const isPlaying = () => waiting.length > 0;

  /** @param {TableUpdate} update */
  async function play(update) {
    if (waiting.push(update) > 1) return;
    if (update.frames.length) onStart();
    while (waiting.length) {
      const heard = new Set();
      for (const frame of waiting[0].frames) {
        // At instant speed the frames come at once, and one of each sound is enough.
        const name = soundOf(state, frame);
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
  function showAtRest() {
    const { scene } = state.table;
    drawFelt(scene, scene, slide());
    showStatus(state, scene);
  }

  /** @param {Frame} frame */
  async function show({ kind, scene, words, beats }) {
    const length = beat() * beats;
    const cardInFlight = kind === "card" || kind === "reveal";
    const before = landed?.round === scene.round ? landed : scene;
    drawFelt(scene, cardInFlight ? before : scene, slide());
    say(length > 2 * beat() ? words : "");
    if (slide() && (kind === "shuffle" || kind === "refill")) showShuffle(length);
    if (length) await pause(length);
    landed = scene;
    if (cardInFlight) drawFelt(scene, scene, slide());
    showStatus(state, scene);
  }

  /** Milliseconds a card. A page that is hidden or has fallen behind skips to the end. */
  function beat() {
    const hurried = impatient || document.hidden || waiting.length > MOST_UPDATES_BEHIND;
    return hurried ? 0 : 1000 * state.catalog.seconds_a_card[state.you.preferences.speed];
  }

  const slide = () => (lessMotion.matches ? 0 : beat());

  return { play, hurry, isPlaying, showAtRest };
}

/** @type {(state: State, frame: Frame) => SoundName | null} */
function soundOf(state, { kind, action, scene }) {
  if (kind === "shuffle" || kind === "refill") return "shuffle";
  if (kind === "move") return ["double", "split", "insure"].includes(action ?? "") ? "chips" : null;
  const sides = mySpots(state, scene).flatMap((spot) => spot.side_bets.map((side) => side.wager));
  if (kind === "side_bets") return sides.some((wager) => wager?.hit) ? "win" : null;
  if (kind !== "settle") return kind === "peek" ? null : "card";
  const nets = mySpots(state, scene).flatMap((spot) => [
    spot.insurance_net,
    ...spot.hands.map((hand) => hand.net),
  ]);
  nets.push(...sides.map((wager) => wager?.net ?? 0));
  return nets.map(Number).reduce((sum, net) => sum + net, 0) > 0 ? "win" : null;
}
