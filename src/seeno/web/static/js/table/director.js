// Turns the stream of snapshots into scenes on the stage, one after another.

import { roundColumn, standings } from "../board/result.js";
import { tellNotes } from "../board/shared-notes.js";
import { Stage } from "../board/stage.js";
import { button } from "../core/controls.js";
import { openDialog, redraw } from "../core/page.js";
import { say, t } from "../core/text.js";
import { openNote, unsavedNote } from "./note-form.js";
import { isArriving, seatedLinks, seatOf, session } from "./session.js";

/** @typedef {import("./link.js").Snapshot} Snapshot */
/** @typedef {{scene: import("../board/types.js").Scene, from: number, again?: boolean}} Cue */

// A screen that has fallen further behind than this many events skips ahead.
const MOST_BEHIND = 24;
const ROUND_PAUSE_MS = { hurried: 3000, screen: 7000 };

export const stage = new Stage();
/** `onRest` is called when the stage has caught up with a new step. */
export const director = { onRest: () => {} };

/** @type {Cue[]} */
const cues = [];
/** @type {{step: number, events: number} | null} */
let seen = null;
let restedAt = -1;
/** @type {Set<string>} */
const notesTold = new Set();
let closeRoundScores = () => {};

/** @param {Snapshot} table */
export function direct({ last }) {
  const now = { step: last?.before.step ?? -1, events: last?.events.length ?? 0 };
  if (last && seen && !isArriving() && (now.step !== seen.step || now.events > seen.events)) {
    cues.push({ scene: last, from: now.step === seen.step ? seen.events : 0 });
  }
  seen = now;
  if (stage.playing) redraw();
  else perform();
}

export function watchAgain() {
  const scene = session.table?.last;
  if (!scene || stage.playing) return;
  cues.push({ scene, from: 0, again: true });
  perform();
}

async function perform() {
  let played = null;
  for (let cue = nextCue(); cue; cue = nextCue()) {
    closeRoundScores();
    await stage.play(cue.scene, cue.from, cue.again ? undefined : timeBeforeClock());
    if (!cue.again) played = cue.scene;
  }
  const { table } = session;
  if (!table?.board) {
    redraw();
    return;
  }
  stage.rest(table.board, table.last);
  // A page that loads between two rounds has missed the scores, unless it has picked already.
  const missed = restedAt < 0 && seatedLinks().some((link) => link.table?.picked === null);
  const ending = (missed ? table.last : played)?.events.at(-1);
  if (ending?.type === "round_ended" && !table.result) showRoundScores(table, ending);
  tellNewNotes(table);
  if (restedAt < 0) resumeNote();
  if (table.board.step !== restedAt) {
    restedAt = table.board.step;
    director.onRest();
  }
}

/** The seat of a device that is not passed around. */
function onlyLink() {
  return session.links.length === 1 ? seatedLinks().at(0) : undefined;
}

/** @param {Snapshot} table */
function tellNewNotes({ last, seats }) {
  if (!last?.notes || isArriving()) return;
  const own = onlyLink();
  /** @param {import("../board/types.js").SharedNote} note */
  const key = (note) => `${last.before.step}/${note.seat}`;
  const news = last.notes.filter(
    (note) => !notesTold.has(key(note)) && !(own && seatOf(own) === note.seat),
  );
  for (const note of news) notesTold.add(key(note));
  const names = seats.map((seat) => seat.name);
  tellNotes(news, last, names);
}

/** After a reload. On a shared device the note waits behind its writer's cover. */
function resumeNote() {
  const own = onlyLink();
  if (own && unsavedNote(own)) openNote(own);
}

function nextCue() {
  const behind = () => cues.reduce((sum, cue) => sum + cue.scene.events.length - cue.from, 0);
  while (cues.length > 1 && behind() > MOST_BEHIND) cues.shift();
  return cues.shift();
}

/** A slow animation must not eat a player's time. */
function timeBeforeClock() {
  const clock = session.table?.clock;
  if (!clock) return undefined;
  const until = session.links[0].deadline - clock.total_ms - performance.now();
  return Math.max(until / (cues.length + 1), 1000);
}

/**
 * @param {Snapshot} table
 * @param {Extract<import("../board/types.js").GameEvent, {type: "round_ended"}>} ending
 */
function showRoundScores({ game, seats, clock }, ending) {
  const names = seats.map((seat) => seat.name);
  closeRoundScores = openDialog(
    () => say(ending.say),
    (close) => [
      standings(game, names, ending.totals, {
        columns: [roundColumn(game, t(`board.this_round_${game}`), ending.scores)],
      }),
      button(t(`table.next_round_${game}`), close, { class: "primary", autofocus: true }),
    ],
  );
  if (clock) setTimeout(closeRoundScores, ROUND_PAUSE_MS.hurried);
  else if (!seatedLinks().length) setTimeout(closeRoundScores, ROUND_PAUSE_MS.screen);
}
