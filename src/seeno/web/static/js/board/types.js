// The shapes that the server sends about a game. docs/api.md describes them.

/** @typedef {import("../core/text.js").Message} Message */
/** @typedef {{cards: number[], bullheads: number, full: boolean, marker?: string}} Row */

/**
 * @typedef {object} Board
 * @property {import("../core/facts.js").GameId} game
 * @property {number} step
 * @property {number} round
 * @property {number} turn
 * @property {number} turns_per_round
 * @property {"card" | "row" | "draft" | null} ask
 * @property {number[]} actors
 * @property {number[]} scores
 * @property {number[]} round_scores
 * @property {number[][]} past_rounds
 * @property {number[][]} taken
 * @property {Row[]} [rows]
 * @property {number[] | null} [revealed]
 * @property {number[]} [pool]
 * @property {number[][] | null} [hands]
 * @property {number[]} [pot]
 * @property {number} [pot_sum]
 * @property {"highest" | "lowest"} [goes_to]
 * @property {number} [prizes_left]
 * @property {number[][] | null} [spent]
 */

/**
 * @typedef {{say: Message} & (
 *   | {type: "revealed", cards: number[]}
 *   | {type: "drafted", seat: number, card: number}
 *   | {type: "placed", seat: number, card: number, row: number, end: "back" | "front"}
 *   | {type: "passed_row", seat: number, card: number, row: number, why: string}
 *   | {type: "marker_moved", row: number, word: string}
 *   | {type: "must_choose", seat: number, card: number}
 *   | {type: "took_row", seat: number, card: number, row: number, cards: number[], bullheads: number, why: string}
 *   | {type: "pot_read", total: number}
 *   | {type: "left_out", seats: number[]}
 *   | {type: "took_pot", seat: number, pot: number[], total: number}
 *   | {type: "no_taker", fate: "carried" | "discarded" | "unclaimed"}
 *   | {type: "round_ended", round: number, scores: number[], totals: number[]}
 * )} GameEvent
 */

/** @typedef {{seat: number, text?: string, guess?: (number | null)[]}} SharedNote */
/** @typedef {{before: Board, events: GameEvent[], summary: Message[], rests_on: string[], notes?: SharedNote[]}} Scene */
/** @typedef {{winners: number[], scores: number[], fewest_wins: boolean, unconfirmed: string[], say: Message[], by_hand: (number | null)[][] | null}} Result */

/**
 * @typedef {object} History
 * @property {import("../core/facts.js").GameId} game
 * @property {string[]} players
 * @property {number | null} seat
 * @property {Result | null} result
 * @property {(Scene & {after: Board, hand: number[] | null})[]} turns
 */

export {};
