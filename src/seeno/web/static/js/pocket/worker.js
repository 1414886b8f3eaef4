// Runs seeno/pocket/device in Pyodide, over the browser's storage. Nothing is told to the page
// before it is stored.

import { transact } from "./database.js";

/** @import { Row } from "./database.js" */

/** @typedef {{route: string, language: string, code?: string, query?: string, token?: string | null}} Call */
/** @typedef {{status: number, type: string, body: Uint8Array<ArrayBuffer>, streams: boolean}} Reply */
/** @typedef {"storage_full" | "storage_refused" | "failed"} Trouble */
/** @typedef {{id: number, ask?: Call, data?: Uint8Array, watch?: Call, drop?: boolean}} ToWorker */
/** @typedef {{id?: number, started?: boolean, stopped?: boolean, reply?: Reply, text?: string, end?: boolean, trouble?: Trouble}} FromWorker */

const USES_STORAGE = /api\/(tables|pads|player|puzzles|backup|restore)/;
const RETRY_MS = 2000;
// An id that no page listens to.
const NOBODY = 0;

/** The tables on screen, by the id of their watcher. @type {Map<number, {call: Call, since: number, sent: string}>} */
const watchers = new Map();
/** @type {Set<number>} */
const streams = new Set();
const otherTabs = new BroadcastChannel("seeno.rows");
/** `revision` is the latest of the rows that Python has learnt. */
const state = { revision: 0, timer: 0, isReviewing: false };
const python = startPython();
/** @type {{last: Promise<unknown>}} */
const queue = { last: python };

async function startPython() {
  const runtime = new URLSearchParams(location.search).get("runtime");
  const indexURL = new URL(`../../../../${runtime}/`, import.meta.url).href;
  const fetching = fetch(new URL("../../../seeno.zip", import.meta.url));
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const pyodide = await loadPyodide({
    indexURL,
    stdLibURL: new URL("../../../python.zip", import.meta.url).href,
    env: { PYTHONPATH: "/seeno.zip" },
  });
  pyodide.FS.writeFile("/seeno.zip", new Uint8Array(await (await fetching).arrayBuffer()));
  pyodide.runPython("import sys; sys.path_importer_cache.clear()");
  return { pyodide, device: pyodide.pyimport("seeno.pocket.device.front").Device() };
}

/** @param {FromWorker} message */
function tell(message) {
  postMessage(message);
}

/** One thing at a time, in the order asked. @param {() => Promise<void>} work @param {number} [id] Who hears of a failure. */
function inTurn(work, id) {
  queue.last = queue.last.then(work).catch((error) => {
    if (!(error instanceof DOMException)) console.error(error);
    tell(error?.pyodide_fatal_error ? { stopped: true } : { id, trouble: troubleOf(error) });
  });
}

/** @param {unknown} error @returns {Trouble} */
function troubleOf(error) {
  if (!(error instanceof DOMException)) return "failed";
  return error.name === "QuotaExceededError" ? "storage_full" : "storage_refused";
}

/** @template T @param {(device: any) => T} act @returns {Promise<{outcome: T, changed: boolean}>} */
async function withRows(act) {
  const { device } = await python;
  /** @param {IDBObjectStore} store */
  const news = (store) =>
    store.index("revision").getAll(IDBKeyRange.lowerBound(state.revision, true));
  try {
    const done = await transact("rows", news, (/** @type {Row[]} */ rows, store) => {
      device.learn(JSON.stringify(Object.fromEntries(rows.map(({ key, text }) => [key, text]))));
      state.revision = rows.at(-1)?.revision ?? state.revision;
      const outcome = act(device);
      const changes = Object.entries(JSON.parse(device.take_changes()));
      // The clock keeps revisions rising even after the storage was cleared under an open tab.
      const revision = Math.max(state.revision + 1, Date.now());
      for (const [key, text] of changes) store.put({ key, text, revision });
      return { outcome, changed: changes.length > 0 };
    });
    if (done.changed) otherTabs.postMessage(null);
    return done;
  } catch (error) {
    device.forget();
    state.revision = 0;
    throw error;
  }
}

