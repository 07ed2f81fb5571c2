// The large parts come packed with xz, since a host may not compress them. They are kept unpacked.

import { make } from "../../page/core/dom.js";
import { HOME, openCache } from "./home.js";

/** @type {Promise<any> | undefined} */
let unpacker;

/** A failed download is a TypeError, as it is from `fetch`.
 * @type {(build: Build, parts: PackedPart[], onProgress?: (done: number, whole: number) => void)
 *   => Promise<Blob[]>} */
export async function fetchParts(build, parts, onProgress) {
  const cache = await openCache();
  const whole = parts.reduce((sum, part) => sum + part.packed, 0);
  let done = 0;

  /** @param {PackedPart} part */
  async function fetchPart(part) {
    const keptAs = new URL(`${part.url}?unpacked`, HOME);
    const kept = await cache?.match(keptAs).then((found) => found?.blob(), ignore);
    if (kept?.size === part.unpacked) {
      done += part.packed;
      return kept;
    }
    const blob = await download(build, part, (bytes) => {
      done += bytes;
      onProgress?.(done, whole);
    });
    await cache?.put(keptAs, new Response(blob)).catch(ignore); // the disk may be full
    return blob;
  }

  const blobs = await Promise.all(parts.map(fetchPart));
  onProgress?.(whole, whole);
  return blobs;
}

const ignore = () => undefined;

/** @type {(build: Build, part: PackedPart, onBytes: (bytes: number) => void) => Promise<Blob>} */
async function download(build, part, onBytes) {
  const [response, { XzReadableStream }] = await Promise.all([
    fetch(new URL(part.url, HOME)),
    loadUnpacker(build),
  ]);
  /** @type {BlobPart[]} */
  const chunks = [];
  const write = (/** @type {Uint8Array<ArrayBuffer>} */ chunk) => {
    chunks.push(chunk);
    onBytes(chunk.length);
  };
  await response.body?.pipeTo(new WritableStream({ write }));
  const packed = new Blob(chunks);
  if (packed.size !== part.packed) throw new TypeError(`${part.url} did not arrive whole.`);
  return new Response(new XzReadableStream(packed.stream())).blob();
}

/** @param {Build} build */
function loadUnpacker(build) {
  unpacker ??= new Promise((resolve, reject) => {
    const script = make("script", { src: build.unpacker });
    script.onload = () => resolve(Reflect.get(window, "xz-decompress"));
    script.onerror = () => {
      unpacker = undefined;
      reject(new TypeError(`${build.unpacker} did not arrive.`));
    };
    document.head.append(script);
  });
  return unpacker;
}
