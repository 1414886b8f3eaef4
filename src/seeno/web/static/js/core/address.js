// A page's address: keeping its choices there, and leaving for another.

const RETRY_MS = 1000;
// After this long, the loading was probably stopped.
const LOADING_MS = 15_000;
let retry = 0;

/** Safari refuses when this is done too often, so the latest query is tried again. @param {string | URLSearchParams} query */
export function showQuery(query) {
  clearTimeout(retry);
  try {
    history.replaceState(null, "", `${location.pathname}?${query}`);
  } catch {
    retry = setTimeout(() => showQuery(query), RETRY_MS);
  }
}

/**
 * Go to another page. The promise stays pending while that loads, and so the tapped control busy.
 * @param {string} path
 */
export function goTo(path) {
  location.assign(path);
  return new Promise((resolve) => {
    addEventListener("pageshow", resolve, { once: true });
    setTimeout(resolve, LOADING_MS);
  });
}
