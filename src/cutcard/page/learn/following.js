// Asking for a simulation's figures. Each answer has more rounds behind it, until they settle.

import { pause } from "../core/dom.js";

const LATER_MILLISECONDS = 700;

/** Gives the function to call when the question has changed. It stops once `page` is out of sight.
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
      if (again === "later") await pause(LATER_MILLISECONDS);
    }
    isAsking = false;
  };
}
