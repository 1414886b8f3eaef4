// A browser writes `localStorage` to disk some seconds late, and it holds the keys to the games.
// So each value is copied to IndexedDB, and comes back from there if the browser was killed.

import { load, save, saves } from "../core/storage.js";
import { transact } from "./database.js";

/** @import { Copy } from "./database.js" */

const SAVED_AT = "pocket-saved-at";
// A page must show even where IndexedDB never answers.
const PATIENCE_MS = 1500;

export async function keepCopies() {
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  await Promise.race([recall().catch(() => null), patience]);
  saves.addEventListener("save", (event) =>
    copy(/** @type {CustomEvent<string>} */ (event).detail),
  );
}

function recall() {
  return transact(
    "copies",
    (store) => store.getAll(),
    (/** @type {Copy[]} */ copies) => {
      const savedAt = load(SAVED_AT, 0);
      const lost = copies.filter(({ at }) => at > savedAt);
      for (const { name, value } of lost) save(name, value);
      if (lost.length) save(SAVED_AT, Math.max(...lost.map(({ at }) => at)));
    },
  );
}

/** @param {string} name */
function copy(name) {
  if (name === SAVED_AT) return;
  const at = Math.max(Date.now(), load(SAVED_AT, 0) + 1);
  save(SAVED_AT, at);
  /** @type {Copy} */
  const kept = { name, value: load(name, null), at };
  // Where storage is full or refused, the next move says so.
  transact(
    "copies",
    (store) => store.put(kept),
    () => null,
  ).catch(() => null);
}
