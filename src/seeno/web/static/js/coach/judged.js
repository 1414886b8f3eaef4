// One decision's verdict: what was played, what the coach would play, and why.

import { isFault, moveFace, sentences } from "../advice/options.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { t } from "../core/text.js";
import { size } from "./scene.js";

/** @import { JudgedDecision, StagedReport } from "../core/shapes.js" */

/** @param {StagedReport} review @param {JudgedDecision} decision */
export function judged({ game, seat }, decision) {
  const { ask, played, coach, loss, verdict, why, options } = decision;
  const faulted = isFault(decision);
  /** @param {string} key @param {number} move */
  const face = (key, move) =>
    h("span.move", null, h("small", null, t(key)), moveFace(game, ask, move, seat));
  const isMix = options.some((option) => option.verdict === "mix");
  const covered = verdict === "covered";
  return [
    h(
      "div.judged",
      null,
      face(covered ? "review.bots" : "review.yours", played),
      faulted && face(isMix ? "review.coachs_often" : "review.coachs", coach),
      h(
        "p",
        null,
        h(
          "strong.verdict-name",
          { class: { faulted } },
          icon(covered ? "bot" : faulted ? "bulb" : "check"),
          t(`coach.verdict_${decision.certain_win === "gives_up" ? "gives_up_win" : verdict}`),
        ),
        loss > 0 && h("span.muted", null, t("review.gave_up", { amount: size(game, loss) })),
      ),
    ),
    h("p", null, sentences(why)),
  ];
}
