/** @typedef {import("../core/shapes.js").Board} Board */
/** @typedef {import("../core/shapes.js").Scene} Scene */
/** @typedef {import("../core/shapes.js").GameResult} Result */
/** @typedef {import("../core/shapes.js").History} History */

export {};
