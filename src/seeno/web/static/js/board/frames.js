// A turn as a series of still pictures. Events say what moves where; nothing is decided here.

import { facts } from "../core/facts.js";

/** @import { Board, Scene, Sentence } from "../core/shapes.js" */

/** @typedef {Scene["events"][number]} GameEvent */

/**
 * @typedef {object} Frame
 * @property {Board} board
 * @property {(number | null)[]} plays The face-up card in front of each seat.
 * @property {Sentence[]} lines
 * @property {number[]} latest Each seat's card of the latest reveal.
 * @property {number[]} [latestOut] Those of them that were left out.
 * @property {number[]} out Seats that are left out.
 * @property {boolean} [calling] Every card lies face down, about to be turned.
 * @property {number} [seat] The seat and the row that the moment is about.
 * @property {number} [row]
 * @property {number} [refused] A row that will not have that seat's card.
 * @property {number} [gain] What that seat has just taken.
 * @property {string} [fate] What becomes of a pot that nobody takes.
 */

/** @typedef {{frame: Frame, ms: number, sound?: import("./sound.js").Sound}} Beat */

const MS = { call: 750, flip: 1000, place: 650, think: 1000, take: 1300, draft: 350 };

/** The table at rest, after `last`. @param {Board} board @param {Scene | null} last @returns {Frame} */
export function restingFrame(board, last) {
  const events = last?.events ?? [];
  const ending = events.at(-1);
  const reveal = last?.before.round === board.round ? events[0] : undefined;
  const choosing = ending?.type === "must_choose" ? ending : undefined;
  return {
    board,
    plays: board.scores.map((_, seat) => {
      const card = board.revealed?.[seat];
      return choosing && card !== undefined && card >= choosing.card ? card : null;
    }),
    lines: choosing ? [choosing.say] : (last?.summary ?? []),
    latestOut: reveal
      ? events.flatMap((event) => (event.type === "left_out" ? event.seats : []))
      : [],
    latest: reveal?.type === "revealed" ? reveal.cards : [],
    out: [],
    seat: choosing?.seat,
  };
}

/** The beats of each event of a scene. @param {Scene} scene @returns {Beat[][]} */
export function beatsOf(scene) {
  let frame = restingFrame(scene.before, null);
  return scene.events.map((event) => {
    const { board, plays, latest, out } = frame;
    const beats = eventBeats({ board, plays, latest, out, lines: [event.say] }, event, frame);
    frame = beats.at(-1)?.frame ?? frame;
    return beats;
  });
}

/** @param {Frame} frame @param {GameEvent} event @param {Frame} previous @returns {Beat[]} */
function eventBeats(frame, event, previous) {
  const { board } = frame;
  switch (event.type) {
    case "revealed":
      return [
        { frame: { ...frame, lines: [], calling: true }, ms: MS.call, sound: "call" },
        { frame: { ...frame, plays: event.cards }, ms: MS.flip, sound: "flip" },
      ];
    case "drafted": {
      const pool = board.pool?.filter((card) => card !== event.card);
      const hands = board.hands?.map((hand, seat) =>
        seat === event.seat ? [...hand, event.card] : hand,
      );
      const next = { ...frame, board: { ...board, pool, hands }, seat: event.seat };
      return [{ frame: next, ms: MS.draft, sound: "place" }];
    }
    case "placed": {
      const old = board.rows?.[event.row].cards ?? [];
      const cards = event.end === "front" ? [event.card, ...old] : [...old, event.card];
      return [{ frame: withRow(frame, event, cards), ms: MS.place, sound: "place" }];
    }
    case "passed_row":
      return [
        { frame: { ...frame, seat: event.seat, refused: event.row }, ms: MS.take, sound: "out" },
      ];
    case "marker_moved": {
      const rows = board.rows?.map((old, row) => ({
        ...old,
        marker: row === event.row ? event.word : undefined,
      }));
      const moved = { ...frame, board: { ...board, rows }, row: event.row };
      return [{ frame: moved, ms: MS.take, sound: "place" }];
    }
    case "must_choose":
      return [{ frame: { ...frame, seat: event.seat }, ms: MS.think }];
    case "took_row": {
      const taken = credit(withRow(frame, event, [event.card]), event.cards, event.bullheads);
      // The row still shows its own cost while the sixth card lies beside it.
      const sixth = withRow(frame, event, [...event.cards, event.card], event.bullheads);
      const pointed = { ...frame, seat: event.seat, row: event.row };
      return [
        { frame: event.why === "sixth" ? sixth : pointed, ms: MS.place, sound: "place" },
        { frame: taken, ms: MS.take, sound: "loss" },
      ];
    }
    case "pot_read":
      return [];
    case "left_out":
      return [
        { frame: { ...frame, out: [...frame.out, ...event.seats] }, ms: MS.take, sound: "out" },
      ];
    case "took_pot": {
      const pointed = { ...frame, seat: event.seat };
      const taken = credit({ ...pointed, board: { ...board, pot: [] } }, event.pot, event.total);
      return [
        { frame: pointed, ms: MS.place },
        { frame: taken, ms: MS.take, sound: event.total < 0 ? "loss" : "gain" },
      ];
    }
    case "no_taker":
      return [{ frame: { ...frame, fate: event.fate }, ms: MS.take + MS.place }];
    case "round_ended":
      return [{ frame: previous, ms: MS.think }];
  }
}

/**
 * @param {Frame} frame
 * @param {{seat: number, row: number}} move
 * @param {number[]} cards
 * @param {number} bullheads
 * @returns {Frame}
 */
function withRow(frame, { seat, row }, cards, bullheads = countBullheads(cards)) {
  const changed = { cards, bullheads, full: cards.length >= facts.row_limit };
  const rows = frame.board.rows?.map((old, index) =>
    index === row ? { ...old, ...changed } : old,
  );
  const plays = frame.plays.map((card, index) => (index === seat ? null : card));
  return { ...frame, board: { ...frame.board, rows }, plays, seat, row };
}

/** @param {number[]} cards */
function countBullheads(cards) {
  return cards.reduce((sum, card) => sum + facts.bullheads[card], 0);
}

/** Give cards to the frame's seat. @param {Frame} frame @param {number[]} cards @param {number} gain @returns {Frame} */
function credit(frame, cards, gain) {
  const { board, seat } = frame;
  /** @param {number[]} scores */
  const add = (scores) => scores.map((score, index) => (index === seat ? score + gain : score));
  const taken = board.taken.map((pile, index) => (index === seat ? [...pile, ...cards] : pile));
  const scores = { scores: add(board.scores), round_scores: add(board.round_scores) };
  return { ...frame, board: { ...board, ...scores, taken }, gain };
}
