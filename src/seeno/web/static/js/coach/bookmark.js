// What the review page shows, kept in its entry of the browser's history. So a reload, Back and
// Forward all find it again, and a fresh visit starts with nothing.

import { isSharedScreen } from "../core/shared-screen.js";

/**
 * @typedef {object} Bookmark
 * @property {string} [id] Entries with the same one show the same game.
 * @property {import("../sheets/importer.js").Saved | null} [file]
 * @property {object} [record] A game from a pad, or one that was played on.
 * @property {number} [seat] Whom the coach was asked about.
 * @property {number} [place]
 * @property {number} [scrolled]
 * @property {number} [puzzle]
 * @property {import("./play-on.js").Branch} [branch]
 */

const RETRY_MS = 1000;

const tab = { current: stored(), retry: 0 };

addEventListener("popstate", () => {
  clearTimeout(tab.retry);
  tab.current = stored();
});

/** What the tab showed before it became a shared screen may hold a hand. @returns {Bookmark} */
function stored() {
  return history.state?.sharedScreen === isSharedScreen() ? history.state : {};
}

export function bookmark() {
  return tab.current;
}

/** Safari refuses when this is done too often, so it is tried again. @param {Bookmark} changes */
export function mark(changes) {
  tab.current = { ...tab.current, ...changes };
  clearTimeout(tab.retry);
  try {
    history.replaceState({ ...tab.current, sharedScreen: isSharedScreen() }, "");
  } catch {
    tab.retry = setTimeout(() => mark({}), RETRY_MS);
  }
}

/** @param {Bookmark} whole */
export function markAfresh(whole) {
  tab.current = {};
  mark(whole);
}

/** Go on to a new entry, which Back leaves again. @param {Bookmark} next @param {string} [address] */
export function turnPage(next, address = location.href) {
  mark({ scrolled: scrollY });
  history.pushState(null, "", address);
  markAfresh(next);
}
