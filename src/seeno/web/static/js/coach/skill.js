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
    partsTable(game, total),
    h("p.muted", null, t(`review.about_parts_${game}`)),
    rounds.length > 1 &&
      h("details.by-round", null, h("summary", null, t(`review.by_round_${game}`)), byRound),
  );
}

/** @param {string} game @param {ResultParts} parts @param {string} [caption] */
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
  return h(
    "table.data-table.parts",
    null,
    caption && h("caption", null, caption),
    h("tbody", null, rows),
  );
}

/** It ends on the result, once there is one. @param {StagedReport} review */
function winChart({ game, seat, decisions, winning, win_share: share }) {
  const chances = [...decisions.map(({ win }) => win ?? 0), ...(share === null ? [] : [share])];
  const byRound = decisions.some(({ round }) => round !== decisions[0].round);
  const marks = decisions.flatMap(({ round, turn }, place) => {
    const next = decisions[place + 1];
    const ends = byRound ? next?.round !== round : next?.turn !== turn && (turn + 1) % 5 === 0;
    const label = byRound
      ? t(`board.round_mark_${game}`, { n: round + 1 })
      : t("game.turn", { n: turn + 1 });
    return ends ? [{ at: Math.min(place + 1, chances.length - 1), label }] : [];
  });
  const values = chances.map((chance) => 100 * chance);
  const last = Math.round(values.at(-1) ?? 0);
  // What can still go either way is never shown as 0% or 100%.
  const line = {
    name: `${share === null ? Math.min(Math.max(last, 1), 99) : last}%`,
    seat,
    values,
  };
  return lineChart(t("review.win_chart"), [line], marks, { top: 100, told: sentences(winning) });
}
