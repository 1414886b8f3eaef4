// The how-to-play in pictures. Each picture is a fixed example, drawn with the real cards.

import { bullCard, bullheads, cardBack, numberCard, prizeCard } from "../board/cards.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { icon } from "../core/icons.js";
import { usualRules } from "../core/rules-form.js";
import { ruby, signed, t } from "../core/text.js";
import { unconfirmedMark } from "./in-force.js";

/** @typedef {import("../core/dom.js").Child} Child */
/** @typedef {import("../core/facts.js").Rules} Rules */

/** @param {...Child} children */
const line = (...children) => h("div.picture-line", null, children);
/** @param {Child} card @param {Child} words @param {string} [look] */
const labelled = (card, words, look = "") =>
  h("span.labelled", { class: look }, card, h("small", null, words));
/** @param {number} card */
const newCard = (card) => h("span.marked", null, bullCard(card));
const then = () => icon("arrow");
/** @param {number[]} cards */
const row = (...cards) => cards.map(bullCard);

/** A row begun anew, and what that cost. @param {number} card @param {number} cost */
const restarted = (card, cost) =>
  line(
    then(),
    labelled(bullCard(card), t("how.new_row")),
    labelled(bullheads(cost), t("how.taken")),
  );

/** A pot and the numbers played for it. @param {number[]} pot @param {number[]} numbers @param {number | null} taker @param {number[]} [out] */
function contest(pot, numbers, taker, out = []) {
  const plays = numbers.map((number, seat) => {
    const card = numberCard(number, seat);
    if (out.includes(seat)) return labelled(card, t("board.left_out"), "out");
    const takes = t(pot[0] < 0 ? "how.takes_minus" : "how.takes");
    return seat === taker ? labelled(card, takes, "marked") : labelled(card, "");
  });
  return line(
    pot.map((prize) => labelled(prizeCard(prize), "")),
    then(),
    plays,
  );
}

/** @type {Record<import("../core/facts.js").GameId, Record<string, () => Child>>} */
const PICTURES = {
  nimmt: {
    goal: () =>
      line(
        [7, 15, 30, 22, 55].map((card) =>
          labelled(bullCard(card), bullheads(facts.bullheads[card])),
        ),
      ),
    pick: () => line(cardBack(), cardBack(), h("strong", null, t("game.seeno")), row(44, 14)),
    place: () => [line(row(12), newCard(14)), line(row(37, 43), newCard(44))],
    sixth: () => [line(row(12, 14, 15, 21, 26), newCard(30)), restarted(30, 6)],
    low: () => [
      line(
        newCard(3),
        h("strong", null, "<"),
        [14, 37, 44, 58].map((card, row) =>
          labelled(bullCard(card), t("game.row", { n: row + 1 })),
        ),
      ),
      restarted(3, 1),
    ],
    end: () =>
      line(
        labelled(bullheads(21), t("board.winner"), "marked"),
        labelled(bullheads(48), ""),
        labelled(bullheads(70), ""),
      ),
  },
  geier: {
    goal: () => line([10, 6, 1, -2, -5].map(prizeCard)),
    pick: () => contest([6], [4, 9, 12], 2),
    minus: () => contest([-3], [2, 6, 14], 0),
    same: () => [
      contest([8], [15, 15, 11, 6], 2, [0, 1]),
      contest([4], [12, 12, 12, 8], 3, [0, 1, 2]),
    ],
    carry: () => [
      contest([2], [8, 8, 12, 12], null, [0, 1, 2, 3]),
      line(prizeCard(2), prizeCard(-5), h("strong", null, `= ${signed(-3)}`)),
    ],
    discard: () => [
      contest([2], [8, 8, 12, 12], null, [0, 1, 2, 3]),
      line(labelled(prizeCard(2), t("how.thrown_away"), "out")),
    ],
    end: () => line([9, 4, -2].map(prizeCard), h("strong", null, `= ${signed(11)}`)),
  },
};

/** The checklist line that a lesson teaches. @type {Record<string, string>} */
const TEACHES = { carry: "carry_over", end: "last_turn" };

/** The lessons that hold under some rules only. @type {Record<string, (rules: Rules) => boolean>} */
const HOLDS = {
  carry: (rules) => rules.no_taker === "carry",
  discard: (rules) => rules.no_taker === "discard",
};

/** @param {import("../core/facts.js").GameId} game @param {Rules} [rules] @param {readonly string[]} [unconfirmed] */
export function lessons(game, rules = usualRules(game), unconfirmed = []) {
  const taught = Object.entries(PICTURES[game]).filter(([name]) => HOLDS[name]?.(rules) ?? true);
  return taught.map(([name, picture]) =>
    h(
      "section.lesson",
      { key: name },
      h("h2", null, ruby(`how.${game}_${name}_title`)),
      h("div.picture.felt", null, picture()),
      h(
        "p",
        null,
        ruby(`how.${game}_${name}`),
        " ",
        unconfirmed.includes(TEACHES[name]) && unconfirmedMark(),
      ),
    ),
  );
}
