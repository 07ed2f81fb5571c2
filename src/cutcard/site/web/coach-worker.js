// The analyzer's worker. Between two steps of a job it looks for newer ones.

import { handleInTurn, plain, startPython } from "./python.js";

const TURN_MILLISECONDS = 20;

/** @type {any} */
let coach;
let isStepDue = false;

const queue = handleInTurn(async (message) => {
  if (message.kind === "start") {
    const python = await startPython(message.runtime);
    const extractDir = python.runPython("import site; site.getsitepackages()[0]");
    python.unpackArchive(await message.library.arrayBuffer(), "zip", { extractDir });
    coach = python.pyimport("cutcard.site.coach_worker").CoachWorker();
  } else if (message.kind === "jobs") coach.take(message.pickled);
  else {
    isStepDue = false;
    const until = performance.now() + TURN_MILLISECONDS;
    while (coach.is_busy && performance.now() < until) {
      const pickled = plain(coach.step());
      if (pickled) postMessage({ kind: "report", pickled });
    }
  }
  if (coach.is_busy && !isStepDue) {
    isStepDue = true;
    setTimeout(queue, 0, { kind: "step" });
  }
});
