// The analyzer's worker. Between two steps of a job it looks for newer ones.

import { hearInTurn, plain, startPython } from "./python.js";

/** @type {any} */
let desk;
let isStepDue = false;

const queue = hearInTurn(async (message) => {
  if (message.kind === "start") {
    const python = await startPython(message.runtime);
    const extractDir = python.runPython("import site; site.getsitepackages()[0]");
    python.unpackArchive(await message.library.arrayBuffer(), "zip", { extractDir });
    desk = python.pyimport("cutcard.site.desk").Desk();
  } else if (message.kind === "errand") desk.take(message.ticket, message.pickled);
  else {
    isStepDue = false;
    const [ticket, pickled] = plain(desk.step()) ?? [];
    if (ticket) postMessage({ kind: "result", ticket, pickled });
  }
  if (desk.is_busy && !isStepDue) {
    isStepDue = true;
    setTimeout(queue, 0, { kind: "step" });
  }
});
