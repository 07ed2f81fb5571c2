// The shoe and the discard tray, with their cards seen edge on.

import { drawing } from "../core/dom.js";

const [FLOOR, DEPTH] = [128, 112];

/** @type {(bottom: number, height: number) => string} */
function pile(bottom, height) {
  const edges = [];
  for (let y = bottom - 2; y > bottom - height; y -= 2.4) edges.push(`M17 ${y}h66`);
  return `<rect x="17" y="${bottom - height}" width="66" height="${height}" fill="#f4efe0"/>
    <path d="${edges.join("")}" stroke="#b5ad98" stroke-width=".6"/>`;
}

/** @param {Scene["shoe"]} shoe */
export function shoeDrawing({ size, left, behind_cut }) {
  const depth = (DEPTH - 22) / size;
  const [mouth, height] = [FLOOR - 22, left * depth];
  const cutAt = behind_cut === null || left <= behind_cut ? null : (left - behind_cut) * depth;
  const cutCard =
    cutAt === null
      ? ""
      : `<rect x="13" y="${mouth - cutAt - 2}" width="74" height="4" fill="#ffc629"/>`;
  return drawing(
    "0 0 100 150",
    `<rect x="6" y="4" width="88" height="140" rx="9" fill="#17110d" stroke="#5a4630" stroke-width="2"/>
    ${pile(mouth, height)}${cutCard}
    <path d="M17 ${mouth - height}h66l-6-7H23z" fill="#6b5a48"/>
    ${left ? `<rect x="17" y="${mouth}" width="66" height="34" rx="3" fill="#7d1829" stroke="#f4efe0" stroke-width="2.5"/>` : ""}
    <path d="M7 ${mouth - 1}h86v30a9 9 0 0 1-9 9H72c0-32-44-32-44 0H16a9 9 0 0 1-9-9z"
      fill="#2b1d13" stroke="#c9a457" stroke-width="1.2"/>`,
  );
}

/** Seen level, so that the pile is as high as it looks, and a whole shoe reaches the brim.
 * @param {Pick<Scene["shoe"], "size" | "discarded">} shoe */
const tray = ({ size, discarded }) =>
  `<path d="M12 ${FLOOR - DEPTH}V${FLOOR}h76V${FLOOR - DEPTH}" fill="#fff1" stroke="#fff7" stroke-width="1.5"/>
  ${pile(FLOOR, (DEPTH * discarded) / size)}
  <rect x="5" y="${FLOOR}" width="90" height="14" rx="4" fill="#2b1d13" stroke="#c9a457" stroke-width="1.2"/>`;

/** @param {Pick<Scene["shoe"], "size" | "discarded">} shoe */
export const trayDrawing = (shoe) => drawing("0 0 100 150", tray(shoe));

/** With a mark for each deck, and one for full.
 * @type {(shoe: Pick<Scene["shoe"], "size" | "discarded">, decks: number) => SVGElement} */
export function measuredTray(shoe, decks) {
  const marks = Array.from({ length: decks }, (_, i) => FLOOR - (DEPTH * (i + 1)) / decks);
  return drawing(
    "0 0 100 150",
    `${tray(shoe)}<path d="${marks.map((y) => `M5 ${y}h11M84 ${y}h11`).join("")}" stroke="#f2cf7a"/>
    <path d="M16 ${FLOOR - DEPTH}h68" stroke="#f2cf7a" stroke-dasharray="3 3"/>
    <text x="50" y="11" font-size="11" text-anchor="middle" fill="#f2cf7a">Full: ${decks} decks</text>`,
  );
}
