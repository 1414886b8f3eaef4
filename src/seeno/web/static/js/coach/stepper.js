// Stepping through a game on the real board, with the coach's word on each decision once asked.

import { aboutFigures, isFault, optionTable, sentences } from "../advice/options.js";
import { Stage } from "../board/stage.js";
import { button, iconButton, positionSlider } from "../core/controls.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { announce, redraw } from "../core/page.js";
import { t } from "../core/text.js";
import { judged } from "./judged.js";
import { frameOf, headingOf, momentsOf, placeOf, sentencesOf } from "./moments.js";
import { noteBox } from "./notes.js";
import { boardAndHand, size, stillHeld } from "./scene.js";

/** @import { JudgedDecision, StagedReport } from "../core/shapes.js" */

// A turn's luck is not worth a number below this many bullheads or points.
const EVEN_LUCK = 1;

export class Stepper {
  stage = new Stage();
  at = 0;
  /** The moment has been watched to its end. */
  #watched = false;
  #journey = 0;

  /**
   * @param {import("./source.js").ShownSource} source It has at least one turn.
   * @param {StagedReport | null} review
   * @param {{onmove: (place: number) => void, playOn?: (decision: number) => unknown}} handlers
   */
  constructor(source, review, handlers) {
    this.source = source;
    this.review = review;
    this.handlers = handlers;
    this.moments = momentsOf(source.history, review);
  }

  get #moment() {
    const moment = this.moments[this.at];
    return this.#watched ? { ...moment, over: true } : moment;
  }

  get #heading() {
    return headingOf(this.#moment, this.moments[this.moments.length - 1].board.round > 0);
  }

  /** Show the moment at this place, or the last one before it. @param {number} place */
  resume(place) {
    this.#show(this.moments.findLastIndex((moment) => placeOf(moment) <= place));
  }

  /** Go to a decision, and bring the board and the keyboard along. @param {number} decision */
  visit(decision) {
    document.querySelector(".viewer")?.scrollIntoView();
    document.getElementById("stepper-title")?.focus({ preventScroll: true });
    this.#go(this.moments.findIndex((moment) => moment.decision === decision));
  }

  stop() {
    this.#journey += 1;
    this.stage.cancel();
    this.stage.playing = false;
  }

  /** @param {number} index */
  #show(index, watched = false) {
    this.stop();
    this.at = Math.max(0, Math.min(index, this.moments.length - 1));
    this.#watched = watched;
    this.stage.frame = frameOf(this.#moment);
    redraw();
  }

  /** @param {number} index */
  #go(index, watched = false) {
    this.#show(index, watched);
    this.handlers.onmove(placeOf(this.moments[this.at]));
  }

  /** @param {number} by */
  #step(by) {
    this.#go(this.at + by);
    const { decision } = this.#moment;
    const verdict = this.review?.decisions[decision ?? -1]?.verdict;
    const told = [this.#heading, sentences(sentencesOf(this.#moment))];
    announce([...told, verdict ? t(`coach.verdict_${verdict}`) : ""].join(" "));
  }

  /** Play this turn, or the next if this one has been seen. A second press goes to its end. */
  async #watch() {
    if (this.stage.playing) return this.stage.skip();
    if (this.#moment.over) {
      const { step } = this.#moment.after;
      const next = this.moments.findIndex(({ board }) => board.step >= step);
      if (next < 0) return;
      this.#go(next);
    }
    const { scene, from, after } = this.#moment;
    const journey = this.#journey;
    document.querySelector(".study-board")?.scrollIntoView({ block: "nearest" });
    await this.stage.play(scene, from);
    if (journey !== this.#journey) return;
    const end = this.moments.findIndex((moment) => moment.over && moment.after.step === after.step);
    this.#go(end >= 0 && !this.review ? end : this.at, true);
  }

  render() {
    const { review } = this;
    const { decision } = this.#moment;
    return h(
      "section.viewer",
      { class: { coached: !!review } },
      h("h2.sr-only", { id: "stepper-title", tabindex: -1 }, t("viewer.turn_by_turn")),
      this.#controls(),
      this.#table(),
      review && decision !== undefined && this.#coaching(review, decision),
    );
  }

  #controls() {
    const { at, moments } = this;
    const last = moments.length - 1;
    const slider = positionSlider(at, last, this.#heading, (to) => this.#go(to));
    const atEnd = { "aria-disabled": at === last };
    // Without its promise, so that the button takes a second press.
    const watch = () => void this.#watch();
    return h(
      "div.viewer-controls",
      { "data-repeat": true },
      iconButton("back", t("board.previous"), () => this.#step(-1), { "aria-disabled": !at }),
      h("div", null, h("strong", null, this.#heading), slider),
      iconButton("play", t("board.play_turn"), watch, atEnd),
      iconButton("next", t("board.next"), () => this.#step(1), atEnd),
    );
  }

  #table() {
    const { review, stage } = this;
    const { history, own } = this.source;
    const moment = this.#moment;
    const seat = review?.seat ?? history.seat ?? 0;
    const reveal = moment.scene.events.find((event) => event.type === "revealed");
    const card = reveal?.cards[seat] ?? null;
    const moving = moment.over || stage.playing;
    const hand = moment.hand?.filter((held) => !moving || held !== card) ?? null;
    const chosen = review?.decisions[moment.decision ?? -1]?.played ?? card;
    const lines = stage.playing ? (stage.frame?.lines ?? []) : sentencesOf(moment);
    const rules = moment.scene.rests_on
      .filter((rule) => history.unconfirmed.includes(rule))
      .map((rule) => t(`game.rule_${rule}`));
    return h(
      "div.stack.viewer-table",
      null,
      boardAndHand({ ...history, seat }, stage, hand, {
        marked: moving ? null : chosen,
        yours: own.length === 1 && own[0] === seat,
        words: h("p.study-words.long", null, sentences(lines)),
      }),
      rules.length > 0 &&
        h("p.viewer-doubt", null, icon("warning"), " ", t("viewer.in_doubt", { rules })),
    );
  }

  /** @param {StagedReport} review @param {number} place */
  #coaching(review, place) {
    const decision = review.decisions[place];
    const { ask, round, turn } = decision;
    const notes = review.notes.filter((note) => note.round === round && note.turn === turn);
    // A draft is open, so nothing that follows a pick is luck.
    const luck = ask === "draft" ? undefined : review.outcomes[place]?.luck;
    const { playOn } = this.handlers;
    return [
      h(
        "div.panel.viewer-verdict",
        null,
        judged(review, decision),
        luck !== undefined &&
          h(
            "p.muted",
            null,
            t(`review.turn_${fortune(decision, luck)}`, { amount: size(review.game, luck) }),
          ),
        optionTable(review, decision, review.seat),
        stillHeld(review, place),
        aboutFigures(review),
      ),
      h(
        "div.stack.viewer-after",
        null,
        ask === "card" && notes.map((note) => noteBox(review, note, this.source)),
        playOn &&
          button(t("review.play_on"), () => playOn(place), { icon: "bot", class: "play-on" }),
      ),
    ];
  }
}

/** What follows a fault is not put down to luck alone. @param {JudgedDecision} decision @param {number} luck */
function fortune(decision, luck) {
  if (Math.abs(luck) < EVEN_LUCK) return "even";
  if (luck > 0) return "lucky";
  return isFault(decision) ? "worse" : "unlucky";
}
