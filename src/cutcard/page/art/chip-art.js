// Casino chips: one seen from above, and a stack.

import { drawing } from "../core/dom.js";

const MOST_IN_A_STACK = 7;
const WIDE_ENOUGH_FOR_FIGURES = 68; // pixels
const WIDE_ENOUGH_FOR_FREE = 42;

/** Each value in cents, with its clay and its edge spots.
 * @type {[number, string, string][]} */
const CHIPS = [
  [10000000, "#7a4a21", "#f6e3b4"],
  [1000000, "#1b8f9c", "#fdfbf4"],
  [100000, "#e2a317", "#3a2a08"],
  [50000, "#6f3fb0", "#fdfbf4"],
  [20000, "#b8327a", "#fdfbf4"],
  [10000, "#1c2026", "#fdfbf4"],
  [5000, "#1f62c4", "#fdfbf4"],
  [2500, "#1a9150", "#fdfbf4"],
  [500, "#c9252f", "#fdfbf4"],
  [100, "#e9e6dc", "#1f62c4"],
  [1, "#c98a5c", "#fdfbf4"],
];

/** @param {number} cents */
export const chip = (cents) => drawing("-50 -50 100 100", face(cents));

/** Its chips have no figures where those would be too small to read.
 * @type {(cents: number, pixels: number) => SVGElement} */
export function chipStack(cents, pixels) {
  const values = [];
  let left = cents;
  for (const [value] of CHIPS) {
    while (left >= value && values.length < MOST_IN_A_STACK) {
      values.push(value);
      left = value === 1 ? 0 : left - value;
    }
  }
  const chips = values.map((value, height) => {
    const [, clay, spots] = colours(value);
    return `<g transform="translate(${(height % 2) * 2 - 1} ${4 * values.length - 8 * height - 8})">
      <circle cy="8" r="48" fill="${clay}"/>
      <circle cy="8" r="43" fill="none" stroke="${spots}" stroke-width="10" stroke-dasharray="15 30"/>
      <circle cy="8" r="48" fill="#0006"/>${face(value, pixels >= WIDE_ENOUGH_FOR_FIGURES)}</g>`;
  });
  return drawing("-68 -68 136 136", chips.join(""));
}

/** A free bet: a gold token, which is no chip.
 * @param {number} pixels */
export function freeToken(pixels) {
  const words = pixels >= WIDE_ENOUGH_FOR_FREE ? "FREE" : "F";
  return drawing(
    "-50 -50 100 100",
    `<path d="M-19-46h38l27 27v38L19 46h-38l-27-27v-38z" fill="#ffd75e" stroke="#7a5608" stroke-width="4"/>
    <text y="2" font-size="${words.length > 1 ? 29 : 64}" text-anchor="middle" dominant-baseline="central"
      fill="#3a2a08">${words}</text>`,
  );
}

/** @param {number} cents */
const colours = (cents) => CHIPS.find(([value]) => value <= cents) ?? CHIPS[0];

/** @type {(cents: number, withFigures?: boolean) => string} */
function face(cents, withFigures = true) {
  const [, clay, spots] = colours(cents);
  const label = cents < 100 ? "¢" : cents < 100000 ? `${cents / 100}` : `${cents / 100000}k`;
  return `<circle r="48" fill="${clay}" stroke="#0005"/>
    <circle r="42.5" fill="none" stroke="${spots}" stroke-width="10" stroke-dasharray="15 29.5"/>
    <circle r="33" fill="none" stroke="${spots}" stroke-width="1.5" stroke-dasharray="4 4.64"/>
    <circle r="29" fill="#fdfbf4"/>
    <text y="1" font-size="${label.length > 2 ? 26 : 32}" text-anchor="middle"
      dominant-baseline="central" fill="#171b22">${withFigures ? label : ""}</text>`;
}
