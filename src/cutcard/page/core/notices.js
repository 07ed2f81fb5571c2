// What the page has to say beside the game: refusals, notices, and whatever is wrong just now.
//
// All are in one list, which is on the rail or else in the open dialog. No frame clears any of them.

import { setIcon } from "../art/icons.js";
import { byId, make } from "./dom.js";

const REFUSAL = "refusal";
const READING_MILLISECONDS = 3000;

/** @typedef {[label: string, act: () => Promise<boolean>]} Answer */

/** Each notice that goes by itself, with the time after which an accepted action clears it.
 * @type {Map<string, number>} */
const readBy = new Map();

/** It stays until something else has been done.
 * @param {string} words */
export function refuse(words) {
  show(REFUSAL, "refusal", words, closeButton(REFUSAL));
  readBy.set(REFUSAL, performance.now());
}

export const clearRefusal = () => dismiss(REFUSAL);

/** A later notice on the same topic takes its place. One with no topic, or with an answer, stays
 * until it is closed.
 * @type {(words: string, topic: string, answer?: Answer) => void} */
export function notify(words, topic, answer) {
  const key = topic || words;
  readBy.delete(key);
  if (!words) return dismiss(key);
  show(key, "notice", words, ...(answer ? [answerButton(key, answer)] : []), closeButton(key));
  if (topic && !answer) readBy.set(key, performance.now() + READING_MILLISECONDS);
}

/** Something that is so until it is warned of again with no words.
 * @type {(topic: string, words: string) => void} */
export function warn(topic, words) {
  const shown = find(topic)?.firstElementChild;
  if (!words) dismiss(topic);
  else if (!shown) show(topic, "warning", words);
  else if (shown.textContent !== words) shown.textContent = words;
}

/** Call it as an action is sent. Gives the function that clears what had been read by then. */
export function noteWhatIsRead() {
  const read = [...readBy].filter(([, time]) => time <= performance.now());
  const lines = read.map(([topic]) => find(topic));
  return () => {
    for (const line of lines) line?.remove();
  };
}

/** A dialog covers the rest of the page, so the list goes with it. */
export function keepNoticesInSight() {
  const [dialog, list] = [document.querySelector("dialog[open]"), byId("notices")];
  if (dialog) dialog.append(list);
  else byId("rail-words").prepend(list);
}

/** @type {(topic: string, kind: string, words: string, ...buttons: HTMLElement[]) => void} */
function show(topic, kind, words, ...buttons) {
  dismiss(topic);
  const live = topic === "countdown" ? "off" : kind === "refusal" ? "assertive" : "polite";
  const attributes = { class: kind, "data-topic": topic, "aria-live": live };
  byId("notices").prepend(make("div", attributes, make("p", {}, words), ...buttons));
  byId("notices").firstElementChild?.scrollIntoView({ block: "nearest" });
}

/** @param {string} topic */
const find = (topic) => byId("notices").querySelector(`[data-topic="${CSS.escape(topic)}"]`);

/** @param {string} topic */
const dismiss = (topic) => find(topic)?.remove();

/** @param {string} topic */
function closeButton(topic) {
  const attributes = { type: "button", class: "dismiss", "aria-label": "Dismiss" };
  const button = make("button", { ...attributes, "data-leaves-edits": "" });
  setIcon(button, "close");
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", () => dismiss(topic));
  return button;
}

/** @type {(topic: string, answer: Answer) => HTMLElement} */
function answerButton(topic, [label, act]) {
  const button = make("button", { type: "button", class: "answer" }, label);
  button.addEventListener("click", async () => (await act()) && dismiss(topic));
  return button;
}
