// How a game or a round ended: who won and why, the standings, and the way there.

import { unconfirmedNote } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { icon } from "../core/icons.js";
import { say, t } from "../core/text.js";
import { avatar, LOOKS, playerName, score } from "./cards.js";
import { lineChart } from "./chart.js";

/** @import { GameResult, History } from "../core/shapes.js" */

// In a longer game the earliest rounds share one column; the chart still has each of them.
const MOST_ROUND_COLUMNS = 14;

/** @param {GameResult} result */
export function verdict(result) {
  const [headline, ...reasons] = result.say.filter((line) => line.key !== "game.unconfirmed");
  return [
    h(
      "div.verdict.felt",
      null,
      icon(crowned(result).length ? "crown" : "scales"),
      h("h2", { tabindex: -1 }, say(headline)),
      reasons.map((reason) => h("p", null, say(reason))),
    ),
    unconfirmedNote(result.unconfirmed),
  ];
}

/** Those who are shown as winners: nobody, while an unconfirmed tie rule would decide. @param {GameResult} result */
function crowned({ winners, unconfirmed }) {
  return unconfirmed.includes("final_tie") ? [] : winners;
}

/** For beside the name of someone who has left the game. */
export function goneMark() {
  return h("small.gone-mark", null, t("game.gone"));
}

/**
 * The players, best total first, and then those who are `absent`.
 * @param {import("../core/facts.js").GameId} game
 * @param {readonly string[]} names
 * @param {readonly number[]} totals
 * @param {{result?: GameResult | null, absent?: readonly number[], columns?: readonly {title: string, values: readonly (string | number)[]}[]}} [more]
 */
export function standings(game, names, totals, { result, absent = [], columns = [] } = {}) {
  const { fewest_wins: fewestWins, defaults } = facts.games[game];
  const direction = fewestWins ? 1 : -1;
  const gone = names.map((_, seat) => Number(absent.includes(seat)));
  const order = [...names.keys()].sort(
    (a, b) => gone[a] - gone[b] || direction * (totals[a] - totals[b]),
  );
  const rows = order.map((seat) => {
    const won = !!result && crowned(result).includes(seat);
    const crown = won && [icon("crown"), h("span.sr-only", null, t("board.winner"))];
    const who = h("span.who", null, avatar(names[seat], seat), playerName(names[seat]), crown);
    return h(
      "tr",
      { class: { won } },
      h("th", { scope: "row" }, who, gone[seat] > 0 && goneMark()),
      columns.map(({ values }) => h("td.round", null, values[seat])),
      h("td.total", null, score(game, totals[seat])),
    );
  });
  const head = h(
    "tr",
    null,
    h("th", { scope: "col" }, t("board.players")),
    columns.map(({ title }) => h("th.round", { scope: "col" }, title)),
    h("th.total", { scope: "col" }, t("board.total")),
  );
  const byTieRule = "final_tie" in defaults && result && totals[order[0]] === totals[order[1]];
  const table = h(
    "table.data-table.standings",
    { class: { "some-rounds": columns.length > 1, "many-rounds": columns.length > 7 } },
    h("caption", null, t(byTieRule ? "board.tie_rule_decides" : `board.goal_${game}`)),
    h("thead", null, head),
    h("tbody", null, rows),
  );
  return h("div.standings-box", null, table, scoresByHand(names, result?.by_hand));
}

/**
 * Where everyone plays every hand: a line for each player, and a column for each hand.
 * @param {readonly string[]} names
 * @param {GameResult["by_hand"] | undefined} byHand
 */
export function scoresByHand(names, byHand) {
  if (!byHand) return null;
  const best = names.map((_, hand) => Math.min(...byHand.flatMap((scores) => scores[hand] ?? [])));
  const hands = names.map((name, seat) => {
    const label = t("board.hand_of", { name });
    return h(
      "th",
      { scope: "col", title: label },
      avatar(name, seat),
      h("span.sr-only", null, label),
    );
  });
  /** @param {number | null} taken @param {number} hand */
  const cell = (taken, hand) =>
    taken === best[hand]
      ? h("td", null, h("mark", null, taken), h("span.sr-only", null, t("board.best_with_hand")))
      : h("td", null, taken ?? "–");
  const lines = names.map((name, seat) => {
    const who = h("span.who", null, avatar(name, seat), playerName(name));
    return h("tr", null, h("th", { scope: "row" }, who), byHand[seat].map(cell));
  });
  return h(
    "table.data-table.by-hand",
    { style: { "--count": names.length } },
    h("caption", null, h("strong", null, t("board.by_hand")), t("board.about_by_hand")),
    h(
      "thead",
      null,
      h("tr", null, h("th", { scope: "col" }, h("span.sr-only", null, t("board.players"))), hands),
    ),
    h("tbody", null, lines),
  );
}

/** One round's scores as a column of the standings. @param {string} game @param {string} title @param {readonly (number | null)[]} scores */
export function roundColumn(game, title, scores) {
  return { title, values: scores.map((n) => (n === null ? "–" : LOOKS[game].figure(n))) };
}

/** @param {string} game @param {readonly (readonly (number | null)[])[]} rounds */
export function roundColumns(game, rounds) {
  if (rounds.length < 2) return [];
  const columns = rounds.map((scores, round) =>
    roundColumn(game, t(`board.round_mark_${game}`, { n: round + 1 }), scores),
  );
  if (rounds.length <= MOST_ROUND_COLUMNS) return columns;
  const n = rounds.length - MOST_ROUND_COLUMNS + 1;
  const sums = rounds
    .slice(0, n)
    .reduce((sum, more) =>
      sum.map((old, seat) => (old === null ? more[seat] : old + (more[seat] ?? 0))),
    );
  return [roundColumn(game, `1–${n}`, sums), ...columns.slice(n)];
}

/** @param {History} history */
export function scoreChart({ game, players, turns }) {
  const lines = players.map((name, seat) => ({
    name,
    seat,
    values: [turns[0]?.before.scores[seat] ?? 0, ...turns.map((turn) => turn.after.scores[seat])],
  }));
  const byRound = turns.some((turn) => turn.before.round > 0);
  const marks = turns.flatMap(({ before }, index) => {
    const number = before.turn + 1;
    if (!byRound)
      return number % 5 ? [] : [{ at: index + 1, label: t("game.turn", { n: number }) }];
    const label = t(`board.round_mark_${game}`, { n: before.round + 1 });
    return number === before.turns_per_round ? [{ at: index + 1, label }] : [];
  });
  return turns.length > 0 && lineChart(t(`board.chart_${game}`), lines, marks);
}
