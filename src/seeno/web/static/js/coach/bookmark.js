// What the review page shows, kept in its entry of the browser's history. So a reload, Back and
// Forward all find it again, and a fresh visit starts with nothing.

import { addEntry, entryState, keepInEntry } from "../core/address.js";
import { isSharedScreen } from "../core/shared-screen.js";
import { listen, onLeave } from "../core/visit.js";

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

const tab = { current: /** @type {Bookmark} */ ({}) };

/** Take up the bookmark of the present entry, and of each that Back or Forward leads to. */
export function followBookmarks() {
  const read = () => {
    tab.current = stored();
  };
  read();
  listen(window, "popstate", read);
  onLeave(() => {
    tab.current = {};
  });
}

/** What the tab showed before it became a shared screen may hold a hand. @returns {Bookmark} */
function stored() {
  return entryState()?.sharedScreen === isSharedScreen() ? entryState() : {};
}

export function bookmark() {
  return tab.current;
}

/** @param {Bookmark} changes */
export function mark(changes) {
  tab.current = { ...tab.current, ...changes };
  keepInEntry({ ...tab.current, sharedScreen: isSharedScreen() });
}

/** @param {Bookmark} whole */
export function markAfresh(whole) {
  tab.current = {};
  mark(whole);
}

/** Go on to a new entry, which Back leaves again. @param {Bookmark} next @param {string} [address] */
export function turnPage(next, address = location.href) {
  mark({ scrolled: scrollY });
  addEntry(null, address);
  markAfresh(next);
}
