// One visit to a page. In the pocket site the document outlives it, so whatever a page waits for
// or listens to goes through here. Once it is left none of its code runs again, as after a real load.

let visit = new AbortController();

export function endVisit() {
  const ended = visit;
  visit = new AbortController();
  ended.abort();
}

/** Aborted when the page that is open now is left. */
export function visitSignal() {
  return visit.signal;
}

/** @param {() => unknown} tidyUp */
export function onLeave(tidyUp) {
  visit.signal.addEventListener("abort", tidyUp);
}

/**
 * @template {Event} Heard
 * @param {EventTarget} target @param {string} type @param {(event: Heard) => unknown} handler
 * @param {AddEventListenerOptions} [options]
 */
export function listen(target, type, handler, options) {
  const listener = /** @type {EventListener} */ (handler);
  target.addEventListener(type, listener, { ...options, signal: visit.signal });
}

/** `setTimeout`, for this page only. @param {() => unknown} action @param {number} ms */
export function later(action, ms) {
  const { signal } = visit;
  return setTimeout(() => signal.aborted || action(), ms);
}

/** @param {number} ms @returns {Promise<void>} */
export function pause(ms) {
  return new Promise((resolve) => later(resolve, ms));
}

/**
 * The same promise, except that it never settles if the page is left first.
 * @template T @param {Promise<T>} promise @returns {Promise<T>}
 */
export function whileHere(promise) {
  const { signal } = visit;
  return promise.finally(() => signal.aborted && new Promise(() => {}));
}
