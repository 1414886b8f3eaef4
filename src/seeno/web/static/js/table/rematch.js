// From the result to the next game: asking for it, and going along once the result has been seen.

import { goTo } from "../core/address.js";
import { api } from "../core/api.js";
import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { attempt, redraw } from "../core/page.js";
import { createTable, savedKeys, saveKeys } from "../core/saved-tables.js";
import { t } from "../core/text.js";
import { stage } from "./director.js";
import { isGuided } from "./guide.js";
import { LatestGame } from "./latest-game.js";
import { hostLink, seatedLinks, seatInfo, session } from "./session.js";

/** @typedef {import("./link.js").Snapshot} Snapshot */

const READING_SECONDS = 10;

const rematch = {
  /** @type {LatestGame | null} */
  latest: null,
  /** The tokens that `latest` was given. */
  tokens: "",
  /** Someone who opens an old result while the next game is on has come to read it. */
  goesAlong: session.tv,
  secondsRead: 0,
  timer: 0,
};

/** Call with each snapshot of a finished table. @param {Snapshot} table */
export function followRematch({ next }) {
  rematch.timer ||= setTimeout(countReading, 1000);
  if (!next) rematch.goesAlong = true;
  findLatest();
}

/** It looks again when this device's keys have changed, as by a recovery code. */
function findLatest() {
  const next = session.table?.next;
  if (!next) return;
  const keys = savedKeys(session.code);
  const tokens = keys.map((key) => key.token).join();
  if (rematch.latest && rematch.tokens === tokens) return;
  rematch.latest?.close();
  Object.assign(rematch, { tokens, latest: new LatestGame(next, keys, changed) });
}

function changed() {
  if (rematch.latest?.status === "lobby") rematch.goesAlong = true;
  goAlongIfDue();
  redraw();
}

function isReading() {
  return !stage.playing && !document.hidden && !document.querySelector("dialog[open]");
}

function countReading() {
  if (isReading()) rematch.secondsRead += 1;
  goAlongIfDue();
  rematch.timer = setTimeout(countReading, 1000);
}

function goAlongIfDue() {
  findLatest();
  const { latest, goesAlong, secondsRead } = rematch;
  const hasRead = secondsRead >= READING_SECONDS && isReading();
  if (latest?.status === "playing" && goesAlong && hasRead) openLatest();
}

function openLatest() {
  rematch.goesAlong = false;
  rematch.latest?.open(location.search);
}

/** @param {boolean} atOnce */
async function askForRematch(atOnce) {
  const host = hostLink();
  const { code } = await (host ?? seatedLinks()[0]).send("rematch");
  // If it cannot start, or has started already, the table itself says so.
  if (host && atOnce) {
    await api(`api/tables/${code}/start`, { body: {}, token: host.token }).catch(() => null);
  }
  saveKeys(code, savedKeys(session.code));
  await goTo(`t/${code}${location.search}`);
}

/** @param {Snapshot} table */
export function rematchOffer(table) {
  const { latest } = rematch;
  if (latest) return offer(latest.words(), latest.button(openLatest));
  if (!seatedLinks().length && !hostLink()) return null;
  if (isGuided() && table.game === "nimmt") return fullGameOffer(table);
  const again = () => attempt(() => askForRematch(true));
  const changeFirst = () => attempt(() => askForRematch(false));
  return offer(null, [
    button(t("table.rematch"), again, { class: "primary", icon: "play" }),
    hostLink() && button(t("table.rematch_changed"), changeFirst, { class: "quiet" }),
  ]);
}

/** The guided game is a single round. @param {Snapshot} table */
function fullGameOffer({ game, seats, rules }) {
  const name = seatInfo(seatedLinks()[0])?.name ?? "";
  const bots = seats.flatMap((seat) => seat.bot ?? []);
  const play = () => attempt(() => createTable(game, name, { bots }));
  return offer(
    t("table.about_full_game", { n: rules.end_score }),
    button(t("table.full_game"), play, { class: "primary", icon: "play" }),
  );
}

/** @param {string | null} words @param {import("../core/dom.js").Child} buttons */
function offer(words, buttons) {
  return h(
    "div.stack.rematch",
    { role: "status" },
    words && h("p", null, words),
    h("div.actions", null, buttons),
  );
}
