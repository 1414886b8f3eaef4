// Changing from one page's style sheets to another's.

import { h } from "./dom.js";
import { facts } from "./facts.js";

/** @param {string} name */
function address(name) {
  return new URL(`${facts.files}static/css/${name}.css`, document.baseURI).href;
}

/** Those of any page that the document holds, in order. */
function pageSheets() {
  const known = facts.pages.flatMap((page) => page.styles).map(address);
  return [...document.querySelectorAll("link")].filter((link) => known.includes(link.href));
}

/**
 * Load these, without effect as yet. Their order matters, so a shared sheet is linked again too.
 * @param {string[]} names
 * @returns {Promise<() => void>} Puts them in the place of the others, all at once.
 */
export async function loadStyles(names) {
  const wanted = names.map(address);
  const inUse = pageSheets().filter((link) => !link.media);
  if (String(inUse.map((link) => link.href)) === String(wanted)) return () => {};
  const links = wanted.map((href) => h("link", { rel: "stylesheet", media: "not all", href }));
  const loads = links.map(
    (link) => new Promise((onload, onerror) => Object.assign(link, { onload, onerror })),
  );
  (inUse[0] ?? document.head.lastElementChild).before(...links);
  await Promise.all(loads);
  return () => {
    for (const link of pageSheets()) {
      if (links.includes(link)) link.removeAttribute("media");
      else link.remove();
    }
  };
}
