// The analyzer's worker. Between two steps of a job it looks for newer ones.

import { browserKernels } from "./kernels.js";
import { addModules, handleInTurn, plain, startPython } from "./python.js";

const TURN_MILLISECONDS = 20;
const LOOK_AGAIN_MILLISECONDS = 4; // for other workers to have made their calls
const FOLDER = "/coach";
const kernels = browserKernels();

/** @type {any} */
let coach;
let isStepDue = false;

const queue = handleInTurn(async (message) => {
  if (message.kind === "start") {
    const python = await startPython(message.runtime);
    python.registerJsModule("browser_kernels", kernels);
    await addModules(python, message.library, FOLDER);
    coach = python.pyimport("cutcard.site.coach_worker").CoachWorker();
  } else if (message.kind === "jobs") coach.take(message.pickled);
  else {
    isStepDue = false;
    const until = performance.now() + TURN_MILLISECONDS;
    while (coach.is_busy && performance.now() < until) {
      const pickled = plain(coach.step());
      if (pickled) postMessage({ kind: "report", pickled });
      if (kernels.isWaiting()) break;
    }
  }
  if (coach.is_busy && !isStepDue) {
    isStepDue = true;
    setTimeout(queue, kernels.isWaiting() ? LOOK_AGAIN_MILLISECONDS : 0, { kind: "step" });
  }
});
