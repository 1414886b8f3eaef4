// Stepping through a review, decision by decision, on the real board.

import { Stage } from "../board/stage.js";
import { button, iconButton, positionSlider } from "../core/controls.js";
import { h } from "../core/dom.js";
import { announce } from "../core/page.js";
import { t } from "../core/text.js";
import { judged } from "./judged.js";
import { noteBox } from "./notes.js";
import { aboutFigures, optionTable, sentences } from "./options.js";
import { boardAndHand, restAt, size, stillHeld, where } from "./scene.js";

// A turn's luck is not worth a number below this many bullheads or points.
const EVEN_LUCK = 1;

export class Walk {
  stage = new Stage();
  at = 0;
  /** The board has moved on from the decision to what came of it. */
  #watching = false;
  #journey = 0;

  /**
   * @param {import("./types.js").Review} review
   * @param {import("./source.js").Source} source
   * @param {(place: number) => void} playOn
   */
  constructor(review, source, playOn) {
    this.review = review;
    this.source = source;
    this.playOn = playOn;
  }

  /** @param {number} place */
  go(place) {
    this.at = Math.max(0, Math.min(place, this.review.decisions.length - 1));
    this.#watching = false;
    this.#journey += 1;
    restAt(this.stage, this.review, this.at);
  }

  /** Go there, and bring the board and the keyboard along. @param {number} place */
  visit(place) {
    this.go(place);
    document.querySelector(".walk")?.scrollIntoView();
    document.getElementById("walk-title")?.focus({ preventScroll: true });
  }

  /** @param {number} by */
  #step(by) {
    this.go(this.at + by);
    const decision = this.review.decisions[this.at];
    const verdict = t(`coach.verdict_${decision.verdict}`);
    announce(`${where(this.review, decision)}: ${verdict}. ${sentences(decision.why)}`);
  }

  async #watch() {
    this.go(this.at);
    const { scene, from, after } = this.review.stages[this.at];
    const journey = this.#journey;
    this.#watching = true;
    document.querySelector(".study-board")?.scrollIntoView({ block: "nearest" });
    await this.stage.play(scene, from);
    if (journey === this.#journey) this.stage.rest(after, scene);
  }

  render() {
    const { review, at } = this;
    const decision = review.decisions[at];
    const { played, ask, round, turn } = decision;
    const { hand } = review.stages[at];
    const held = this.#watching && ask === "card" ? hand.filter((card) => card !== played) : hand;
    const notes = review.notes.filter((note) => note.round === round && note.turn === turn);
    return h(
      "section.walk",
      null,
      h("h2", { id: "walk-title", tabindex: -1 }, t("review.every_decision")),
      this.#controls(),
      h(
        "div.stack.walk-table",
        null,
        boardAndHand(review, this.stage, held, { marked: this.#watching ? null : played }),
      ),
      h(
        "div.panel.walk-verdict",
        null,
        judged(review, decision),
        optionTable(review.game, decision, review.seat),
        stillHeld(review, at),
        aboutFigures(review.game, review.assumes),
      ),
      h(
        "div.stack.walk-after",
        null,
        this.#then(),
        ask === "card" && notes.map((note) => noteBox(review, note, this.source)),
        button(t("review.play_on"), () => this.playOn(at), { icon: "bot", class: "play-on" }),
      ),
    );
  }

  #controls() {
    const { review, at } = this;
    const last = review.decisions.length - 1;
    const place = where(review, review.decisions[at]);
    const slider = positionSlider(at, last, place, (to) => this.go(to));
    return h(
      "div.viewer-controls.walk-controls",
      null,
      iconButton("back", t("review.previous"), () => this.#step(-1), { "aria-disabled": !at }),
      h("div", null, h("strong", null, place), slider),
      iconButton("play", t("review.watch"), () => this.#watch()),
      iconButton("next", t("review.next"), () => this.#step(1), { "aria-disabled": at === last }),
    );
  }

  #then() {
    const { game, stages, outcomes } = this.review;
    const luck = outcomes[this.at]?.luck;
    const fortune = !luck || Math.abs(luck) < EVEN_LUCK ? "even" : luck > 0 ? "lucky" : "unlucky";
    const { events, summary } = stages[this.at].scene;
    const shown = events.filter(({ type }) => type === "revealed" || type === "left_out");
    return h(
      "div.panel",
      null,
      h("h3", null, t("review.then")),
      h("p", null, sentences([...shown.map((event) => event.say), ...summary])),
      luck !== undefined &&
        h("p.muted", null, t(`review.turn_${fortune}`, { amount: size(game, luck) })),
    );
  }
}
