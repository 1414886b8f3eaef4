// One open pad, kept in step with the server. An edit goes into this device's outbox first, and
// leaves it only when the server has stored it or its writer has let it go.

import { reload, replaceEntry } from "../core/address.js";
import { ApiError, request } from "../core/api.js";
import { keepAwake } from "../core/awake.js";
import { countByName } from "../core/counting.js";
import { announce, redraw } from "../core/page.js";
import { load, randomId, save } from "../core/storage.js";
import { say, t } from "../core/text.js";
import { later, listen } from "../core/visit.js";
import { countableLines } from "./counting.js";
import { linesOf, namesPlaying, spliced } from "./entries.js";
import { forgetHistory, remember, takeStep } from "./history.js";
import { noteLinkKept, shelf, shelve } from "./shelf.js";

/** @import { ShownPad } from "../core/shapes.js" */
/** @import { Edit, Entry, Pad, Setup, Spot } from "./entries.js" */

/** @typedef {{edit: Edit, refusal?: {code: string, message: string}}} Unsent */

const POLL_MS = 2000;
const PATIENCE_MS = 6000;

export class Session {
  /** @type {string | null} */
  token = null;
  /** The pad as it was last received. @type {ShownPad | null} */
  received = null;
  /** Why the last attempt to reach the pad failed. @type {ApiError | null} */
  trouble = null;
  syncing = Promise.resolve();
  /** The requests made to count a line for a player. @type {Set<string>} */
  counting = new Set();

  /** @param {string} code */
  constructor(code) {
    this.code = code.normalize("NFKC").toUpperCase().replace(/[\s-]/g, "");
  }

  /** For code that runs only once the pad has been received. */
  get pad() {
    return /** @type {Pad} */ (this.received);
  }

  /** What every request about this pad carries. */
  get call() {
    return { path: { code: this.code }, token: this.token };
  }
}

/** @param {Session} session */
export async function openPad(session) {
  const given = new URLSearchParams(location.hash.slice(1)).get("key");
  const kept = shelf().find((pad) => pad.code === session.code)?.token ?? null;
  session.token = given?.replace(/[^\w-]/g, "") || kept;
  await sync(session);
  if (session.received && !session.received.keeper && kept && session.token !== kept) {
    Object.assign(session, { token: kept, received: null });
    await sync(session);
  }
  if (session.received?.keeper && session.token === given) noteLinkKept(session.code);
  redraw();
  listen(window, "hashchange", reload);
  listen(window, "online", () => sync(session));
  listen(window, "storage", redraw);
  listen(window, "pageshow", redraw); // Back from filling in "my box".
  listen(document, "visibilitychange", () => sync(session));
  later(() => poll(session), POLL_MS);
}

/** @param {Session} session */
async function poll(session) {
  if (!document.hidden || outbox(session).length) await sync(session);
  if (!isDeleted(session)) later(() => poll(session), POLL_MS);
}

/** Shared by this device's tabs, so it is read afresh each time. @param {Session} session @returns {Unsent[]} */
export function outbox(session) {
  return load(`pad.${session.code}.outbox`, []);
}

/** Put others, or nothing, in an edit's place. @param {Session} session @param {Edit} edit @param {...Unsent} others */
export function replaceUnsent(session, edit, ...others) {
  const next = outbox(session).flatMap((unsent) =>
    unsent.edit.id === edit.id ? others : [unsent],
  );
  save(`pad.${session.code}.outbox`, next);
}

/** The entries as they will be once the outbox is sent. @param {Session} session */
export function entries(session) {
  let written = linesOf(session.pad).map((line) => line.entry);
  for (const { edit, refusal } of outbox(session)) {
    if (refusal) break;
    // An edit whose answer was lost may be on the pad already.
    const there =
      "now" in edit && !edit.was.length && written.some(({ id }) => id === edit.now[0]?.id);
    if ("now" in edit && !there) written = spliced(written, edit);
  }
  return written;
}

/** The names and rules as they will be once the outbox is sent. @param {Session} session */
export function setupAhead(session) {
  const waiting = outbox(session).flatMap(({ edit }) => ("new" in edit ? [edit.new] : []));
  return waiting.at(-1) ?? session.pad.setup;
}

