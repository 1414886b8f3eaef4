// What is printed on the cards and the boxes. The server writes it into each page.

/** @import { Board, PageFacts } from "./shapes.js" */

/** @typedef {Board["game"]} GameId */
/** @typedef {PageFacts["games"][string]["defaults"]} Rules */

/** @type {PageFacts} */
export const facts = JSON.parse(document.getElementById("facts")?.textContent ?? "");

export const GAMES = /** @type {GameId[]} */ (Object.keys(facts.games));
