// What is printed on the cards and the boxes. The server writes it into each page.

/** @typedef {"nimmt" | "geier"} GameId */
/** @typedef {Record<string, any>} Rules */

/**
 * @typedef {object} Facts
 * @property {string[]} levels
 * @property {Record<GameId, {defaults: Rules, choices: Record<string, any[]>, spans: Record<string, [number, number]>, switches: Record<string, {needs: Rules, replaces: string[], has_marker: boolean}>, seats: [number, number], fewest_wins: boolean, turns_per_round: number}>} games
 * @property {number[]} bullheads By card.
 * @property {number} row_limit
 * @property {number[]} prizes
 * @property {number[]} numbers
 * @property {string[]} checklist
 * @property {Record<string, Rules>} editions
 */

/** @type {Facts} */
export const facts = JSON.parse(document.getElementById("facts")?.textContent ?? "");

/** @type {GameId[]} */
export const GAMES = ["nimmt", "geier"];
