// What the referee and the score pad need to know of a game with real cards.

import { facts } from "../core/facts.js";
import { confirmedByBox } from "../core/rules-form.js";

/** @import { GameId, Rules } from "../core/facts.js" */

export const ROWS = [0, 1, 2, 3];

/** What is in each game's box. `played` and `taken` are kinds of card, as the picker names them. */
export const BOXES = /** @type {const} */ ({
  nimmt: { played: "bulls", taken: "bulls", hasRows: true, hasPrizes: false, hasChecklist: false },
  geier: {
    played: "numbers",
    taken: "prizes",
    hasRows: false,
    hasPrizes: true,
    hasChecklist: true,
  },
});

/** What a player without a name is called. @param {number} seat */
export function letter(seat) {
  return String.fromCharCode("A".charCodeAt(0) + seat);
}

/** Every option in force. @param {GameId} game @param {Rules} rules @returns {Rules} */
export function inForce(game, rules) {
  return { ...facts.games[game].defaults, ...facts.editions[rules.edition], ...rules };
}

/** The marks of this device's "my box" that hold for these rules. @param {GameId} game @param {Rules} rules */
export function checkedInMyBox(game, rules) {
  return BOXES[game].hasChecklist ? confirmedByBox(inForce(game, rules)) : [];
}
