import { prefs, randomId } from "./storage.js";
import { t } from "./text.js";
import { whileHere } from "./visit.js";

/** @import { Routes } from "./shapes.js" */

const PATIENCE_MS = 15_000;

/** The latest POST, until it is answered. Sent again, it acts once. @type {{request: string, key: string} | null} */
let unanswered = null;

/**
 * What `pocket/start.js` puts in the server's place. A server's pages never load those modules.
 * @type {{pocket: import("../pocket/start.js").Pocket | null}}
 */
export const device = { pocket: null };

/** A refusal, in the reader's language. Status 0 means that the server was not reached. */
export class ApiError extends Error {
  /** @param {string} code @param {string} message @param {number} status @param {any} [answer] Its whole body. */
  constructor(code, message, status, answer = null) {
    super(message);
    this.code = code;
    this.status = status;
    this.answer = answer;
  }
}

/**
 * @template {keyof Routes} Route
 * @typedef {object} RouteCall
 * @property {Record<string, string>} [path] Fills the route's {places}.
 * @property {string | URLSearchParams} [query]
 * @property {Routes[Route]["body"]} [body] An object is sent as JSON.
 * @property {string | null} [token]
 * @property {Record<string, string>} [headers]
 * @property {number} [patience] Milliseconds to wait.
 */

/**
 * A route's response, still unread: for a stream or a file.
 * @template {keyof Routes} Route
 * @param {Route} route @param {RouteCall<Route>} [call]
 */
export async function fetchRoute(route, call = {}) {
  const { path = {}, query = "", body, token } = call;
  const content = isRaw(body) ? body : JSON.stringify(body);
  const response = await (device.pocket
    ? device.pocket.ask({ route, code: path.code ?? path.id, query: String(query), token }, content)
    : askServer(route, call, content));
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => null);
  if (response && refusal?.message) {
    throw new ApiError(refusal.error, refusal.message, response.status, refusal);
  }
  if (response?.status === 413) throw new ApiError("too_large", t("ui.too_large"), 413);
  throw new ApiError("unreachable", t("ui.unreachable"), 0);
}

/** @param {unknown} body @returns {body is Blob | string} */
function isRaw(body) {
  return body instanceof Blob || typeof body === "string";
}

/** Null if it was not reached. @param {string} route @param {RouteCall<any>} call @param {BodyInit} content */
async function askServer(route, call, content) {
  const { path = {}, query = "", body, token, headers, patience = PATIENCE_MS } = call;
  const [method, pattern] = route.split(" ");
  const filled = pattern.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(path[name]));
  const url = String(query) ? `${filled}?${query}` : filled;
  const once = body !== undefined && !isRaw(body) && keyFor(`${token} ${url} ${content}`);
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  const response = await fetch(url, {
    method,
    body: content,
    cache: "no-store",
    signal: giveUp.signal,
    headers: {
      "Accept-Language": prefs().language,
      "Content-Type": isRaw(body) ? "application/octet-stream" : "application/json",
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(once && { "Idempotency-Key": once }),
      ...headers,
    },
  }).catch(() => null);
  clearTimeout(timer);
  // A proxy's 502 or 504 does not tell whether the request was carried out.
  if (response && response.status < 500 && unanswered?.key === once) unanswered = null;
  return response;
}

/** @param {string} request */
function keyFor(request) {
  if (unanswered?.request !== request) unanswered = { request, key: randomId() };
  return unanswered.key;
}

/**
 * A route's answer, typed as the server declares it. A page that has been left gets none.
 * @template {keyof Routes} Route
 * @param {Route} route As in "GET api/tables/{code}/history". @param {RouteCall<Route>} [call]
 * @param {(answer: Routes[Route]["answer"]) => void} [keep] Gets it even so: a key must not be lost.
 * @returns {Promise<Routes[Route]["answer"]>}
 */
export function request(route, call, keep) {
  const answering = fetchRoute(route, call).then(async (response) => {
    const answer = response.status === 204 ? null : await response.json();
    keep?.(answer);
    return answer;
  });
  return whileHere(answering);
}
