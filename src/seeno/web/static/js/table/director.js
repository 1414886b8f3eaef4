// Turns the stream of snapshots into scenes on the stage, one after another, and tells the news.

import { roundColumn, standings } from "../board/result.js";
import { tellNotes } from "../board/shared-notes.js";
import { button } from "../core/controls.js";
import { openDialog, redraw, toast } from "../core/page.js";
import { say, t } from "../core/text.js";
import { later } from "../core/visit.js";
import { openNote, unsavedNote } from "./note-form.js";
import { isArriving, seatedLinks, seatOf } from "./page.js";

/** @import { Note, Scene, TableSnapshot } from "../core/shapes.js" */
/** @import { TablePage } from "./page.js" */

/** @typedef {{scene: Scene, from: number, again?: boolean}} Cue */

// A screen that has fallen further behind than this many events skips ahead.
const MOST_BEHIND = 24;
const ROUND_PAUSE_MS = { hurried: 3000, screen: 7000 };
const REVEAL_FOLLOWS_MS = 250;

/** @param {TablePage} page @param {TableSnapshot} table */
export function direct(page, { last }) {
  const seen = page.shown.latest;
  const now = { step: last?.before.step ?? -1, events: last?.events.length ?? 0 };
  if (last && seen && !isArriving(page) && (now.step !== seen.step || now.events > seen.events)) {
    page.shown.cues.push({ scene: last, from: now.step === seen.step ? seen.events : 0 });
  }
  page.shown.latest = now;
  if (page.stage.playing) redraw();
  else perform(page);
}

/** @param {TablePage} page */
export function watchAgain(page) {
  const scene = page.table?.last;
  if (!scene || page.stage.playing) return;
  page.shown.cues.push({ scene, from: 0, again: true });
  perform(page);
}

/** @param {TablePage} page */
async function perform(page) {
  let played = null;
  for (let cue = nextCue(page); cue; cue = nextCue(page)) {
    page.shown.closeRoundScores();
    await page.stage.play(cue.scene, cue.from, cue.again ? undefined : timeBeforeClock(page));
    if (!cue.again) played = cue.scene;
  }
  const { table } = page;
  if (!table?.board) {
    redraw();
    return;
  }
  page.stage.rest(table.board, table.last);
  // A page that loads between two rounds has missed the scores, unless it has picked already.
  const missed =
    page.shown.restedAt < 0 && seatedLinks(page).some((link) => link.table?.picked === null);
  const ending = (missed ? table.last : played)?.events.at(-1);
  if (ending?.type === "round_ended" && !table.result) showRoundScores(page, table, ending);
  tellNewNotes(page, table);
  if (page.shown.restedAt < 0) resumeNote(page);
  if (table.board.step !== page.shown.restedAt) {
    page.shown.restedAt = table.board.step;
    page.onRest(page);
  }
}

/** The seat of a device that is not passed around. @param {TablePage} page */
function onlyLink(page) {
  return page.links.length === 1 ? seatedLinks(page).at(0) : undefined;
}

/** @param {TablePage} page @param {TableSnapshot} table */
function tellNewNotes(page, { last, seats }) {
  if (!last?.notes || isArriving(page)) return;
  const own = onlyLink(page);
  /** @param {Note} note */
  const key = (note) => `${last.before.step}/${note.seat}`;
  const news = last.notes.filter(
    (note) => !page.shown.notes.has(key(note)) && !(own && seatOf(own) === note.seat),
  );
  for (const note of news) page.shown.notes.add(key(note));
  const names = seats.map((seat) => seat.name);
  tellNotes(news, last, names);
}

/**
 * After a reload. On a shared device the note waits until its writer's hand is open.
 * @param {TablePage} page
 */
function resumeNote(page) {
  const own = onlyLink(page);
  if (own && unsavedNote(own)) openNote(own);
}

/** @param {TablePage} page */
function nextCue(page) {
  const { cues } = page.shown;
  const behind = () => cues.reduce((sum, cue) => sum + cue.scene.events.length - cue.from, 0);
  while (cues.length > 1 && behind() > MOST_BEHIND) cues.shift();
  return cues.shift();
}

/** A slow animation must not eat a player's time. @param {TablePage} page */
function timeBeforeClock(page) {
  const clock = page.table?.clock;
  if (!clock) return undefined;
  const until = page.links[0].deadline - clock.total_ms - performance.now();
  return Math.max(until / (page.shown.cues.length + 1), 1000);
}

/**
 * @param {TablePage} page
 * @param {TableSnapshot} table
 * @param {Extract<import("../board/frames.js").GameEvent, {type: "round_ended"}>} ending
 */
function showRoundScores(page, { game, seats, clock }, ending) {
  const names = seats.map((seat) => seat.name);
  const close = openDialog(
    () => say(ending.say),
    (goOn) => [
      standings(game, names, ending.totals, {
        columns: [roundColumn(game, t(`board.this_round_${game}`), ending.scores)],
      }),
      button(t(`table.next_round_${game}`), goOn, { class: "primary", autofocus: true }),
    ],
  );
  page.shown.closeRoundScores = close;
  if (clock) later(close, ROUND_PAUSE_MS.hurried);
  else if (!seatedLinks(page).length) later(close, ROUND_PAUSE_MS.screen);
}

/** @param {TablePage} page @param {TableSnapshot} table */
export function tellNews(page, { notices }) {
  const heard = page.shown.lastNotice;
  page.shown.lastNotice = Math.max(heard ?? -1, ...notices.map((notice) => notice.id));
  const news = notices.filter((notice) => heard !== null && notice.id > heard);
  if (news.length) toastWhenStill(page, news.map((notice) => say(notice.say)).join(" "));
}

/**
 * News often comes just before a reveal, and on a phone it would lie over the cards.
 * @param {TablePage} page @param {string} words
 */
function toastWhenStill(page, words) {
  const tell = () => (page.stage.playing ? toastWhenStill(page, words) : toast(words));
  later(tell, REVEAL_FOLLOWS_MS);
}
