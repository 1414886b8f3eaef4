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

/** The card that a seat plays in either game. @param {string} game @param {number} card @param {number} seat */
export function playedCard(game, card, seat) {
  return game === "nimmt" ? bullCard(card) : numberCard(card, seat);
}

/** A card that scores in either game. @param {string} game @param {number} card */
export function takenCard(game, card) {
  return game === "nimmt" ? bullCard(card) : prizeCard(card);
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

/** A count of bullheads, with the bull. @param {number} n */
export function bullheads(n) {
  return h("span.bullheads", { role: "img", "aria-label": t("game.bullheads", { n }) }, n);
}

/** A score as its game writes it. @param {string} game @param {number} value */
export function score(game, value) {
  return game === "nimmt" ? bullheads(value) : h("span.points", null, signed(value));
}

const letters = Intl.Segmenter && new Intl.Segmenter();

/** A seat's colour with its initial, for beside the name. @param {string} name @param {number} seat */
export function avatar(name, seat) {
  const first = letters ? letters.segment(name).containing(0)?.segment : [...name][0];
  return h(`span.avatar.seat-${seat}`, { "aria-hidden": true, "data-initial": first });
}

/** A name that cannot turn the words around it. @param {string} name */
export function playerName(name) {
  return h("bdi.name", null, name);
}
