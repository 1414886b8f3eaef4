// Parts of a real table as the referee and the score pad both draw them.

import { bullCard, bullheads, cardSlot, playedCard, rowMarker } from "../board/cards.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { invitePhonesButton, server } from "../core/phones.js";
import { signed, t } from "../core/text.js";

/** @import { Child } from "../core/dom.js" */
/** @import { GameId } from "../core/facts.js" */
/** @import { ShownRow } from "../core/shapes.js" */

const LETTERS_UNDER_A_CARD = 2;

/** @param {readonly ShownRow[]} rows @param {(row: number) => unknown} [ontake] Makes each a button. */
export function rowList(rows, ontake) {
  const lines = rows.map((row, index) =>
    h(
      ontake ? "button.row-line" : "div.row-line",
      ontake && { type: "button", onclick: () => ontake(index) },
      rowName(index),
      h("span.cards", null, row.cards.map(bullCard)),
      row.marker && rowMarker(row.marker),
      bullheads(row.bullheads),
    ),
  );
  return h("div.row-list.felt", null, lines);
}

/** @param {number} index */
export function rowName(index) {
  return h("span.row-name", null, t("game.row", { n: index + 1 }));
}

/**
 * A place that the next tap fills.
 * @param {HTMLElement} name
 * @param {Child} content
 * @param {boolean} active
 * @param {() => unknown} onclick
 */
export function slot(name, content, active, onclick) {
  const props = { type: "button", "aria-pressed": active, onclick };
  return h("button.slot", props, h("span.cards", null, content || cardSlot()), name);
}

/** @param {HTMLElement[]} slots @param {readonly string[]} names */
export function slotLine(slots, names) {
  const wide = names.some((name) => name.length > LETTERS_UNDER_A_CARD);
  const props = { role: "group", "aria-label": t("referee.played"), class: { wide } };
  return h("div.slots", { ...props, style: { "--count": slots.length } }, slots);
}

/** @param {GameId} game @param {number | null | undefined} card @param {number} seat */
export function cardOrSlot(game, card, seat) {
  return typeof card === "number" ? playedCard(game, card, seat) : cardSlot();
}

/** A whole number as people type it, or null. @param {string} text */
export function readNumber(text) {
  const found = /^(?:([-‐‑‒–—―−ー▲△])|\+)?\s*(\d{1,4})$/.exec(text.normalize("NFKC").trim());
  return found && (found[1] ? 0 - Number(found[2]) : Number(found[2]));
}

/**
 * A player's highest plus card: 0 for none, null while it is not known.
 * @param {string} name
 * @param {number | null | undefined} prize
 * @param {(prize: number | null) => unknown} onchoose
 */
export function bestPrizeMenu(name, prize, onchoose) {
  const props = {
    "aria-label": t("referee.best_of", { name }),
    value: prize ?? "",
    /** @param {{currentTarget: HTMLSelectElement}} event */
    onchange: ({ currentTarget: { value } }) => onchoose(value ? Number(value) : null),
  };
  return h(
    "select",
    props,
    h("option", { value: "" }, t("referee.best_unknown")),
    facts.prizes
      .filter((n) => n > 0)
      .toReversed()
      .map((n) => h("option", { value: n }, signed(n))),
    h("option", { value: 0 }, t("referee.best_none")),
  );
}

/** Beside a link that no phone can open. @param {() => unknown} reload Fetches the link again. */
export function onlyThisComputer(reload) {
  const { owner, lan } = server();
  const forOwner = lan ? "table.no_network" : "referee.closed_owner";
  return [h("p.muted", null, t(owner ? forOwner : "referee.closed")), invitePhonesButton(reload)];
}
