// Where a game to look back at comes from: a table, or a file.

import { PATIENCE_MS } from "../advice/advice.js";
import { ApiError, api, send } from "../core/api.js";
import { privateWriters } from "../core/downloads.js";
import { savedKeys } from "../core/saved-tables.js";
import { tableRecord } from "../core/table-record.js";
import { t } from "../core/text.js";

/** @typedef {import("./types.js").Review} Review */
/** @typedef {import("./types.js").History} History */
/** @typedef {import("../core/downloads.js").GameRecord} GameRecord */
/** @typedef {{done: number, of: number, waiting?: boolean}} Progress */

/**
 * @typedef {object} Source
 * @property {History} history
 * @property {boolean} inPlay Neither the coach nor a file is offered yet.
 * @property {number[]} own The seats that this device played.
 * @property {boolean} passedAround It holds the private notes of more than one player.
 * @property {() => Promise<GameRecord>} record
 * @property {(seat: number, onprogress: (progress: Progress) => void) => Promise<Review>} review
 * @property {(note: import("./types.js").Note, shared: boolean) => Promise<unknown>} [share]
 */

/** @param {string} code @returns {Promise<Source>} */
export async function fromTable(code) {
  const path = `api/tables/${encodeURIComponent(code)}`;
  /** @type {Map<number, string>} */
  const tokens = new Map();
  for (const { token } of savedKeys(code)) {
    const seat = (await api(path, { token }).catch(() => null))?.you?.seat ?? null;
    if (seat !== null) tokens.set(seat, token);
  }
  // On a device that is passed around, no one hand is "yours" to show.
  const [token] = tokens.size === 1 ? tokens.values() : [];
  /** @type {History} */
  const history = await api(`${path}/history`, { token, patience: PATIENCE_MS });
  return {
    history,
    inPlay: !history.result,
    own: [...tokens.keys()],
    passedAround: tokens.size > 1,
    record: () => tableRecord(code),
    review: (seat, onprogress) =>
      stream(`${path}/review?seat=${seat}`, { token: tokens.get(seat) }, onprogress),
    share: ({ round, turn, seat }, shared) =>
      api(`${path}/notes`, { body: { round, turn, shared }, token: tokens.get(seat) }),
  };
}

/** @param {{history: History, record: GameRecord}} imported @returns {Source} */
export function fromImport({ history, record }) {
  return {
    history,
    inPlay: false,
    own: [],
    passedAround: privateWriters(record).length > 1,
    record: async () => record,
    review: (seat, onprogress) => stream(`api/review?seat=${seat}`, { body: record }, onprogress),
  };
}

/** @param {object} record */
export async function fromRecord(record) {
  return fromImport(await api("api/import", { body: record, patience: PATIENCE_MS }));
}

/**
 * Server-sent events, read by hand: `EventSource` can send neither a token nor a body.
 * @param {string} path
 * @param {import("../core/api.js").Call} call
 * @param {(progress: Progress) => void} onprogress
 * @returns {Promise<Review>}
 */
async function stream(path, call, onprogress) {
  const headers = { Accept: "text/event-stream" };
  const response = await send(path, { ...call, headers, patience: PATIENCE_MS });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (;;) {
    const text = (await reader?.read().catch(() => null))?.value;
    if (text === undefined) throw new ApiError("unreachable", t("ui.unreachable"), 0);
    const events = (unread + text).split("\n\n");
    unread = events.pop() ?? "";
    for (const event of events) {
      const { progress, review, error, message } = JSON.parse(event.slice("data: ".length));
      if (error) throw new ApiError(error, message, response.status);
      if (review) return review;
      onprogress(progress);
    }
  }
}
