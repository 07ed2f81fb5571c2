// Wires the page together. It holds no rule of blackjack: it draws what the session tells it.

import { setIcon } from "./art/icons.js";
import { setUpSound } from "./art/sound.js";
import { setUpBetting } from "./controls/betting.js";
import { setUpCompany } from "./controls/company.js";
import { setUpKeys } from "./controls/keys.js";
import { setUpMoves } from "./controls/moves.js";
import { setBusy } from "./controls/requests.js";
import { announce, refuse, say, sumOfResults } from "./controls/status.js";
import { setUpToggles } from "./controls/toggles.js";
import { connect } from "./core/connection.js";
import { inPlay, newState } from "./core/state.js";
import { setUpPlayback } from "./felt/playback.js";
import { setUpCoach } from "./learn/coach.js";
import { setUpHelp } from "./learn/help.js";
import { setUpLearn } from "./learn/learn.js";
import { setUpInvitation } from "./settings/invitation.js";
import { setUpPreferences } from "./settings/preferences.js";
import { setUpSettings } from "./settings/settings.js";

for (const button of document.querySelectorAll("button")) {
  if (button.dataset.icon) setIcon(button, button.dataset.icon);
  if (button.dataset.key) button.setAttribute("aria-keyshortcuts", button.dataset.key);
}

const state = newState();
const sound = setUpSound(state);
const playback = setUpPlayback(state, sound, () => setBusy(state, true), rest);
/** @type {App} */
export const app = { state, sound, playback, ask: connect(receive), redraw };
const coach = setUpCoach(app);
// Each part sets itself up, and gives the function that draws it.
const parts = [
  setUpToggles,
  setUpCompany,
  setUpBetting,
  setUpMoves,
  setUpPreferences,
  setUpSettings,
].map((setUp) => setUp(app));
for (const setUp of [setUpKeys, setUpHelp, setUpLearn, setUpInvitation]) setUp(app);

let announcedVersion = -1;

/** @param {any} news */
function receive(news) {
  if (news.type === "catalog") state.catalog = news.catalog;
  else if (news.type === "you") state.you = news;
  else if (news.type === "coach") coach.says(news.words, news.held_back);
  else if (news.type === "count_check") coach.checkCountNext(news.prompt);
  else if (news.type === "table") playback.play({ ...news, arrived: Date.now() });
}

function redraw() {
  if (!state.busy) rest();
}

function rest() {
  const { scene, version, problem, company } = state.table;
  const prompt = company || state.table.prompt;
  setBusy(state, false);
  say(
    [sumOfResults(state), prompt].filter(Boolean).join("\n"),
    inPlay(scene) && !company ? "" : "summary",
  );
  if (problem) refuse(problem);
  coach.show();
  for (const show of parts) show();
  playback.showAtRest();
  if (version !== announcedVersion && inPlay(scene)) announce(prompt);
  announcedVersion = version;
}
