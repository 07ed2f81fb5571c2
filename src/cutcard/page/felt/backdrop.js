// The table itself: felt, rail, and the rules printed along the arc.

import { byId, drawing } from "../core/dom.js";
import { SMALLEST_TEXT } from "./fitting.js";

const LETTER_WIDTH = 0.5; // of the font's size, on average

/** @returns {(layout: Layout, printed: string[]) => void} */
export function setUpBackdrop() {
  let drawn = "";
  return (layout, printed) => {
    const key = JSON.stringify([layout.width, layout.height, layout.rise, layout.print, printed]);
    if (key !== drawn) drawBackdrop(layout, printed);
    drawn = key;
  };
}

/** @type {(layout: Layout, printed: string[]) => void} */
function drawBackdrop({ width, height, unit, rail, rise, print }, printed) {
  /** A curve like the rail's, through this height at the middle.
   * @param {number} y */
  const curve = (y) =>
    `M${-width / 10} ${y - rise * 1.44}Q${width / 2} ${y + rise * 1.44} ${width * 1.1} ${y - rise * 1.44}`;
  /** @type {(y: number, stroke: string, thick: number) => string} */
  const band = (y, stroke, thick) =>
    `<path d="${curve(y)}" fill="none" stroke="${stroke}" stroke-width="${thick}"/>`;

  const edge = height - rail / 2;
  const lines = printedLines(printed, print, unit, Math.min(width * 0.94, 62 * unit));
  const svg = drawing(
    `0 0 ${width} ${height}`,
    `${band(edge - rail * 0.5, "#0003", rail * 1.4)}${band(edge - rail * 0.5, "#0003", rail * 0.6)}
    <path d="${curve(edge)}V${height + 1}H${-width}z" fill="#0c1210"/>
    ${band(edge, "#2b170d", rail)}${band(edge - rail * 0.08, "#4a2916", rail * 0.62)}
    ${band(edge - rail * 0.16, "#68401f", rail * 0.2)}${band(edge - rail / 2, "#c9a457", 1.5)}
    ${lines
      .map(
        ({ y, size, kind }, i) => `<path id="arc${i}" d="${curve(y)}" fill="none"/>
        <text class="${kind}" font-size="${size}"><textPath href="#arc${i}" startOffset="50%"/></text>`,
      )
      .join("")}`,
  );
  byId("backdrop").replaceChildren(svg);
  svg.querySelectorAll("textPath").forEach((path, i) => {
    // What cannot be printed large enough is left off, from the end. Help has every rule.
    const { words, size, room } = lines[i];
    const parts = words.split(" · ");
    let fitted = 0;
    for (; parts.length && fitted < SMALLEST_TEXT; parts.pop()) {
      path.textContent = parts.join(" · ");
      fitted = size * Math.min(room / path.getComputedTextLength(), 1);
    }
    path.parentElement?.setAttribute("font-size", `${Math.max(fitted, SMALLEST_TEXT)}`);
  });
}

/** @type {(printed: string[], box: Box, unit: number, room: number) =>
 *   {words: string, y: number, size: number, kind: string, room: number}[]} */
function printedLines([payout, dealer, rest], { y, h }, unit, room) {
  if (h < 3 * unit) {
    // The last parts are the first to be left off, so a variant's name and own rule come first.
    const [[pays, ...game], [draws, ...own]] = [payout.split(" · ").reverse(), dealer.split(" · ")];
    return [
      {
        words: [...game, ...own, pays, draws].join(" · "),
        y: y + h * 0.65,
        size: Math.max(unit * 0.9, SMALLEST_TEXT),
        kind: "rule",
        room,
      },
    ];
  }
  const size = h / 6;
  const smallPrint = inLines(rest, room / (Math.max(size * 0.75, SMALLEST_TEXT) * LETTER_WIDTH));
  const heights = smallPrint.length > 1 ? [1.5, 2.9, 4.2, 5.45] : [2.1, 3.7, 5.2];
  /** @type {[words: string, share: number, kind: string][]} */
  const lines = [
    [payout.toUpperCase(), smallPrint.length > 1 ? 1.4 : 1.75, "payout"],
    [dealer, smallPrint.length > 1 ? 0.95 : 1.1, "rule"],
  ];
  for (const words of smallPrint) lines.push([words, 0.85, "small-print"]);
  return lines.map(([words, share, kind], i) => {
    const least = Math.max(size * share, SMALLEST_TEXT);
    return { words, y: y + size * heights[i], size: least, kind, room };
  });
}

/** One line if it has at most so many letters, and otherwise two.
 * @type {(printed: string, letters: number) => string[]} */
function inLines(printed, letters) {
  if (printed.length <= letters) return [printed];
  const cut = printed.lastIndexOf(" · ", letters);
  return cut < 0 ? [printed] : [printed.slice(0, cut), printed.slice(cut + 3)];
}
