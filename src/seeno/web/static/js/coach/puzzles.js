// A player's own costliest decisions, to try again.

import { isFault, optionTable, sentences } from "../advice/options.js";
import { Stage } from "../board/stage.js";
import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { announce, redraw } from "../core/page.js";
import { t } from "../core/text.js";
import { mark } from "./bookmark.js";
import { boardAndHand, MovePicker, restAt, stillHeld, where } from "./scene.js";

/** @import { StagedReport } from "../core/shapes.js" */

export class Puzzles {
  stage = new Stage();
  /** @type {number | null} */
  tried = null;
  answered = false;
  pick = new MovePicker((move) => this.#attempt(move));

  /** @param {StagedReport} review @param {number} at */
  constructor(review, at) {
    this.review = review;
    this.at = at;
  }

  get title() {
    return t("review.puzzle", { n: this.at + 1, of: this.review.puzzles.length });
  }

  start(at = this.at) {
    mark({ puzzle: at });
    Object.assign(this, { at, tried: null, answered: false });
    this.pick.selected = null;
    restAt(this.stage, this.review, this.review.puzzles[at].decision);
    scrollTo(0, 0);
  }

  stop() {
    this.stage.cancel();
  }

  get #decision() {
    return this.review.decisions[this.review.puzzles[this.at].decision];
  }

  /** @param {number} move */
  #attempt(move) {
    this.tried = move;
    const { solved, words } = this.#judge(move);
    this.answered = solved;
    announce(words);
    redraw();
    document
      .querySelector(solved ? ".retry .primary" : ".puzzle-result")
      ?.scrollIntoView({ block: "nearest" });
  }

  /** Until the puzzle is solved no reason is given, since each names the coach's card. @param {number} move */
  #judge(move) {
    const { options, loss, win_loss: winLoss } = this.#decision;
    const index = options.findIndex((option) => option.move === move);
    const option = options[index];
    if (isFault(option)) {
      const risksNoMore = option.certain_win !== "gives_up" && option.win_loss <= winLoss;
      const isBetter = risksNoMore && option.loss < loss / 2;
      return { solved: false, words: t(`review.puzzle_${isBetter ? "better" : "not_yet"}`) };
    }
    const why = sentences(this.review.puzzles[this.at].why[index]);
    return { solved: true, words: `${t("review.puzzle_solved")} ${why}` };
  }

  render() {
    const { review, answered, tried } = this;
    const place = review.puzzles[this.at].decision;
    const decision = this.#decision;
    const result = tried === null ? null : this.#judge(tried);
    const solved = result?.solved;
    const reveal = () => {
      Object.assign(this, { tried: null, answered: true });
      announce(sentences(decision.why));
      redraw();
    };
    const props = { class: "primary", key: "onward" };
    const onward =
      this.at + 1 < review.puzzles.length
        ? button(t("review.next_puzzle"), () => this.start(this.at + 1), props)
        : button(t("review.back"), () => history.back(), props);
    return [
      boardAndHand(review, this.stage, review.stages[place].hand, {
        pick: answered ? null : this.pick,
        marked: answered ? (tried ?? decision.coach) : null,
        words: h("p.study-words", null, where(review, decision)),
      }),
      h(
        "div.stack.retry-side",
        null,
        !answered && this.pick.button(decision.ask, t(`review.puzzle_${decision.ask}`)),
        result &&
          h(
            `p.puzzle-result.${solved ? "success" : "caution"}`,
            null,
            icon(solved ? "check" : "bulb"),
            result.words,
          ),
        answered
          ? [
              !solved && h("p", null, sentences(decision.why)),
              onward,
              optionTable(review, decision, review.seat),
            ]
          : button(t("review.show_answer"), reveal, { class: "quiet", key: "answer" }),
        stillHeld(review, place),
      ),
    ];
  }
}
