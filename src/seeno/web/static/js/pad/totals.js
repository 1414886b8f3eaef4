// A pad's totals, as a table and as a chart.

import { score } from "../board/cards.js";
import { lineChart } from "../board/chart.js";
import { h } from "../core/dom.js";
import { signed, t } from "../core/text.js";
import { who } from "./drafts.js";
import { linesOf } from "./entries.js";

/** @import { Pad } from "./entries.js" */

/** The totals after each entry. @param {Pad} pad */
export function chart(pad) {
  const { game, setup, rounds } = pad;
  /** @param {import("../core/shapes.js").PadLine[]} lines */
  const scoring = (lines) => lines.filter(({ entry, points }) => entry.kind !== "deal" && points);
  const steps = scoring(linesOf(pad));
  const series = setup.players.map((name, seat) => {
    let total = 0;
    const running = steps.map(({ points }) => {
      total += points?.[seat] ?? 0;
      return total;
    });
    return { name, seat, values: [0, ...running] };
  });
  const marks = rounds.map((_, index) => ({
    at: scoring(rounds.slice(0, index + 1).flatMap(({ lines }) => lines)).length,
    label: t(`board.round_mark_${game}`, { n: index + 1 }),
  }));
  return (
    steps.length > 1 && h("div.panel", null, lineChart(t(`board.chart_${game}`), series, marks))
  );
}

/** @param {Pad} pad */
export function standings(pad) {
  const { game, setup, totals, plus, minus, result, to_end: toEnd } = pad;
  const end = setup.rules.end_score;
  const heads = [
    t("pad.name"),
    ...(plus && minus ? [t("pad.plus"), t("pad.minus")] : []),
    ...(toEnd ? [t("pad.to_end", { end })] : []),
    t("pad.total"),
  ];
  const rows = setup.players.map((name, seat) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, who(name, seat)),
      plus && minus && [plus[seat], minus[seat]].map((sum) => h("td", null, signed(sum))),
      toEnd &&
        h(
          "td.to-end",
          { class: `seat-${seat}`, style: { "--part": 1 - toEnd[seat] / end } },
          toEnd[seat] ? t("pad.to_go", { n: toEnd[seat] }) : t("pad.reached"),
        ),
      h("td.total", null, score(game, totals[seat])),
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
    ? t("pad.ends_at", { end })
    : t(`pad.ends_after_${game}`, { n: setup.rules.rounds });
  return h(
    "section.panel.pad-totals",
    { "aria-label": t("pad.standings") },
    h("table.data-table", null, head, h("tbody", null, rows)),
    !result && h("p.muted", null, goal),
  );
}
