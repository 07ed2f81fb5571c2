// Wires the page together. It holds no rule of blackjack: it draws what the server sends.

import { makeChips, setUpBetting, showBetting } from "./betting.js";
import { checkCountNext, coachSays, setUpCoach, showCoach } from "./coach.js";
import { companyPrompt, setUpCompany, showCompany } from "./company.js";
import { connect } from "./connection.js";
import { setUpHelp } from "./help.js";
import { setIcon } from "./icons.js";
import { setUpInvitation } from "./invitation.js";
import { setUpKeys } from "./keys.js";
import { setUpLearn } from "./learn.js";
import { setUpMoves, showMoves } from "./moves.js";
import { play, showAtRest } from "./playback.js";
import { setBusy } from "./requests.js";
import { makePreferenceChoices, setUpSettings, showSettings } from "./settings.js";
import { inPlay, state } from "./state.js";
import { announce, refuse, say, sumOfResults } from "./status.js";
import { setUpToggles, showToggles } from "./toggles.js";

let announcedVersion = -1;

function rest() {
  const { scene, version, problem } = state.table;
  const prompt = companyPrompt() || state.table.prompt;
  setBusy(false);
  say(
    [sumOfResults(scene), prompt].filter(Boolean).join("\n"),
    inPlay(scene) && !companyPrompt() ? "" : "summary",
  );
  if (problem) refuse(problem);
  showToggles();
  showCoach();
  showCompany();
  showBetting();
  showMoves();
  showSettings();
  showAtRest();
  if (version !== announcedVersion && inPlay(scene)) announce(prompt);
  announcedVersion = version;
}

for (const button of document.querySelectorAll("button")) {
  if (button.dataset.icon) setIcon(button, button.dataset.icon);
  if (button.dataset.key) button.setAttribute("aria-keyshortcuts", button.dataset.key);
}
setUpBetting(rest);
setUpMoves();
setUpKeys(rest);
setUpToggles();
setUpHelp();
setUpSettings();
setUpCoach();
setUpLearn();
setUpCompany();
setUpInvitation();
addEventListener("preferred", () => state.busy || rest());

connect((message) => {
  if (message.type === "catalog") {
    state.catalog = message;
    makeChips();
    makePreferenceChoices();
  } else if (message.type === "you") {
    state.you = message;
  } else if (message.type === "coach") {
    coachSays(message.words, message.held_back);
  } else if (message.type === "count_check") {
    checkCountNext(message.prompt);
  } else if (message.type === "table") {
    play({ ...message, arrived: Date.now() }, () => setBusy(true), rest);
  }
});
