// The drills. The session asks and marks; this shows the question and takes the answer.

import { cardRow } from "../art/card-row.js";
import { measuredTray } from "../art/shoe-art.js";
import { byId, field, make, pause, secondsSince } from "../core/dom.js";
import { partOf, showList } from "../core/forms.js";
import { query } from "../core/requests.js";
import { setUpSteppers } from "./steppers.js";

const RETRY_MILLISECONDS = 700; // while indices are being worked out

/** Gives the function that shows the list of them.
 * @type {(app: App, player: () => string) => () => Promise<void>} */
export function setUpDrills(app, player) {
  /** One go at one drill. The session keeps none of it, so it outlasts a restart. */
  let sitting = { drill: "", player: "", so_far: /** @type {number[] | null} */ (null) };
  /** @type {Question["id"] | null} */
  let asked = null;
  let askedAt = 0;
  let turn = 0; // counts questions, so that nothing more is shown of one that has been left

  async function showDrills() {
    turn++;
    byId("drill").hidden = true;
    byId("drill-menu").hidden = false;
    const { result } = await query(app, { type: "scores", player: player() });
    if (!result) return;
    const drills = /** @type {string[][]} */ (result.drills);
    showList(
      byId("drill-list"),
      drills,
      ([name]) => name,
      entry,
      (row, [, , score, task]) => {
        partOf(row, "small").textContent = score;
        row.dataset.task = task;
      },
    );
    byId("drill-checks").textContent = result.checks;
  }

  /** @param {string[]} drill */
  function entry([name, title]) {
    const button = make("button", { type: "button", class: "entry" }, title, make("small"));
    button.addEventListener("click", () => {
      [sitting, asked] = [{ drill: name, player: player(), so_far: null }, null];
      byId("drill-title").textContent = title;
      byId("drill-score").textContent = "";
      byId("drill-menu").hidden = true;
      byId("drill").hidden = false;
      byId("drill-stage").replaceChildren();
      awaitAnswer(null, button.dataset.task ?? "");
      offerNext("Start");
    });
    return button;
  }

  /** @returns {Promise<void>} */
  async function askQuestion(meanwhile = "One moment…") {
    const mine = ++turn;
    byId("drill").focus();
    byId("drill-stage").replaceChildren();
    awaitAnswer(null, meanwhile);
    const asking = { drill: sitting.drill, player: sitting.player, last_item: asked?.item };
    const reply = await query(app, { type: "question", ...asking });
    const question = /** @type {Question | undefined} */ (reply.result);
    if (mine !== turn) return;
    awaitAnswer(null, "");
    if (!question) return offerNext("Try again");
    if (question.waiting) {
      awaitAnswer(null, question.waiting);
      await pause(RETRY_MILLISECONDS);
      return mine === turn ? askQuestion(question.waiting) : undefined;
    }

    for (const [i, card] of question.flashes.entries()) {
      byId("drill-stage").replaceChildren(
        cardRow(`${i + 1} of ${question.flashes.length}`, [card]),
      );
      await pause(1000 * Number(app.state.you.preferences.countdown_pace));
      if (mine !== turn) return;
    }
    byId("drill-stage").replaceChildren(...picturesFor(question));
    [asked, askedAt] = [question.id, Date.now()];
    field("drill-answer").dataset.step = `${question.step}`;
    awaitAnswer(question, question.prompt);
  }

  /** @type {(question: Question | null, prompt: string) => void} */
  function awaitAnswer(question, prompt) {
    byId("drill-prompt").textContent = prompt;
    byId("drill-prompt").className = "";
    byId("drill-next").hidden = true;
    const buttons = (question?.choices ?? []).map(([move, key, label]) => {
      const button = make("button", { type: "button", "data-key": key }, label);
      button.addEventListener("click", () => answer(move));
      return button;
    });
    byId("drill-choices").replaceChildren(...buttons);
    byId("drill-form").hidden = !question || buttons.length > 0;
    field("drill-answer").value = "";
    if (!byId("drill-form").hidden) field("drill-answer").focus();
  }

  /** @param {string} typed */
  async function answer(typed) {
    if (byId("drill").ariaBusy === "true") return;
    byId("drill").ariaBusy = "true";
    const [mine, seconds] = [turn, secondsSince(askedAt)];
    const answering = { type: "answer", ...sitting, question: asked, answer: typed, seconds };
    const { result } = await query(app, answering);
    byId("drill").ariaBusy = "false";
    if (!result || mine !== turn) return;
    sitting.so_far = result.so_far;
    awaitAnswer(null, result.verdict);
    byId("drill-prompt").className = result.right ? "right" : "wrong";
    byId("drill-score").textContent = `${sitting.player}: ${result.score}`;
    offerNext("Next");
  }

  byId("drill-back").addEventListener("click", showDrills);
  byId("drill-next").addEventListener("click", () => askQuestion());
  byId("drill-form").addEventListener("submit", (event) => {
    event.preventDefault();
    answer(field("drill-answer").value);
  });
  setUpSteppers(field("drill-answer"));
  byId("learn").addEventListener("close", () => turn++);
  byId("learn").addEventListener("keydown", (event) => {
    const choice = [...byId("drill-choices").querySelectorAll("button")].find(
      (button) => button.dataset.key === event.key.toUpperCase() && button.offsetParent,
    );
    if (!(event.ctrlKey || event.metaKey || event.altKey)) choice?.click();
  });
  return showDrills;
}

/** @param {string} label */
function offerNext(label) {
  byId("drill-next").textContent = label;
  byId("drill-next").hidden = false;
  byId("drill-next").focus();
}

/** @param {Question} question */
function picturesFor({ hand, dealer, tray }) {
  if (hand.length) return [cardRow("You", hand), cardRow("Dealer", dealer)];
  if (!tray) return [];
  const [discarded, size, decks] = tray;
  const described = {
    role: "img",
    "aria-label": `Tray ${Math.round((100 * discarded) / size)}% full`,
  };
  return [make("div", { class: "tray", ...described }, measuredTray({ discarded, size }, decks))];
}
