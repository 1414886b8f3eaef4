// Blank score sheets.

import { h } from "../core/dom.js";
import { ruby, t } from "../core/text.js";
import { blank, footnote, mark, sheet } from "./sheets.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Papers } from "../core/shapes.js" */

const ROUNDS_PRINTED = 10;
const AFTER_THE_REVEAL = ["repeated", "taker", "received"];

/** @param {Papers} papers @param {number} players */
export function scoreSheet(papers, players) {
  const { game, scores } = papers;
  const table = scores.end_score ? byRound(players) : byTurn(players, scores.turns);
  const hint = ruby(`paper.scores_${game}`, { end_score: scores.end_score ?? "" });
  const winner = h("p.fill-in", null, blank("paper.winner"));
  return sheet(
    "scores",
    papers,
    blank("paper.date"),
    h("p", null, hint, mark(scores)),
    h("div.score-table", { tabindex: 0, role: "group", "aria-label": t("paper.scores") }, table),
    winner,
    footnote([scores]),
  );
}

/** @param {number} count */
function cells(count) {
  return Array.from({ length: count }, () => h("td"));
}

/** @param {Child} label @param {import("../core/dom.js").Props} [props] */
function heading(label, props) {
  return h("th", { scope: "col", ...props }, label);
}

/** @param {number} count */
function names(count) {
  return Array.from({ length: count }, () => heading(ruby("paper.name"), { class: "for-name" }));
}

/** @param {number} players */
function byRound(players) {
  const rounds = Array.from({ length: ROUNDS_PRINTED }, (_, index) =>
    h(
      "tbody",
      null,
      h(
        "tr",
        null,
        heading(ruby("game.round_nimmt", { n: index + 1 }), { scope: "row" }),
        cells(players),
      ),
      h("tr.running", null, heading(ruby("paper.total"), { scope: "row" }), cells(players)),
    ),
  );
  return h(
    "table.by-round",
    null,
    h("thead", null, h("tr", null, h("td.corner"), names(players))),
    rounds,
  );
}

/** @param {number} players @param {number} turns */
function byTurn(players, turns) {
  const head = [
    heading(ruby("paper.turn"), { class: "narrow" }),
    heading(ruby("paper.column_pot"), { class: "fact" }),
    names(players),
    AFTER_THE_REVEAL.map((name) => heading(ruby(`paper.column_${name}`), { class: "fact" })),
    heading(ruby("paper.column_guess"), { class: "guess" }),
  ];
  const columns = players + AFTER_THE_REVEAL.length + 2;
  const lines = Array.from({ length: turns }, (_, index) =>
    h("tr", null, heading(index + 1, { scope: "row" }), cells(columns)),
  );
  const sums = ["plus_sum", "minus_sum", "total"].map((name) =>
    h("tr", null, heading(ruby(`paper.${name}`), { scope: "row", colspan: 2 }), cells(players)),
  );
  return h(
    "table.by-turn",
    null,
    h("thead", null, h("tr", null, head)),
    h("tbody", null, lines),
    h("tbody", null, sums),
  );
}
