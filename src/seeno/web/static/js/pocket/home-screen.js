// What a browser can do to keep the site: a place on the home screen, and a promise not to clear it.

import { setStatus } from "./status.js";

/** Chrome's offer to install. No other browser makes one. @type {{offer: any}} */
const browser = { offer: null };

export function watchForOffer() {
  addEventListener("beforeinstallprompt", (event) => {
    browser.offer = event;
    setStatus({ installable: true });
  });
  addEventListener("appinstalled", () => setStatus({ installable: false }));
}

export function install() {
  setStatus({ installable: false }); // An offer can be used once.
  return browser.offer.prompt();
}

/** Firefox puts the question to the person, so this waits until there is something to keep. */
export async function askToKeep() {
  setStatus({ kept: !!(await navigator.storage?.persist?.().catch(() => false)) });
}
