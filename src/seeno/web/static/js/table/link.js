// One token's line to a table: a socket while it works, and polling while it does not.

import { ApiError, device, request } from "../core/api.js";

/** @import { ClientMessage, PatchMessage, Routes, ServerMessage, TableSnapshot } from "../core/shapes.js" */

/** @typedef {keyof Routes extends infer Route ? Route extends `POST api/tables/{code}/${infer Name}` ? Name : never : never} Command */

const POLL_MS = 1200;
const PING_MS = 10_000;
const PONG_MS = 4000;
const LONGEST_WAIT_MS = 30_000;

export class Link {
  /** @type {TableSnapshot | null} */
  table = null;
  /** Why the table cannot be read just now. @type {ApiError | null} */
  trouble = null;
  /** When the clock runs out by `performance.now()`, which a wrong time of day cannot upset. */
  deadline = 0;
  /** Its token is being given up, so its end is no news. */
  leaving = false;
  /** @type {WebSocket | import("../pocket/python.js").PythonSocket | null} */
  #socket = null;
  #live = false;
  #closed = false;
  #heardAt = 0;
  #pingedAt = 0;
  #dialAt = 0;
  #failures = 0;
  #reading = false;
  #timer;

  /** @param {string} code @param {string | null} token @param {(link: Link) => void} onchange */
  constructor(code, token, onchange) {
    this.path = `api/tables/${encodeURIComponent(code)}`;
    this.token = token;
    /** What a `request` about this table needs. */
    this.call = { path: { code }, token };
    this.onchange = onchange;
    this.#timer = setInterval(() => this.#tend(), POLL_MS);
    this.#tend();
  }

  close() {
    this.#closed = true;
    clearInterval(this.#timer);
    this.#hangUp();
  }

  /** After a sleep the old socket may look open and be dead, so start afresh. */
  wake() {
    if (this.#closed) return;
    this.#hangUp();
    this.#dialAt = 0;
    this.#tend();
  }

  /**
   * @template {Command} Name
   * @param {Name} command @param {Routes[`POST api/tables/{code}/${Name}`]["body"]} body
   */
  async send(command, body) {
    const answer = await request(`POST api/tables/{code}/${command}`, { ...this.call, body });
    if (!this.#live) await this.#read();
    return answer;
  }

  async #tend() {
    const now = performance.now();
    const unanswered = this.#pingedAt > this.#heardAt;
    if (this.#socket && unanswered && now - this.#pingedAt > PONG_MS) this.#hangUp();
    if (this.#live) {
      if (unanswered || now - this.#heardAt < PING_MS) return;
      this.#pingedAt = now;
      this.#socket?.send(JSON.stringify(/** @satisfies {ClientMessage} */ ({ type: "ping" })));
    } else if (!this.#reading) {
      await this.#read();
      if (!this.#socket && !this.trouble && !this.#closed && now >= this.#dialAt) this.#dial();
    }
  }

  async #read() {
    this.#reading = true;
    try {
      const table = await request("GET api/tables/{code}", { ...this.call, patience: PONG_MS * 2 });
      const overtaken = this.#live || (!this.trouble && table.seq < (this.table?.seq ?? 0));
      if (this.trouble) this.#dialAt = 0;
      if (!overtaken) this.#take(table);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (this.#live || this.#closed) return;
      this.trouble = error;
      // Asking again for a table or a seat that does not exist would only look like guessing.
      if (error.status === 401 || error.status === 404) this.close();
      this.onchange(this);
    } finally {
      this.#reading = false;
    }
  }

  #dial() {
    const url = new URL(`${this.path}/live`, document.baseURI).href.replace(/^http/, "ws");
    this.#socket = device.pocket
      ? new device.pocket.Socket(this.call.path.code, this.token)
      : new WebSocket(url, this.token ? ["seeno", `bearer.${this.token}`] : ["seeno"]);
    this.#pingedAt = performance.now();
    this.#dialAt = this.#pingedAt + Math.min(POLL_MS * 2 ** this.#failures++, LONGEST_WAIT_MS);
    this.#socket.onclose = () => this.#hangUp();
    this.#socket.onmessage = (/** @type {{data: string}} */ { data }) => {
      /** @type {ServerMessage} */
      const news = JSON.parse(data);
      this.#heardAt = performance.now();
      if (news.type !== "table" && news.type !== "patch") return;
      this.#live = true;
      this.#failures = 0;
      this.#take(news);
    };
  }

  #hangUp() {
    if (this.#socket) Object.assign(this.#socket, { onclose: null, onmessage: null }).close();
    this.#socket = null;
    this.#live = false;
  }

  /** @param {TableSnapshot | PatchMessage} news */
  #take(news) {
    if (this.#closed) return;
    if (news.clock) this.deadline = performance.now() + news.clock.left_ms;
    this.table = /** @type {TableSnapshot} */ ({ ...this.table, ...news });
    this.trouble = null;
    this.onchange(this);
  }
}
