// Playing on from a position against bots. The server keeps nothing: each move sends all so far.

import { PATIENCE_MS, waiting } from "../advice/advice.js";
import { sentences } from "../advice/options.js";
import { whereabouts } from "../board/caption.js";
import { standings, verdict } from "../board/result.js";
import { Stage } from "../board/stage.js";
import { request } from "../core/api.js";
import { button, select } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { announce, attempt, redraw } from "../core/page.js";
import { t } from "../core/text.js";
import { mark } from "./bookmark.js";
import { boardAndHand, MovePicker, restAt } from "./scene.js";

/** @import { GameRecord, GameResult, PlayedOn, StagedReport } from "../core/shapes.js" */

/**
 * All that is needed to take such a game up again.
 * @typedef {object} Branch
 * @property {number} place The decision that it starts from.
 * @property {string} level
 * @property {number} seed
 * @property {number[][]} played
 */

/** @param {number} place @returns {Branch} */
export function branchAt(place, level = "hard") {
  return { place, level, seed: Math.floor(Math.random() * 2 ** 40), played: [] };
}

export class PlayOn {
  stage = new Stage();
  pick = new MovePicker((move) => this.#exchange(move));
  /** @type {PlayedOn | null} */
  now = null;
  /** @type {readonly number[]} */
  hand = [];
  asking = false;
  /** Tells one attempt from the next, so that a late answer is dropped. */
  #attempt = 0;

  /**
   * @param {StagedReport} review
   * @param {Branch} branch
   * @param {(record: GameRecord) => unknown} reviewAgain
   */
  constructor(review, branch, reviewAgain) {
    this.review = review;
    this.branch = branch;
    this.reviewAgain = reviewAgain;
  }

  get title() {
    return t("review.playing_on");
  }

  start(branch = this.branch) {
    this.stop();
    this.#keep(branch);
    this.now = null;
    this.hand = this.review.stages[branch.place].hand;
    this.pick.selected = null;
    restAt(this.stage, this.review, branch.place);
    scrollTo(0, 0);
    return this.#exchange(null);
  }

  stop() {
    this.#attempt += 1;
    this.stage.cancel();
  }

  /** @param {Partial<Branch>} changes */
  #keep(changes) {
    this.branch = { ...this.branch, ...changes };
    mark({ branch: this.branch });
  }

  /** @param {number | null} move */
  async #exchange(move) {
    const { record, seat, stages } = this.review;
    const { place, ...sofar } = this.branch;
    const body = { record: { ...record }, seat, step: stages[place].step, move, ...sofar };
    const mine = this.#attempt;
    this.asking = true;
    redraw();
    const answer = await attempt(() =>
      request("POST api/play-on", { body, patience: PATIENCE_MS }),
    );
    if (mine !== this.#attempt) return;
    this.asking = false;
    if (!answer) return redraw();
    this.#keep({ played: answer.played });
    if (this.stage.frame?.board.ask === "card") this.hand = this.hand.filter((c) => c !== move);
    for (const { scene, from } of answer.scenes) {
      await this.stage.play(scene, from);
      if (mine !== this.#attempt) return;
    }
    this.now = answer;
    this.hand = answer.hand;
    // Before the first move the table stays as the real game left it.
    if (answer.last) this.stage.rest(answer.board, answer.last);
    else redraw();
    announce(answer.result ? sentences(answer.result.say) : t(`review.pick_${answer.board.ask}`));
  }

  render() {
    const { review, stage, now } = this;
    const { frame, playing } = stage;
    if (!frame) return null;
    const { place, level } = this.branch;
    const restart = () => this.start(branchAt(place, level));
    const again = button(t("review.start_again"), restart, { icon: "again" });
    if (now?.result && !playing) return this.#ending(now, now.result, again);
    const heading = h("strong", null, whereabouts(frame.board, frame.board.round > 0));
    const told = sentences(frame.lines);
    const isPast = !playing && frame.board.ask === "card" && told !== "";
    const words = isPast ? t("review.last_turn", { told }) : told;
    const levels = facts.levels.map((id) => /** @type {const} */ ([id, t(`game.level_${id}`)]));
    return [
      boardAndHand(review, stage, this.hand, {
        pick: playing || this.asking || !now ? null : this.pick,
        words: h("p.study-words.long", null, heading, " ", words),
      }),
      h(
        "div.stack.retry-side",
        null,
        this.#action(frame.board.ask ?? "card"),
        now && h("p.muted", null, t(`review.${now.deal}_deal`)),
        select(t("ui.bot_level"), levels, level, (level) => this.#keep({ level })),
        again,
      ),
    ];
  }

  /** @param {string} ask */
  #action(ask) {
    if (this.asking) return waiting(t("ui.loading"));
    if (!this.now && !this.stage.playing) {
      return button(t("review.ask_again"), () => this.start(), { class: "primary" });
    }
    if (!this.stage.playing) return this.pick.button(ask, t(`review.pick_${ask}`));
    return button(t("board.skip"), () => this.stage.skip(), { key: "skip", icon: "last" });
  }

  /** @param {PlayedOn} last @param {GameResult} result @param {HTMLElement} again */
  #ending({ record }, result, again) {
    const { game, players } = this.review;
    const table = standings(game, players, result.scores, { result });
    const look = () => record && this.reviewAgain(record);
    return [
      h("div.stack", null, verdict(result), h("div.panel", null, table)),
      h("div.stack", null, button(t("review.review_this"), look, { class: "primary" }), again),
    ];
  }
}
