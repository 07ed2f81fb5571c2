// The Plan page: a counter's game, count, bets and indices. The table's rules and limits change
// only when the host sits down to practise; every other box acts at once.

import { askFromDialog, commandFromDialog, showRefusal } from "../core/dialogs.js";
import { byId, download, field, make, option } from "../core/dom.js";
import { showChoices, showText, takeText } from "../core/forms.js";
import { setUpFigures } from "./figures.js";

const REFRESH_MILLISECONDS = 700;
const INDICES = [
  ["none", "None"],
  ["usual", "The usual ones"],
  ...[10, 20, 30, 50].map((top) => [`top${top}`, `The best ${top}`]),
  ["all", "All of them"],
  ["i18", "Illustrious 18"],
  ["i18+fab4", "I18 and Fab 4"],
];

/** @type {(id: string, lines: string[]) => void} */
export const fillList = (id, lines) =>
  byId(id).replaceChildren(...lines.map((line) => make("li", {}, line)));

/** The file's bytes, which only Python decodes.
 * @param {File} file */
const base64 = async (file) =>
  btoa(String.fromCharCode(...new Uint8Array(await file.arrayBuffer())));

/** Keeps `show` up to date with the plan's indices, for as long as `within` is in sight.
 * @type {(app: App, type: string, within: HTMLElement, show: (plan: PlanLines) => void) => () => Promise<void>} */
export function followPlan(app, type, within, show) {
  let refresh = 0;
  return async function follow() {
    const { result } = await app.ask({ type }, true);
    clearTimeout(refresh);
    if (!result || !within.offsetParent) return;
    show(result);
    if (result.progress !== null) refresh = setTimeout(follow, REFRESH_MILLISECONDS);
  };
}

/** Gives the functions that open it and that draw its boxes.
 * @type {(app: App) => {open(): void, show(): void}} */
export function setUpPlan(app) {
  const boxes = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("[data-plan]")]);
  const followLines = followPlan(app, "draft", byId("plan-page"), showLines);
  const followFigures = setUpFigures(app, (typed) =>
    command({ type: "edit_plan", key: "ramp", typed }),
  );
  const follow = () => Promise.all([followLines(), followFigures()]);
  /** @param {string} error */
  const refuse = (error) => showRefusal(app, Promise.resolve({ error }));
  /** @param {object} message */
  async function command(message) {
    const isDone = await commandFromDialog(app, message);
    if (isDone) follow();
    return isDone;
  }

  for (const box of boxes) {
    box.addEventListener("change", async () => {
      const typed = box.tagName === "SELECT" ? box.value : takeText(box);
      const isDone = await command({ type: "edit_plan", key: box.dataset.plan, typed });
      // A long ramp is too much to type again for one slip.
      if (!isDone && box.dataset.plan === "ramp" && box === document.activeElement)
        box.value = typed;
    });
    box.addEventListener("blur", () => showBoxes(app.state, boxes));
  }
  byId("practise").addEventListener("click", async () => {
    if (await command({ type: "practise" }))
      /** @type {HTMLDialogElement} */ (byId("learn")).close();
  });
  byId("load-plan").addEventListener("click", () => field("plan-picker").click());
  field("plan-picker").addEventListener("change", async () => {
    const [file] = field("plan-picker").files ?? [];
    const most = app.state.catalog.largest_plan;
    if (file?.size > most) refuse(`${file.name} is over ${most / 1000} kB, so it is no plan.`);
    else if (file)
      await command({ type: "load_plan", name: file.name, content: await base64(file) });
    field("plan-picker").value = "";
  });
  byId("save-plan").addEventListener("click", async () => {
    const { result } = await askFromDialog(app, { type: "draft" });
    if (result?.text) download("plan.toml", new Blob([result.text]));
    else if (result) refuse("A saved plan lists its indices, so wait until they are worked out.");
  });
  byId("drop-plan").addEventListener("click", () => command({ type: "drop_plan" }));
  return { open: follow, show: () => showBoxes(app.state, boxes) };
}

/** @type {(state: State, boxes: HTMLInputElement[]) => void} */
function showBoxes({ you, catalog }, boxes) {
  if (!byId("systems").firstChild)
    byId("systems").append(...catalog.choices.count_system.map(option));
  byId("plan-game").hidden = !you.is_host;
  byId("plan-unit").hidden = you.plan.is_in_dollars;
  byId("plan-chart").hidden = !you.plan.strategy;
  for (const box of boxes) {
    const value = `${you.plan[box.dataset.plan ?? ""]}`;
    if (box.dataset.plan === "indices") {
      const isOffered = INDICES.some(([name]) => name === value);
      showChoices(box, isOffered ? INDICES : [...INDICES, [value, value]]);
    }
    if (box.tagName === "SELECT") box.value = value;
    else showText(box, value);
  }
}

/** @param {PlanLines} plan */
function showLines({ heading, progress, indices, bets, notes }) {
  byId("plan-notes").textContent = notes.join(" ");
  byId("plan-heading").textContent = heading;
  byId("plan-progress").hidden = progress === null;
  byId("plan-progress").setAttribute("value", `${progress}`);
  fillList("plan-bets", bets);
  fillList("plan-indices", indices);
}
