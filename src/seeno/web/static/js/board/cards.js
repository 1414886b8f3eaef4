// The cards and the players' marks. A card's size is the CSS variable --card of any ancestor.

import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { signed, t } from "../core/text.js";

/** A card of 6 nimmt!. @param {number} card */
export function bullCard(card) {
  const n = facts.bullheads[card];
  const label = t("ui.bull_card", { card, cost: t("game.bullheads", { n }) });
  return h(
    `span.card.bull-card.heads-${n}`,
    { key: card, role: "img", "aria-label": label, "data-card": card, style: { "--heads": n } },
    h("span.pips"),
    h("span.figure", { class: { long: card > 99, underlined: card === 6 || card === 9 } }, card),
    h("span.emblem"),
  );
}

/** A prize card of Hol's der Geier. @param {number} prize */
export function prizeCard(prize) {
  const label = t("ui.prize_card", { prize: signed(prize) });
  return h(
    `span.card.prize-card.${prize > 0 ? "plus" : "minus"}`,
    { key: `prize${prize}`, role: "img", "aria-label": label, "data-card": `prize${prize}` },
    h("span.figure", { class: { long: prize > 9 } }, signed(prize)),
    h("span.emblem"),
  );
}

/** A number card of Hol's der Geier, in its seat's colour. @param {number} number @param {number} seat */
export function numberCard(number, seat) {
  const id = `${seat}:${number}`;
  return h(
    `span.card.number-card.seat-${seat}`,
    { key: id, role: "img", "aria-label": String(number), "data-card": id },
    h("span.figure", null, number),
  );
}

/** @param {string} [label] */
export function cardBack(label) {
  const named = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  return h("span.card.card-back", { key: "back", ...named });
}

/** Where a card could lie. */
export function cardSlot() {
  return h("span.card.card-slot", { key: "slot", "aria-hidden": true });
}

/** The marker that lies beside a row. @param {string} word What it stands for, as a board's row has it. */
export function rowMarker(word) {
  const props = { role: "img", "aria-label": markerInWords(word), "data-card": "marker" };
  return h("span.row-marker", props, t(`game.marker_${word}`));
}

/** @param {string} word */
export function markerInWords(word) {
  return t("board.marker", { meaning: t(`game.marker_${word}`) });
}

/** A count of bullheads, with the bull. @param {number} n */
export function bullheads(n) {
  return h("span.bullheads", { role: "img", "aria-label": t("game.bullheads", { n }) }, n);
}

/**
 * How a game's things are drawn: the card that a seat plays, a card that scores, a score as an
 * element and as text, and a few cards to know the game by.
 * @typedef {object} Look
 * @property {(card: number, seat: number) => HTMLElement} played
 * @property {(card: number) => HTMLElement} taken
 * @property {(value: number) => HTMLElement} score
 * @property {(value: number) => string} figure
 * @property {number[]} samples
 */

/** @type {Record<string, Look>} */
export const LOOKS = {
  nimmt: {
    played: bullCard,
    taken: bullCard,
    score: bullheads,
    figure: String,
    samples: [15, 55, 30],
  },
  geier: {
    played: numberCard,
    taken: prizeCard,
    score: points,
    figure: signed,
    samples: [-5, 10, 6],
  },
};

/** @param {number} value */
function points(value) {
  return h("span.points", null, signed(value));
}

/** @param {string} game @param {number} card @param {number} seat */
export function playedCard(game, card, seat) {
  return LOOKS[game].played(card, seat);
}

/** @param {string} game @param {number} card */
export function takenCard(game, card) {
  return LOOKS[game].taken(card);
}

/** @param {string} game @param {number} value */
export function score(game, value) {
  return LOOKS[game].score(value);
}

const segmenter = Intl.Segmenter && new Intl.Segmenter();
// Names that begin alike for this many Latin letters may look the same once they are cut.
const ALIKE_WIDTH = 4;

/** Letters as people count them. @param {string} name */
function letters(name) {
  return segmenter ? Array.from(segmenter.segment(name), ({ segment }) => segment) : [...name];
}

/** A seat's colour with its initial, for beside the name. @param {string} name @param {number} seat */
export function avatar(name, seat) {
  const [first] = letters(name);
  return h(`span.avatar.seat-${seat}`, { "aria-hidden": true, "data-initial": first });
}

/** A name that cannot turn the words around it. @param {string} name */
export function playerName(name) {
  return h("bdi.name", null, name);
}

/**
 * A name for a place that may be too narrow for it. A start that it shares with another of
 * `names` gives way first, so that Christopher and Christina become C…opher and C…ina.
 * @param {string} name
 * @param {readonly string[]} names
 */
export function shortName(name, names) {
  const own = letters(name);
  const rivals = names.filter((other) => other !== name);
  let alike = 0;
  const goesOn = (/** @type {string} */ other) =>
    other.startsWith(own.slice(0, alike + 1).join(""));
  while (alike < own.length - 1 && rivals.some(goesOn)) alike += 1;
  // A number stays whole.
  while (alike > 0 && /\d/.test(own[alike - 1])) alike -= 1;
  const [start, rest] = [own.slice(0, alike), own.slice(alike)];
  const width = start.reduce((sum, letter) => sum + (letter < "\u1100" ? 1 : 2), 0);
  if (width <= ALIKE_WIDTH) return h("bdi.name.short", null, name);
  const parts = [start, rest].map((part) => h("span", { "aria-hidden": true }, part.join("")));
  return h("bdi.name.short.split", { role: "img", "aria-label": name }, parts);
}
