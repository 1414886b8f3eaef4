// The rules of Hol's der Geier that lessons and papers follow.

import { facts } from "../core/facts.js";
import { prefs } from "../core/storage.js";

export const EDITIONS = facts.games.geier.choices.edition;

/** Whether the game has editions to choose from. @param {import("../core/facts.js").GameId} game */
export function hasEditions(game) {
  return "edition" in facts.games[game].choices;
}

/** "My box" holds what was found in the leaflet of the default edition. @param {(typeof EDITIONS)[number]} edition */
export function boxFor(edition) {
  return edition === EDITIONS[0] ? prefs().box : { rules: { edition } };
}
