// The drills. The server asks and marks; this shows the question and takes the answer.

import { cardRow } from "./card-row.js";
import { askFromDialog } from "./dialogs.js";
import { byId, field, make, pause } from "./dom.js";
import { capitalized } from "./format.js";
import { trayDrawing } from "./shoe-art.js";
import { myName } from "./state.js";

let drill = "";
let anew = true; // until a sitting's first question
let turn = 0; // counts questions, so that a countdown stops when its drill is left

export function setUpDrills() {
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
}

export async function showDrills() {
  turn++;
  byId("drill").hidden = true;
  byId("drill-menu").hidden = false;
  const { result } = await askFromDialog({ type: "scores", player: myName() });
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
  const asking = { type: "question", drill, anew, seconds_a_card: pace, player: myName() };
  const question = /** @type {Question | undefined} */ ((await askFromDialog(asking)).result);
  if (!question || mine !== turn) return;
  anew = false;

  awaitAnswer(null, "");
  for (const [i, card] of question.flashes.entries()) {
    byId("drill-stage").replaceChildren(cardRow(`${i + 1} of ${question.flashes.length}`, [card]));
    await pause(pace * 1000);
    if (mine !== turn) return;
  }
  byId("drill-stage").replaceChildren(...picturesFor(question));
  awaitAnswer(question, question.prompt);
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
  const { result } = await askFromDialog({ type: "answer", answer: typed, player: myName() });
  if (!result) return;
  awaitAnswer(null, result.verdict);
  byId("drill-prompt").className = result.right ? "right" : "wrong";
  byId("drill-score").textContent = result.score;
  offerNext("Next");
}