/** @param {any} device @param {Call} call @param {any} data @returns {Reply & {events: any}} */
function answer(device, call, data) {
  const found = device.answer(JSON.stringify(call), data);
  const { status, media_type: type, body, events } = found;
  // An attribute's proxy is destroyed with its owner's, and the events outlive this call.
  const reply = { status, type, body: body.toJs(), streams: !!events, events: events?.copy() };
  found.destroy();
  return reply;
}

/** @param {number} id @param {Call} call @param {Uint8Array} bytes */
async function ask(id, call, bytes) {
  const { pyodide, device } = await python;
  const data = pyodide.toPy(bytes);
  try {
    const { outcome, changed } = USES_STORAGE.test(call.route)
      ? await withRows(() => answer(device, call, data))
      : { outcome: answer(device, call, data), changed: false };
    const { events, ...reply } = outcome;
    // What is stored has happened, so a failure to show it must not pass for the request's.
    if (changed) await showTables().catch(() => wakeAt(Date.now() + RETRY_MS));
    tell({ id, reply });
    if (changed || call.route.includes("api/player")) reviewMeanwhile();
    if (events) {
      streams.add(id);
      stream(id, events);
    }
  } finally {
    data.destroy();
  }
}

/** Each event waits for the requests that came meanwhile. @param {number} id @param {any} events */
function stream(id, events) {
  const next = async () => {
    const { done, value } = streams.has(id) ? events.next() : { done: true, value: "" };
    tell(done ? { id, end: true } : { id, text: value });
    if (!done) return stream(id, events);
    streams.delete(id);
    events.destroy();
    reviewMeanwhile();
  };
  setTimeout(() => inTurn(next, id));
}

/** Review the players' games in short steps, but never while a table is open or a review streams. */
function reviewMeanwhile() {
  if (state.isReviewing) return;
  state.isReviewing = true;
  const step = async () => {
    state.isReviewing = false;
    if (watchers.size || streams.size) return;
    const { outcome } = await withRows((device) => device.review_a_little());
    if (outcome) reviewMeanwhile();
  };
  setTimeout(() => inTurn(step, NOBODY));
}

/** Push what has changed to each watcher, and see what is due. */
async function showTables() {
  if (!watchers.size) return;
  const { pyodide } = await python;
  const nothing = pyodide.toPy([]);
  const { outcome } = await withRows((device) =>
    [...watchers].map(([id, watcher]) => ({
      id,
      watcher,
      ...answer(device, watcher.call, nothing),
    })),
  ).finally(() => nothing.destroy());
  for (const { id, watcher, status, body } of outcome) {
    const text = `{"type":"table",${new TextDecoder().decode(body).slice(1)}`;
    if (status !== 200) tell({ id, end: true });
    else if (text !== watcher.sent) tell({ id, text });
    watcher.sent = text;
  }
  wakeAt(0);
}

/** @param {number} time */
function wakeAt(time) {
  clearTimeout(state.timer);
  state.timer = setTimeout(() => inTurn(advance), Math.max(0, time - Date.now()));
}

/** Bots move only at a table that some tab has open. */
async function advance() {
  const tables = new Map([...watchers.values()].map(({ call, since }) => [call.code, since]));
  if (!tables.size) return;
  try {
    const { outcome, changed } = await withRows((device) =>
      [...tables].map(([code, since]) => device.advance(code, since) ?? Infinity),
    );
    const due = Math.min(...outcome);
    if (changed) await showTables();
    else if (due < Infinity) wakeAt(due);
  } catch (error) {
    wakeAt(Date.now() + RETRY_MS);
    throw error;
  }
}

addEventListener("message", (/** @type {MessageEvent<ToWorker>} */ { data: message }) => {
  const { id, ask: call, data = new Uint8Array(), watch, drop } = message;
  if (call) inTurn(() => ask(id, call, data), id);
  if (watch) {
    watchers.set(id, { call: watch, since: Date.now(), sent: "" });
    inTurn(showTables, id);
  }
  if (drop) {
    const wasWatching = watchers.delete(id);
    streams.delete(id);
    if (wasWatching) reviewMeanwhile();
  }
});
otherTabs.onmessage = () => inTurn(showTables);
python.then(
  () => tell({ started: true }),
  () => tell({ stopped: true }),
);
