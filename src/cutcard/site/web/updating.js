// Keeps the site for offline play, and swaps in a new version between rounds.

import { inPlay } from "../../page/core/state.js";
import { HOME } from "./home.js";

const QUIET_MILLISECONDS = 3000; // so that a result can be read, and no tap is lost
const LOOK_MILLISECONDS = 500;
const LONGEST_SWAP_MILLISECONDS = 5000;
const workers = navigator.serviceWorker;

/** @param {Promise<unknown>} coachIsHere so that it is not downloaded twice */
export async function keepForOffline(coachIsHere) {
  const registered = await workers?.register(new URL("service-worker.js", HOME)).catch(() => {});
  await coachIsHere;
  if (registered) (await workers.ready).active?.postMessage("fetch the rest");
  // Without its last slash the address is outside the worker's scope. A host redirects it, and
  // once the browser has cached that redirect, it follows it offline too.
  if (HOME.pathname !== "/") fetch(HOME.href.slice(0, -1)).catch(() => {});
}

/** Once a new version is here and `isTime` says so, call `onSwap` and load that version.
 * @type {(isTime: () => boolean, onSwap?: () => void) => void} */
export function swapWhen(isTime, onSwap) {
  const looking = setInterval(async () => {
    const registration = await workers?.getRegistration(HOME).catch(() => undefined);
    if (!(isTime() && registration?.waiting && registration.active)) return;
    clearInterval(looking);
    onSwap?.();
    workers.addEventListener("controllerchange", () => location.reload());
    setTimeout(() => location.reload(), LONGEST_SWAP_MILLISECONDS);
    registration.waiting.postMessage("swap");
  }, LOOK_MILLISECONDS);
}

/** Gives a function that says whether the table has been left alone between rounds.
 * @type {(state: State, isIdle: () => boolean) => () => boolean} */
export function watchForALull(state, isIdle) {
  let lastBusy = Date.now();
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, () => (lastBusy = Date.now()), true);
  // An app on a home screen is seldom loaded again, which is when a browser looks by itself.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && workers?.controller)
      workers.ready.then((registration) => registration.update()).catch(() => {});
  });
  return () => {
    const isInUse = document.querySelector("dialog[open], input:focus") || state.countCheck;
    if (!isIdle() || isInUse || state.busy || inPlay(state.latest.scene)) lastBusy = Date.now();
    return Date.now() - lastBusy > QUIET_MILLISECONDS;
  };
}
