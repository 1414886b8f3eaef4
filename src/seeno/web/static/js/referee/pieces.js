// Parts of a real table as the referee and the score pad both draw them.

import { bullCard, bullheads, cardSlot, playedCard, playerName } from "../board/cards.js";
import { h } from "../core/dom.js";
import { t } from "../core/text.js";

/** @typedef {import("../core/dom.js").Child} Child */
/** @typedef {{cards: number[], bullheads: number}} Row */

/** @param {readonly Row[]} rows @param {(row: number) => unknown} [ontake] Makes each a button. */
export function rowList(rows, ontake) {
  const lines = rows.map((row, index) =>
    h(
      ontake ? "button.row-line" : "div.row-line",
      ontake && { type: "button", onclick: () => ontake(index) },
      rowName(index),
      h("span.cards", null, row.cards.map(bullCard)),
      bullheads(row.bullheads),
    ),
  );
  return h("div.row-list.felt", null, lines);
}

/** @param {number} index */
export function rowName(index) {
  return h("span.row-name", null, t("game.row", { n: index + 1 }));
}

/** A place that the next tap fills. @param {string} name @param {Child} content @param {boolean} active @param {() => unknown} onclick */
export function slot(name, content, active, onclick) {
  const props = { type: "button", "aria-pressed": active, onclick };
  return h("button.slot", props, h("span.cards", null, content || cardSlot()), playerName(name));
}

/** @param {HTMLElement[]} slots */
export function slotLine(slots) {
  const props = { role: "group", "aria-label": t("referee.played") };
  return h("div.slots", { ...props, style: { "--count": slots.length } }, slots);
}

/** @param {string} game @param {number | null | undefined} card @param {number} seat */
export function cardOrSlot(game, card, seat) {
  return typeof card === "number" ? playedCard(game, card, seat) : cardSlot();
}

/** A whole number as people type it, or null. @param {string} text */
export function readNumber(text) {
  const found = /^(?:([-‐‑‒–—―−ー▲△])|\+)?\s*(\d{1,4})$/.exec(text.normalize("NFKC").trim());
  return found && (found[1] ? 0 - Number(found[2]) : Number(found[2]));
}

/**
 * A field for a score. A phone's number keys have no minus, so a `signed` one has a key for it.
 * @param {string} label
 * @param {string} text
 * @param {boolean} signed
 * @param {(text: string) => unknown} oninput
 * @param {string} [placeholder]
 */
export function scoreField(label, text, signed, oninput, placeholder) {
  const number = readNumber(text);
  const input = h("input", {
    type: "text",
    inputmode: "numeric",
    autocomplete: "off",
    value: text,
    placeholder,
    "aria-label": label,
    "aria-invalid": isGarbled(text),
    /** @param {{currentTarget: HTMLInputElement}} event */
    oninput: (event) => oninput(event.currentTarget.value),
  });
  const flip = {
    type: "button",
    "aria-label": t("referee.flip_sign", { label }),
    onclick: () => oninput(number ? String(-number) : text ? "" : "-"),
  };
  return h("div.score-field", null, signed && h("button.button", flip, "±"), input);
}

/** True for text that is no number, and is not on its way to being one. @param {string} text */
export function isGarbled(text) {
  return readNumber(text) === null && readNumber(`${text.trim()}0`) === null;
}
