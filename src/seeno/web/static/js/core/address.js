// A page's address and its entries in the browser's history, and leaving for another page.
// On a server that is a real load. In the pocket site it would start Python again, so there the
// document stays, and main.js opens the next page in it.

import { facts } from "./facts.js";
import { randomId } from "./storage.js";
import { later, listen } from "./visit.js";

const RETRY_MS = 1000;
// After this long, the loading was probably stopped.
const LOADING_MS = 15_000;

const tab = {
  /** Marks the entries that the open page has made, between which it goes back and forth itself. */
  visit: "",
  /** How far each earlier visit was scrolled when it was left. @type {Map<string, number>} */
  scrolled: new Map(),
  /** @type {((scrolled: number) => unknown) | null} */
  openInPlace: null,
  retry: 0,
};

/** The address within the site, such as "t/ABCDE", or null outside it. @param {URL | Location} url */
export function pagePath(url = location) {
  const base = new URL(document.baseURI);
  if (url.origin !== base.origin || !url.pathname.startsWith(base.pathname)) return null;
  // A file host adds a final slash to what it knows as a folder.
  return url.pathname.slice(base.pathname.length).replace(/(^|\/)(index\.html)?$/, "");
}

/** The page that has this address, if any. @param {URL | Location} [url] */
export function pageAt(url) {
  const path = pagePath(url);
  if (path === null) return undefined;
  return facts.pages.find(({ address }) =>
    new RegExp(`^${address.replace(/\{\w+\}/g, "[^/]+")}$`).test(path),
  );
}

/** What the page keeps in the present entry, where a reload, Back and Forward find it. @returns {any} */
export function entryState() {
  return history.state?.kept ?? null;
}

/** @param {object | null} kept @param {string} [address] */
export function replaceEntry(kept, address) {
  history.replaceState({ visit: tab.visit, kept }, "", address);
}

/** A step within this page, which Back undoes. @param {object | null} kept @param {string} [address] */
export function addEntry(kept, address) {
  history.pushState({ visit: tab.visit, kept }, "", address);
}

/** Safari refuses when this is done too often, so the latest is tried again. @param {object | null} kept @param {string} [address] */
export function keepInEntry(kept, address) {
  clearTimeout(tab.retry);
  try {
    replaceEntry(kept, address);
  } catch {
    tab.retry = later(() => keepInEntry(kept, address), RETRY_MS);
    listen(window, "popstate", dropRetry);
  }
}

function dropRetry() {
  clearTimeout(tab.retry);
}

/** @param {string | URLSearchParams} query */
export function showQuery(query) {
  keepInEntry(null, `${location.pathname}?${query}`);
}

/**
 * Go to another page. The promise stays pending while that loads, and so the tapped control busy.
 * @param {string} path
 * @param {{replace?: boolean}} [how] With `replace`, Back does not return to this page.
 */
export function goTo(path, { replace = false } = {}) {
  const url = new URL(path, document.baseURI);
  const waiting = new Promise((resolve) => {
    listen(window, "pageshow", resolve, { once: true });
    later(() => resolve(null), LOADING_MS);
  });
  const how = replace || url.href === location.href ? "replace" : "assign";
  if (!(opensInPlace(url) && turnTo(url, how))) location[how](url);
  return waiting;
}

/** Open this page afresh. */
export function reload() {
  if (tab.openInPlace) tab.openInPlace(scrollY);
  else location.reload();
}

/** Go to another page, such as "open", and give it a record. @param {string} path @param {object} record */
export function handOver(path, record) {
  sessionStorage.setItem(`seeno.record.${path.split("?")[0]}`, JSON.stringify(record));
  return goTo(path);
}

/** The record that was handed to this page, as JSON text. It is handed over once. */
export function handedOver() {
  const name = `seeno.record.${pagePath()}`;
  try {
    const record = sessionStorage.getItem(name);
    sessionStorage.removeItem(name);
    return record;
  } catch {
    return null;
  }
}

/**
 * From now on, links, `goTo`, Back and Forward change the page within this document.
 * @param {(scrolled: number) => unknown} open Ends this visit, and opens the page at the address.
 */
export function navigateInPlace(open) {
  tab.openInPlace = open;
  tab.visit = history.state?.visit ?? randomId();
  // A relative <base> would move with the address.
  document.querySelector("base")?.setAttribute("href", document.baseURI);
  replaceEntry(entryState(), pageAt() ? undefined : "./");
  // The browser would scroll the page that is being left.
  history.scrollRestoration = "manual";
  addEventListener("click", followLink);
  addEventListener("popstate", followHistory);
}

/** A shared screen starts from nothing, so that no hand can be left in memory. @param {URL} url */
function opensInPlace(url) {
  return !!tab.openInPlace && !!pageAt(url) && !url.searchParams.has("tv");
}

/** False if the browser refuses another entry just now. @param {URL} url @param {"assign" | "replace"} how */
function turnTo(url, how) {
  const visit = randomId();
  try {
    history[how === "replace" ? "replaceState" : "pushState"]({ visit }, "", url);
  } catch {
    return false;
  }
  begin(visit);
  return true;
}

/** @param {string} visit */
function begin(visit) {
  tab.scrolled.set(tab.visit, scrollY);
  tab.visit = visit;
  tab.openInPlace?.(tab.scrolled.get(visit) ?? 0);
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a[href]");
  if (!(link instanceof HTMLAnchorElement) || link.target || link.download) return;
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  const url = new URL(link.href);
  const withinPage = url.hash && url.href.split("#")[0] === location.href.split("#")[0];
  if (event.defaultPrevented || modified || withinPage || !opensInPlace(url)) return;
  event.preventDefault();
  goTo(url.href);
}

function followHistory() {
  const visit = history.state?.visit;
  // The browser itself makes the entry for a link within the page.
  if (!visit) replaceEntry(null);
  else if (visit !== tab.visit) begin(visit);
}
