// The Plan page: a counter's game, count, bets and indices. The session keeps the draft that it
// edits, and the table changes only on Practise.

import { byId, download, field, fillList } from "../core/dom.js";
import { onEdit, showText } from "../core/edits.js";
import { showChoices } from "../core/forms.js";
import { refuse } from "../core/notices.js";
import { query, request } from "../core/requests.js";
import { presetChoices } from "../settings/settings.js";
import { setUpFigures } from "./figures.js";
import { followPlan } from "./following.js";

const INDICES = [
  ["none", "None"],
  ...[10, 20, 30, 50].map((top) => [`top${top}`, `The best ${top}`]),
  ["all", "All of them"],
  ["i18", "Illustrious 18"],
  ["i18+fab4", "I18 and Fab 4"],
];

/** The file's bytes, which only Python decodes.
 * @param {File} file */
const base64 = async (file) =>
  btoa(String.fromCharCode(...new Uint8Array(await file.arrayBuffer())));

/** Gives the functions that open it and that draw its boxes.
 * @type {(app: App) => {open(): void, show(): void}} */
export function setUpPlan(app) {
  const boxes = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("[data-plan]")]);
  const followLines = followPlan(app, "draft", byId("plan-page"), showLines);
  const followFigures = setUpFigures(app, command);
  let followed = "";

  function follow() {
    followed = draftAndTable(app.state);
    followLines();
    followFigures();
  }

  /** @param {object} message */
  async function command(message) {
    const isDone = await request(app, message);
    if (isDone) follow();
    return isDone;
  }

  for (const box of boxes) {
    /** @param {string} typed */
    const edit = (typed) => command({ type: "edit_plan", key: box.dataset.plan, typed });
    if (box.tagName === "SELECT") box.addEventListener("change", () => edit(box.value));
    else onEdit(box, edit);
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
    const { result } = await query(app, { type: "draft" });
    if (result?.text) download("plan.toml", new Blob([result.text]));
    else if (result) refuse("A saved plan lists its indices, so wait until they are worked out.");
  });
  for (const type of ["start_over", "undo_plan", "drop_plan"])
    byId(type.replace("_", "-")).addEventListener("click", () => command({ type }));

  function show() {
    showBoxes(app.state, boxes);
    if (byId("plan-page").offsetParent && followed !== draftAndTable(app.state)) follow();
  }
  return { open: follow, show };
}

/** What the figures and notes are about, which another tab may change.
 * @param {State} state */
const draftAndTable = ({ you, latest }) =>
  `${you.draft.id} ${(latest.next_rules ?? latest.rules).text} ${latest.scene.limits}`;

/** @type {(state: State, boxes: HTMLInputElement[]) => void} */
function showBoxes({ you, catalog }, boxes) {
  const { draft } = you;
  /** @type {Record<string, string[][]>} */
  const choices = {
    rules: presetChoices(catalog),
    count: catalog.choices.count_system,
    indices: INDICES,
  };
  byId("plan-game").hidden = byId("plan-rules").hidden = !you.is_host;
  byId("plan-unit").hidden = draft.is_in_dollars;
  byId("plan-chart").hidden = !draft.boxes.strategy;
  byId("undo-plan").hidden = !draft.can_undo;
  byId("drop-plan").hidden = !you.has_plan;
  for (const box of boxes) {
    const key = box.dataset.plan ?? "";
    if (box.tagName !== "SELECT") showText(box, draft.boxes[key]);
    else showChosen(box, (key === "rules" && draft.preset) || draft.boxes[key], choices[key]);
  }
}

/** A value that is none of the choices becomes one more.
 * @type {(select: HTMLInputElement, value: string, choices?: string[][]) => void} */
function showChosen(select, value, choices) {
  const isOffered = choices?.some(([choice]) => choice === value);
  if (choices) showChoices(select, isOffered ? choices : [...choices, [value, value]]);
  select.value = value;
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
