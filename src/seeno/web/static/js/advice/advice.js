// Asking the coach about one decision, and showing the answer.

import { request } from "../core/api.js";
import { button, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { attempt, redraw } from "../core/page.js";
import { t } from "../core/text.js";
import { aboutFigures, moveFace, optionTable, quickNote, sentences } from "./options.js";

/** @import { Hint } from "../core/shapes.js" */
/** @typedef {"GET api/tables/{code}/hint" | "POST api/advise/nimmt" | "POST api/advise/geier"} HintRoute */

/** A worker that has never run must compile first, which is slow on a small computer. */
export const PATIENCE_MS = 200_000;

export class Consultation {
  /** @type {Hint | null} */
  advice = null;
  /** @type {string | null} */
  refusal = null;
  /** @type {number | null} */
  drawn = null;

  /** @param {HintRoute} route @param {import("../core/api.js").RouteCall<HintRoute>} call */
  constructor(route, call) {
    this.answered = attempt(
      async () => {
        this.advice = await request(route, { ...call, patience: PATIENCE_MS });
      },
      (message) => {
        this.refusal = message;
      },
    );
  }

  /** @param {number} seat */
  render(seat) {
    const { advice } = this;
    if (!advice) return problem(this.refusal) || waiting(t("coach.thinking"));
    const isMix = advice.options.some((option) => option.verdict === "mix");
    return [
      h("p.coach-says", { key: "status", role: "status" }, sentences(advice.say)),
      isMix && this.#lot(advice, seat),
      optionTable(advice, advice, seat),
      quickNote(advice, "hint"),
      aboutFigures(advice),
    ];
  }

  /** Each asker draws for themselves, or all would play the same number. @param {Hint} advice @param {number} seat */
  #lot({ game, ask, options }, seat) {
    const draw = () => {
      const mix = options.filter((option) => option.weight > 0);
      let left = Math.random();
      const drawn = mix.find(({ weight }) => {
        left -= weight;
        return left < 0;
      });
      this.drawn = (drawn ?? mix[0]).move;
      redraw();
    };
    const { drawn } = this;
    return h(
      "div.cluster.lot",
      null,
      button(t("coach.draw"), draw),
      drawn !== null && h("span", { "aria-hidden": true }, moveFace(game, ask, drawn, seat)),
      h("span.sr-only", { role: "status" }, drawn !== null && t("coach.drawn", { card: drawn })),
    );
  }
}

/** Its second line appears only if the wait grows long. @param {string} words */
export function waiting(words) {
  return h(
    "p.coach-waiting",
    { key: "status", role: "status" },
    words,
    h("small", null, t("coach.warming_up")),
  );
}
