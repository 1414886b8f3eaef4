// Playing on from a position against bots. The server keeps nothing: each move sends all so far.

import { whereabouts } from "../board/caption.js";
import { standings, verdict } from "../board/result.js";
import { Stage } from "../board/stage.js";
import { api } from "../core/api.js";
import { button, select } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { announce, attempt, redraw } from "../core/page.js";
import { t } from "../core/text.js";
import { PATIENCE_MS, waiting } from "./advice.js";
import { sentences } from "./options.js";
import { boardAndHand, Pick, restAt } from "./scene.js";

/**
 * @typedef {object} Exchange
 * @property {number[][]} played
 * @property {{scene: import("./types.js").Scene, from: number}[]} scenes
 * @property {import("./types.js").Scene | null} last
 * @property {import("./types.js").Board} board
 * @property {number[]} hand
 * @property {boolean} sampled
 * @property {import("../board/types.js").Result | null} result
 * @property {object | null} record
 */

export class PlayOn {
  stage = new Stage();
  pick = new Pick((move) => this.#exchange(move));
  level = "hard";
  /** @type {Exchange | null} */
  now = null;
  /** @type {readonly number[]} */
  hand = [];
  asking = false;
  /** Also tells one attempt from the next, so that a late answer is dropped. */
  #seed = 0;

  /**
   * @param {import("./types.js").Review} review
   * @param {number} place The decision to start from.
   * @param {(record: object) => void} reviewAgain
   */
  constructor(review, place, reviewAgain) {
    this.review = review;
    this.place = place;
    this.reviewAgain = reviewAgain;
  }

  get title() {
    return t("review.playing_on");
  }

  start() {
    this.#seed = 1 + Math.floor(Math.random() * 2 ** 40);
    this.now = null;
    this.hand = this.review.stages[this.place].hand;
    this.pick.selected = null;
    restAt(this.stage, this.review, this.place);
    scrollTo(0, 0);
    return this.#exchange(null);
  }

  stop() {
    this.#seed = 0;
    this.stage.cancel();
  }

  /** @param {number | null} move */
  async #exchange(move) {
    const { record, seat, stages } = this.review;
    const seed = this.#seed;
    const { step } = stages[this.place];
    const body = { record, seat, step, seed, move, level: this.level, played: this.now?.played };
    this.asking = true;
    redraw();
    /** @type {Exchange | undefined} */
    const answer = await attempt(() => api("api/play-on", { body, patience: PATIENCE_MS }));
    if (seed !== this.#seed) return;
    this.asking = false;
    if (!answer) return redraw();
    if (this.stage.frame?.board.ask === "card") this.hand = this.hand.filter((c) => c !== move);
    for (const { scene, from } of answer.scenes) {
      await this.stage.play(scene, from);
      if (seed !== this.#seed) return;
    }
    this.now = answer;
    this.hand = answer.hand;
    this.stage.rest(answer.board, answer.last);
    announce(answer.result ? sentences(answer.result.say) : t(`review.pick_${answer.board.ask}`));
  }

  render() {
    const { review, stage, now } = this;
    const { frame, playing } = stage;
    if (!frame) return null;
    const again = button(t("review.start_again"), () => this.start(), { icon: "again" });
    if (now?.result && !playing) return this.#ending(now, now.result, again);
    const place = h("strong", null, whereabouts(frame.board, frame.board.round > 0));
    const levels = facts.levels.map((id) => /** @type {const} */ ([id, t(`game.level_${id}`)]));
    return [
      boardAndHand(review, stage, this.hand, {
        pick: playing || this.asking ? null : this.pick,
        words: h("p.study-words.long", null, place, " ", sentences(frame.lines)),
      }),
      h(
        "div.stack.retry-side",
        null,
        this.#action(frame.board.ask ?? "card"),
        now && h("p.muted", null, t(now.sampled ? "review.sampled_deal" : "review.same_deal")),
        select(t("ui.bot_level"), levels, this.level, (level) => Object.assign(this, { level })),
        again,
      ),
    ];
  }

  /** @param {string} ask */
  #action(ask) {
    if (this.asking) return waiting(t("ui.loading"));
    if (!this.stage.playing) return this.pick.button(ask, t(`review.pick_${ask}`));
    return button(t("board.skip"), () => this.stage.skip(), { key: "skip", icon: "last" });
  }

  /** @param {Exchange} last @param {import("../board/types.js").Result} result @param {HTMLElement} again */
  #ending({ record }, result, again) {
    const { game, players } = this.review;
    const table = standings(game, players, result.scores, { winners: result.winners });
    const look = () => record && this.reviewAgain(record);
    return [
      h("div.stack", null, verdict(result), h("div.panel", null, table)),
      h("div.stack", null, button(t("review.review_this"), look, { class: "primary" }), again),
    ];
  }
}
