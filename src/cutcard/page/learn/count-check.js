// A surprise check of the count. It takes the controls' place, so the cards stay in sight.

import { announce } from "../controls/status.js";
import { byId, field, secondsSince } from "../core/dom.js";
import { query } from "../core/requests.js";
import { myName } from "../core/state.js";
import { setUpSteppers } from "./steppers.js";

/** @type {(app: App, says: (words: string, untilTheTableMoves: boolean) => void) => () => void} */
export function setUpCountCheck(app, says) {
  const { state } = app;
  const [form, answer] = [byId("count-check"), field("check-answer")];
  let askedAt = 0;

  function end() {
    state.countCheck = null;
    answer.blur();
    app.redraw();
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!answer.value.trim() || form.ariaBusy === "true") return;
    const asking = { answer: answer.value, seconds: secondsSince(askedAt), player: myName(state) };
    form.ariaBusy = "true";
    const { version } = state.table;
    const { error, result } = await query(app, { type: "count_check", version, ...asking });
    form.ariaBusy = "false";
    if (error) return;
    end();
    says(result, true);
  });
  byId("check-skip").addEventListener("click", end);
  form.addEventListener(
    "keydown",
    ({ key }) => key === "Escape" && !byId("check-skip").hidden && end(),
  );
  setUpSteppers(answer);

  return () => {
    if (state.countCheck && state.countCheck.version !== state.latest.version)
      state.countCheck = null;
    const wasHidden = form.hidden;
    form.hidden = !state.countCheck;
    document.body.classList.toggle("checking", !form.hidden);
    byId("check-skip").hidden = Boolean(state.countCheck?.is_required);
    if (!(wasHidden && state.countCheck)) return;
    [answer.value, answer.dataset.step, askedAt] = ["", `${state.countCheck.step}`, Date.now()];
    announce(state.countCheck.prompt);
    app.controlsSwapped();
    // A phone's keyboard would cover the cards.
    if (matchMedia("(hover: hover)").matches) answer.focus();
  };
}
