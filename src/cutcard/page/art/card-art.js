// Card faces and the back, on a 100 by 140 grid.

import { drawing } from "../core/dom.js";
import { court, crown } from "./court-art.js";
import { inkOf, pip } from "./suit-art.js";

const PAPER = `<rect x=".5" y=".5" width="99" height="139" rx="8" fill="#fdfbf4" stroke="#bdb7a6"/>`;

/** Heights of the pips in the two side columns, and in the middle one.
 * @type {Record<string, number[][]>} */
const PIPS = {
  2: [[], [32, 108]],
  3: [[], [32, 70, 108]],
  4: [[32, 108], []],
  5: [[32, 108], [70]],
  6: [[32, 70, 108], []],
  7: [[32, 70, 108], [51]],
  8: [
    [32, 70, 108],
    [51, 89],
  ],
  9: [[30, 57, 83, 110], [70]],
  10: [
    [30, 57, 83, 110],
    [43.5, 96.5],
  ],
};

/**
 * A small card is all index, so that it still reads.
 * @param {string} card
 * @param {boolean} small
 */
export function cardFace(card, small) {
  const [rank, suit] = [card.slice(0, -1), card.slice(-1)];
  if (small) {
    const middle = "JQK".includes(rank) ? crown() + pip(suit, 66, 113, 34) : pip(suit, 66, 104, 50);
    const corner = index(rank, suit, 22, 45, 50) + pip(suit, 22, 68, 30);
    return drawing("0 0 100 140", PAPER + corner + middle);
  }
  const corner = index(rank, suit, 14, 27, 27) + pip(suit, 14, 40, 16);
  const corners = `${corner}<g transform="rotate(180 50 70)">${corner}</g>`;
  return drawing("0 0 100 140", PAPER + body(rank, suit) + corners);
}

export function cardBack() {
  const diamonds = [];
  for (let y = 16; y <= 124; y += 12) {
    for (let x = 20; x <= 80; x += 12) diamonds.push(`M${x} ${y - 5}l5 5-5 5-5-5z`);
  }
  return drawing(
    "0 0 100 140",
    `${PAPER}<rect x="5" y="5" width="90" height="130" rx="5" fill="#7d1829"/>
    <rect x="9" y="8.5" width="82" height="123" rx="3" fill="none" stroke="#e0ac3c"/>
    <path d="${diamonds.join("")}" fill="#962236" stroke="#c98a4a" stroke-width=".5"/>
    <circle cx="50" cy="70" r="21" fill="#7d1829" stroke="#e0ac3c" stroke-width="1.5"/>
    <circle cx="50" cy="70" r="17.5" fill="none" stroke="#e0ac3c" stroke-width=".6"/>
    ${pip("S", 50, 69.5, 22, false, "#f2cf7a")}`,
  );
}

/** @type {(rank: string, suit: string, x: number, y: number, size: number) => string} */
function index(rank, suit, x, y, size) {
  const narrowed = "10Q".includes(rank) ? `textLength="${size * 0.78}"` : "";
  return `<text x="${x}" y="${y}" font-size="${size}" fill="${inkOf(suit)}" ${narrowed}
    lengthAdjust="spacingAndGlyphs" text-anchor="middle">${rank}</text>`;
}

/** @type {(rank: string, suit: string) => string} */
function body(rank, suit) {
  if (rank === "A") {
    const ring = `<circle cx="50" cy="70" r="29" fill="none" stroke="#e0ac3c" stroke-width=".8"/>`;
    return ring + pip(suit, 50, 70, 40);
  }
  if (!PIPS[rank]) return court(rank, suit);
  const [sides, middle] = PIPS[rank];
  const size = sides.length === 4 ? 18 : 21;
  /** @type {(x: number, heights: number[]) => string} */
  const column = (x, heights) => heights.map((y) => pip(suit, x, y, size, y > 70)).join("");
  return column(36, sides) + column(64, sides) + column(50, middle);
}
