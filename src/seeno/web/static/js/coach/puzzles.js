// `Exercise` poses one position on the real board and explains it. `Puzzles` is the review's use of
// it: a player's own costliest decisions, to try again.
//
// For what `study/puzzles/posing.py` sends, `js/puzzles/posed.js` makes the Exercise:
//
//   const exercise = exerciseOf(puzzle, { ontry: (right, isFirst) => … });
//   h("div.exercise", null, exercise.render({ onward: button("Next", …, { class: "primary" }) }))
//
// The page needs the words "board", "coach", "review", "options" and "puzzles", and puzzles.css.

import { isFault, moveFace, optionTable, sentences } from "../advice/options.js";
import { Stage } from "../board/stage.js";
import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { announce, redraw } from "../core/page.js";
import { say, t } from "../core/text.js";
import { mark } from "./bookmark.js";
import { boardAndHand, MovePicker, restAt, size, stillHeld, where } from "./scene.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Sentence, StagedReport } from "../core/shapes.js" */

/**
 * @typedef {object} Answer
 * @property {number} move
 * @property {boolean} right
 * @property {number} loss
 * @property {readonly Sentence[]} why
 * @property {boolean} [better] Wrong, but better than the move made in the game.
 */

/**
 * @typedef {object} Position
 * @property {Pick<StagedReport, "game" | "players" | "seat">} whose
 * @property {string} ask
 * @property {readonly number[]} hand
 * @property {readonly Answer[]} answers The first right one is shown as the answer.
 * @property {number | null} tempting A wrong move to explain if none was tried.
 * @property {(stage: Stage) => void} lay Puts the table on the stage.
 * @property {() => Child} words Between the table and the hand.
 * @property {() => Child} known What a player who counts the cards knows.
 * @property {() => Child} figures Shown with the answer.
 * @property {() => Child} [prompt] The question, if not the review's.
 * @property {(answer: Answer) => Child} [worse] The heading over a wrong move's reasons, likewise.
 */

export class Exercise {
  stage = new Stage();
  /** The moves tried so far. @type {number[]} */
  tried = [];
  answered = false;
  pick = new MovePicker((move) => this.#attempt(move));

  /**
   * @param {Position} position
   * @param {(right: boolean, isFirst: boolean) => unknown} [ontry] Asking for the answer is a wrong try.
   */
  constructor(position, ontry = () => {}) {
    this.position = position;
    this.ontry = ontry;
  }

  /** Call it once the page would draw this exercise. */
  start() {
    this.position.lay(this.stage);
  }

  /** @param {number | null | undefined} move */
  #answerTo(move) {
    return this.position.answers.find((answer) => answer.move === move);
  }

