// Asking again for what takes time: the figures of a simulation, and indices.

import { pause } from "../core/dom.js";

export const RETRY_MILLISECONDS = 700;

/** Each answer has more rounds behind it, until they settle.
 * Gives the function to call when the question has changed. It stops once `page` is out of sight.
 * @type {(app: App, page: HTMLElement, question: () => object,
 *   show: (result: any, error: string | null) => void) => () => Promise<void>} */
export function followAnswers(app, page, question, show) {
  let [isAsking, hasChanged] = [false, false];
  return async function follow() {
    hasChanged = true;
    page.classList.add("outdated");
    if (isAsking) return;
    isAsking = true;
    let again = null;
    while ((again || hasChanged) && page.offsetParent) {
      hasChanged = false;
      const { result, error } = await app.ask(question(), true);
      if (hasChanged) continue; // so this answers an older question
      page.classList.remove("outdated");
      show(result, error);
      again = result?.again;
      if (again === "later") await pause(RETRY_MILLISECONDS);
    }
    isAsking = false;
  };
}

/** Keeps `show` up to date with the plan's indices, for as long as `within` is in sight.
 * @type {(app: App, type: string, within: HTMLElement, show: (plan: PlanLines) => void) => () => Promise<void>} */
export function followPlan(app, type, within, show) {
  let refresh = 0;
  return async function follow() {
    const { result } = await app.ask({ type }, true);
    clearTimeout(refresh);
    if (!result || !within.offsetParent) return;
    show(result);
    if (result.progress !== null) refresh = setTimeout(follow, RETRY_MILLISECONDS);
  };
}
