// The drills. The session asks and marks; this shows the question and takes the answer.

import { cardRow } from "../art/card-row.js";
import { trayDrawing } from "../art/shoe-art.js";
import { askFromDialog } from "../core/dialogs.js";
import { byId, field, make, pause, secondsSince } from "../core/dom.js";
import { capitalized } from "../core/format.js";
import { myName } from "../core/state.js";

/** Gives the function that shows the list of them.
 * @param {App} app */
export function setUpDrills(app) {
  let drill = "";
  let askedAt = 0;
  let anew = true; // until a sitting's first question
  let turn = 0; // counts questions, so that a countdown stops when its drill is left

  byId("drill-back").addEventListener("click", showDrills);
  byId("drill-next").addEventListener("click", askQuestion);
  byId("drill-form").addEventListener("submit", (event) => {
    event.preventDefault();
    answer(field("drill-answer").value);
  });
  byId("learn").addEventListener("close", () => turn++);
  byId("learn").addEventListener("keydown", (event) => {
    if (event.repeat) return event.key === "Enter" && event.preventDefault();
    const choice = [...byId("drill-choices").querySelectorAll("button")].find(
      (button) => button.dataset.key === event.key.toUpperCase() && button.offsetParent,
    );
    if (!(event.ctrlKey || event.metaKey || event.altKey)) choice?.click();
  });

  async function showDrills() {
    turn++;
    byId("drill").hidden = true;
    byId("drill-menu").hidden = false;
    const { result } = await askFromDialog(app, { type: "scores", player: myName(app.state) });
    const buttons = /** @type {string[][]} */ (result ?? []).map(([name, title, score, task]) => {
      const button = make(
        "button",
        { type: "button", class: "entry" },
        title,
        make("small", {}, score),
      );
      button.addEventListener("click", () => {
        drill = name;
        byId("drill-title").textContent = title;
        byId("drill-score").textContent = "";
        introduce(task);
      });
      return button;
    });
    byId("drill-list").replaceChildren(...buttons);
  }

  /** @param {string} task */
  function introduce(task) {
    anew = true;
    byId("drill-menu").hidden = true;
    byId("drill").hidden = false;
    byId("drill-stage").replaceChildren();
    awaitAnswer(null, task);
    offerNext("Start");
  }

  /** @param {string} label */
  function offerNext(label) {
    byId("drill-next").textContent = label;
    byId("drill-next").hidden = false;
    byId("drill-next").focus();
  }

  async function askQuestion() {
    const mine = ++turn;
    byId("drill").focus();
    byId("drill-stage").replaceChildren();
    awaitAnswer(null, "One moment…");
    const pace = Number(field("drill-pace").value);
    const asking = { type: "question", drill, anew, player: myName(app.state) };
    const question = /** @type {Question | undefined} */ (
      (await askFromDialog(app, asking)).result
    );
    if (!question || mine !== turn) return;
    anew = false;

    awaitAnswer(null, "");
    for (const [i, card] of question.flashes.entries()) {
      byId("drill-stage").replaceChildren(
        cardRow(`${i + 1} of ${question.flashes.length}`, [card]),
      );
      await pause(pace * 1000);
      if (mine !== turn) return;
    }
    byId("drill-stage").replaceChildren(...picturesFor(question));
    awaitAnswer(question, question.prompt);
    askedAt = Date.now();
  }

  /** @type {(question: Question | null, prompt: string) => void} */
  function awaitAnswer(question, prompt) {
    byId("drill-prompt").textContent = prompt;
    byId("drill-prompt").className = "";
    byId("drill-next").hidden = true;
    const buttons = (question?.choices ?? []).map(([move, key]) => {
      const button = make("button", { type: "button", "data-key": key }, capitalized(move));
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
    const { result } = await askFromDialog(app, {
      type: "answer",
      answer: typed,
      seconds: secondsSince(askedAt),
      player: myName(app.state),
    });
    if (!result) return;
    awaitAnswer(null, result.verdict);
    byId("drill-prompt").className = result.right ? "right" : "wrong";
    byId("drill-score").textContent = result.score;
    offerNext("Next");
  }

  return showDrills;
}

/** @param {Question} question */
function picturesFor({ hand, dealer, tray }) {
  if (hand.length) return [cardRow("You", hand), cardRow("Dealer", dealer)];
  if (!tray) return [];
  const [discarded, size] = tray;
  const described = {
    role: "img",
    "aria-label": `Tray ${Math.round((100 * discarded) / size)}% full`,
  };
  return [make("div", { class: "tray", ...described }, trayDrawing({ discarded, size }))];
}
