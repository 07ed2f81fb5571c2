// A surprise check of the count. It takes the controls' place, so the cards stay in sight.

import { announce, refuse } from "../controls/status.js";
import { byId, field, secondsSince } from "../core/dom.js";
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
    if (!answer.value.trim()) return;
    const asking = { answer: answer.value, seconds: secondsSince(askedAt), player: myName(state) };
    const { error, result } = await app.ask({ type: "count_check", ...asking });
    if (error) return refuse(`${state.countCheck?.prompt ?? ""}\n${error}`);
    end();
    says(result, true);
  });
  byId("check-skip").addEventListener("click", end);
  form.addEventListener("keydown", ({ key }) => key === "Escape" && end());
  setUpSteppers(answer);

  return () => {
    if (state.countCheck && state.countCheck.round !== state.table.scene.round)
      state.countCheck = null;
    const wasHidden = form.hidden;
    form.hidden = !state.countCheck;
    document.body.classList.toggle("checking", !form.hidden);
    if (!(wasHidden && state.countCheck)) return;
    // With keys it starts empty, as Enter is also Deal. A phone's keyboard would cover the cards.
    const hasKeys = matchMedia("(hover: hover)").matches;
    [answer.value, askedAt] = [hasKeys ? "" : "0", Date.now()];
    announce(state.countCheck.prompt);
    app.controlsSwapped();
    if (hasKeys) answer.focus();
  };
}
