// One open pad, kept in step with the server. An edit goes into this device's outbox first, and
// leaves it only when the server has stored it or its writer has let it go.

import { ApiError, api } from "../core/api.js";
import { keepAwake } from "../core/awake.js";
import { announce, redraw } from "../core/page.js";
import { load, randomId, save } from "../core/storage.js";
import { say, t } from "../core/text.js";
import { linesOf, spliced } from "./entries.js";
import { forgetHistory, remember, takeStep } from "./history.js";
import { noteLinkKept, shelf, shelve } from "./shelf.js";

/** @typedef {import("./entries.js").Edit} Edit */
/** @typedef {import("./entries.js").Pad} Pad */
/** @typedef {{edit: Edit, refusal?: {code: string, message: string}}} Unsent */

const POLL_MS = 2000;
const PATIENCE_MS = 6000;

export const session = {
  code: "",
  /** @type {string | null} */
  token: null,
  /** @type {Pad | null} */
  pad: null,
  /** Why the last attempt to reach the pad failed. @type {ApiError | null} */
  trouble: null,
};

/** @type {Promise<void>} */
let syncing = Promise.resolve();

/** @param {string} code */
export async function openPad(code) {
  session.code = code.normalize("NFKC").toUpperCase().replace(/[\s-]/g, "");
  const given = new URLSearchParams(location.hash.slice(1)).get("key");
  const kept = shelf().find((pad) => pad.code === session.code)?.token ?? null;
  session.token = given?.replace(/[^\w-]/g, "") || kept;
  await sync();
  if (session.pad && !session.pad.keeper && kept && session.token !== kept) {
    Object.assign(session, { token: kept, pad: null });
    await sync();
  }
  if (session.pad?.keeper && session.token === given) noteLinkKept(session.code);
  redraw();
  addEventListener("hashchange", () => location.reload());
  addEventListener("online", sync);
  addEventListener("storage", redraw);
  addEventListener("pageshow", redraw); // Back from filling in "my box".
  document.addEventListener("visibilitychange", sync);
  setTimeout(poll, POLL_MS);
}

async function poll() {
  if (!document.hidden || outbox().length) await sync();
  if (!isDeleted()) setTimeout(poll, POLL_MS);
}

/** The open pad, for code that runs only once there is one. */
export function pad() {
  return /** @type {Pad} */ (session.pad);
}

/** @param {string} rest */
export function padPath(rest = "") {
  return `api/pads/${encodeURIComponent(session.code)}${rest}`;
}

/** Shared by this device's tabs, so it is read afresh each time. @returns {Unsent[]} */
export function outbox() {
  return load(`pad.${session.code}.outbox`, []);
}

/** Put others, or nothing, in an edit's place. @param {Edit} edit @param {...Unsent} others */
export function replaceUnsent(edit, ...others) {
  const next = outbox().flatMap((unsent) => (unsent.edit.id === edit.id ? others : [unsent]));
  save(`pad.${session.code}.outbox`, next);
}

/** The entries as they will be once the outbox is sent. */
export function entries() {
  let written = linesOf(pad()).map((line) => line.entry);
  for (const { edit, refusal } of outbox()) {
    if (refusal) break;
    // An edit whose answer was lost may be on the pad already.
    const there =
      "now" in edit && !edit.was.length && written.some(({ id }) => id === edit.now[0]?.id);
    if ("now" in edit && !there) written = spliced(written, edit);
  }
  return written;
}

/** The names and rules as they will be once the outbox is sent. */
export function setupAhead() {
  const waiting = outbox().flatMap(({ edit }) => ("new" in edit ? [edit.new] : []));
  return waiting.at(-1) ?? pad().setup;
}

export function isDeleted() {
  return session.trouble?.code === "no_such_pad";
}

/** @param {Edit} edit */
function enqueue(edit) {
  save(`pad.${session.code}.outbox`, [...outbox(), { edit }]);
  redraw();
  return sync();
}

/** @param {import("./entries.js").Spot} spot @param {import("./entries.js").Entry[]} now */
export function write(spot, now) {
  remember(session.code, { ...spot, now });
  return enqueue({ ...spot, id: randomId(), now });
}

/** Undo or redo, without waiting for the server. @param {"undo" | "redo"} way */
export function step(way) {
  const change = takeStep(session.code, way);
  if (change) enqueue({ ...change, id: randomId() });
  return change;
}

/** @param {import("./entries.js").Setup} old @param {import("./entries.js").Setup} setup */
export function changeSetup(old, setup) {
  return enqueue({ id: randomId(), old, new: setup });
}

/** Send what is waiting, then fetch what is new. Runs never overlap, so edits keep their order. */
export function sync() {
  syncing = syncing.then(exchange, exchange);
  return syncing;
}

async function exchange() {
  const before = JSON.stringify([session.pad?.revision, session.trouble?.code, outbox()]);
  const call = { token: session.token, patience: PATIENCE_MS };
  try {
    for (let [next] = outbox(); next && !next.refusal; [next] = outbox()) await send(next.edit);
    const news = await api(padPath(session.pad ? `?since=${session.pad.revision}` : ""), call);
    if (news) receive(news);
    session.trouble = null;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    session.trouble = error;
  }
  keepAwake(!!session.pad && !session.pad.result && !isDeleted());
  if (before !== JSON.stringify([session.pad?.revision, session.trouble?.code, outbox()])) redraw();
}

/** @param {Edit} edit */
async function send(edit) {
  try {
    const call = { body: edit, token: session.token, patience: PATIENCE_MS };
    receive(await api(padPath("/edits"), call));
    replaceUnsent(edit);
  } catch (error) {
    const final = error instanceof ApiError && [400, 403, 409, 413, 422].includes(error.status);
    if (!final) throw error;
    replaceUnsent(edit, { edit, refusal: { code: error.code, message: error.message } });
    // The steps before a refused one no longer lead to the entries as they are.
    if ("now" in edit) forgetHistory(session.code);
    // The question of what to do with it appears at the top.
    scrollTo(0, 0);
  }
  redraw();
}

/** @param {Pad} news */
function receive(news) {
  const isChange = session.pad && session.pad.revision !== news.revision;
  const goesOn = isChange && news.next !== session.pad?.next;
  // A browser may clear what a site stores, unless it has agreed to keep it.
  if (news.keeper && !session.pad) navigator.storage?.persist?.().catch(() => false);
  session.pad = news;
  const { code, game, setup, keeper, totals, result } = news;
  const stored = shelve({
    code,
    game,
    players: setup.players,
    token: keeper ? session.token : null,
  });
  // The address bar is what people pass on, so the key must not stay in it, if it has another home.
  if (location.hash && stored) history.replaceState(null, "", location.pathname);
  if (!isChange) return;
  if (goesOn) return announce(t("pad.went_on"));
  const standing = setup.players.map((name, seat) => t("game.play", { name, card: totals[seat] }));
  const told = result?.say ?? linesOf(news).at(-1)?.say ?? [];
  announce([...told.map(say), t("pad.now", { totals: standing })].join(" "));
}
