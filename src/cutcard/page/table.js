// Wires the page together. It holds no rule of blackjack: it draws what the session tells it.

import { setIcon } from "./art/icons.js";
import { setUpSound } from "./art/sound.js";
import { setUpBetting } from "./controls/betting.js";
import { setUpCountdown } from "./controls/countdown.js";
import { setUpCounting } from "./controls/counting.js";
import { setUpKeys } from "./controls/keys.js";
import { setUpMoves } from "./controls/moves.js";
import { setUpComingBack, setUpJoining } from "./controls/presence.js";
import { setUpSideBets } from "./controls/side-bets.js";
import { showMessage } from "./controls/status.js";
import { setUpToggles } from "./controls/toggles.js";
import { setUpEdits } from "./core/edits.js";
import { setUpGate } from "./core/gate.js";
import { notify, warn } from "./core/notices.js";
import { request, setBusy } from "./core/requests.js";
import { newState } from "./core/state.js";
import { setUpPlayback } from "./felt/playback.js";
import { setUpCoach } from "./learn/coach.js";
import { setUpCountCheck } from "./learn/count-check.js";
import { setUpHelp } from "./learn/help.js";
import { setUpLearn } from "./learn/learn.js";
import { setUpInvitation } from "./settings/invitation.js";
import { setUpOffers } from "./settings/offers.js";
import { setUpPreferences } from "./settings/preferences.js";
import { setUpSaveFile } from "./settings/save-file.js";
import { setUpSeats } from "./settings/seats.js";
import { setUpSettings } from "./settings/settings.js";

/** `moreForms` are parts that only this kind of table has.
 * @type {(connect: (receive: (event: any) => void) => Link, ...moreForms: Part[]) => App} */
export function startTable(connect, ...moreForms) {
  for (const button of document.querySelectorAll("button")) {
    if (button.dataset.icon) setIcon(button, button.dataset.icon);
    if (button.dataset.key) button.setAttribute("aria-keyshortcuts", button.dataset.key);
  }

  const controlsSwapped = setUpGate();
  setUpEdits();
  const state = newState();
  const sound = setUpSound(state);
  const playback = setUpPlayback(state, sound, () => setBusy(state, true), rest);
  /** @type {App} */
  const app = {
    state,
    sound,
    playback,
    ...connect(receive),
    redraw,
    showForms,
    controlsSwapped,
  };

  // Each part sets itself up, and gives the function that draws it.
  const coach = setUpCoach(app);
  const showCountCheck = setUpCountCheck(app, coach.says);
  const learn = setUpLearn(app);
  const controls = [
    setUpJoining,
    setUpBetting,
    setUpSideBets,
    setUpCounting,
    setUpMoves,
    setUpCountdown,
  ].map((part) => part(app));
  const forms = [
    setUpComingBack,
    setUpToggles,
    setUpPreferences,
    setUpSettings,
    setUpOffers,
    setUpSeats,
    setUpInvitation,
    setUpSaveFile,
    () => learn.show,
    ...moreForms,
  ].map((part) => part(app));
  setUpKeys(app);
  setUpHelp(app);
  return app;

  /** @param {any} event */
  function receive(event) {
    if (event.type === "catalog") state.catalog = event.catalog;
    else if (event.type === "you") state.you = event;
    else if (event.type === "coach") coach.says(event.words, event.held_back, event.round);
    else if (event.type === "notice") showNotice(event);
    else if (event.type === "count_check") state.countCheck = event;
    else if (event.type === "table") {
      state.latest = { ...event, arrived: Date.now() };
      warn("problem", event.problem ?? "");
      showForms();
      playback.play(state.latest);
    }
  }

  /** @param {Notice} notice */
  function showNotice({ words, topic, offer }) {
    notify(words, topic, offer ? [offer[0], () => request(app, { type: offer[1] })] : undefined);
  }

  function showForms() {
    for (const show of forms) show();
  }

  function redraw() {
    showForms();
    if (!state.busy) rest();
  }

  function rest() {
    setBusy(state, false);
    showCountCheck();
    showMessage(state);
    coach.show();
    learn.showPracticeBar();
    for (const show of controls) show();
    playback.showAtRest();
  }
}
