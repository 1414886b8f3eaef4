// A line for each player. Each is named at its end and has its own dashes, so colour is not needed.
// Only the lines are SVG. The words are ordinary text, so they keep their size and get their room.

import { h } from "../core/dom.js";
import { shortName } from "./cards.js";

const DASHES = ["none", "7 3", "2 3", "9 3 2 3", "4 4"];
const MOST_MARKS = 4;
// In em. Places in the plot are in per cent, from its top left.
const LEAST_HEIGHT = 13;
const LABEL_HEIGHT = 1.3;

/**
 * @param {string} title
 * @param {readonly {name: string, seat: number, values: readonly (number | null)[]}[]} lines A
 *   line has no point where its value is null.
 * @param {readonly {at: number, label: string}[]} marks Places along the bottom.
 * @param {{top?: number, told?: string, leastGap?: number, scale?: string[]}} [more] `top` is the
 *   least top of the scale, and `told` the picture in words. A `scale` names the values from 0 up.
 */
export function lineChart(title, lines, marks, more = {}) {
  const { scale, top = scale ? scale.length - 1 : 1, told = title, leastGap = 1 } = more;
  const known = lines.map((line) => line.values.filter((value) => value !== null));
  const all = known.flat();
  const span = Math.max(top, ...all) - Math.min(0, ...all);
  const gap = scale ? 1 : leastGap * tickGap(span / leastGap);
  const low = Math.floor(Math.min(0, ...all) / gap) * gap;
  const high = Math.ceil(Math.max(top, ...all) / gap) * gap;
  const last = Math.max(1, ...lines.map((line) => line.values.length - 1));
  const height = Math.max(LEAST_HEIGHT, lines.length * LABEL_HEIGHT);
  /** @param {number} index */
  const x = (index) => (100 * index) / last;
  /** @param {number} value */
  const y = (value) => (100 * (high - value)) / (high - low);

  const ticks = Array.from({ length: (high - low) / gap + 1 }, (_, index) => low + index * gap);
  const every = Math.ceil(marks.length / MOST_MARKS);
  const labelled = marks.filter((_, index) => (marks.length - 1 - index) % every === 0);
  const ends = known.map((values) => y(values.at(-1) ?? 0));
  const labelsAt = spread(ends, (100 * LABEL_HEIGHT) / height);
  const names = lines.map((line) => line.name);

  const grid = [
    ticks.map((tick) =>
      h("line", { class: { zero: tick === 0 }, x1: 0, x2: 100, y1: y(tick), y2: y(tick) }),
    ),
    marks.map(({ at }) => h("line", { x1: x(at), x2: x(at), y1: 0, y2: 100 })),
  ];
  const drawn = lines.map(({ seat, values }, index) =>
    h(`polyline.series.seat-${seat}`, {
      points: values
        .flatMap((value, at) => (value === null ? [] : `${x(at)},${y(value)}`))
        .join(" "),
      "stroke-dasharray": DASHES[index % DASHES.length],
    }),
  );
  const leaders = lines.map(({ seat }, index) =>
    h(`path.series.seat-${seat}`, { d: `M0 ${ends[index]}L100 ${labelsAt[index]}` }),
  );
  const tickLabels = ticks.map((tick) =>
    label(y(tick), scale?.[tick] ?? String(tick).replace("-", "−")),
  );
  const markLabels = labelled.map((mark) => label(x(mark.at), mark.label));
  const nameLabels = lines.map(({ name, seat }, index) =>
    label(labelsAt[index], h(`span.series.seat-${seat}`, null, shortName(name, names))),
  );
  const stretched = { viewBox: "0 0 100 100", preserveAspectRatio: "none" };
  const picture = h(
    "div.chart-grid",
    { role: "img", "aria-label": told, style: { "--height": `${height}em` } },
    h("div.chart-ticks", null, tickLabels),
    h("svg", stretched, grid, drawn),
    h("svg", stretched, leaders),
    h("div.chart-names", null, nameLabels),
    h("div.chart-marks", null, markLabels),
  );
  return h("figure.chart", null, h("figcaption", null, title), picture);
}

/** @param {number} place Along its edge of the plot. @param {import("../core/dom.js").Child} words */
function label(place, words) {
  return h("div", { style: { "--at": `${place}%` } }, words);
}

/** @param {number} span */
function tickGap(span) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(span / 5, 1)));
  return ([1, 2, 5].find((factor) => span / (factor * unit) <= 5) ?? 10) * unit;
}

/** Move labels at least `apart`, keeping their order. @param {number[]} wanted @param {number} apart */
function spread(wanted, apart) {
  const order = [...wanted.keys()].sort((a, b) => wanted[a] - wanted[b]);
  const placed = [...wanted];
  let above = Number.NEGATIVE_INFINITY;
  for (const [rank, index] of order.entries()) {
    const lowest = 100 - (order.length - 1 - rank) * apart;
    above = Math.max(Math.min(wanted[index], lowest), above + apart);
    placed[index] = above;
  }
  return placed;
}
