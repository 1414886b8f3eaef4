// What the server understood of a sheet, and what a person says instead.

import { t } from "../core/text.js";

/** @import { Rules } from "../core/facts.js" */
/** @import { SheetColumn, SheetQuestion } from "../core/shapes.js" */
/** @typedef {Pick<SheetColumn, "kind" | "name">} Meaning */
/** @typedef {(change: Choices) => unknown} Correct */

/**
 * @typedef {object} Choices
 * @property {string} [game]
 * @property {string} [counting]
 * @property {string} [direction]
 * @property {Record<string, Meaning>} [columns] By place.
 * @property {Rules} [rules]
 */

/** A value of one part, in words. @param {string} part @param {string} value @returns {string} */
export function inWords(part, value) {
  if (part === "rule") {
    const variants = value.split(" ").map((name) => t(`options.${name}`));
    return variants.join(" + ");
  }
  return t(
    part === "game" ? `game.${value}` : `sheet.${part === "column" ? "kind" : part}_${value}`,
  );
}

/** An answer to a question, as a choice. @param {SheetQuestion} question @param {string} answer @returns {Choices} */
export function asChoice({ part, place }, answer) {
  if (part === "column") return { columns: { [place ?? ""]: { kind: answer, name: null } } };
  if (part !== "rule") return { [part]: answer };
  return { rules: Object.fromEntries(answer.split(" ").map((name) => [name, true])) };
}

/** The choices with one more, less those that it makes meaningless. @param {Choices} choices @param {Choices} change */
export function withChoice(choices, change) {
  return {
    ...choices,
    ...change,
    columns: change.direction ? {} : { ...choices.columns, ...change.columns },
    rules: change.game ? {} : { ...choices.rules, ...change.rules },
  };
}

/** @param {Choices} choices */
export function asQuery({ columns = {}, rules = {}, ...parts }) {
  const query = new URLSearchParams(parts);
  for (const [place, { kind, name }] of Object.entries(columns)) {
    query.append("column", `${place}=${kind}${name ? `:${name}` : ""}`);
  }
  for (const [name, value] of Object.entries(rules)) query.append("rule", `${name}=${value}`);
  return query.toString();
}
