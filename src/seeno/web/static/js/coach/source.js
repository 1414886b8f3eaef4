// Where a game to review comes from: a finished table, or a file.

import { ApiError, api, send } from "../core/api.js";
import { t } from "../core/text.js";
import { savedKeys } from "../table/saved.js";
import { PATIENCE_MS } from "./advice.js";

/** @typedef {import("./types.js").Review} Review */
/** @typedef {{done: number, of: number}} Progress */

/**
 * @typedef {object} Source
 * @property {string[]} players
 * @property {number[]} own The seats that this device played.
 * @property {import("./types.js").Message[]} findings
 * @property {(seat: number, onprogress: (progress: Progress) => void) => Promise<Review>} review
 * @property {(note: import("./types.js").Note, shared: boolean) => Promise<unknown>} [share]
 */

/** @param {string} code @returns {Promise<Source>} */
export async function fromTable(code) {
  const path = `api/tables/${encodeURIComponent(code)}`;
  /** @type {import("../table/link.js").Snapshot} */
  const table = await api(path);
  if (table.status !== "finished") {
    throw new ApiError("still_in_play", t("review.still_in_play"), 409);
  }
  /** @type {Map<number, string>} */
  const tokens = new Map();
  for (const { token } of savedKeys(code)) {
    const seat = (await api(path, { token }).catch(() => null))?.you?.seat ?? null;
    if (seat !== null) tokens.set(seat, token);
  }
  return {
    players: table.seats.map((seat) => seat.name),
    own: [...tokens.keys()],
    findings: [],
    review: (seat, onprogress) =>
      stream(`${path}/review?seat=${seat}`, { token: tokens.get(seat) }, onprogress),
    share: ({ round, turn, seat }, shared) =>
      api(`${path}/notes`, { body: { round, turn, shared }, token: tokens.get(seat) }),
  };
}

/** @param {Blob | string} file A record or a sheet. @returns {Promise<Source>} */
export async function fromFile(file) {
  const { record, findings } = await api("api/import", { body: file, patience: PATIENCE_MS });
  return {
    players: record.players,
    own: [],
    findings,
    review: (seat, onprogress) => stream(`api/review?seat=${seat}`, { body: record }, onprogress),
  };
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
