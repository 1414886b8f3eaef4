// Keeping a page's choices in its address.

const RETRY_MS = 1000;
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