  get #latest() {
    return this.#answerTo(this.tried.at(-1));
  }

  get #solution() {
    const latest = this.#latest;
    return latest?.right ? latest : this.position.answers.find(({ right }) => right);
  }

  /** @param {number | null} move Null gives up. */
  #attempt(move) {
    const isFirst = this.tried.length === 0;
    const right = !!this.#answerTo(move)?.right;
    if (move !== null) this.tried.push(move);
    this.answered = right || move === null;
    this.ontry(right, isFirst);
    announce(this.#words());
    redraw();
    document
      .querySelector(this.answered ? ".retry-side > .primary" : ".puzzle-result")
      ?.scrollIntoView({ block: "nearest" });
  }

  /** Until the answer is out no reason is given, since each names the coach's card. */
  #words() {
    const latest = this.#latest;
    if (!this.answered) return t(`review.puzzle_${latest?.better ? "better" : "not_yet"}`);
    const solution = this.#solution;
    const why = sentences(solution?.why ?? []);
    if (latest?.right) return `${t("review.puzzle_solved")} ${why}`;
    return `${t("coach.would_play", { move: this.#name(solution?.move ?? 0) })} ${why}`;
  }

  /** @param {number} move */
  #name(move) {
    const isRow = this.position.ask === "row";
    return isRow ? t("coach.the_row", { n: move + 1 }) : t("coach.the_card", { card: move });
  }

  #result() {
    const solved = !!this.#latest?.right;
    return h(
      `p.puzzle-result.${solved ? "success" : "caution"}`,
      null,
      icon(solved ? "check" : "bulb"),
      this.#words(),
    );
  }

  /** Why the moves that were tried are worse, without what the answer has just said. */
  #worse() {
    const { position } = this;
    const { whose, ask, tempting } = position;
    const wrong = [...new Set(this.tried)].filter((move) => !this.#answerTo(move)?.right);
    const said = new Set(this.#solution?.why.map(say));
    return (wrong.length ? wrong : [tempting]).map((move) => {
      const answer = this.#answerTo(move);
      if (!answer) return null;
      const why = answer.why.filter((sentence) => !said.has(say(sentence)));
      const cost = t("review.gave_up", { amount: size(whose.game, answer.loss) });
      const heading = position.worse?.(answer) ?? (answer.loss ? cost : t("coach.verdict_miss"));
      return h(
        "div.judged.worse-move",
        { key: `worse ${move}` },
        h("span.move", null, moveFace(whose.game, ask, answer.move, whose.seat)),
        h("p", null, h("strong", null, heading), sentences(why)),
      );
    });
  }

  /**
   * The board, and the column beside it.
   * @param {{onward: Child, more?: Child}} page `onward` comes with the answer; `more` ends the column.
   */
  render({ onward, more }) {
    const { answered, position } = this;
    const { whose, ask, hand } = position;
    const reveal = () => this.#attempt(null);
    return [
      boardAndHand(whose, this.stage, hand, {
        pick: answered ? null : this.pick,
        marked: answered ? this.#solution?.move : null,
        words: position.words(),
      }),
      h(
        "div.stack.retry-side",
        null,
        !answered && this.pick.button(ask, position.prompt?.() ?? t(`review.puzzle_${ask}`)),
        (answered || this.tried.length > 0) && this.#result(),
        answered && [this.#worse(), onward, position.figures()],
        position.known(),
        !answered && button(t("review.show_answer"), reveal, { class: "quiet", key: "answer" }),
        more,
      ),
    ];
  }
}

export class Puzzles {
  /** @param {StagedReport} review @param {number} at */
  constructor(review, at) {
    this.review = review;
    this.at = at;
    this.exercise = new Exercise(positionOf(review, at));
  }

  get title() {
    return t("review.puzzle", { n: this.at + 1, of: this.review.puzzles.length });
  }

  start(at = this.at) {
    mark({ puzzle: at });
    this.at = at;
    this.exercise = new Exercise(positionOf(this.review, at));
    this.exercise.start();
    scrollTo(0, 0);
  }

  stop() {
    this.exercise.stage.cancel();
  }

  render() {
    const props = { class: "primary", key: "onward" };
    const onward =
      this.at + 1 < this.review.puzzles.length
        ? button(t("review.next_puzzle"), () => this.start(this.at + 1), props)
        : button(t("review.back"), () => history.back(), props);
    return this.exercise.render({ onward });
  }
}

/** @param {StagedReport} review @param {number} at @returns {Position} */
function positionOf(review, at) {
  const { decision: place, why } = review.puzzles[at];
  const decision = review.decisions[place];
  const answers = decision.options.map((option, index) => {
    const risksNoMore = option.certain_win !== "gives_up" && option.win_loss <= decision.win_loss;
    const better = risksNoMore && option.loss < decision.loss / 2;
    const { move, loss } = option;
    return { move, right: !isFault(option), loss, why: why[index], better };
  });
  /** @param {Answer} answer */
  const isCoachs = ({ move }) => Number(move === decision.coach);
  return {
    whose: review,
    ask: decision.ask,
    hand: review.stages[place].hand,
    answers: answers.toSorted((a, b) => isCoachs(b) - isCoachs(a)),
    tempting: decision.played,
    lay: (stage) => restAt(stage, review, place),
    words: () => h("p.study-words", null, where(review, decision)),
    known: () => stillHeld(review, place),
    figures: () => optionTable(review, decision, review.seat),
  };
}
