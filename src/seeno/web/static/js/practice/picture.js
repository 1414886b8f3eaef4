// A question's position, drawn the same on the screen and on paper.

import { bullCard, cardSlot, numberCard, prizeCard, takenCard } from "../board/cards.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { ruby, signed, t } from "../core/text.js";

/** @import { AskedQuestion, CardPlayed, PotPicture, RowsPicture, TotalsPicture } from "../core/shapes.js" */

/** @param {AskedQuestion["picture"]} shown */
export function picture(shown) {
  return h(`div.picture.${shown.kind}-picture`, null, parts(shown));
}

/** The rows alone, with the cards just played marked. @param {RowsPicture} shown */
export function rowsAfter(shown) {
  const played = shown.plays.map((play) => play.card);
  return h("div.picture.rows-picture", null, rows(shown.rows, played));
}

/** @param {AskedQuestion["picture"]} shown */
function parts(shown) {
  switch (shown.kind) {
    case "pot":
      return [pot(shown.pot), numbersPlayed(shown)];
    case "rows":
      return [rows(shown.rows, []), cardsPlayed(shown.plays)];
    case "pile": {
      const cards = shown.cards.map((card) => takenCard(shown.game, card));
      return h("div.cards", null, cards);
    }
    case "totals":
      return totals(shown);
  }
}

/** @param {number[]} prizes */
function pot(prizes) {
  const label = h("span.picture-label", null, ruby("practice.pot"));
  return h("div.picture-pot", null, label, h("div.cards", null, prizes.map(prizeCard)));
}

/** @param {PotPicture} shown */
function numbersPlayed({ plays, left_out, taker, is_minus }) {
  const takes = is_minus ? "takes_minus" : "takes";
  const items = plays.map(({ name, card }, seat) => {
    const fate = left_out?.includes(seat) ? "left_out" : seat === taker && takes;
    return h(
      "li",
      { class: { "is-out": fate === "left_out", "is-taker": fate === takes } },
      h("span.picture-label", null, name),
      numberCard(card, seat),
      h("span.picture-fate", null, fate && ruby(`practice.${fate}`)),
    );
  });
  return h("ul.picture-plays.plain-list", null, items);
}

/** @param {CardPlayed[]} plays */
function cardsPlayed(plays) {
  const items = plays.map(({ name, card }) =>
    h("li", null, h("span.picture-label", null, name), bullCard(card)),
  );
  return h("ul.picture-plays.plain-list", null, items);
}

/** @param {number[][]} table @param {number[]} marked */
function rows(table, marked) {
  const items = table.map((row, index) =>
    h(
      "li",
      null,
      h("span.picture-label", null, t("game.row", { n: index + 1 })),
      row.map((card) =>
        h("span.picture-place", { class: { "is-new": marked.includes(card) } }, bullCard(card)),
      ),
      Array.from({ length: facts.row_limit - row.length }, cardSlot),
    ),
  );
  return h("ul.picture-rows.plain-list", null, items);
}

/** @param {TotalsPicture} shown */
function totals({ players }) {
  /** @param {string} key @param {import("../core/dom.js").Child[]} cells */
  const line = (key, cells) => h("tr", null, h("th", { scope: "row" }, ruby(key)), cells);
  const names = players.map(({ name }) => h("th", { scope: "col" }, name));
  const sums = players.map(({ total }) => h("td.points", null, signed(total)));
  const cards = players.map(({ best }) => h("td", null, prizeCard(best)));
  return h(
    "table",
    null,
    h("thead", null, h("tr", null, h("td"), names)),
    h("tbody", null, line("practice.total", sums), line("practice.best_prize", cards)),
  );
}
