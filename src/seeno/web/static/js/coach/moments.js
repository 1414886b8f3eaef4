// The places at which the stepper stops, and the picture and words of each.

import { whereabouts } from "../board/caption.js";
import { restingFrame } from "../board/frames.js";
import { t } from "../core/text.js";

/** @import { Board, History, Scene, StagedReport } from "../core/shapes.js" */

/**
 * A picture, a heading and sentences all come from the one `scene`, so they cannot disagree.
 * @typedef {object} Moment
 * @property {Scene} scene
 * @property {Board} board The table when the choice was made.
 * @property {number} from How many of the scene's events came before the choice.
 * @property {Board} after
 * @property {number[] | null} hand
 * @property {number} [decision] Its place in the review.
 * @property {boolean} [over] It shows the table after the scene.
 */

/**
 * Every turn, the table after each round's last one, and any other decision that was reviewed.
 * @param {History} history
 * @param {StagedReport | null} review
 * @returns {Moment[]}
 */
export function momentsOf({ turns, seat }, review) {
  const knowsHand = !review || review.seat === seat;
  /** @type {Map<number, Moment>} */
  const byPlace = new Map();
  for (const [index, scene] of turns.entries()) {
    const { before: board, after } = scene;
    const moment = { scene, board, from: 0, after, hand: knowsHand ? scene.hand : null };
    const end = { ...moment, over: true };
    byPlace.set(placeOf(moment), moment);
    if (turns[index + 1]?.before.round !== board.round) byPlace.set(placeOf(end), end);
  }
  for (const [decision, staging] of review?.stages.entries() ?? []) {
    byPlace.set(placeOf(staging), { ...staging, decision });
  }
  return [...byPlace.values()].sort((a, b) => placeOf(a) - placeOf(b));
}

/** A number that orders moments, and stays the same whoever is reviewed. @param {Moment} moment */
export function placeOf({ board, after, over }) {
  return over ? after.step - 0.5 : board.step;
}

/** A turn is shown with its cards turned over, and not yet settled. @param {Moment} moment */
export function frameOf({ scene, board, from, after, over }) {
  if (over) return restingFrame(after, scene);
  if (from) return restingFrame(board, { ...scene, events: scene.events.slice(0, from) });
  const frame = restingFrame(board, scene);
  const seat = scene.events.find((event) => event.type === "took_pot")?.seat;
  const plays = frame.plays.map((_, other) => frame.latest[other] ?? null);
  return { ...frame, plays, out: frame.latestOut ?? [], seat };
}

/** @param {Moment} moment @param {boolean} withRound */
export function headingOf({ board, over }, withRound) {
  const place = whereabouts(board, withRound);
  if (over) return t("viewer.after", { place });
  return board.ask === "row" ? t("viewer.row_choice", { place }) : place;
}

/** @param {Moment} moment */
export function sentencesOf({ scene, over }) {
  /** @param {string} type */
  const about = (type) => scene.events.filter((event) => event.type === type).map((e) => e.say);
  return [...about("left_out"), ...scene.summary, ...(over ? about("round_ended") : [])];
}
