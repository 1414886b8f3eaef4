// Keeping the screen on while a game is on it. Browsers allow that on https and localhost alone.

let wanted = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

/** @param {boolean} [on] */
export function keepAwake(on = true) {
  if (on === wanted) return;
  wanted = on;
  renew();
}

function renew() {
  lock?.then((held) => held?.release());
  const asks = wanted && !document.hidden && "wakeLock" in navigator;
  // A phone that is saving its battery refuses.
  lock = asks ? navigator.wakeLock.request("screen").catch(() => null) : null;
}

// The browser takes the lock away whenever the page is hidden.
document.addEventListener("visibilitychange", renew);
