// The page's line to Python. It takes the place of `fetch` and `WebSocket`.

import { facts } from "../core/facts.js";
import { prefs } from "../core/storage.js";
import { t } from "../core/text.js";
import { askToKeep } from "./home-screen.js";
import { storeSite } from "./offline.js";
import { setStatus, status } from "./status.js";

/** @import { Call, FromWorker, ToWorker, Trouble } from "./worker.js" */

const UNAVAILABLE = 503;
const FAILED = 500;

/** Who waits for the worker's messages, by id. @type {Map<number, (message: FromWorker) => void>} */
const listeners = new Map();
/** @type {{worker: Promise<Worker> | null, lastId: number}} */
const line = { worker: null, lastId: 0 };

/** It starts once the site is stored, so that nothing is downloaded twice. */
export function startPython() {
  line.worker ??= storeSite().then(() => {
    const script = new URL(`worker.js?runtime=${facts.runtime}`, import.meta.url);
    const worker = new Worker(script, { type: "module" });
    worker.onerror = () => stop(worker);
    worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
      if (data.stopped) stop(worker);
      else if (data.started) setStatus({ started: true });
      else if (data.id !== undefined) listeners.get(data.id)?.(data);
      else setStatus({ trouble: data.trouble });
    };
    return worker;
  });
  return line.worker;
}

/** All that counts is stored, so the next request simply starts another. @param {Worker} worker */
function stop(worker) {
  worker.terminate();
  line.worker = null;
  setStatus({ started: false });
  for (const listener of [...listeners.values()]) listener({ trouble: "failed" });
}

/** @param {Omit<ToWorker, "id">} message @param {(message: FromWorker) => void} listener @returns {() => void} Ends it. */
function send(message, listener) {
  const id = ++line.lastId;
  listeners.set(id, listener);
  startPython().then((worker) => worker.postMessage({ id, ...message }));
  return () => {
    listeners.delete(id);
    line.worker?.then((worker) => worker.postMessage({ id, drop: true }));
  };
}

/** @param {Omit<Call, "language">} call @param {BodyInit} [body] @returns {Promise<Response>} */
export async function askPython(call, body) {
  const data = new Uint8Array(await new Response(body).arrayBuffer());
  if (!status.started) setStatus({ needed: true });
  if (/^POST api\/(tables|pads|players|restore)$/.test(call.route)) askToKeep();
  return new Promise((resolve) => {
    /** @type {ReadableStreamDefaultController | undefined} */
    let events;
    const end = send({ ask: { ...call, language: prefs().language }, data }, (message) => {
      const { reply, text, trouble } = message;
      if (text) return events?.enqueue(new TextEncoder().encode(text));
      if (reply?.streams) {
        /** @param {ReadableStreamDefaultController} controller */
        const start = (controller) => {
          events = controller;
        };
        return resolve(new Response(new ReadableStream({ start, cancel: end })));
      }
      end();
      events?.close();
      if (trouble) resolve(refusal(trouble));
      if (reply) {
        const content = reply.body.length ? reply.body : null;
        resolve(
          new Response(content, { status: reply.status, headers: { "Content-Type": reply.type } }),
        );
      }
    });
  });
}

/** @param {Trouble} trouble */
function refusal(trouble) {
  const answer = JSON.stringify({ error: trouble, message: t(`pocket.${trouble}`) });
  return new Response(answer, { status: trouble === "failed" ? FAILED : UNAVAILABLE });
}

/** As much of a WebSocket as a table's `Link` uses. */
export class PythonSocket {
  /** @type {((event: {data: string}) => void) | null} */
  onmessage = null;
  /** @type {(() => void) | null} */
  onclose = null;

  /** @param {string} code @param {string | null} token */
  constructor(code, token) {
    const watch = { route: "GET api/tables/{code}", code, token, language: prefs().language };
    this.close = send({ watch }, ({ text }) => {
      if (!text) return this.onclose?.();
      setStatus({ trouble: undefined });
      this.onmessage?.({ data: text });
    });
  }

  /** Only pings are sent, and a worker that has stopped says so by itself. */
  send() {
    this.onmessage?.({ data: JSON.stringify({ type: "pong" }) });
  }
}
