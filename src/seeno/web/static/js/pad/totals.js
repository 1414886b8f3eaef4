// A pad's totals, as a table and as a chart.

import { score } from "../board/cards.js";
import { lineChart } from "../board/chart.js";
import { goneMark } from "../board/result.js";
import { h } from "../core/dom.js";
import { signed, t } from "../core/text.js";
import { who } from "./drafts.js";
import { isSeatChange } from "./entries.js";

/** @import { Pad } from "./entries.js" */

/** The totals after each entry. A line has no point where its player was away. @param {Pad} pad */
export function chart(pad) {
  const { game, players, count_down_from: from } = pad;
  const rounds = pad.rounds.filter(({ lines }) => !isSeatChange(lines[0].entry));
  /** @param {import("../core/shapes.js").PadLine[]} lines */
  const scoring = (lines) => lines.filter(({ entry, points }) => entry.kind !== "deal" && points);
  const steps = scoring(rounds.flatMap(({ lines }) => lines));
  const series = players.map((name, seat) => {
    /** @type {(number | null)[]} */
    const totals = [null];
    let total = 0;
    for (const round of pad.rounds) {
      for (const { entry, points } of scoring(round.lines)) {
        const before = total;
        total += points?.[seat] ?? 0;
        if (isSeatChange(entry)) continue;
        if (round.scores?.[seat] === null) totals.push(null);
        else totals.splice(-1, 1, before, total);
      }
    }
    return { name, seat, values: totals.map((n) => (n === null || from === null ? n : from - n)) };
  });
  const marks = rounds.map((_, index) => ({
    at: scoring(rounds.slice(0, index + 1).flatMap(({ lines }) => lines)).length,
    label: t(`board.round_mark_${game}`, { n: index + 1 }),
  }));
  const title = t(from === null ? `board.chart_${game}` : "pad.points_left");
  return steps.length > 1 && h("div.panel", null, lineChart(title, series, marks));
}

/** The cells that end a player's line. @param {Pad} pad @param {number} seat */
function totalCells(pad, seat) {
  const { game, setup, totals, playing, to_end: toEnd, count_down_from: from } = pad;
  const total = score(game, totals[seat]);
  if (!toEnd) return h("td.total", null, total);
  const part = toEnd[seat] / setup.rules.end_score;
  /** @param {number} filled */
  const bar = (filled) => ({ class: `seat-${seat}`, style: { "--part": filled } });
  if (from !== null) {
    const left = String(from - totals[seat]).replace("-", "−");
    return [h("td", null, total), h("td.total.to-end", bar(part), left)];
  }
  const words = toEnd[seat] ? t("pad.to_go", { n: toEnd[seat] }) : t("pad.reached");
  return [
    playing.includes(seat) ? h("td.to-end", bar(1 - part), words) : h("td"),
    h("td.total", null, total),
  ];
}

/** @param {Pad} pad */
export function standings(pad) {
  const { game, setup, players, playing, plus, minus, result, to_end: toEnd } = pad;
  const countsDown = pad.count_down_from !== null;
  const end = setup.rules.end_score;
  const heads = [
    t("pad.name"),
    ...(plus && minus ? [t("pad.plus"), t("pad.minus")] : []),
    ...(toEnd && !countsDown ? [t("pad.to_end", { end })] : []),
    ...(countsDown ? [t("pad.bullheads"), t("pad.points_left")] : [t("pad.total")]),
  ];
  const rows = players.map((name, seat) =>
    h(
      "tr",
      { class: { gone: !playing.includes(seat) } },
      h("th", { scope: "row" }, who(name, seat), !playing.includes(seat) && goneMark()),
      plus && minus && [plus[seat], minus[seat]].map((sum) => h("td", null, signed(sum))),
      totalCells(pad, seat),
    ),
  );
  const head = h(
    "thead",
    null,
    h(
      "tr",
      null,
      heads.map((text) => h("th", { scope: "col" }, text)),
    ),
  );
  const goal = toEnd
    ? t(countsDown ? "pad.ends_at_zero" : "pad.ends_at", { end })
    : t(`pad.ends_after_${game}`, { n: setup.rules.rounds });
  return h(
    "section.panel.pad-totals",
    { "aria-label": t("pad.standings") },
    h("table.data-table", null, head, h("tbody", null, rows)),
    !result && h("p.muted", null, goal),
  );
}
