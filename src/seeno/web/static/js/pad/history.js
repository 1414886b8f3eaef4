// Undo and Redo. Each keeps the edits that would carry it out, latest last, in the device's storage.

import { load, save } from "../core/storage.js";

/** @typedef {import("./entries.js").Spot & {now: import("./entries.js").Entry[]}} Change */
/** @typedef {{undo: Change[], redo: Change[]}} History */

const MOST_STEPS = 50;

/** @param {string} code @returns {History} */
export function historyOf(code) {
  return load(`pad.${code}.history`, { undo: [], redo: [] });
}

/** @param {string} code @param {Change} change */
export function remember(code, change) {
  const undo = [...historyOf(code).undo, reversed(change)].slice(-MOST_STEPS);
  save(`pad.${code}.history`, { undo, redo: [] });
}

/** The change that goes one step this way, if there is one. @param {string} code @param {keyof History} way */
export function takeStep(code, way) {
  const history = historyOf(code);
  const change = history[way].pop();
  if (change) history[way === "undo" ? "redo" : "undo"].push(reversed(change));
  save(`pad.${code}.history`, history);
  return change;
}

/** @param {string} code */
export function forgetHistory(code) {
  save(`pad.${code}.history`, null);
}

/** @param {Change} change @returns {Change} */
function reversed(change) {
  return { ...change, was: change.now, now: change.was };
}
