// The one file that holds everything. Python has the games; the pages' own values are merged here.

import { fetchRoute } from "../core/api.js";
import { restorePlayers } from "../core/player-backup.js";
import { saveFile } from "../core/save-file.js";
import { load, save, savedNames } from "../core/storage.js";

/** @import { Saved } from "../core/saved-tables.js" */
/** @import { StoredProgress } from "../core/shapes.js" */

/** @typedef {{code: string, token: string | null, seen: number}} ListedPad */
/** @typedef {{added: number, known: number, damaged: number, copies: Record<string, string>, browser: Record<string, any>}} Restored */

// A server's, or about this very browser.
const NOT_BACKED_UP = /^(owner|via|pocket\b.*)$/;

/** Routes that only the pocket site has. @param {string} route @param {object} body */
function post(route, body) {
  return fetchRoute(/** @type {any} */ (`POST api/${route}`), { body });
}

export async function backUp() {
  const names = savedNames().filter((name) => !NOT_BACKED_UP.test(name));
  const values = names
    .map((name) => [name, load(name, null)])
    .filter(([, value]) => value !== null);
  const answer = await post("backup", Object.fromEntries(values));
  const now = new Date();
  const day = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  await saveFile(`seeno-backup-${day}.json`, await answer.blob());
}

/** @param {Blob} file */
export async function restore(file) {
  /** @type {Restored} */
  const restored = await (await post("restore", file)).json();
  const { tables, pads, practice, prefs, players: _, ...others } = restored.browser;
  if (isObject(tables)) mergeTables(tables, restored.copies);
  if (Array.isArray(pads)) mergePads(pads, restored.copies);
  if (isObject(practice?.lessons)) mergePractice(practice);
  if (isObject(prefs)) save("prefs", { ...prefs, ...load("prefs", {}) });
  for (const [name, value] of Object.entries(others)) {
    if (!NOT_BACKED_UP.test(name) && load(name, null) === null) save(name, value);
  }
  return { ...restored, progress: await restorePlayers(file) };
}

/** @param {unknown} value */
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {Record<string, Saved>} given @param {Restored["copies"]} copies */
function mergeTables(given, copies) {
  const tables = load("tables", /** @type {Record<string, Saved>} */ ({}));
  for (const [old, table] of Object.entries(given)) {
    if (!Array.isArray(table?.keys)) continue;
    const code = copies[old] ?? old;
    const here = tables[code] ?? table;
    const keys = [...table.keys, ...here.keys].filter((key) => typeof key?.token === "string");
    const latest = (table.at ?? 0) > (here.at ?? 0) ? table : here;
    tables[code] = { ...latest, keys: [...new Map(keys.map((key) => [key.token, key])).values()] };
  }
  save("tables", tables);
}

/** @param {any[]} given @param {Restored["copies"]} copies */
function mergePads(given, copies) {
  const here = load("pads", /** @type {ListedPad[]} */ ([]));
  const added = given
    .filter((pad) => Array.isArray(pad?.players) && Number.isFinite(pad.seen))
    .map((pad) => ({ ...pad, code: copies[pad.code] ?? pad.code }))
    .filter((pad) => here.every(({ code }) => code !== pad.code));
  save(
    "pads",
    [...here, ...added].sort((a, b) => b.seen - a.seen),
  );
}

/** Each lesson stands as it does where it was practised more. @param {StoredProgress} given */
function mergePractice(given) {
  const here = load("practice", given);
  const further = Object.entries(given.lessons).filter(
    ([name, lesson]) => lesson?.asked > (here.lessons?.[name]?.asked ?? -1),
  );
  save("practice", { ...here, lessons: { ...here.lessons, ...Object.fromEntries(further) } });
}
