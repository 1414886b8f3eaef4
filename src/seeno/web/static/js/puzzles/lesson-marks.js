// Which strategy lessons are finished. This device keeps that, for each of its players.

import { currentPlayer, tagOf } from "../core/players.js";
import { load, save } from "../core/storage.js";

/** By player's tag, with "" for somebody who has none. @returns {Record<string, unknown>} */
function everyones() {
  const kept = load("strategy", /** @type {Record<string, unknown>} */ ({}));
  return typeof kept === "object" && !Array.isArray(kept) ? kept : {};
}

function whose() {
  const player = currentPlayer();
  return player ? tagOf(player) : "";
}

/** @returns {string[]} */
export function finishedLessons() {
  const names = everyones()[whose()];
  return Array.isArray(names) ? names : [];
}

/** @param {string} name */
export function finishLesson(name) {
  save("strategy", { ...everyones(), [whose()]: [...new Set([...finishedLessons(), name])] });
}
