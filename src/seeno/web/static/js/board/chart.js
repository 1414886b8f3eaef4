// A line for each player. Each is named at its end and has its own dashes, so colour is not needed.

import { h } from "../core/dom.js";

const BOX = { width: 360, height: 200, left: 30, right: 84, top: 10, bottom: 22 };
const DASHES = ["none", "7 3", "2 3", "9 3 2 3", "4 4"];
const LABEL_HEIGHT = 13;
const LABEL_WIDTH = 11;

/**
 * @param {string} title
 * @param {readonly {name: string, seat: number, values: readonly number[]}[]} lines
 * @param {readonly {at: number, label: string}[]} marks Places along the bottom.
 */
export function lineChart(title, lines, marks) {
  const all = lines.flatMap((line) => line.values);
  const gap = tickGap(Math.max(0, ...all) - Math.min(0, ...all));
  const low = Math.floor(Math.min(0, ...all) / gap) * gap;
  const high = Math.ceil(Math.max(1, ...all) / gap) * gap;
  const last = Math.max(1, ...lines.map((line) => line.values.length - 1));
  const right = BOX.width - BOX.right;
  const floor = BOX.height - BOX.bottom;
  /** @param {number} index */
  const x = (index) => BOX.left + ((right - BOX.left) * index) / last;
  /** @param {number} value */
  const y = (value) => floor - ((floor - BOX.top) * (value - low)) / (high - low);

  const ticks = Array.from({ length: (high - low) / gap + 1 }, (_, index) => low + index * gap);
  const grid = ticks.map((tick) => [
    h("line", { class: { zero: tick === 0 }, x1: BOX.left, x2: right, y1: y(tick), y2: y(tick) }),
    h("text.tick", { x: BOX.left - 4, y: y(tick) + 3.5 }, String(tick).replace("-", "−")),
  ]);
  const every = Math.ceil(marks.length / 8);
  const bottom = marks.map(({ at, label }, index) => [
    h("line", { x1: x(at), x2: x(at), y1: BOX.top, y2: floor }),
    index % every === 0 && h("text.mark", { x: x(at), y: floor + 15 }, label),
  ]);
  const ends = spread(
    lines.map((line) => y(line.values.at(-1) ?? 0)),
    floor,
  );
  const drawn = lines.map(({ name, seat, values }, index) =>
    h(
      `g.series.seat-${seat}`,
      null,
      h("polyline", {
        points: values.map((value, at) => `${x(at)},${y(value)}`).join(" "),
        "stroke-dasharray": DASHES[index % DASHES.length],
      }),
      h("path", { d: `M${right} ${y(values.at(-1) ?? 0)}L${right + 8} ${ends[index]}` }),
      h("text", { x: right + 10, y: ends[index] + 4 }, shorten(name)),
    ),
  );
  const viewBox = `0 0 ${BOX.width} ${BOX.height}`;
  const picture = h("svg", { viewBox, role: "img", "aria-label": title }, grid, bottom, drawn);
  return h("figure.chart", null, h("figcaption", null, title), picture);
}

/** @param {number} span */
function tickGap(span) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(span / 5, 1)));
  return ([1, 2, 5].find((factor) => span / (factor * unit) <= 5) ?? 10) * unit;
}

/** Move labels apart, keeping their order. @param {number[]} wanted @param {number} floor */
function spread(wanted, floor) {
  const order = [...wanted.keys()].sort((a, b) => wanted[a] - wanted[b]);
  const placed = [...wanted];
  let above = Number.NEGATIVE_INFINITY;
  for (const [rank, index] of order.entries()) {
    const lowest = floor - (order.length - 1 - rank) * LABEL_HEIGHT;
    above = Math.max(Math.min(wanted[index], lowest), above + LABEL_HEIGHT);
    placed[index] = above;
  }
  return placed;
}

/** @param {string} name */
function shorten(name) {
  let width = 0;
  const kept = [...name].filter((letter) => {
    width += letter < "\u1100" ? 1 : 2;
    return width <= LABEL_WIDTH;
  });
  return width > LABEL_WIDTH ? `${kept.join("")}…` : name;
}
