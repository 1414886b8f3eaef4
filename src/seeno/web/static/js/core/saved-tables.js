// The tables that this device has sat at, with the keys to its seats.

import { goTo } from "./address.js";
import { ApiError, device, request } from "./api.js";
import { field, form } from "./controls.js";
import { h } from "./dom.js";
import { tagOf } from "./players.js";
import { confirmedByBox, usualRules } from "./rules-form.js";
import { isSharedScreen } from "./shared-screen.js";
import { load, save } from "./storage.js";
import { t } from "./text.js";

/**
 * @typedef {object} Key
 * @property {string} token
 * @property {string | null} [recovery]
 * @property {boolean} [screen] It is a shared screen's, and opens no seat.
 * @property {boolean} [resume] On opening the table, take the seat back from a covering bot.
 * @property {{tag: string, name: string}} [counted] The player that its seat counts for, under that name.
 * @property {boolean} [passed] It is not offered to a player as an earlier game.
 */

/**
 * @typedef {object} Saved
 * @property {Key[]} keys One for each seat here; several when the device is passed around.
 * @property {import("./facts.js").GameId} [game]
 * @property {string[]} [names]
 * @property {string} [status]
 * @property {boolean} [guided]
 * @property {boolean} [paused] Its last player by hand left it from this device.
 * @property {number} [at]
 */

const SHORTEST_CODE = 5;
const CLUB_CODE_LENGTH = 7;

/** On a shared screen it leaves out every seat's key. @returns {Record<string, Saved>} */
export function savedTables() {
  if (!isSharedScreen()) return storedTables();
  const tables = Object.entries(storedTables()).map(([code, table]) => [
    code,
    { ...table, keys: table.keys.filter((key) => key.screen) },
  ]);
  return Object.fromEntries(tables);
}

/** @returns {Record<string, Saved>} */
function storedTables() {
  return load("tables", {});
}

/** @param {string} code @returns {Key[]} */
export function savedKeys(code) {
  return savedTables()[code]?.keys ?? [];
}

/** @param {string} code @param {Partial<Saved>} changes */
export function remember(code, changes) {
  const tables = storedTables();
  save("tables", {
    ...tables,
    [code]: { ...(tables[code] ?? { keys: [] }), ...changes, at: Date.now() },
  });
}

/** @param {string} code @param {Key[]} added */
export function saveKeys(code, added) {
  const held = storedTables()[code]?.keys ?? [];
  const others = held.filter(({ token }) => added.every((key) => key.token !== token));
  remember(code, { keys: [...others, ...added] });
}

/** The table keeps its place among the latest. @param {string} code @param {string | null} token @param {Partial<Key>} changes */
export function noteKey(code, token, changes) {
  const tables = storedTables();
  if (!tables[code]) return;
  const keys = tables[code].keys.map((key) => (key.token === token ? { ...key, ...changes } : key));
  save("tables", { ...tables, [code]: { ...tables[code], keys } });
}

/**
 * @param {string} code @param {string | null} token @param {string} name The seat's.
 * @param {import("./players.js").Player} player
 */
export function countSeat(code, token, name, player) {
  const call = { path: { code }, token, body: { key: player.key } };
  const counted = { tag: tagOf(player), name };
  return request("POST api/tables/{code}/player", call, () => noteKey(code, token, { counted }));
}

/** @param {string} code @param {string | null} token */
export function forgetKey(code, token) {
  const held = storedTables()[code]?.keys ?? [];
  remember(code, { keys: held.filter((key) => key.token !== token) });
}

/** A shared screen forgets only its own key: the seats belong to this browser's other tabs. @param {string} code */
export function forget(code) {
  for (const { token } of savedKeys(code)) forgetKey(code, token);
  const { [code]: table, ...others } = storedTables();
  if (table?.keys.length) return;
  save("tables", others);
  // In the pocket site nobody else has the game, and it would only take up room.
  device.pocket?.ask({ route: "DELETE api/tables/{code}", code });
}

/** A code as people type it, or a link with whatever was pasted around it. @param {string} typed */
export function cleanCode(typed) {
  const plain = typed.normalize("NFKC").toUpperCase();
  const inLink = plain.match(/.*\/T\/([^/?#]+)/)?.[1];
  const whole = inLink?.match(/^[A-Z\d]+/)?.[0] ?? "";
  if (whole.length >= SHORTEST_CODE) return whole;
  return (inLink ?? plain).replace(/[\s\-‐‑–—―−ー./\\]/g, "");
}

/**
 * Create a table and go to it. Unless told, it starts at once if it has bots.
 * With a null name it is a shared screen.
 * @param {import("./facts.js").GameId} game
 * @param {string | null} name
 * @param {{bots?: string[], guided?: boolean, start?: boolean}} [how]
 */
export async function createTable(game, name, how = {}) {
  const { bots = [], guided = false, start = bots.length > 0 } = how;
  if (!save("tables", storedTables())) throw new ApiError("no_storage", t("table.no_storage"), 0);
  if (name !== null && isSharedScreen()) {
    throw new ApiError("shared_screen", t("table.screen_has_no_seat"), 0);
  }
  const rules = { ...usualRules(game), ...(guided && { rounds: 1 }) };
  const body = { game, name, rules, bots, confirmed: confirmedByBox(rules) };
  const { code, token } = await request("POST api/tables", { body }, ({ code, token, recovery }) =>
    remember(code, { game, guided, keys: [{ token, recovery, screen: name === null }] }),
  );
  if (start) await tryToStart(code, token);
  await goTo(`t/${code}${name === null ? "?tv" : ""}`);
}

/**
 * If it fails, the table's own page says how it stands, and its lobby has a button to start.
 * @param {string} code @param {string | null} token
 */
export function tryToStart(code, token) {
  const call = { path: { code }, token, body: {} };
  return request("POST api/tables/{code}/start", call).catch(() => null);
}

/** Where a table's code is typed, or a club's. @param {string} [label] @param {string} [action] */
export function codeForm(label = t("table.code"), action = t("table.go")) {
  /** @param {Record<string, string>} fields */
  const go = ({ code: typed }) => {
    const code = cleanCode(typed.match(/\/club\/(\w+)/i)?.[1] ?? typed);
    const page = code.length === CLUB_CODE_LENGTH ? "club" : "t";
    return code && goTo(`${page}/${encodeURIComponent(code)}`);
  };
  const input = { name: "code", required: true, autocapitalize: "characters", spellcheck: "false" };
  return form(
    go,
    { class: "field-row code-form" },
    field(label, input),
    h("button.button", { type: "submit" }, action),
  );
}
