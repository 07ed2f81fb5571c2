// Making words fit their room without going under the smallest size that can be read.

import { make } from "../core/dom.js";

export const SMALLEST_TEXT = 12; // pixels

/** Each is tried on the labels that are still too wide.
 * @type {((label: HTMLElement, share: number) => void)[]} */
const REMEDIES = [
  (label, share) => {
    const size = Number.parseFloat(label.style.fontSize) * share * 0.98;
    label.style.fontSize = `${Math.max(size, SMALLEST_TEXT)}px`;
  },
  (label) => label.classList.add("tight"),
  (label) => label.querySelector(".stake, .plate span")?.remove(),
  (label) => label.querySelector(".figures > .total")?.remove(),
  (label) => label.querySelector(".side-result span")?.remove(),
];

/** @param {HTMLElement[]} labels */
export function makeFit(labels) {
  let left = labels;
  for (const remedy of REMEDIES) {
    // Every measure before any change, so that the page is laid out once for each remedy.
    const shares = new Map(left.map((label) => [label, shareThatFits(label)]));
    left = left.filter((label) => Number(shares.get(label)) < 1);
    for (const label of left) remedy(label, Number(shares.get(label)));
  }
}

/** @param {HTMLElement} label */
function shareThatFits(label) {
  const content = /** @type {HTMLElement | null} */ (label.querySelector(".fitted"));
  return content ? label.clientWidth / content.offsetWidth : 1;
}

/** Gives the function that measures bold text of this size. */
export function ruler() {
  const canvas = /** @type {CanvasRenderingContext2D} */ (make("canvas").getContext("2d"));
  const family = getComputedStyle(document.body).fontFamily;
  /** @type {(text: string, size: number) => number} */
  return (text, size) => {
    canvas.font = `600 ${size}px ${family}`;
    return canvas.measureText(text).width;
  };
}

/** The longest form of a name that fits, and that could be nobody else's.
 * @type {(name: string, everyone: string[], fits: (text: string) => boolean) => string} */
export function shortName(name, everyone, fits) {
  if (fits(name)) return name;
  const letters = [...name];
  const others = everyone.filter((other) => other !== name);
  for (let kept = letters.length - 1; kept > 0; kept--) {
    for (let ending = 0; ending < kept; ending++) {
      const head = letters.slice(0, kept - ending).join("");
      const tail = letters.slice(letters.length - ending).join("");
      const isShared = others.some((other) => other.startsWith(head) && other.endsWith(tail));
      if (!isShared && fits(`${head}…${tail}`)) return `${head}…${tail}`;
    }
  }
  return `${everyone.indexOf(name) + 1}. ${letters[0]}…`;
}
