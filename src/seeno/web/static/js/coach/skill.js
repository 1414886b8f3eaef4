// Skill and luck: the player beside the bots, the chance of winning, and what made the result.

import { sentences, signedAmount } from "../advice/options.js";
import { shortName } from "../board/cards.js";
import { lineChart } from "../board/chart.js";
import { h } from "../core/dom.js";
import { t } from "../core/text.js";

/** @import { ResultParts, ResultSplit, StagedReport } from "../core/shapes.js" */

/** The loss per choice among the bots' levels, the weakest first. @param {StagedReport} review */
export function ladder({ loss_per_decision: skill, players, seat }) {
  if (!skill?.levels.length) return null;
  const bots = skill.levels.map(({ level, mean }) => ({ name: t(`game.level_${level}`), mean }));
  const own = { name: shortName(players[seat], players), mean: skill.mean };
  const steps = [...bots, own]
    .sort((a, b) => b.mean - a.mean)
    .map((step) =>
      h(
        "li",
        { class: { own: step === own } },
        h("span", null, step.name),
        h("strong", null, step.mean.toFixed(2)),
      ),
    );
  return h(
    "figure.ladder",
    null,
    h("figcaption", null, t("review.levels", { n: players.length })),
    h("ol.plain-list", null, steps),
  );
}

/** @param {StagedReport} review */
export function skillAndLuck(review) {
  const { game, split, winning } = review;
  if (!split && !winning.length) return null;
  return h(
    "section.panel",
    null,
    h("h2", null, t("review.skill_and_luck")),
    h("div.ending", null, winning.length > 0 && winChart(review), split && parts(game, split)),
  );
}

/** @param {string} game @param {ResultSplit} split */
function parts(game, { total, rounds }) {
  const byRound = rounds.map((one) =>
    partsTable(game, one, t(`game.round_${game}`, { n: one.round + 1 })),
  );
  return h(
    "div.stack",
    null,
    partsTable(game, total, t(`review.parts_${game}`)),
    h("p.muted", null, t(`review.about_parts_${game}`)),
    rounds.length > 1 &&
      h("details.by-round", null, h("summary", null, t(`review.by_round_${game}`)), byRound),
  );
}

/** @param {string} game @param {ResultParts} parts @param {string} caption */
function partsTable(game, { deal, choices, others, chance, lead }, caption) {
  /** @param {string} name @param {number | null} part */
  const row = (name, part) =>
    part !== null &&
    h("tr", null, h("th", { scope: "row" }, t(name)), h("td", null, signedAmount(part)));
  const rows = [
    row("review.part_deal", deal),
    row("review.part_choices", choices),
    row(chance === null ? "review.part_rest" : "review.part_others", others),
    row(`review.part_chance_${game}`, chance),
    row("review.part_lead", lead),
  ];
  return h("table.data-table.parts", null, h("caption", null, caption), h("tbody", null, rows));
}

/** It ends on the result, if the review reaches it. @param {StagedReport} review */
function winChart({ game, players, seat, decisions, winning, ending, win_share: share }) {
  const chances = decisions.map(({ win }) => win ?? 0);
  // The coach takes a game that nobody wins as a draw.
  if (ending) chances.push(share ?? 1 / players.length);
  const values = chances.map((chance) => 100 * chance);
  // What can still go either way is never shown as 0% or 100%.
  const last = Math.min(Math.max(Math.round(values.at(-1) ?? 0), 1), 99);
  const line = { name: ending ? t(`review.chart_${ending}`) : `${last}%`, seat, values };
  const marks = marksOf(game, decisions).map(({ after, label }) => ({
    at: Math.min(after + 1, values.length - 1),
    label,
  }));
  return lineChart(t("review.win_chart"), [line], marks, { top: 100, told: sentences(winning) });
}

/** The end of each round, or of each stretch of a single one.
 * @param {string} game @param {StagedReport["decisions"]} decisions */
function marksOf(game, decisions) {
  const byRound = decisions.some(({ round }) => round !== decisions[0].round);
  // A draft takes half of the width, and leaves room for only one turn's name.
  const every = decisions[0].ask === "draft" ? 10 : 5;
  const marks = decisions.map(({ round, turn, ask }, after) => {
    const next = decisions[after + 1];
    if (byRound) {
      const label = t(`board.round_mark_${game}`, { n: round + 1 });
      return { after, label, ends: next?.round !== round };
    }
    if (ask === "draft") return { after, label: t("review.draft"), ends: next?.ask !== ask };
    const ends = next?.turn !== turn && (turn + 1) % every === 0;
    return { after, label: t("game.turn", { n: turn + 1 }), ends };
  });
  const ends = marks.filter((mark) => mark.ends);
  return ends.length > 0 ? ends : marks.slice(-1);
}
