// The clubs that this device has been to, with its keys there.

import { isSharedScreen } from "./shared-screen.js";
import { load, save } from "./storage.js";

/**
 * @typedef {object} SavedClub
 * @property {string} [name]
 * @property {string | null} [member] A member's token, or that of a request for a name.
 * @property {string | null} [organiser]
 * @property {string | null} [recovery]
 * @property {string[]} [games] The codes of the pads that it has sent this device to.
 */

const GAMES_KEPT = 20;

/** A shared screen holds no key. @returns {Record<string, SavedClub>} */
export function savedClubs() {
  return isSharedScreen() ? {} : load("clubs", {});
}

export function canKeepClubs() {
  return !isSharedScreen() && save("clubs", savedClubs());
}

/** Whether it will outlive this page. @param {string} code @param {SavedClub} changes */
export function rememberClub(code, changes) {
  const clubs = savedClubs();
  return !isSharedScreen() && save("clubs", { ...clubs, [code]: { ...clubs[code], ...changes } });
}

/** @param {string} code */
export function forgetClub(code) {
  const { [code]: club, ...others } = savedClubs();
  if (club) save("clubs", others);
}

/** @param {string} code @param {string} game A pad's code. */
export function noteClubPad(code, game) {
  const earlier = (savedClubs()[code]?.games ?? []).filter((other) => other !== game);
  rememberClub(code, { games: [...earlier, game].slice(-GAMES_KEPT) });
}

/** The code of the club that laid out this pad, if any. @param {string} game */
export function clubOf(game) {
  return Object.entries(savedClubs()).find(([, club]) => club.games?.includes(game))?.[0];
}