/** @param {Session} session */
export function isDeleted(session) {
  return session.trouble?.code === "no_such_pad";
}

/** @param {Session} session @param {Edit} edit */
function enqueue(session, edit) {
  save(`pad.${session.code}.outbox`, [...outbox(session), { edit }]);
  redraw();
  return sync(session);
}

/** @param {Session} session @param {Spot} spot @param {Entry[]} now */
export function write(session, spot, now) {
  remember(session.code, { ...spot, now });
  return enqueue(session, { ...spot, id: randomId(), now });
}

/** Undo or redo, without waiting for the server. @param {Session} session @param {"undo" | "redo"} way */
export function step(session, way) {
  const change = takeStep(session.code, way);
  if (change) enqueue(session, { ...change, id: randomId() });
  return change;
}

/** @param {Session} session @param {Setup} old @param {Setup} setup */
export function changeSetup(session, old, setup) {
  return enqueue(session, { id: randomId(), old, new: setup });
}

/** Send what is waiting, then fetch what is new. Runs never overlap, so edits keep their order. @param {Session} session */
export function sync(session) {
  const run = () => exchange(session);
  session.syncing = session.syncing.then(run, run);
  return session.syncing;
}

/** @param {Session} session */
async function exchange(session) {
  const before = JSON.stringify([
    session.received?.revision,
    session.trouble?.code,
    outbox(session),
  ]);
  try {
    for (let [next] = outbox(session); next && !next.refusal; [next] = outbox(session))
      await send(session, next.edit);
    const query = session.received ? `since=${session.received.revision}` : "";
    const call = { ...session.call, query, patience: PATIENCE_MS };
    const news = await request("GET api/pads/{code}", call);
    if (news) receive(session, news);
    session.trouble = null;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    session.trouble = error;
  }
  keepAwake(!!session.received && !session.received.result && !isDeleted(session));
  if (
    before !== JSON.stringify([session.received?.revision, session.trouble?.code, outbox(session)])
  )
    redraw();
}

/** @param {Session} session @param {Edit} edit */
async function send(session, edit) {
  try {
    const call = { ...session.call, body: edit, patience: PATIENCE_MS };
    receive(session, await request("POST api/pads/{code}/edits", call));
    replaceUnsent(session, edit);
  } catch (error) {
    const final = error instanceof ApiError && [400, 403, 409, 413, 422].includes(error.status);
    if (!final) throw error;
    replaceUnsent(session, edit, { edit, refusal: { code: error.code, message: error.message } });
    // The steps before a refused one no longer lead to the entries as they are.
    if ("now" in edit) forgetHistory(session.code);
    // The question of what to do with it appears at the top.
    scrollTo(0, 0);
  }
  redraw();
}

/** @param {Session} session @param {ShownPad} news */
function receive(session, news) {
  const isChange = session.received && session.received.revision !== news.revision;
  const goesOn = isChange && news.next !== session.received?.next;
  // A browser may clear what a site stores, unless it has agreed to keep it.
  if (news.keeper && !session.received) navigator.storage?.persist?.().catch(() => false);
  session.received = news;
  const { code, game, players, playing, keeper, totals, result, count_down_from: from } = news;
  const stored = shelve({
    code,
    game,
    players: namesPlaying(news),
    token: keeper ? session.token : null,
  });
  countByName(countableLines(code, players), session.counting);
  // The address bar is what people pass on, so the key must not stay in it, if it has another home.
  if (location.hash && stored) replaceEntry(null, location.pathname);
  if (!isChange) return;
  if (goesOn) return announce(t("pad.went_on"));
  const standing = playing.map((seat) =>
    t("game.play", {
      name: players[seat],
      card: from === null ? totals[seat] : from - totals[seat],
    }),
  );
  const now = t(from === null ? "pad.now" : "pad.now_left", { totals: standing });
  const told = result?.say ?? linesOf(news).at(-1)?.say ?? [];
  announce([...told.map(say), now].join(" "));
}
