// The entry of every page: it opens the one that the address names.

import { navigateInPlace, pageAt } from "./core/address.js";
import { facts } from "./core/facts.js";
import { announce, clearPage, freezePage, startDocument } from "./core/page.js";
import { loadStyles } from "./core/styles.js";
import { loadText } from "./core/text.js";
import { endVisit, whileHere } from "./core/visit.js";

/**
 * What a module of pages/ exports. Importing it does nothing.
 * @typedef {object} PageScript
 * @property {string[]} words The catalogues it uses, besides "ui" and "game".
 * @property {() => Promise<unknown> | void} open Draws at once. A promise tells when it has its content.
 */

/** Everything that the page at the address needs before it is drawn. */
async function load() {
  const { script, styles } = pageAt() ?? facts.pages[0];
  /** @type {[PageScript, () => void]} */
  const [{ words, open }, useStyles] = await whileHere(
    Promise.all([import(`./pages/${script}.js`), loadStyles(styles)]),
  );
  await loadText(["ui", "game", ...words]);
  return { open, useStyles };
}

/** The last page stays in sight, but out of reach, until the next can be drawn. @param {number} scrolled */
async function openInPlace(scrolled) {
  endVisit();
  freezePage();
  // A browser does not fetch a module again once that has failed.
  const next = await load().catch(() => location.reload());
  if (!next) return;
  clearPage();
  next.useStyles();
  scrollTo(0, 0);
  const opened = next.open();
  announce(document.title);
  if (scrolled) scrollTo(0, scrolled);
  const reached = scrollY;
  await opened;
  if (opened && reached < scrolled && scrollY === reached) scrollTo(0, scrolled);
}

startDocument();
if (facts.pocket) {
  await import("./pocket/start.js");
  navigateInPlace(openInPlace);
}
const first = await load();
first.useStyles();
await first.open();
