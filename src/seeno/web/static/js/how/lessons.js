// The how-to-play in pictures. Each picture is a fixed example, drawn with the real cards.

import {
  avatar,
  bullCard,
  bullheads,
  cardBack,
  cardSlot,
  numberCard,
  prizeCard,
  rowMarker,
} from "../board/cards.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { icon } from "../core/icons.js";
import { optionsInForce, usualRules } from "../core/rules-form.js";
import { ruby, signed, t } from "../core/text.js";
import { unconfirmedMark } from "./in-force.js";

/** @import { Child } from "../core/dom.js" */
/** @import { GameId, Rules } from "../core/facts.js" */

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

/** @type {Record<GameId, Record<string, () => Child>>} */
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

/** A player with some of a hand. @param {number} seat @param {number[]} cards */
const holding = (seat, ...cards) => [avatar("ABC"[seat], seat), row(...cards)];
/** @param {number} n @param {Child} hands */
const inRound = (n, hands) =>
  h("div", null, h("small", null, t("game.round_nimmt", { n })), line(hands));

/** A variant that has no picture here is taught in words alone. @type {Record<string, () => Child>} */
const VARIANT_PICTURES = {
  deck: () => [
    line(row(1, 2, 3), h("strong", null, "…"), row(33, 34)),
    line(h("strong", null, t("how.cards_for_three"))),
  ],
  draft: () => [
    line(row(1, 2), cardSlot(), row(4), cardSlot(), row(6)),
    line(holding(0, 3), then(), holding(1, 5)),
  ],
  both_ends: () => [line(row(12, 20)), line(newCard(35), row(37, 43))],
  even_odd: () => [
    line(
      labelled(rowMarker("even"), ""),
      labelled(bullCard(92), ""),
      labelled(bullCard(93), t("how.not_here"), "refused"),
    ),
    line(then(), row(85), newCard(93)),
  ],
  tournament: () => [
    inRound(1, [holding(0, 3, 17), holding(1, 8, 22)]),
    inRound(2, [holding(0, 8, 22), holding(1, 3, 17)]),
  ],
};

/** The checklist line that a lesson teaches. @type {Record<string, string>} */
const TEACHES = { carry: "carry_over", end: "last_turn" };

/** The lessons that hold under some rules only. @type {Record<string, (rules: Rules, game: GameId) => boolean>} */
const HOLDS = {
  carry: (rules) => rules.no_taker === "carry",
  discard: (rules) => rules.no_taker === "discard",
  // A variant that settles the end itself teaches it too.
  end: (rules, game) => optionsInForce(game, rules).some((name) => name in facts.games[game].spans),
};

/** The game itself. @param {GameId} game @param {Rules} [rules] @param {readonly string[]} [unconfirmed] */
export function lessons(game, rules = usualRules(game), unconfirmed = []) {
  const taught = Object.keys(PICTURES[game]).filter((name) => HOLDS[name]?.(rules, game) ?? true);
  return taught.map((name) => lesson(game, name, unconfirmed.includes(TEACHES[name])));
}

/** The options that are variants: all, or those that `rules` use. @param {GameId} game @param {Rules} [rules] */
export function variantsOf(game, rules) {
  const { defaults, switches } = facts.games[game];
  const all = Object.keys(defaults).filter((name) => name in switches || name in VARIANT_PICTURES);
  return rules ? all.filter((name) => rules[name] !== defaults[name]) : all;
}

/** @param {GameId} game @param {string} name */
export function lesson(game, name, isUnconfirmed = false) {
  const picture = PICTURES[game][name] ?? VARIANT_PICTURES[name];
  return h(
    "section.lesson",
    { key: name, id: name, tabindex: -1 },
    h("h2", null, ruby(`how.${game}_${name}_title`)),
    picture && h("div.picture.felt", null, picture()),
    h("p", null, ruby(`how.${game}_${name}`), " ", isUnconfirmed && unconfirmedMark()),
  );
}
