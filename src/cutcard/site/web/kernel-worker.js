// Makes long calls of a kernel, such as a block of a simulation, for the coach's worker.

import { instantiate, makeCall } from "./kernels.js";

/** @type {ReturnType<typeof instantiate> | undefined} */
let instance;

addEventListener("message", ({ data: { module, stack, call } }) => {
  instance ??= instantiate(module, stack);
  makeCall(instance, call);
  const transfer = call.pieces.map((/** @type {{bytes: Uint8Array}} */ { bytes }) => bytes.buffer);
  postMessage(call.pieces, { transfer });
});
