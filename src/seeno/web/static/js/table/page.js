// The page's state, and this device at this table: a link for each of its seats, or one without a token to watch.

import { Stage } from "../board/stage.js";
import { entryState } from "../core/address.js";
import { attempt, redraw, toast } from "../core/page.js";
import {
  cleanCode,
  forgetKey,
  noteKey,
  remember,
  savedKeys,
  savedTables,
  saveKeys,
} from "../core/saved-tables.js";
import { isSharedScreen } from "../core/shared-screen.js";
import { storageKey } from "../core/storage.js";
import { t } from "../core/text.js";
import { listen, onLeave } from "../core/visit.js";
import { Link } from "./link.js";

/** @import { History, InviteLink, Prospects, Routes, ShownReaction, TableSnapshot } from "../core/shapes.js" */

/** Everything that the table page knows. It is made once, and passed to whatever draws or acts. */
export class TablePage {
  code = cleanCode(decodeURIComponent(location.pathname));
  /** A shared screen never holds a seat's token, so it cannot show a hand. */
  tv = isSharedScreen();
  watching = this.tv || new URLSearchParams(location.search).has("watch");
  /** A token of this device has stopped working. */
  unseated = false;
  /** @type {Link[]} */
  links = [];
  /** The links that have been seen to hold a seat. @type {WeakSet<Link>} */
  arrived = new WeakSet();
  /** The latest public facts. @type {TableSnapshot | null} */
  table = null;
  /** @type {InviteLink | null} */
  invite = null;
  /** @type {History | null} */
  history = null;
  /** Why a seat was not given. @type {{join?: string, recover?: string}} */
  refusals = {};
  /** The bot's seat that a latecomer has chosen. @type {number | null} */
  wantedSeat = null;
  /** Before anyone has touched the page, a focus ring on a card would look like a selection. */
  touched = false;

  /** The requests made to count a seat for a player. @type {Set<string>} */
  counting = new Set();

  /** The module of the result's screen, once it has come. @type {typeof import("./ending.js") | undefined} */
  ending = undefined;
  lacksEnding = false;

  stage = new Stage();
  /** What has been shown and told so far, and the scenes that wait for the stage. */
  shown = {
    /** @type {import("./director.js").Cue[]} */
    cues: [],
    /** @type {{step: number, events: number} | null} */
    latest: null,
    restedAt: -1,
    /** @type {Set<string>} */
    notes: new Set(),
    /** @type {number | null} */
    lastNotice: null,
    closeRoundScores: () => {},
  };
  /** Each holds for one step only. */
  turn = {
    step: -1,
    /** Whose hand is open on a device that is passed around. @type {Link | null} */
    holder: null,
    /** @type {number | null} */
    selected: null,
    /** @type {number | null} */
    sending: null,
  };
  /** Numbers this device's moves, so that a late one cannot undo a newer one. */
  attempts = 0;
  /** The hands have only just been hidden, and cannot be opened yet. */
  justHidden = false;
  guide = {
    /** @type {Set<string>} */
    explained: new Set(),
    /** @type {{key: string, resume: () => void} | null} */
    tip: null,
    /** @type {Prospects | null} */
    prospects: null,
  };
  reactions = {
    /** The table's `seq` when it was last heard from. @type {number | null} */
    heard: null,
    /** By the seat's id. @type {Map<number, ShownReaction>} */
    shown: new Map(),
    /** Their buttons are open, under the hand. */
    choosing: false,
  };
  rematch = {
    /** @type {import("./latest-game.js").LatestGame | null} */
    latest: null,
    /** The tokens that `latest` was given. */
    tokens: "",
    /** Someone who opens an old result while the next game is on has come to read it. */
    goesAlong: this.tv,
    secondsRead: 0,
    timer: 0,
  };

  /**
   * @param {(page: TablePage, table: TableSnapshot, previous: TableSnapshot | null) => void} onTable
   * @param {(page: TablePage) => void} onRest The stage has caught up with a new step.
   */
  constructor(onTable, onRest) {
    this.onTable = onTable;
    this.onRest = onRest;
  }
}

/** @param {TablePage} page */
export function connect(page) {
  relink(page);
  const wake = () => {
    if (!document.hidden) for (const link of page.links) link.wake();
  };
  listen(document, "visibilitychange", wake);
  listen(window, "online", wake);
  /** @param {StorageEvent} event */
  const stored = ({ key }) => key === storageKey("tables") && relink(page);
  listen(window, "storage", stored);
  onLeave(() => {
    for (const link of page.links) link.close();
  });
}

