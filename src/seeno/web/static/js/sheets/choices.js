// What the server understood of a sheet, and what a person says instead.

import { t } from "../core/text.js";

/** @typedef {import("../core/facts.js").GameId} GameId */
/** @typedef {import("../core/facts.js").Rules} Rules */
/** @typedef {{kind: string, name: string | null}} Meaning */
/** @typedef {Meaning & {place: string, title: string, sample: string[]}} Column */

/**
 * @typedef {object} Understood
 * @property {GameId | null} game
 * @property {string | null} counting
 * @property {string} direction
 * @property {string[]} players
 * @property {Column[]} columns
 * @property {string[]} kinds What a column can be.
 * @property {string[]} of_a_player The kinds that can be one player's own.
 */

/**
 * @typedef {object} Choices
 * @property {string} [game]
 * @property {string} [counting]
 * @property {string} [direction]
 * @property {Record<string, Meaning>} [columns] By place.
 * @property {Rules} [rules]
 */

/** A value of one part, in words. @param {string} part @param {string} value */
export function inWords(part, value) {
  return t(
    part === "game" ? `game.${value}` : `sheet.${part === "column" ? "kind" : part}_${value}`,
  );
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
