// A step's lesson, and a casino test's result.

import { cardRow } from "../art/card-row.js";
import { make } from "../core/dom.js";

/** @param {string} words */
const paragraph = (words) => make("p", {}, words);

/** @type {(title: string, lines: string[]) => HTMLElement} */
function folded(title, lines) {
  const items = lines.map((line) => make("li", {}, line));
  return make("details", {}, make("summary", {}, title), make("ul", {}, ...items));
}

/** Its cards are the example that its last paragraph is about.
 * @type {(lesson: Lesson, offer: (label: string) => Node | string) => (Node | string)[]} */
export function lessonParts(lesson, offer) {
  const rows = lesson.cards.map(([whose, cards]) => cardRow(whose, cards, true));
  return [
    lesson.warning && make("p", { class: "caution" }, lesson.warning),
    lesson.offer && offer(lesson.offer),
    ...lesson.words.map(paragraph),
    rows.length ? make("div", { class: "stage" }, ...rows) : "",
    ...lesson.lists.map(([title, lines]) => folded(title, lines)),
  ];
}

/** @param {TestResult} result */
export function resultParts({ headline, parts, lines, mistakes, note }) {
  const losses = parts.map(([label, amount]) =>
    make("div", {}, make("dt", {}, label), make("dd", {}, amount)),
  );
  return [
    make("p", { class: "headline" }, headline),
    make("dl", {}, ...losses),
    ...lines.map(paragraph),
    mistakes.length ? folded("Your mistakes", mistakes) : "",
    make("p", { class: "note" }, note),
    make("h3", {}, "The test"),
  ];
}
