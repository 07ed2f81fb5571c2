// Keeps the site for offline play, and lets a new version take over between rounds.

import { inPlay } from "../../page/core/state.js";
import { HOME } from "./home.js";
import { showNotice } from "./notice.js";

const QUIET_MILLISECONDS = 3000; // so that a result can be read, and no tap is lost
const LOOK_MILLISECONDS = 500;
const LONGEST_SWAP_MILLISECONDS = 5000;

/** @type {(state: State, isIdle: () => boolean, stop: () => void) => Promise<void>} */
export async function keepUpToDate(state, isIdle, stop) {
  const workers = navigator.serviceWorker;
  const registration = await workers?.register(new URL("service-worker.js", HOME)).catch(() => {});
  if (!registration) return;
  let lastBusy = Date.now();

  function isBetweenRounds() {
    const isInUse = document.querySelector("dialog[open], input:focus") || state.countCheck;
    if (!isIdle() || isInUse || state.busy || inPlay(state.latest.scene)) lastBusy = Date.now();
    return Date.now() - lastBusy > QUIET_MILLISECONDS;
  }

  const looking = setInterval(() => {
    if (!(isBetweenRounds() && registration.waiting && registration.active)) return;
    clearInterval(looking);
    stop();
    showNotice("Opening the new version. Your game is kept.");
    workers.addEventListener("controllerchange", () => location.reload());
    setTimeout(() => location.reload(), LONGEST_SWAP_MILLISECONDS);
    registration.waiting.postMessage("take over");
  }, LOOK_MILLISECONDS);

  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, () => (lastBusy = Date.now()), true);
  // An app on a home screen is seldom loaded again, which is when a browser looks by itself.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
}
