// The standings as a table, and how they are counted.

import { h } from "../core/dom.js";
import { t } from "../core/text.js";

/** @import { StandingRow } from "../core/shapes.js" */

/** @param {readonly StandingRow[]} rows @param {number | null} [own] The member to point out. */
export function standingsTable(rows, own = null) {
  if (!rows.length) return h("p.muted", null, t("club.no_results"));
  const isRated = rows.some(({ rating }) => rating);
  const columns = ["place", "name", "points", "games", "wins", ...(isRated ? ["rating"] : [])];
  const titles = columns.map((name) =>
    h("th", { scope: "col", class: name }, t(`club.column_${name}`)),
  );
  const lines = rows.map(({ member, place, name, points, games, wins, rating }) =>
    h(
      "tr",
      { key: member, class: { own: member === own } },
      h("td", null, place),
      h("th.name", { scope: "row" }, h("bdi", null, name)),
      h("td.points", null, points.toFixed(1)),
      h("td", null, games),
      h("td.wins", null, wins),
      rating &&
        h("td", null, rating.mu.toFixed(1), h("small.muted", null, ` ±${rating.sigma.toFixed(1)}`)),
    ),
  );
  return h(
    "table.data-table.club-standings",
    { class: { rated: isRated } },
    h("thead", null, h("tr", null, titles)),
    h("tbody", null, lines),
  );
}

/** @param {boolean} isRated */
export function howItCounts(isRated) {
  return [
    h("p.muted", null, t("club.how_points")),
    h("p.muted", null, t("club.how_average")),
    isRated && h("p.muted", null, t("club.how_rating")),
  ];
}
