// The bar that says that this is the practice table, with its way out.

import { offer, onPress } from "../controls/buttons.js";
import { byId } from "../core/dom.js";
import { request } from "../core/requests.js";

/** `openCourse` is given the step to show, if any.
 * @type {(app: App, openCourse: (step: string) => void) => () => void} */
export function setUpPracticeBar(app, openCourse) {
  const { state } = app;
  const leave = byId("leave-practice");
  onPress(state, byId("call-payout"), () =>
    request(app, { type: "call_payout", version: state.table.version }),
  );
  leave.addEventListener("click", async () => {
    leave.blur(); // so that Enter deals
    const { practice } = state.latest;
    app.playback.hurry();
    if ((await request(app, { type: "stop_practice" })) && practice?.is_over)
      openCourse(practice.step);
  });

  return () => {
    const { practice } = state.table;
    document.body.classList.toggle("practising", Boolean(practice));
    byId("practice-bar").hidden = !practice;
    byId("count").hidden = Boolean(practice) && !state.you.preferences.show_count;
    if (!practice) return;
    byId("practice-title").textContent = practice.title;
    byId("call-payout").hidden = !practice.is_test || practice.is_over;
    offer(byId("call-payout"), practice.can_call ? null : "There is no payout to call just now.");
    leave.textContent = practice.way_out;
    if (practice.is_over && !leave.classList.contains("primary")) leave.focus();
    leave.classList.toggle("primary", practice.is_over);
  };
}
