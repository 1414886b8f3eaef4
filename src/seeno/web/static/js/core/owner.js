// The launch key, which only the person who started the server has. It comes in the first link.

import { replaceEntry } from "./address.js";
import { load, save } from "./storage.js";

/** Keep the key, and take it out of the address so that it is not passed on with a link. */
export function adoptOwnerKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("owner");
  if (!key) return;
  save("owner", key);
  replaceEntry(null, location.pathname + location.search);
}

/** @returns {Record<string, string>} */
export function ownerHeaders() {
  const key = load("owner", "");
  return /^[\w-]+$/.test(key) ? { "X-Seeno-Owner": key } : {};
}
