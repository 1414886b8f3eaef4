// One sitting of puzzles: what is on screen, the answer that is on its way, and the puzzle after.
// The history's entry keeps it, so a reload neither deals anew nor gives a second first try.

import { PATIENCE_MS } from "../advice/advice.js";
import { ApiError, request } from "../core/api.js";

/** @import { GameId } from "../core/facts.js" */
/** @import { PosedPuzzle, PuzzleQuestion, PuzzleReceipt } from "../core/shapes.js" */
/** @typedef {PuzzleQuestion & {puzzle: PosedPuzzle}} Question */

/**
 * @typedef {object} Kept
 * @property {GameId} game
 * @property {string | null} habit
 * @property {Question | null} question
 * @property {boolean | null} right Whether its first try was right, once there was one.
 * @property {PuzzleReceipt | null} receipt For that try, once it has arrived.
 * @property {string[]} seen
 * @property {{right: number, n: number}} tally
 */

const MOST_SEEN = 300;

export class Sitting {
  /** @type {Promise<Question | ApiError> | null} */
  #ahead = null;

  /** @param {Kept} kept @param {string | null} key The player's. @param {() => void} onchange */
  constructor(kept, key, onchange) {
    this.kept = kept;
    this.key = key;
    this.onchange = onchange;
  }

  /** @param {GameId} game @param {string | null} habit @returns {Kept} */
  static fresh(game, habit) {
    const tally = { right: 0, n: 0 };
    return { game, habit, question: null, right: null, receipt: null, seen: [], tally };
  }

  get standing() {
    return (this.kept.receipt ?? this.kept.question)?.standing ?? null;
  }

  /** Go on to a link's puzzle, or to the next. @param {string | null} [code] */
  async advance(code = null) {
    const ahead = await this.#ahead;
    this.#ahead = null;
    const question = ahead && !(ahead instanceof ApiError) ? ahead : await this.#fetch(code);
    const { game, code: shown } = question.puzzle;
    const seen = [...this.kept.seen, shown].slice(-MOST_SEEN);
    this.kept = { ...this.kept, game, question, right: null, receipt: null, seen };
  }

  /** Only the first try counts. The next puzzle is fetched while this one is read. @param {boolean} right */
  answer(right) {
    const { kept } = this;
    if (kept.right !== null) return;
    kept.right = right;
    kept.tally = { right: kept.tally.right + Number(right), n: kept.tally.n + 1 };
    this.onchange();
    this.lookAhead();
  }

  /** A failure waits until the next puzzle is wanted, and it is then tried again. */
  lookAhead() {
    this.#ahead = this.#fetch(null).catch((error) => {
      if (error instanceof ApiError) return error;
      throw error;
    });
  }

  /** @param {string | null} code @returns {Promise<Question>} */
  async #fetch(code) {
    await this.#sendAnswer();
    const { game, habit, seen } = this.kept;
    const body = { game, code, habit, seen, step: this.standing?.step ?? null };
    for (;;) {
      const { puzzle, ...rest } = await this.#asPlayer((token) =>
        request("POST api/puzzles/question", { body, token, patience: PATIENCE_MS }),
      );
      if (puzzle) return { ...rest, puzzle };
    }
  }

  async #sendAnswer() {
    const { question, right, receipt } = this.kept;
    if (!question || right === null || receipt) return;
    const { puzzle, grade, source, standing } = question;
    const body = { code: puzzle.code, right, grade, own: source === "own", step: standing.step };
    this.kept.receipt = await this.#asPlayer((token) =>
      request("POST api/puzzles/answer", { body, token }),
    );
    this.onchange();
  }

  /** A key that is no longer known leaves a guest. @template T @param {(token: string | null) => Promise<T>} send */
  async #asPlayer(send) {
    try {
      return await send(this.key);
    } catch (error) {
      const isStale =
        error instanceof ApiError && (error.status === 401 || error.code === "too_many_guesses");
      if (!this.key || !isStale) throw error;
      this.key = null;
      return send(null);
    }
  }
}
