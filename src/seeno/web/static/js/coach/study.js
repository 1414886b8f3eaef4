// One open game: its stepper, and the coach's review of whichever player is chosen.

import { waiting } from "../advice/advice.js";
import { sentences } from "../advice/options.js";
import { avatar, shortName } from "../board/cards.js";
import { ApiError } from "../core/api.js";
import { button, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { announce, confirmFirst, redraw } from "../core/page.js";
import { t } from "../core/text.js";
import { bookmark, mark } from "./bookmark.js";
import { outcome } from "./overview.js";
import { branchAt } from "./play-on.js";
import { details, summary } from "./report.js";
import { Stepper } from "./stepper.js";

/** @import { ReviewProgress, StagedReport } from "../core/shapes.js" */

export class Study {
  /** @type {number | null} */
  seat = null;
  /** As the stepper shows it, which may be without its private notes. @type {StagedReport | null} */
  review = null;
  /** @type {Stepper | null} */
  stepper = null;
  /** @type {ReviewProgress | null} */
  #progress = null;
  /** @type {string | null} */
  #refusal = null;
  /** The whole review, while its private notes are covered. @type {StagedReport | null} */
  #covered = null;
  /** @type {Map<number, Promise<StagedReport>>} */
  #reviews = new Map();

  /**
   * @param {import("./source.js").Source} source
   * @param {(what: import("./bookmark.js").Bookmark) => unknown} tryAgain
   */
  constructor(source, tryAgain) {
    this.source = source;
    this.tryAgain = tryAgain;
  }

  /** Show the game, and the review of `seat` when it comes. @param {number | null} seat */
  async start(seat) {
    this.seat = this.source.inPlay || !this.source.history.turns.length ? null : seat;
    this.#refusal = this.#covered = null;
    this.#progress = this.seat === null ? null : { done: 0, of: 0 };
    this.#show(null);
    if (seat === null || this.seat === null) return;
    mark({ seat });
    const answer = await this.#reviewOf(seat).catch((error) => {
      this.#reviews.delete(seat);
      if (error instanceof ApiError) return error;
      throw error;
    });
    if (this.seat !== seat) return;
    this.#progress = null;
    if (answer instanceof ApiError) {
      this.#refusal = answer.message;
      return redraw();
    }
    const shared = answer.notes.filter((note) => note.shared);
    const covers = this.source.passedAround && shared.length < answer.notes.length;
    this.#covered = covers ? answer : null;
    this.#show(covers ? { ...answer, notes: shared } : answer);
    announce(sentences(answer.say));
  }

  stop() {
    this.seat = null;
    this.stepper?.stop();
  }

  /** @param {number} seat */
  #reviewOf(seat) {
    /** @param {ReviewProgress} progress */
    const onprogress = (progress) => {
      if (this.seat === seat) this.#progress = progress;
      redraw();
    };
    const review = this.#reviews.get(seat) ?? this.source.review(seat, onprogress);
    this.#reviews.set(seat, review);
    return review;
  }

  /** @param {StagedReport | null} review */
  #show(review) {
    this.review = review;
    this.stepper?.stop();
    if (!this.source.history.turns.length) return redraw();
    this.stepper = new Stepper(this.source, review, {
      onmove: (place) => mark({ place, scrolled: scrollY }),
      playOn: (decision) => this.tryAgain({ branch: branchAt(decision) }),
    });
    this.stepper.resume(bookmark().place ?? 0);
  }

  render() {
    const { source, review, stepper } = this;
    return [
      this.#whyNoCoach() || this.#chooser(),
      review && stepper && summary(review, stepper, () => this.tryAgain({ puzzle: 0 })),
      stepper?.render(),
      review && stepper && details(review, stepper, this.#cover()),
      outcome(source),
    ];
  }

  #whyNoCoach() {
    const { inPlay, history } = this.source;
    /** @param {string} key */
    const note = (key) => h("p.no-coach", { role: "status" }, t(key));
    if (inPlay) return note("review.still_in_play");
    if (history.turns.length) return null;
    const hasTotals = history.rounds.some(({ scores }) => scores.some(Boolean));
    return note(hasTotals ? "viewer.totals_only" : "review.no_turns");
  }

  #chooser() {
    const { players } = this.source.history;
    /** @param {number} seat */
    const choose = (seat) => {
      mark({ puzzle: undefined, branch: undefined });
      this.start(seat);
    };
    const buttons = players.map((name, seat) =>
      button([avatar(name, seat), shortName(name, players)], () => choose(seat), {
        "aria-pressed": seat === this.seat,
      }),
    );
    return h(
      "section.panel.whose",
      null,
      h("h2", null, t("review.whose")),
      h("div", null, buttons),
      problem(this.#refusal),
      this.#progress && progressBar(this.#progress),
    );
  }

  #cover() {
    const whole = this.#covered;
    if (!whole) return false;
    const name = whole.players[whole.seat];
    const lift = () => {
      this.#covered = null;
      this.#show(whole);
    };
    const ask = () => confirmFirst(t("review.notes_only_for", { name }), t("review.lift"), lift);
    return h(
      "section.panel",
      null,
      h("h2", null, t("review.notes")),
      h("p", null, t("review.notes_covered", { name })),
      button(t("review.lift"), ask, { icon: "eye" }),
    );
  }
}

/** @param {ReviewProgress} progress */
function progressBar({ done, of, waiting: queued }) {
  const words = t(queued ? "capacity.review_waiting" : "coach.thinking");
  return [
    done ? h("p", null, t("review.progress", { done, of })) : waiting(words),
    h("progress", {
      key: done > 0,
      "aria-label": t("coach.thinking"),
      ...(done && { max: of, value: done }),
    }),
  ];
}
