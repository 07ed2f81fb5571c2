// One go at one drill. The session keeps none of it, so it outlasts a restart.

import { cardRow } from "../art/card-row.js";
import { measuredTray } from "../art/shoe-art.js";
import { byId, field, make, pause, secondsSince } from "../core/dom.js";
import { cardName } from "../core/format.js";
import { query } from "../core/requests.js";
import { RETRY_MILLISECONDS } from "./following.js";
import { setUpSteppers } from "./steppers.js";

/** `goOn` is called with what the course has next, when the learner takes it up.
 * @type {(app: App, goOn: (activity: Activity) => void) => DrillView} */
export function setUpDrill(app, goOn) {
  let sitting = { drill: "", hand: "", player: "" };
  let soFar = /** @type {number[] | null} */ (null);
  let nextAtTheStart = "";
  /** @type {Question["id"] | null} */
  let asked = null;
  let askedAt = 0;
  let turn = 0; // counts questions, so that nothing more is shown of one that has been left

  /** @type {DrillView["start"]} */
  function start(chosen, title, task, next) {
    [sitting, soFar, asked, nextAtTheStart] = [chosen, null, null, JSON.stringify(next)];
    byId("drill-title").textContent = title;
    byId("drill-score").textContent = byId("drill-progress").textContent = "";
    byId("drill-stage").replaceChildren();
    awaitAnswer(null, task);
    offerNext("Start");
  }

  /** @returns {Promise<void>} */
  async function askQuestion(meanwhile = "One moment…") {
    const mine = ++turn;
    byId("drill").focus();
    byId("drill-stage").replaceChildren();
    awaitAnswer(null, meanwhile);
    const reply = await query(app, { type: "question", ...sitting, last_item: asked?.item });
    const question = /** @type {Question | undefined} */ (reply.result);
    if (mine !== turn) return;
    awaitAnswer(null, "");
    if (!question) return offerNext("Try again");
    if (question.waiting) {
      awaitAnswer(null, question.waiting);
      await pause(RETRY_MILLISECONDS);
      return mine === turn ? askQuestion(question.waiting) : undefined;
    }

    const { countdown_pace, time_limits } = app.state.you.preferences;
    const flashes = time_limits === "none" ? [] : question.flashes;
    askedAt = Date.now();
    for (const [i, card] of flashes.entries()) {
      byId("drill-stage").replaceChildren(cardRow(`${i + 1} of ${flashes.length}`, [card]));
      await pause(1000 * Number(countdown_pace));
      if (mine !== turn) return;
    }
    byId("drill-stage").replaceChildren(...(flashes.length ? [] : picturesFor(question)));
    asked = question.id;
    field("drill-answer").dataset.step = `${question.step}`;
    awaitAnswer(question, question.prompt);
  }

  /** @type {(question: Question | null, prompt: string) => void} */
  function awaitAnswer(question, prompt) {
    const spoken = make("span", { class: "unseen" }, question ? inWords(question) : "");
    byId("drill-prompt").replaceChildren(spoken, prompt);
    byId("drill-prompt").className = "";
    byId("drill-next").hidden = byId("drill-onward").hidden = true;
    const choices = question ? [...question.choices, ...question.numbers] : [];
    const buttons = choices.map(([typed, key, label]) => {
      const button = make("button", { type: "button", "data-key": key }, label);
      button.addEventListener("click", () => answer(typed));
      return button;
    });
    byId("drill-choices").replaceChildren(...buttons);
    // A number is quicker to type than to reach, where there is a keyboard.
    const hasKeys = matchMedia("(hover: hover)").matches;
    const isTyped = question && !question.choices.length && (hasKeys || !buttons.length);
    byId("drill-form").hidden = !isTyped;
    field("drill-answer").value = "";
    // A phone's keyboard would cover the cards.
    if (isTyped && (hasKeys || !byId("drill-stage").childElementCount))
      field("drill-answer").focus();
  }

  /** @param {string} typed */
  async function answer(typed) {
    if (byId("drill").ariaBusy === "true") return;
    byId("drill").ariaBusy = "true";
    const [mine, seconds, { drill, player }] = [turn, secondsSince(askedAt), sitting];
    const given = { question: asked, answer: typed, seconds, so_far: soFar };
    const { result } = await query(app, { type: "answer", drill, player, ...given });
    byId("drill").ariaBusy = "false";
    if (!result || mine !== turn) return;
    soFar = result.so_far;
    app.state.you.preferences.countdown_pace = result.pace;
    awaitAnswer(null, result.verdict);
    byId("drill-prompt").className = result.right ? "right" : "wrong";
    byId("drill-progress").textContent = result.progress;
    byId("drill-score").textContent = `${player}: ${result.score}`;
    const next = /** @type {Activity} */ (result.next);
    const isThis = next.drill === drill && next.hand === sitting.hand;
    if (isThis || JSON.stringify(next) === nextAtTheStart) return offerNext("Next");
    offerNext("Keep practising", false);
    Object.assign(byId("drill-onward"), { hidden: false, onclick: () => goOn(next) });
    byId("drill-onward").textContent = `Next: ${next.label}`;
    byId("drill-onward").focus();
  }

  byId("drill-next").addEventListener("click", () => askQuestion());
  byId("drill-form").addEventListener("submit", (event) => {
    event.preventDefault();
    answer(field("drill-answer").value || "0");
  });
  setUpSteppers(field("drill-answer"));
  byId("learn").addEventListener("close", () => turn++);
  byId("learn").addEventListener("keydown", (event) => {
    const choice = [...byId("drill-choices").querySelectorAll("button")].find(
      (button) => button.dataset.key === event.key.toUpperCase() && button.offsetParent,
    );
    if (!(event.ctrlKey || event.metaKey || event.altKey)) choice?.click();
  });
  return { start, stop: () => turn++ };
}

/** @type {(label: string, isPrimary?: boolean) => void} */
function offerNext(label, isPrimary = true) {
  byId("drill-next").textContent = label;
  byId("drill-next").classList.toggle("primary", isPrimary);
  byId("drill-next").hidden = false;
  byId("drill-next").focus();
}

/** @param {Question} question */
function picturesFor({ piles, flashes, tray }) {
  if (flashes.length) return flashes.map((card) => cardRow("", [card], true));
  const isCrowded = piles.flatMap(([, cards]) => cards).length > 4;
  if (!tray) return piles.map(([whose, cards]) => cardRow(whose, cards, isCrowded));
  const [discarded, size, decks] = tray;
  const described = { role: "img", "aria-label": trayWords(tray) };
  return [make("div", { class: "tray", ...described }, measuredTray({ discarded, size }, decks))];
}

/** What the pictures show, so that a screen reader says it with the question.
 * @param {Question} question */
function inWords({ piles, tray }) {
  const hands = piles.map(([whose, cards]) => `${whose} ${cards.map(cardName).join(", ")}. `);
  return tray ? `${trayWords(tray)}. ` : hands.join("");
}

/** @param {number[]} tray */
const trayWords = ([discarded, size]) => `Tray ${Math.round((100 * discarded) / size)}% full`;
