// The Learn dialog: the course, the coach's settings, the plan, a trip and the report, a page each.

import { setUpDialog } from "../core/dialogs.js";
import { byId, field } from "../core/dom.js";
import { showChoices } from "../core/forms.js";
import { myName } from "../core/state.js";
import { setUpCourse } from "./course.js";
import { setUpPlan } from "./plan.js";
import { setUpPracticeBar } from "./practice-bar.js";
import { setUpReport } from "./report.js";
import { setUpTrip } from "./trip.js";

/** Gives the functions that draw the dialog, and the practice table's bar.
 * @param {App} app */
export function setUpLearn(app) {
  const { state } = app;
  const whose = field("whose");
  const player = () => whose.value;
  const plan = setUpPlan(app);
  const course = setUpCourse(app, player);
  /** @type {Record<string, () => void>} */
  const pages = {
    course: course.open,
    coach: () => {},
    plan: plan.open,
    trip: setUpTrip(app),
    report: setUpReport(app, player, (hand) => turnTo("course", () => course.practise(hand))),
  };
  let current = "course";

  /** @type {(chosen: string, open?: () => void) => void} */
  function turnTo(chosen, open = pages[chosen]) {
    current = chosen;
    for (const page in pages) {
      byId(`to-${page}`).setAttribute("aria-pressed", `${page === chosen}`);
      byId(`${page}-page`).hidden = page !== chosen;
    }
    show();
    open();
  }

  function show() {
    const { players } = state.you;
    byId("open-learn").hidden = !players.length;
    byId("to-trip").hidden = !state.you.is_host;
    byId("whose-row").hidden = players.length < 2 || !["course", "report"].includes(current);
    plan.show();
    showChoices(
      whose,
      players.map((name) => [name, name]),
    );
  }

  /** @param {string} step */
  function openCourse(step) {
    const learner = player();
    byId("open-learn").click();
    whose.value = learner || player();
    turnTo("course", () => course.open(step));
  }

  setUpDialog(state, "learn", () => {
    whose.value = myName(state) ?? "";
    turnTo(current);
  });
  whose.addEventListener("change", () => turnTo(current));
  for (const page in pages) byId(`to-${page}`).addEventListener("click", () => turnTo(page));
  return { show, showPracticeBar: setUpPracticeBar(app, openCourse) };
}
