// The players that this device keeps a key for. A seat counts for the one who has its name.

import { isSharedScreen } from "./shared-screen.js";
import { load, prefs, save, setPrefs } from "./storage.js";

/** @typedef {{key: string, name: string}} Player */

const TAG_LENGTH = 4;

/** The last one chosen comes first. A shared screen has none. @returns {Player[]} */
export function players() {
  return isSharedScreen() ? [] : load("players", []);
}

export function canKeepPlayers() {
  return !isSharedScreen() && save("players", players());
}

/** Whose pages "You" and the puzzles show. @returns {Player | null} */
export function currentPlayer() {
  return playerNamed(prefs().name) ?? players()[0] ?? null;
}

/** Stands for a player beside a game on this device. Unlike the key, it opens nothing. @param {Player} player */
export function tagOf({ key }) {
  return key.slice(0, TAG_LENGTH);
}

/** @param {string} name @returns {Player | null} */
export function playerNamed(name) {
  return players().find((player) => likeness(player.name) === likeness(name)) ?? null;
}

/** Keep a player, or their new name, and play as them. False if it will not last. @param {Player} player */
export function choosePlayer({ key, name }) {
  setPrefs({ name });
  return save("players", [{ key, name }, ...players().filter((other) => other.key !== key)]);
}

/** As `choosePlayer`, in the place of any namesake. @param {Player} player */
export function takeIn(player) {
  const namesake = playerNamed(player.name);
  if (namesake) forgetPlayer(namesake);
  choosePlayer(player);
}

/** @param {Player} player */
export function forgetPlayer(player) {
  const others = players().filter(({ key }) => key !== player.key);
  save("players", others);
  if (likeness(prefs().name) === likeness(player.name)) setPrefs({ name: others[0]?.name ?? "" });
}

/** @param {string} name */
function likeness(name) {
  return name.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");
}
