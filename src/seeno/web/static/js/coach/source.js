// Where a game to look back at comes from: a table, or a file.

import { PATIENCE_MS } from "../advice/advice.js";
import { ApiError, fetchRoute, request } from "../core/api.js";
import { privateWriters } from "../core/downloads.js";
import { currentPlayer } from "../core/players.js";
import { savedKeys } from "../core/saved-tables.js";
import { tableRecord } from "../core/table-record.js";
import { t } from "../core/text.js";
import { visitSignal, whileHere } from "../core/visit.js";

/** @import { GameRecord, History, ImportedGame, ReviewEvent, ReviewProgress, ReviewedNote, StagedReport } from "../core/shapes.js" */
/** @typedef {"GET api/tables/{code}/review" | "POST api/review"} ReviewRoute */

/**
 * @typedef {object} Source
 * @property {History} history
 * @property {boolean} inPlay Neither the coach nor a file is offered yet.
 * @property {number[]} own The seats that this device played.
 * @property {boolean} passedAround It holds the private notes of more than one player.
 * @property {() => Promise<GameRecord>} record
 * @property {(seat: number, onprogress: (progress: ReviewProgress) => void) => Promise<StagedReport>} review
 * @property {(note: ReviewedNote, shared: boolean) => Promise<unknown>} [share]
 * @property {import("../core/counting.js").CountableSeat[]} [countable] The seats of a finished file.
 */

/** @typedef {Pick<Source, "history" | "own" | "share">} ShownSource */

const STILL_WORKING = 202;

/** @param {string} code @returns {Promise<Source>} */
export async function fromTable(code) {
  const path = { code };
  /** @type {Map<number, string>} */
  const tokens = new Map();
  for (const { token } of savedKeys(code)) {
    const table = await request("GET api/tables/{code}", { path, token }).catch(() => null);
    const seat = table?.you?.seat ?? null;
    if (seat !== null) tokens.set(seat, token);
  }
  // On a device that is passed around, no one hand is "yours" to show.
  const [token] = tokens.size === 1 ? tokens.values() : [];
  const history = await request("GET api/tables/{code}/history", {
    path,
    token,
    patience: PATIENCE_MS,
  });
  return {
    history,
    inPlay: !history.result,
    own: [...tokens.keys()],
    passedAround: tokens.size > 1,
    record: () => tableRecord(code),
    review: (seat, onprogress) =>
      fetchReview(
        "GET api/tables/{code}/review",
        { path, query: `seat=${seat}`, token: tokens.get(seat) },
        onprogress,
      ),
    share: ({ round, turn, seat }, shared) =>
      request("POST api/tables/{code}/notes", {
        path,
        body: { round, turn, shared },
        token: tokens.get(seat),
      }),
  };
}

/** @param {ImportedGame} imported @returns {Source} */
export function fromImport({ history, record }) {
  return {
    history,
    inPlay: false,
    own: [],
    passedAround: privateWriters(record).length > 1,
    record: async () => record,
    review: (seat, onprogress) =>
      fetchReview("POST api/review", { query: `seat=${seat}`, body: record }, onprogress),
  };
}

/** @param {object} record */
export async function fromRecord(record) {
  return fromImport(await request("POST api/import", { body: record, patience: PATIENCE_MS }));
}

/** One of the games of this device's player. @param {string} id @returns {Promise<Source>} */
export async function fromPlayer(id) {
  const call = { path: { id }, token: currentPlayer()?.key };
  const { record, seat } = await request("GET api/player/games/{id}", call);
  return { ...(await fromRecord(record)), own: [seat] };
}

/**
 * A review comes as a stream of events. Where none would arrive, as through the public link, the
 * server answers with its progress instead, and is asked again.
 * @param {ReviewRoute} route
 * @param {import("../core/api.js").RouteCall<ReviewRoute>} call
 * @param {(progress: ReviewProgress) => void} onprogress
 * @returns {Promise<StagedReport>}
 */
async function fetchReview(route, call, onprogress) {
  const headers = { Accept: "text/event-stream, application/json", Prefer: "respond-async" };
  const signal = visitSignal();
  for (;;) {
    const asking = fetchRoute(route, { ...call, headers, patience: PATIENCE_MS });
    const { status, events, answer } = await whileHere(asking.then((got) => opened(got, signal)));
    if (events) return readEvents(events, status, onprogress);
    if (!answer) throw new ApiError("unreachable", t("ui.unreachable"), 0);
    if (status !== STILL_WORKING) return answer;
    onprogress(answer.progress);
  }
}

/**
 * @param {Response} response
 * @param {AbortSignal} signal Ends a stream, and with it the coach's work, when the page is left.
 */
async function opened(response, signal) {
  const { status, headers, body } = response;
  if (headers.get("Content-Type") === "application/json") {
    return { status, answer: await response.json().catch(() => null) };
  }
  return { status, events: body?.pipeThrough(new TextDecoderStream(), { signal }).getReader() };
}

/**
 * Server-sent events, read by hand: `EventSource` can send neither a token nor a body.
 * @param {ReadableStreamDefaultReader<string>} reader @param {number} status
 * @param {(progress: ReviewProgress) => void} onprogress
 * @returns {Promise<StagedReport>}
 */
async function readEvents(reader, status, onprogress) {
  let unread = "";
  for (;;) {
    const text = (await whileHere(reader.read().catch(() => null)))?.value;
    if (text === undefined) throw new ApiError("unreachable", t("ui.unreachable"), 0);
    const events = (unread + text).split("\n\n");
    unread = events.pop() ?? "";
    for (const event of events) {
      /** @type {ReviewEvent} */
      const { progress, review, error, message = "" } = JSON.parse(event.slice("data: ".length));
      if (error) throw new ApiError(error, message, status);
      if (review) return review;
      if (progress) onprogress(progress);
    }
  }
}
