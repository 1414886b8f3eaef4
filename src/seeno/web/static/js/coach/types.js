// What the server sends for a review. docs/review.md describes it.

/** @typedef {import("../core/text.js").Message} Message */
/** @typedef {import("../board/types.js").Board} Board */
/** @typedef {import("../board/types.js").Scene} Scene */
/** @typedef {import("../board/types.js").History & {rounds: {scores: number[]}[], unconfirmed: string[]}} History */

/**
 * @typedef {object} Decision
 * @property {number} round
 * @property {number} turn
 * @property {"card" | "row" | "draft"} ask
 * @property {number} played
 * @property {number} coach
 * @property {number} loss
 * @property {number} win_loss
 * @property {import("../advice/options.js").Verdict | "covered"} verdict
 * @property {Message[]} why
 * @property {import("../advice/options.js").Option[]} options
 */

/** @typedef {{step: number, board: Board, hand: number[], scene: Scene, from: number, after: Board, hands?: number[][], prizes?: number[]}} Staging */
/** @typedef {{expected: number, loss: number, luck: number, lead: number}} Parts */
/** @typedef {{seat: number, guess: number, played: number, mark: string}} Guess */
/** @typedef {{round: number, turn: number, seat: number, text: string | null, shared: boolean, guesses: Guess[]}} Note */

/**
 * @typedef {object} Review
 * @property {import("../core/facts.js").GameId} game
 * @property {string[]} players
 * @property {number} seat
 * @property {Message} assumes
 * @property {Message[]} say
 * @property {Message[]} missing
 * @property {string[]} [unconfirmed]
 * @property {number[]} key
 * @property {Decision[]} decisions
 * @property {(Parts | null)[]} outcomes
 * @property {Parts} totals
 * @property {Note[]} notes
 * @property {Message[]} reading
 * @property {{seat: number, say: Message[]}[]} habits
 * @property {Staging[]} stages
 * @property {{decision: number, why: Message[][]}[]} puzzles
 * @property {object} record
 */

export {};
