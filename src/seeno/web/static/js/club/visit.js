// This device at one club: its keys, and the club as it was last received.

import { replaceEntry } from "../core/address.js";
import { ApiError, request } from "../core/api.js";
import { attempt, redraw, toast } from "../core/page.js";
import { forgetClub, rememberClub, savedClubs } from "../core/saved-clubs.js";
import { isSharedScreen } from "../core/shared-screen.js";
import { t } from "../core/text.js";
import { later, listen } from "../core/visit.js";

/** @import { ClubGame, InviteLink, Routes, ShownClub, TableProgress } from "../core/shapes.js" */
/** @typedef {keyof Routes extends infer Route ? Route extends `POST api/clubs/{code}/${infer Name}` ? Name : never : never} ClubCommand */

const POLL_MS = 2000;
const PATIENCE_MS = 6000;

export class ClubVisit {
  /** @type {ShownClub | null} */
  received = null;
  /** @type {TableProgress[]} */
  tables = [];
  /** @type {InviteLink | null} */
  invite = null;
  /** Why the club cannot be read just now. @type {ApiError | null} */
  trouble = null;
  /** The token with which `received` was read. @type {string | null | undefined} */
  #readAs = undefined;
  #latestCall = 0;

  /** @param {string} code @param {(visit: ClubVisit) => void} onchange */
  constructor(code, onchange) {
    this.code = code;
    this.path = { code };
    this.onchange = onchange;
  }

  /** For code that runs only once the club has been received. */
  get club() {
    return /** @type {ShownClub} */ (this.received);
  }

  get saved() {
    return savedClubs()[this.code] ?? {};
  }

  get isOrganiser() {
    return !!this.saved.organiser;
  }

  get me() {
    return this.club.members.find(({ id }) => id === this.club.you.member);
  }

  /** The game that a member is playing just now. @param {number} member */
  gameOf(member) {
    return this.club.games.findLast(
      (game) => isInPlay(game) && game.seats.some((seat) => seat.member === member && !seat.left),
    );
  }

  /** Those who are here and in no game. */
  get waiting() {
    return this.club.members.filter(({ id, here }) => here && !this.gameOf(id));
  }

  async open() {
    await this.#takeLinkedKey();
    listen(window, "hashchange", () => this.#takeLinkedKey().then(() => this.refresh()));
    listen(window, "online", () => this.refresh());
    listen(document, "visibilitychange", () => this.refresh());
    await this.#poll();
  }

  async #poll() {
    if (!document.hidden) await this.refresh();
    if (this.trouble?.status !== 404) later(() => this.#poll(), POLL_MS);
  }

  /** The key leaves the address at once, since the address is what people pass on. */
  async #takeLinkedKey() {
    const token = new URLSearchParams(location.hash.slice(1)).get("key")?.replace(/[^\w-]/g, "");
    if (!token) return;
    replaceEntry(null, location.pathname + location.search);
    const club = await attempt(() => request("GET api/clubs/{code}", { path: this.path, token }));
    if (club?.you.organiser) rememberClub(this.code, { organiser: token });
  }

  async refresh() {
    const thisCall = ++this.#latestCall;
    const { member, organiser } = this.saved;
    const token = member ?? organiser ?? null;
    const since = this.received && token === this.#readAs && `since=${this.received.revision}`;
    const call = { path: this.path, token, patience: PATIENCE_MS };
    try {
      const club = await request("GET api/clubs/{code}", { ...call, query: since || "" });
      // So an organiser who also plays learns it if their other key was replaced.
      const watches = isSharedScreen() || organiser;
      const tables = watches ? await this.#readTables(organiser ?? null) : [];
      if (thisCall !== this.#latestCall) return;
      Object.assign(this, { tables, trouble: null });
      if (club) this.#take(club, token);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (thisCall !== this.#latestCall) return;
      if (error.status === 401 && token) return this.#lose(token);
      if (error.status === 404) forgetClub(this.code);
      this.trouble = error;
    }
    redraw();
  }

  /** @param {string | null} token */
  async #readTables(token) {
    const call = { path: this.path, token, patience: PATIENCE_MS };
    return request("GET api/clubs/{code}/tables", call).catch((error) => {
      if (!token || error.status !== 401) throw error;
      this.#forget(token);
      return [];
    });
  }

  /** @param {ShownClub} club @param {string | null} token */
  #take(club, token) {
    this.received = club;
    this.#readAs = token;
    if (token && this.saved.name !== club.name) rememberClub(this.code, { name: club.name });
    this.onchange(this);
  }

  /** @param {string} token @returns {Promise<void>} */
  #lose(token) {
    this.#forget(token);
    return this.refresh();
  }

  /** @param {string} token */
  #forget(token) {
    const wasOrganiser = token === this.saved.organiser;
    rememberClub(this.code, wasOrganiser ? { organiser: null, recovery: null } : { member: null });
    toast(t(wasOrganiser ? "club.key_replaced" : "club.name_lost"));
  }

  /**
   * Give a command with the token of that role, and see what has come of it.
   * @template {ClubCommand} Name
   * @param {"member" | "organiser" | "anyone"} role @param {Name} command
   * @param {Routes[`POST api/clubs/{code}/${Name}`]["body"]} body
   * @param {(answer: Routes[`POST api/clubs/{code}/${Name}`]["answer"]) => void} [keep]
   */
  async send(role, command, body, keep) {
    const token = role === "anyone" ? null : this.saved[role];
    try {
      return await request(
        `POST api/clubs/{code}/${command}`,
        { path: this.path, token, body },
        keep,
      );
    } catch (error) {
      if (token && error instanceof ApiError && error.status === 401) await this.#lose(token);
      throw error;
    } finally {
      await this.refresh();
    }
  }

  /**
   * As the organiser, showing a refusal if there is one.
   * @template {ClubCommand} Name
   * @param {Name} command @param {Routes[`POST api/clubs/{code}/${Name}`]["body"]} body
   */
  organise(command, body) {
    return attempt(() => this.send("organiser", command, body));
  }
}

/** @param {ClubGame} game */
export function isInPlay(game) {
  return !game.finished && !game.struck;
}
