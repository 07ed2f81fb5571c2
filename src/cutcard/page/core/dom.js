// Small helpers for the page. Text always goes in as text, never as markup.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * A drawing, from markup that the page itself made.
 * @param {string} viewBox
 * @param {string} markup
 */
export function drawing(viewBox, markup) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("aria-hidden", "true");
  svg.innerHTML = markup;
  return svg;
}

/**
 * @template {HTMLElement} Placed
 * @param {Placed} element
 * @param {Box} box
 */
export function place(element, { x, y, w, h }) {
  element.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px)`;
  element.style.width = `${Math.round(w)}px`;
  element.style.height = `${Math.round(h)}px`;
  return element;
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** @param {number} time as `Date.now` gave it */
export const secondsSince = (time) => Math.max(Date.now() - time, 0) / 1000;

/** @type {(choice: string[]) => HTMLElement} */
export const option = ([value, words]) => make("option", { value }, words);

/** @type {(name: string, content: Blob) => void} */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(id: string, lines: string[], tag?: "li" | "p") => void} */
export const fillList = (id, lines, tag = "li") =>
  byId(id).replaceChildren(...lines.map((line) => make(tag, {}, line)));
