// The analyzer's worker. Between two steps of a job it looks for newer ones.

import { hearInTurn, plain, startPython } from "./python.js";

const TURN_MILLISECONDS = 20;

/** @type {any} */
let desk;
let [isStepDue, percent] = [false, 0];

const queue = hearInTurn(async (message) => {
  if (message.kind === "start") {
    const python = await startPython(message.runtime);
    const extractDir = python.runPython("import site; site.getsitepackages()[0]");
    python.unpackArchive(await message.library.arrayBuffer(), "zip", { extractDir });
    desk = python.pyimport("cutcard.site.desk").Desk();
  } else if (message.kind === "errand") desk.take(message.ticket, message.pickled);
  else {
    isStepDue = false;
    const until = performance.now() + TURN_MILLISECONDS;
    while (desk.is_busy && performance.now() < until) {
      const [ticket, pickled] = plain(desk.step()) ?? [];
      if (ticket) postMessage({ kind: "result", ticket, pickled });
    }
    if (percent !== desk.percent) postMessage({ kind: "progress", percent: desk.percent });
    percent = desk.percent;
  }
  if (desk.is_busy && !isStepDue) {
    isStepDue = true;
    setTimeout(queue, 0, { kind: "step" });
  }
});
