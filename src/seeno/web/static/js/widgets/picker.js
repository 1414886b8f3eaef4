// Every card of one kind, laid out to be tapped. The referee and the score pad share it.

import { numberCard, prizeCard } from "../board/cards.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { signed, t } from "../core/text.js";

/** @typedef {"bulls" | "prizes" | "numbers"} Kind */

/**
 * @typedef {object} Mark How one card is shown.
 * @property {boolean} [chosen]
 * @property {boolean} [used] It lies elsewhere. It can still be tapped, to correct a slip.
 * @property {string} [label]
 * @property {HTMLElement} [badge]
 */

const COLUMNS = { bulls: 10, prizes: 8, numbers: 8 };

/** The card of each kind that the Tab key stops at. @type {Partial<Record<Kind, number>>} */
const tabStops = {};

/**
 * @param {Kind} kind
 * @param {string} label
 * @param {(card: number) => unknown} onpick
 * @param {(card: number) => Mark} [markOf]
 * @param {{seat?: number, highest?: number}} [more] Whose colour number cards have; where the deck ends.
 */
export function picker(
  kind,
  label,
  onpick,
  markOf = () => ({}),
  { seat = 0, highest = Infinity } = {},
) {
  const deck = kind === "bulls" ? [...facts.bullheads.keys()].slice(1) : facts[kind];
  const cards = deck.filter((card) => card <= highest);
  const tabStop = cards.find((card) => card === tabStops[kind]) ?? cards[0];
  const keys = cards.map((card) => {
    const mark = markOf(card);
    const name = kind === "prizes" ? signed(card) : String(card);
    const props = {
      type: "button",
      key: card,
      class: { used: !!mark.used },
      tabindex: card === tabStop ? 0 : -1,
      "aria-label": mark.label ?? (mark.used ? t("referee.used", { card: name }) : name),
      "aria-pressed": mark.chosen,
      onclick: () => onpick(card),
      onfocus: () => Object.assign(tabStops, { [kind]: card }),
    };
    return h("button.pick", props, face(kind, card, seat), mark.badge);
  });
  const props = {
    key: kind,
    role: "toolbar",
    // Neighbours often play the same number. Any other card would be tapped off again.
    "data-repeat": kind === "numbers",
    "aria-label": label,
    style: { "--columns": COLUMNS[kind] },
    /** @param {KeyboardEvent} event */
    onkeydown: (event) => moveFocus(event, COLUMNS[kind]),
  };
  return h(`div.picker.${kind}`, props, keys);
}

/** @param {Kind} kind @param {number} card @param {number} seat */
function face(kind, card, seat) {
  if (kind === "bulls") return h(`span.tile.heads-${facts.bullheads[card]}`, null, card);
  return kind === "prizes" ? prizeCard(card) : numberCard(card, seat);
}

/** @param {KeyboardEvent} event @param {number} columns */
function moveFocus(event, columns) {
  const keys = [.../** @type {HTMLElement} */ (event.currentTarget).querySelectorAll("button")];
  const at = keys.indexOf(/** @type {HTMLButtonElement} */ (event.target));
  /** @type {Record<string, number>} */
  const targets = {
    ArrowLeft: at - 1,
    ArrowRight: at + 1,
    ArrowUp: at - columns,
    ArrowDown: at + columns,
    Home: 0,
    End: keys.length - 1,
  };
  const next = keys[targets[event.key]];
  if (!next) return;
  event.preventDefault();
  keys[at].tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
}

/** @param {readonly number[]} cards @param {number} card */
export function toggled(cards, card) {
  return cards.includes(card) ? cards.filter((other) => other !== card) : [...cards, card];
}