/** @param {TablePage} page @param {import("../core/saved-tables.js").Key} key */
export function addKey(page, { token, recovery, resume }) {
  saveKeys(page.code, [{ token, recovery, resume }]);
  page.unseated = false;
  relink(page);
}

/** @param {TablePage} page @param {Link} link */
export function dropKey(page, link) {
  forgetKey(page.code, link.token);
  relink(page);
}

/** The links that hold a seat, one for each seat, in seat order. @param {TablePage} page */
export function seatedLinks(page) {
  const bySeat = new Map(page.links.map((link) => [seatOf(link), link]));
  return (page.table?.seats ?? []).flatMap((_, seat) => bySeat.get(seat) ?? []);
}

/** @param {Link} link */
export function seatOf(link) {
  return link.table?.you?.seat ?? null;
}

/** @param {Link} link */
export function seatInfo(link) {
  return link.table?.seats[seatOf(link) ?? -1];
}

/** Neither seated nor watching yet. @param {TablePage} page */
export function isArriving(page) {
  return !page.watching && page.links.every((link) => !link.token);
}

/** @param {TablePage} page */
export function hostLink(page) {
  return page.links.find((link) => link.table?.you?.host);
}

/** The link of someone who waits for the next game. @param {TablePage} page */
export function queuedLink(page) {
  return page.links.find((link) => link.table?.you?.queued);
}

/**
 * Ask for a seat, and keep the refusal for the form at `place`.
 * @param {TablePage} page
 * @param {"join" | "recover"} place
 * @param {() => Promise<unknown>} action
 */
export function tryAt(page, place, action) {
  page.refusals = {};
  return attempt(action, (message) => {
    page.refusals = { [place]: message };
  });
}

/**
 * Give a command as the host, and show its refusal if there is one.
 * @template {import("./link.js").Command} Name
 * @param {TablePage} page @param {Name} command
 * @param {Routes[`POST api/tables/{code}/${Name}`]["body"]} body
 */
export function asHost(page, command, body) {
  return attempt(() => (hostLink(page) ?? page.links[0]).send(command, body));
}

/** @param {TablePage} page */
function relink(page) {
  const keys = savedKeys(page.code);
  const tokens = keys.length ? keys.map((key) => key.token) : [null];
  const old = page.links;
  page.links = tokens.map(
    (token) =>
      old.find((link) => link.token === token) ??
      new Link(page.code, token, (link) => changed(page, link)),
  );
  for (const link of old) if (!page.links.includes(link)) link.close();
}

/** @param {TablePage} page @param {Link} link */
function changed(page, link) {
  resumeOnArrival(page, link);
  if (link.trouble?.code === "bad_token") {
    const { claim, queued } = link.table?.you ?? {};
    page.unseated = page.links.length === 1 && !claim && !queued;
    if (queued && !link.leaving) tellTurnedAway(page);
    dropKey(page, link);
  } else if (link === page.links[0] && link.table && !link.trouble) {
    const previous = page.table;
    page.table = link.table;
    noteForLater(page, link.table);
    page.onTable(page, link.table, previous);
    return;
  }
  redraw();
}

/** Unless the page stays as it is, it goes back to the form. @param {TablePage} page */
function tellTurnedAway(page) {
  if (page.watching || page.table?.status === "finished") toast(t("table.turned_away"));
  else page.refusals = { join: t("table.turned_away") };
}

/** @param {TablePage} page @param {Link} link */
function resumeOnArrival(page, link) {
  const seat = seatInfo(link);
  if (!seat || page.arrived.has(link)) return;
  page.arrived.add(link);
  // The request for the seat has been granted, so there is nothing left for Back to withdraw.
  if (entryState()?.claim) history.back();
  if (savedTables()[page.code]?.paused) remember(page.code, { paused: false });
  if (!savedKeys(page.code).some((key) => key.token === link.token && key.resume)) return;
  noteKey(page.code, link.token, { resume: false });
  if (seat.covered) attempt(() => link.send("cover", { id: seat.id, on: false }));
}

/** Keep "your games" up to date. @param {TablePage} page @param {TableSnapshot} table */
function noteForLater(page, { game, status, seats }) {
  const saved = savedTables()[page.code];
  const names = seats.map((seat) => seat.name);
  if (!saved?.keys.length) return;
  if (saved.game !== game || saved.status !== status || String(saved.names) !== String(names)) {
    remember(page.code, { game, status, names });
  }
}
