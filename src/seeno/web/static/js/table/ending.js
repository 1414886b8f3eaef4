// After the last turn: the result, the chart, the record, and the way to the next game.

import { roundColumns, scoreChart, standings, verdict } from "../board/result.js";
import { goTo } from "../core/address.js";
import { request } from "../core/api.js";
import { button, linkButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { downloads } from "../core/downloads.js";
import { attempt, redraw, sitePage } from "../core/page.js";
import { createTable, noteKey, savedKeys, saveKeys, tryToStart } from "../core/saved-tables.js";
import { tableRecord } from "../core/table-record.js";
import { t } from "../core/text.js";
import { later } from "../core/visit.js";
import { backToClub } from "../widgets/back-to-club.js";
import { countingButtons } from "../widgets/counting.js";
import { countableSeats } from "./counting.js";
import { watchAgain } from "./director.js";
import { isGuided } from "./guide.js";
import { joinInButton, ownPlace, queueInWords } from "./latecomers.js";
import { LatestGame } from "./latest-game.js";
import { openMenu } from "./menu.js";
import { otherGameButtons } from "./other-game.js";
import { hostLink, queuedLink, seatedLinks, seatInfo } from "./page.js";
import { reactionButtons } from "./reactions.js";

/** @import { GameResult, TableSnapshot } from "../core/shapes.js" */
/** @import { TablePage } from "./page.js" */

const READING_SECONDS = 10;
// Someone who has waited for the next game did not play in this one.
const GLANCE_SECONDS = 4;

/** @param {TablePage} page */
export function loadHistory(page) {
  return attempt(async () => {
    page.history = await request("GET api/tables/{code}/history", page.links[0].call);
  });
}

/** @param {TableSnapshot} table @param {GameResult} result */
function scores(table, result) {
  const { game, seats, board, tally } = table;
  const queue = queueInWords(table);
  const names = seats.map((seat) => seat.name);
  const columns = roundColumns(game, board?.past_rounds ?? []);
  const wins = names.map((name, seat) => t("table.wins", { name, n: tally.wins[seat] }));
  return h(
    "div.panel",
    null,
    standings(game, names, result.scores, { result, columns }),
    tally.games > 1 &&
      h("p.tally", null, t("table.tally", { n: tally.games, wins: wins.join(t("game.comma")) })),
    queue && h("p.tally", null, queue),
  );
}

/**
 * @param {TablePage} page
 * @param {TableSnapshot} table
 * @param {GameResult} result
 */
export function endingScreen(page, table, result) {
  const { game, code } = table;
  const { history } = page;
  const chart = history && h("div.panel", null, scoreChart(history));
  const menu = button(t("table.menu"), () => openMenu(page), { icon: "menu" });
  if (page.tv) {
    const onward = rematchOffer(page, table) ?? menu;
    // A shared screen cannot scroll, and the scores by hand fill their half of it.
    return h(
      "main.ending.tv",
      null,
      h("h1.sr-only", null, t(`game.${game}`)),
      h("div.stack", null, verdict(result), chart, result.by_hand && onward),
      h("div.stack", null, scores(table, result), !result.by_hand && onward),
    );
  }
  const more = h(
    "div.menu-grid",
    null,
    linkButton(t("ui.review"), `review?table=${code}`, { icon: "bulb" }),
    countingButtons(game, countableSeats(page)),
    button(t("table.last_turn_again"), () => watchAgain(page), { icon: "again" }),
    menu,
  );
  const files = downloads(`seeno-${game}-${code}`, () => tableRecord(code));
  return sitePage(
    t(`game.${game}`),
    h(
      "div.ending",
      null,
      h(
        "div.stack",
        null,
        verdict(result),
        rematchOffer(page, table),
        scores(table, result),
        reactionButtons(page, table),
      ),
      h("div.stack", null, chart, more, files),
    ),
  );
}

/** Call with each snapshot of a finished table. @param {TablePage} page @param {TableSnapshot} table */
export function followRematch(page, { next }) {
  page.rematch.timer ||= later(() => countReading(page), 1000);
  if (!next) page.rematch.goesAlong = true;
  findLatest(page);
}

/**
 * It looks again when this device's keys have changed, as by a recovery code.
 * @param {TablePage} page
 */
function findLatest(page) {
  const next = page.table?.next;
  if (!next) return;
  const keys = savedKeys(page.code);
  const tokens = keys.map((key) => key.token).join();
  if (page.rematch.latest && page.rematch.tokens === tokens) return;
  page.rematch.latest?.close();
  page.rematch.tokens = tokens;
  page.rematch.latest = new LatestGame(next, keys, () => latestChanged(page));
}

/** @param {TablePage} page */
function latestChanged(page) {
  if (page.rematch.latest?.status === "lobby") page.rematch.goesAlong = true;
  goAlongIfDue(page);
  redraw();
}

/** @param {TablePage} page */
function isReading(page) {
  return !page.stage.playing && !document.hidden && !document.querySelector("dialog[open]");
}

/** @param {TablePage} page */
function countReading(page) {
  if (isReading(page)) page.rematch.secondsRead += 1;
  goAlongIfDue(page);
  page.rematch.timer = later(() => countReading(page), 1000);
}

/** @param {TablePage} page */
function goAlongIfDue(page) {
  findLatest(page);
  const { latest, goesAlong, secondsRead } = page.rematch;
  const hasRead = secondsRead >= READING_SECONDS && isReading(page);
  if (latest?.status === "playing" && goesAlong && hasRead) openLatest(page);
  else if (isAwaited(page) && secondsRead >= GLANCE_SECONDS && isReading(page)) openLatest(page);
}

/**
 * Whoever waits goes to the next table by themselves, even after a reload, but only once.
 * @param {TablePage} page
 */
function isAwaited(page) {
  const status = page.rematch.latest?.status;
  const token = queuedLink(page)?.token;
  const isDue = savedKeys(page.code).some((key) => key.token === token && key.resume);
  return isDue && (status === "lobby" || status === "playing");
}

/** @param {TablePage} page */
function openLatest(page) {
  page.rematch.goesAlong = false;
  const waiting = queuedLink(page);
  if (waiting) noteKey(page.code, waiting.token, { resume: false });
  page.rematch.latest?.open(location.search);
}

/** @param {TablePage} page @param {boolean} atOnce @param {import("./other-game.js").OtherGame} [other] */
async function askForRematch(page, atOnce, other) {
  const host = hostLink(page);
  const { code } = await (host ?? seatedLinks(page)[0]).send("rematch", other ?? {});
  if (host && atOnce) {
    // Someone else may have been quicker, and have opened the lobby of another game.
    const next = await request("GET api/tables/{code}", { path: { code } }).catch(() => null);
    if (next?.game === (other ?? page.table)?.game) await tryToStart(code, host.token);
  }
  saveKeys(code, savedKeys(page.code));
  await goTo(`t/${code}${location.search}`);
}

/** @param {TablePage} page @param {TableSnapshot} table */
function rematchOffer(page, table) {
  const { latest } = page.rematch;
  const toClub = backToClub(table.club);
  if (toClub) return toClub;
  const join = () => openLatest(page);
  if (latest) return offer(latest.words(), latest.button(join));
  if (!seatedLinks(page).length && !hostLink(page)) {
    return ownPlace(page) ?? (joinInButton(page) || null);
  }
  if (isGuided(page) && "end_score" in table.rules) return fullGameOffer(page, table);
  const again = () => attempt(() => askForRematch(page, true));
  const changeFirst = () => attempt(() => askForRematch(page, false));
  return offer(null, [
    button(t("table.rematch"), again, { class: "primary", icon: "play" }),
    hostLink(page) &&
      otherGameButtons(table.game, (other) => attempt(() => askForRematch(page, true, other))),
    hostLink(page) && button(t("table.rematch_changed"), changeFirst, { class: "quiet" }),
  ]);
}

/** The guided game is a single round. @param {TablePage} page @param {TableSnapshot} table */
function fullGameOffer(page, { game, seats, rules }) {
  const name = seatInfo(seatedLinks(page)[0])?.name ?? "";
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
