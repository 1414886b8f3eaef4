// This device at this table: a link for each of its seats, or one without a token to watch.

import { attempt, redraw } from "../core/page.js";
import {
  cleanCode,
  forgetKey,
  remember,
  savedKeys,
  savedTables,
  saveKeys,
  setResume,
} from "../core/saved-tables.js";
import { isSharedScreen } from "../core/shared-screen.js";
import { Link } from "./link.js";

/** @typedef {import("./link.js").Snapshot} Snapshot */

const query = new URLSearchParams(location.search);
/** The links that have been seen to hold a seat. @type {WeakSet<Link>} */
const arrived = new WeakSet();

export const session = {
  code: cleanCode(decodeURIComponent(location.pathname)),
  /** A shared screen never holds a seat's token, so it cannot show a hand. */
  tv: isSharedScreen(),
  watching: query.has("watch") || isSharedScreen(),
  /** A token of this device has stopped working. */
  unseated: false,
  /** @type {Link[]} */
  links: [],
  /** The latest public facts. @type {Snapshot | null} */
  table: null,
  /** @type {(table: Snapshot) => void} */
  onTable: () => {},
};

export function connect() {
  relink();
  const wake = () => {
    if (!document.hidden) for (const link of session.links) link.wake();
  };
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("storage", (event) => event.key === "seeno.tables" && relink());
}

/** @param {import("../core/saved-tables.js").Key} key */
export function addKey({ token, recovery, resume }) {
  saveKeys(session.code, [{ token, recovery, resume }]);
  session.unseated = false;
  relink();
}

/** @param {Link} link */
export function dropKey(link) {
  forgetKey(session.code, link.token);
  relink();
}

/** The links that hold a seat, one for each seat, in seat order. */
export function seatedLinks() {
  const bySeat = new Map(session.links.map((link) => [seatOf(link), link]));
  return (session.table?.seats ?? []).flatMap((_, seat) => bySeat.get(seat) ?? []);
}

/** @param {Link} link */
export function seatOf(link) {
  return link.table?.you?.seat ?? null;
}

/** @param {Link} link */
export function seatInfo(link) {
  return link.table?.seats[seatOf(link) ?? -1];
}

/** Neither seated nor watching yet. */
export function isArriving() {
  return !session.watching && session.links.every((link) => !link.token);
}

export function hostLink() {
  return session.links.find((link) => link.table?.you?.host);
}

/** Give a command as the host, and show its refusal if there is one. @param {string} command @param {object} [body] */
export function asHost(command, body) {
  return attempt(() => (hostLink() ?? session.links[0]).send(command, body));
}

function relink() {
  const keys = savedKeys(session.code);
  const tokens = keys.length ? keys.map((key) => key.token) : [null];
  const old = session.links;
  session.links = tokens.map(
    (token) => old.find((link) => link.token === token) ?? new Link(session.code, token, changed),
  );
  for (const link of old) if (!session.links.includes(link)) link.close();
}

/** @param {Link} link */
function changed(link) {
  resumeOnArrival(link);
  if (link.trouble?.code === "bad_token") {
    session.unseated = session.links.length === 1 && !link.table?.you?.claim;
    dropKey(link);
  } else if (link === session.links[0] && link.table && !link.trouble) {
    session.table = link.table;
    noteForLater(link.table);
    session.onTable(link.table);
    return;
  }
  redraw();
}

/** @param {Link} link */
function resumeOnArrival(link) {
  const seat = seatInfo(link);
  if (!seat || arrived.has(link)) return;
  arrived.add(link);
  if (savedTables()[session.code]?.paused) remember(session.code, { paused: false });
  if (!savedKeys(session.code).some((key) => key.token === link.token && key.resume)) return;
  setResume(session.code, link.token, false);
  if (seat.covered) attempt(() => link.send("cover", { id: seat.id, on: false }));
}

/** Keep "your games" up to date. @param {Snapshot} table */
function noteForLater({ game, status, seats }) {
  const saved = savedTables()[session.code];
  const names = seats.map((seat) => seat.name);
  if (saved?.keys.length && (saved.status !== status || String(saved.names) !== String(names))) {
    remember(session.code, { game, status, names });
  }
}
