// Choosing in two steps, so that a slip of the thumb plays nothing: a tap selects, and a separate
// button confirms. On a keyboard the arrows select and Enter confirms.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { cardSlot } from "./cards.js";

/**
 * @typedef {object} Choosing
 * @property {number | null} selected
 * @property {number | null} picked The move that is already in.
 * @property {(move: number) => (event: MouseEvent) => void} tap
 * @property {(event: KeyboardEvent) => void} onkeydown
 */

/** @type {Record<string, (index: number, count: number) => number>} */
const KEYS = {
  ArrowLeft: (index, count) => (index + count - 1) % count,
  ArrowUp: (index, count) => (index + count - 1) % count,
  ArrowRight: (index, count) => (index + 1) % count,
  ArrowDown: (index, count) => (index + 1) % count,
  Home: () => 0,
  End: (_, count) => count - 1,
};

/**
 * @param {{selected: number | null, picked: number | null}} state
 * @param {(move: number) => void} select
 * @param {() => void} confirm
 * @returns {Choosing}
 */
export function choosing({ selected, picked }, select, confirm) {
  return {
    selected,
    picked,
    tap: (move) => () => select(move),
    onkeydown(event) {
      const group = /** @type {HTMLElement} */ (event.currentTarget);
      const options = [...group.querySelectorAll("button")];
      const index = options.indexOf(/** @type {HTMLButtonElement} */ (event.target));
      if (index < 0) return;
      if (event.key === "Enter" && Number(options[index].dataset.move) === selected) {
        event.preventDefault();
        if (!event.repeat) confirm();
      } else if (event.key in KEYS) {
        event.preventDefault();
        const next = options[KEYS[event.key](index, options.length)];
        next.focus();
        select(Number(next.dataset.move));
      }
    },
  };
}

/**
 * Cards side by side; buttons, if there is a choice to make.
 * @param {string} label
 * @param {readonly (number | null)[]} cards Null leaves a gap.
 * @param {(card: number) => HTMLElement} drawCard
 * @param {Choosing | null} choice
 */
export function cardChooser(label, cards, drawCard, choice) {
  const tabStop = choice?.selected ?? choice?.picked ?? cards.find((card) => card !== null);
  /** @param {number | null} card */
  const option = (card) => {
    if (card === null) return cardSlot();
    if (!choice) return h("span.option", { key: card }, drawCard(card));
    const props = {
      key: card,
      type: "button",
      class: { picked: card === choice.picked },
      tabindex: card === tabStop ? 0 : -1,
      "aria-pressed": card === (choice.selected ?? choice.picked),
      "data-move": card,
      onclick: choice.tap(card),
    };
    const mark = card === choice.picked && h("span.picked-mark", null, icon("check"));
    return h("button.option.card-button", props, drawCard(card), mark);
  };
  const props = { role: "group", "aria-label": label, onkeydown: choice?.onkeydown };
  return h("div.chooser", props, cards.map(option));
}
