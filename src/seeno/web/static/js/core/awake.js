// Keeping the screen on while a game is on it. Browsers allow that on https and localhost alone.

import { listen, onLeave } from "./visit.js";

/** A page has one screen to keep on. @type {{wanted: boolean, lock: Promise<WakeLockSentinel | null> | null}} */
const awake = { wanted: false, lock: null };

/** @param {boolean} [on] */
export function keepAwake(on = true) {
  if (on === awake.wanted) return;
  awake.wanted = on;
  if (on) {
    onLeave(letSleep);
    // The browser takes the lock away whenever the page is hidden.
    listen(document, "visibilitychange", renew);
  }
  renew();
}

function letSleep() {
  keepAwake(false);
}

function renew() {
  awake.lock?.then((held) => held?.release());
  const asks = awake.wanted && !document.hidden && "wakeLock" in navigator;
  // A phone that is saving its battery refuses.
  awake.lock = asks ? navigator.wakeLock.request("screen").catch(() => null) : null;
}
