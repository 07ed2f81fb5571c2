// The save in IndexedDB: the same bytes as on disk, in blocks, so that a move writes only a few.
//
// Only the tab that claimed it last can write, so two tabs can never mix their moves.

import { OWN_NAME } from "./home.js";

const BLOCK = 16384; // bytes
const SHELF = "save";
const OWNER = "owner";
const EARLIER = IDBKeyRange.bound(new Date(0), new Date(8e15)); // saves, by when they were replaced
const EARLIER_KEPT = 5;
const blocksFrom = (first = 0) => IDBKeyRange.bound(first, Infinity);

export class TakenError extends Error {}

/** @type {(request: IDBRequest) => Promise<any>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** It is opened anew each time, as a phone may close it under a page that sleeps.
 * @type {<Result>(work: (shelf: IDBObjectStore) => Promise<Result>) => Promise<Result>} */
async function transact(work) {
  const opening = indexedDB.open(OWN_NAME);
  opening.onupgradeneeded = () => opening.result.createObjectStore(SHELF);
  /** @type {IDBDatabase} */
  const database = await result(opening);
  try {
    const transaction = database.transaction(SHELF, "readwrite", { durability: "strict" });
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const done = work(transaction.objectStore(SHELF)).catch((error) => {
      transaction.abort();
      throw error;
    });
    return (await Promise.all([done, committed]))[0];
  } finally {
    database.close();
  }
}

/** @type {(shelf: IDBObjectStore) => Promise<Blob>} */
const readFrom = async (shelf) => new Blob(await result(shelf.getAll(blocksFrom())));

/** The save as it is stored, without claiming it. */
export const readSave = () => transact(readFrom);

/** When each save that is kept was replaced by a fresh start, a load or a migration.
 * @returns {Promise<Date[]>} */
export const listEarlier = () => transact((shelf) => result(shelf.getAllKeys(EARLIER)));

/** @type {(replaced: Date) => Promise<Uint8Array<ArrayBuffer>>} */
export const readEarlier = (replaced) => transact((shelf) => result(shelf.get(replaced)));

/** Gives the save, which is empty if there is none, and the function that stores it. */
export async function claimSave() {
  const owner = Math.random();
  const found = await transact((shelf) => {
    shelf.put(owner, OWNER);
    return readFrom(shelf);
  });
  let stored = new Uint8Array(await found.arrayBuffer());

  /** All or nothing.
   * @type {(save: Uint8Array<ArrayBuffer>, replaced?: Uint8Array[]) => Promise<void>} */
  async function store(save, replaced = []) {
    await transact(async (shelf) => {
      const holder = await result(shelf.get(OWNER));
      if (holder !== undefined && holder !== owner) throw new TakenError();
      if (holder === undefined) stored = new Uint8Array(); // the browser has cleared it
      shelf.put(owner, OWNER);
      for (let at = 0; at < save.length; at += BLOCK)
        if (differ(save, stored, at)) shelf.put(save.slice(at, at + BLOCK), at / BLOCK);
      shelf.delete(blocksFrom(Math.ceil(save.length / BLOCK)));
      if (!replaced.length) return;
      for (const [i, copy] of replaced.entries()) shelf.put(copy, new Date(Date.now() + i));
      const earlier = await result(shelf.getAllKeys(EARLIER));
      for (const oldest of earlier.slice(0, -EARLIER_KEPT)) shelf.delete(oldest);
    });
    stored = save;
  }

  return { save: stored, store };
}

/** @type {(one: Uint8Array, other: Uint8Array, at: number) => boolean} */
function differ(one, other, at) {
  const end = Math.min(at + BLOCK, one.length);
  if (end !== Math.min(at + BLOCK, other.length)) return true;
  for (let i = at; i < end; i++) if (one[i] !== other[i]) return true;
  return false;
}
