// The Course page: the steps, one step with its lesson, or a drill. The session says what is next.

import { byId, make, pause } from "../core/dom.js";
import { partOf, showList } from "../core/forms.js";
import { query, request } from "../core/requests.js";
import { strategyChart } from "./chart-grid.js";
import { setUpDrill } from "./drill.js";
import { RETRY_MILLISECONDS } from "./following.js";
import { lessonParts, resultParts } from "./lesson.js";

const VIEWS = ["course-steps", "step", "drill"];

/** @type {(app: App, player: () => string) => {open(step?: string): void, practise(hand: string): void}} */
export function setUpCourse(app, player) {
  /** @type {Course} */
  let course;
  let turn = 0; // counts views, so that nothing more is shown of one that has been left
  const drill = setUpDrill(app, (activity) => refresh().then((found) => found && follow(activity)));

  /** @param {string} chosen */
  function show(chosen) {
    drill.stop();
    for (const view of VIEWS) byId(view).hidden = view !== chosen;
    byId("course-page").scrollTop = 0;
    return ++turn;
  }

  /** Says whether it has the course, and nothing else has been asked for meanwhile. */
  async function refresh() {
    const mine = ++turn;
    const { result } = await query(app, { type: "course", player: player() });
    course = result ?? course;
    return Boolean(result) && mine === turn;
  }

  async function open(step = "") {
    show("course-steps");
    if (!(await refresh())) return;
    showSteps();
    if (step) showStep(step);
  }

  function showSteps() {
    byId("course-next").textContent = `Next: ${course.next.label}`;
    byId("course-why").textContent = course.why;
    showList(byId("step-list"), course.steps, ({ name }) => name, stepEntry, fillStep);
    showDrills(byId("drill-list"), Object.keys(course.drills));
    byId("drill-checks").textContent = course.checks;
    byId("practice-deals").hidden = !app.state.you.is_host;
    showList(
      byId("deal-list"),
      course.deals,
      ([kind]) => kind,
      ([practice, title]) => button(title, () => goToTable(practice)),
      () => {},
    );
  }

  /** @param {CourseStep} step */
  function stepEntry({ name }) {
    const entry = button("", () => showStep(name), "entry");
    entry.append(make("span"), make("small"), make("progress", { "aria-hidden": "true" }));
    return entry;
  }

  /** @type {(row: HTMLElement, step: CourseStep, place: number) => void} */
  function fillStep(row, { title, passed, progress, share }, place) {
    partOf(row, "span").textContent = `${place + 1}. ${title}`;
    partOf(row, "small").textContent = progress;
    Object.assign(partOf(row, "progress"), { value: share, hidden: passed || !share });
    row.classList.toggle("passed", passed);
  }

  /** @type {(list: HTMLElement, names: string[]) => void} */
  function showDrills(list, names) {
    showList(
      list,
      names,
      (name) => name,
      (name) => {
        const entry = button(course.drills[name][0], () => start({ drill: name }), "entry");
        entry.append(make("small"));
        return entry;
      },
      (row, name) => {
        partOf(row, "small").textContent = course.drills[name][1];
      },
    );
  }

  /** @param {string} name */
  async function showStep(name) {
    const [mine, step] = [show("step"), course.steps.find((each) => each.name === name)];
    if (!step) return open();
    // After a test, what it found comes before another.
    const result = name === "test" ? course.result : null;
    const next = result && course.next.drill && course.is_after_a_test ? course.next : step.next;
    byId("step-title").textContent = step.passed ? `${step.title}: passed` : step.title;
    byId("test-result").replaceChildren(...(result ? resultParts(result) : []));
    byId("step-goal").replaceChildren(
      make("b", {}, "To pass: "),
      `${step.goal} ${step.share ? step.progress : ""}`,
    );
    showDrills(byId("step-drills"), step.drills);
    offerChart("step-chart", step.drills);
    byId("step-test").hidden = !step.practice || Boolean(next.practice);
    byId("step-test").onclick = () => goToTable(step.practice);
    byId("step-next").textContent =
      next.drill && !next.hand ? `Practise: ${next.label}` : next.label;
    byId("step-next").onclick = () => start(next);
    byId("lesson").replaceChildren(make("p", { class: "note" }, "Working out the figures…"));
    byId("step").focus({ preventScroll: true });
    // A lesson may warn that counting cannot win, so a new step waits for it.
    byId("step-foot").hidden = !(step.begun || step.passed);
    const lesson = await onceReady({ type: "lesson", step: name }, byId("lesson"));
    if (mine !== turn) return;
    byId("step-foot").hidden = false;
    byId("lesson").replaceChildren(...(lesson ? lessonParts(lesson, offer) : []));

    /** @param {string} label */
    function offer(label) {
      const take = async () => (await request(app, { type: "beatable_game" })) && open(name);
      return app.state.you.is_host ? button(label, take, "wide") : "";
    }
  }

  /** Folded, and fetched as it is opened.
   * @type {(id: string, drills: string[]) => void} */
  function offerChart(id, drills) {
    const fold = /** @type {HTMLDetailsElement} */ (byId(id));
    fold.hidden = !drills.some((name) => name in course.with_the_chart);
    const rows = drills.flatMap((name) => course.with_the_chart[name] ?? []);
    fold.open = false;
    fold.ontoggle = async () => {
      const chart = fold.open && (await query(app, { type: "chart" })).result;
      partOf(fold, "div").replaceChildren(...(chart ? strategyChart(chart, rows) : []));
    };
  }

  /** Asks until the indices that the answer needs have been worked out.
   * @type {(message: object, status: HTMLElement) => Promise<any>} */
  async function onceReady(message, status) {
    for (const mine = turn; mine === turn; await pause(RETRY_MILLISECONDS)) {
      const { result } = await query(app, { ...message, player: player() });
      if (!result?.waiting) return mine === turn ? result : null;
      status.textContent = result.waiting;
    }
  }

  /** A step that is new opens with its lesson.
   * @param {Activity} activity */
  function follow(activity) {
    const step = course.steps.find(({ name }) => name === activity.step);
    if (step && !(step.begun || step.passed) && step.next.label === activity.label)
      showStep(step.name);
    else start(activity);
  }

  /** @param {Partial<Activity>} activity */
  function start({ drill: name, practice = "", hand = "", label }) {
    if (!name) return goToTable(practice);
    const [title, , task] = course.drills[name];
    show("drill");
    offerChart("drill-chart", [name]);
    const sitting = { drill: name, hand, player: player() };
    drill.start(sitting, hand && label ? label : title, task, course.next);
  }

  /** @param {string} kind */
  async function goToTable(kind) {
    const status = byId(byId("step").hidden ? "course-why" : "step-goal");
    if (!(await onceReady({ type: "readiness", kind }, status))) return;
    const asked = { type: "start_practice", kind, player: player(), hands: course.weakest };
    if (!(await request(app, asked))) return;
    /** @type {HTMLDialogElement} */ (byId("learn")).close();
    byId("open-learn").blur(); // so that Enter deals
  }

  /** @param {string} hand */
  async function practise(hand) {
    show("drill");
    if (await refresh()) start({ drill: "weakest", hand, label: "That hand, and others like it" });
  }

  byId("course-next").addEventListener("click", () => course && follow(course.next));
  for (const id of ["step-back", "drill-back"]) {
    byId(id).addEventListener("click", () => open().then(() => byId("course-next").focus()));
  }
  byId("learn").addEventListener("close", () => turn++);
  return { open, practise };
}

/** @type {(label: string, act: () => void, kind?: string) => HTMLElement} */
function button(label, act, kind = "") {
  const element = make("button", { type: "button", class: kind }, label);
  element.addEventListener("click", act);
  return element;
}
