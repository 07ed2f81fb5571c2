// What the plots share. Each is drawn in a box of 100 by 100, and stretched to fit.

import { drawing, make } from "../core/dom.js";

/** @type {(low: number, high: number) => (value: number) => number} */
export const heightIn = (low, high) => (value) => 97 - ((value - low) / (high - low || 1)) * 94;

/** @type {(kind: string, points: number[][]) => string} */
export const line = (kind, points) => `<polyline class="${kind}" points="${points.join(" ")}"/>`;

/** A tick is its place, how much of its words lies to the left of that, and the words.
 * @type {(markup: string, scale: string[], ticks: [number, number, string][], key: string) => HTMLElement} */
export function plot(markup, scale, ticks, key) {
  const svg = drawing("0 0 100 100", markup);
  svg.setAttribute("preserveAspectRatio", "none");
  const labels = ticks.map(([place, before, words]) => {
    const label = make("span", {}, words);
    Object.assign(label.style, { left: `${place}%`, translate: `${-before}%` });
    return label;
  });
  const ends = make("div", {}, ...scale.map((words) => make("span", {}, words)));
  return make(
    "figure",
    {},
    make("div", { class: "plot" }, ends, svg),
    make("div", { class: "axis" }, ...labels),
    make("figcaption", { class: "note" }, key),
  );
}
