// Typing scores: what a field's text comes to, and the keys that a phone's number pad lacks.

import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { readNumber } from "./pieces.js";

const BEFORE_A_SIGN = /(?=[-+‐‑‒–—―−ー▲△])/;
const LARGEST = 9999;

/** @param {string} text */
function terms(text) {
  return text.normalize("NFKC").trim().replace(/^=\s*/, "").split(BEFORE_A_SIGN);
}

/** A whole number, or a sum such as 5+3+1; otherwise null. @param {string} text */
export function readScore(text) {
  const numbers = terms(text).map(readNumber);
  const sum = numbers.map(Number).reduce((total, number) => total + number);
  return numbers.includes(null) || Math.abs(sum) > LARGEST ? null : sum;
}

/** True for text that is no score, and is not on its way to being one. @param {string} text */
export function isGarbled(text) {
  return readScore(text) === null && readScore(`${text.trim()}0`) === null;
}

/** The text with the sign of its last number turned. @param {string} text */
function withLastSignTurned(text) {
  const before = terms(text);
  const last = before.pop() ?? "";
  const [, sign, digits] = /^(\D?)(.*)$/.exec(last) ?? [];
  const plus = before.length ? "+" : "";
  return [...before, sign && sign !== "+" ? plus : "-", digits].join("");
}

/**
 * @param {string} label
 * @param {string} text
 * @param {(text: string) => unknown} oninput
 * @param {{signKey?: boolean, plusKey?: boolean, placeholder?: string}} more
 */
export function scoreField(label, text, oninput, { signKey, plusKey, placeholder }) {
  const input = h("input", {
    type: "text",
    inputmode: "numeric",
    enterkeyhint: "next",
    autocomplete: "off",
    value: text,
    placeholder,
    "aria-label": label,
    "aria-invalid": isGarbled(text),
    /** @param {{currentTarget: HTMLInputElement}} event */
    oninput: (event) => oninput(event.currentTarget.value),
  });
  /** @param {string} face @param {string} name @param {string} result */
  function key(face, name, result) {
    /** @param {{currentTarget: HTMLElement}} event */
    function onclick({ currentTarget }) {
      const field = currentTarget.parentElement?.querySelector("input");
      oninput(result);
      field?.focus();
      field?.setSelectionRange(result.length, result.length);
      field?.scrollTo(field.scrollWidth, 0);
    }
    // The field keeps the focus, so a phone's keyboard stays open. A real keyboard has these keys.
    const props = { type: "button", tabindex: -1, onmousedown: () => false, onclick };
    return h("button.button", { ...props, key: face, "aria-label": t(name, { label }) }, face);
  }
  const score = readScore(text);
  const isSum = score !== null && terms(text).length > 1;
  return h(
    "div.score-field",
    null,
    signKey && key("±", "referee.flip_sign", withLastSignTurned(text)),
    h("span", null, input, h("output", null, isSum && `= ${score}`.replace("-", "−"))),
    plusKey && key("+", "referee.add_to", score === null ? text : `${text.trim()}+`),
  );
}

/**
 * For a group of fields: Enter goes on to the next one. From the last it submits the form, unless
 * a field is still empty; then it stops at the form's button.
 * @param {KeyboardEvent} event
 */
export function enterMovesOn(event) {
  const fields = [.../** @type {Element} */ (event.currentTarget).querySelectorAll("input")];
  const at = fields.indexOf(/** @type {HTMLInputElement} */ (event.target));
  const composing = event.isComposing || event.keyCode === 229;
  if (event.key !== "Enter" || composing || at < 0) return;
  const next = fields[at + 1];
  if (!next && fields.every((field) => field.value.trim())) return;
  event.preventDefault();
  const onward = next ?? fields[at].form?.querySelector("[type=submit]");
  onward?.focus();
  next?.select();
}
