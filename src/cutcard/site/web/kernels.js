// The kernels' WebAssembly, for kernels/in_browser.py: in this worker, and for long calls in others.

const PAGE = 65536; // bytes
const MOST_WORKERS = 4;

/** @typedef {{address: number, bytes: Uint8Array<ArrayBuffer>}} Piece of a call's memory */
/** @typedef {{name: string, address: number, pieces: Piece[]}} Call */

/** @type {(module: WebAssembly.Module, stack: number) =>
 *   {bytesAt(address: number, length: number): Uint8Array, call(name: string, address: number): void}} */
export function instantiate(module, stack) {
  const memory = new WebAssembly.Memory({ initial: 1 });
  const env = {
    __linear_memory: memory,
    __stack_pointer: new WebAssembly.Global({ value: "i32", mutable: true }, stack),
  };
  const exports = /** @type {any} */ (new WebAssembly.Instance(module, { env }).exports);
  return {
    bytesAt(address, length) {
      const short = address + length - memory.buffer.byteLength;
      if (short > 0) memory.grow(Math.ceil(short / PAGE));
      return new Uint8Array(memory.buffer, address, length);
    },
    call: (name, address) => exports[name](address),
  };
}

/** Makes a call that brings its own memory, and leaves the results in that.
 * @type {(instance: ReturnType<typeof instantiate>, call: Call) => void} */
export function makeCall(instance, { name, address, pieces }) {
  for (const piece of pieces) instance.bytesAt(piece.address, piece.bytes.length).set(piece.bytes);
  instance.call(name, address);
  for (const piece of pieces) piece.bytes.set(instance.bytesAt(piece.address, piece.bytes.length));
}

/** What Python imports as `browser_kernels`. */
export function browserKernels() {
  let underWay = 0;

  /** @type {(content: Uint8Array<ArrayBuffer>, stack: number) => object} */
  function open(content, stack) {
    const module = new WebAssembly.Module(content);
    const callsAtOnce = Math.min(globalThis.navigator?.hardwareConcurrency || 1, MOST_WORKERS);
    /** @type {Worker[]} */
    const idle = [];

    /** @param {Call} call */
    function callHere(call) {
      makeCall(instantiate(module, stack), call);
      return call.pieces;
    }

    /** @type {(call: Call) => Promise<Piece[]>} */
    async function callElsewhere(call) {
      const script = new URL("kernel-worker.js", import.meta.url);
      const worker = idle.pop() ?? new Worker(script, { type: "module" });
      worker.postMessage({ module, stack, call });
      const { data } = await new Promise((resolve, reject) => {
        [worker.onmessage, worker.onerror, worker.onmessageerror] = [resolve, reject, reject];
      });
      if (idle.length < callsAtOnce) idle.push(worker);
      else worker.terminate();
      return data;
    }

    function elsewhere() {
      /** @type {Piece[]} */
      let pieces = [];
      let isDone = false;
      return {
        /** @type {(address: number, length: number) => Uint8Array} */
        bytesAt(address, length) {
          if (!isDone) pieces.push({ address, bytes: new Uint8Array(length) });
          const isIt = (/** @type {Piece} */ each) =>
            each.address === address && each.bytes.length === length;
          return /** @type {Piece} */ (pieces.find(isIt)).bytes;
        },
        /** @type {(name: string, address: number) => void} */
        call(name, address) {
          underWay++;
          const call = { name, address, pieces };
          if (typeof Worker === "undefined")
            finish(callHere(call)); // in Node, as the site is built
          else
            callElsewhere(call)
              .catch(() => callHere(call))
              .then(finish);
        },
        isDone: () => isDone,
      };

      /** @param {Piece[]} results */
      function finish(results) {
        [pieces, isDone, underWay] = [results, true, underWay - 1];
      }
    }

    return { instance: instantiate(module, stack), callsAtOnce, elsewhere };
  }

  return { open, isWaiting: () => underWay > 0 };
}
