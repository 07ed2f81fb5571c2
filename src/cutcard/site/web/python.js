// Starts Python in a worker, from parts that are already here.

import { HOME } from "./home.js";

/** @type {(blob: Blob, type: string) => string} */
const addressOf = (blob, type) => URL.createObjectURL(blob.slice(0, blob.size, type));

/** @param {Runtime} runtime */
export async function startPython({ pyodide, glue, interpreter, table }) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(new URL(pyodide.loader, HOME).href),
    import(addressOf(glue, "text/javascript")),
  ]);
  // Pyodide only warns of an interpreter that the browser cannot compile, and then waits for ever.
  const compiled = interpreter.arrayBuffer().then((bytes) => WebAssembly.compile(bytes));
  const started = loadPyodide({
    // It adds the interpreter's name to this, and after a # that changes nothing.
    indexURL: `${addressOf(interpreter, "application/wasm")}#`,
    stdLibURL: addressOf(table, "application/zip"),
    lockFileContents: pyodide.lock,
    packageBaseUrl: HOME.href,
    createPyodideModule,
  });
  return (await Promise.all([started, compiled]))[0];
}

/** Python's plain values as JavaScript's.
 * @param {any} proxy */
export function plain(proxy) {
  const value = proxy?.toJs({ create_pyproxies: false });
  proxy?.destroy();
  return value;
}

/** Hear messages one at a time, and tell the page of any that fails.
 * @param {(message: any) => unknown} hear */
export function hearInTurn(hear) {
  let last = Promise.resolve(/** @type {unknown} */ (null));
  /** @param {unknown} message */
  const queue = (message) => {
    last = last
      .then(() => hear(message))
      .catch((error) => postMessage({ kind: "failed", cause: `${error?.message ?? error}` }));
  };
  addEventListener("message", ({ data }) => queue(data));
  return queue;
}
