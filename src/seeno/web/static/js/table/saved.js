// The tables that this device has sat at, with the keys to its seats.

import { ApiError, api } from "../core/api.js";
import { confirmedByBox, usualRules } from "../core/rules-form.js";
import { load, save } from "../core/storage.js";
import { t } from "../core/text.js";

/** @typedef {{token: string, recovery?: string, screen?: boolean}} Key */

/**
 * @typedef {object} Saved
 * @property {Key[]} keys One for each seat here; several when the device is passed around.
 * @property {import("../core/facts.js").GameId} [game]
 * @property {string[]} [names]
 * @property {string} [status]
 * @property {boolean} [guided]
 * @property {number} [at]
 */

/** @returns {Record<string, Saved>} */
export function savedTables() {
  return load("tables", {});
}

/** @param {string} code @returns {Key[]} */
export function savedKeys(code) {
  return savedTables()[code]?.keys ?? [];
}

/** @param {string} code @param {Partial<Saved>} changes */
export function remember(code, changes) {
  const tables = savedTables();
  save("tables", {
    ...tables,
    [code]: { ...(tables[code] ?? { keys: [] }), ...changes, at: Date.now() },
  });
}

/** @param {string} code */
export function forget(code) {
  const { [code]: _, ...others } = savedTables();
  save("tables", others);
}

/** A code as people type it, or a whole pasted link. @param {string} typed */
export function cleanCode(typed) {
  const plain = typed.normalize("NFKC");
  return (plain.match(/\/t\/([^/?#]+)/)?.[1] ?? plain)
    .replace(/[\s\-‐‑–—―−ー./\\]/g, "")
    .toUpperCase();
}

/**
 * Create a table and go to it. With bots it starts at once; with a null name it is a shared screen.
 * @param {import("../core/facts.js").GameId} game
 * @param {string | null} name
 * @param {{bots?: string[], guided?: boolean}} [how]
 */
export async function createTable(game, name, { bots = [], guided = false } = {}) {
  if (!save("tables", savedTables())) throw new ApiError("no_storage", t("table.no_storage"), 0);
  const rules = { ...usualRules(game), ...(guided && { rounds: 1 }) };
  const confirmed = game === "geier" ? confirmedByBox(rules) : [];
  const body = { game, name, rules, bots, confirmed };
  const { code, token, recovery } = await api("api/tables", { body });
  remember(code, { game, guided, keys: [{ token, recovery, screen: name === null }] });
  if (bots.length) await api(`api/tables/${code}/start`, { body: {}, token });
  location.assign(`t/${code}${name === null ? "?tv" : ""}`);
}
