// One tap does one thing. After a tap an unseen shield lies where the control was, so that the
// second half of a double tap falls neither on it again nor on whatever has taken its place.
// A control whose work is still going on, such as a request, takes no further taps.
// A control that is meant to be drummed on, such as "Next", has the attribute `data-repeat`.

/** @typedef {{left: number, top: number, width: number, height: number}} Area */
/** @typedef {{control: Element, area: Area, x: number, y: number}} Tap */

// Phones count a second tap within 300 ms as a double tap; hands that shake are a little slower.
const DOUBLE_TAP_MS = 400;
// How far a second tap may miss the first one's control.
const SLIP_PX = 16;
const CONTROLS = "button, a[href], summary, label.checkbox";
const CARRIED = "seeno.shield";

/** The label that each busy control had when its work began. @type {Map<Element, string>} */
const busy = new Map();
/** The page's one shield, and the tap that raised it. @type {{lastTap: Tap | null, shield: {area: Area, until: number} | null, timer: number}} */
const guard = { lastTap: null, shield: null, timer: 0 };

export function guardTaps() {
  addEventListener("click", noteTap, true);
  addEventListener("keydown", ignoreHeldEnter, true);
  // The second tap may also fall on the page that the first one opened.
  addEventListener("pagehide", carryShield);
  takeCarriedShield();
}

/**
 * A handler that is not run again while the promise that it returned is pending.
 * @param {(event: Event) => unknown} handler
 */
export function onceAtATime(handler) {
  return (/** @type {Event} */ event) => {
    const control = /** @type {Element} */ (event.currentTarget);
    if (busy.has(control)) return event.preventDefault();
    const work = handler(event);
    if (work instanceof Promise && !repeats(control)) holdWhile(work, control);
  };
}

/** A redraw may give an old element a new purpose, and then it is not busy with the old one. */
export function releaseChanged() {
  for (const [control, label] of busy) {
    if (!control.isConnected || labelOf(control) !== label) release(control);
  }
}

/** @param {Promise<unknown>} work @param {Element} control */
async function holdWhile(work, control) {
  const tap = guard.lastTap;
  busy.set(control, labelOf(control));
  control.setAttribute("aria-busy", "true");
  try {
    await work;
  } finally {
    const changed = !busy.has(control);
    release(control);
    // On a slow network the screen changes just when an impatient finger comes down again.
    if (tap && tap === guard.lastTap && control.contains(tap.control) && (changed || isGone(tap))) {
      raise(widened(tap.area));
    }
  }
}

/** @param {Element} control */
function release(control) {
  busy.delete(control);
  control.removeAttribute("aria-busy");
}

/** @param {Element} control */
function labelOf(control) {
  const button = control.querySelector("[type=submit]") ?? control;
  return button.getAttribute("aria-label") ?? button.textContent ?? "";
}

/** @param {Element} control */
function repeats(control) {
  return control.closest("[data-repeat]") !== null;
}

/** @param {MouseEvent} event */
function noteTap({ target, detail, clientX: x, clientY: y }) {
  const control = target instanceof Element && target.closest(CONTROLS);
  const byKeyboard = detail === 0;
  if (!control || byKeyboard) return;
  const { left, top, width, height } = control.getBoundingClientRect();
  const tap = { control, area: { left, top, width, height }, x, y };
  guard.lastTap = tap;
  if (repeats(control)) lower();
  else raise(tap.area);
  requestAnimationFrame(() => tap === guard.lastTap && isGone(tap) && raise(widened(tap.area)));
}

/** @param {Tap} tap */
function isGone({ control, x, y }) {
  const there = document.elementsFromPoint(x, y).find((element) => !element.matches(".shield"));
  return !there || !control.contains(there);
}

/** @param {Area} area @returns {Area} */
function widened({ left, top, width, height }) {
  return {
    left: left - SLIP_PX,
    top: top - SLIP_PX,
    width: width + 2 * SLIP_PX,
    height: height + 2 * SLIP_PX,
  };
}

/** The page and each dialog have a `.shield`, which the style sheet lays here. @param {Area} area */
function raise(area, ms = DOUBLE_TAP_MS) {
  const root = document.documentElement;
  for (const [side, px] of Object.entries(area)) {
    root.style.setProperty(`--shield-${side}`, `${px}px`);
  }
  root.dataset.shielded = "";
  guard.shield = { area, until: Date.now() + ms };
  clearTimeout(guard.timer);
  guard.timer = setTimeout(lower, ms);
}

function lower() {
  delete document.documentElement.dataset.shielded;
  guard.shield = null;
}

function carryShield() {
  try {
    if (guard.shield) sessionStorage.setItem(CARRIED, JSON.stringify(guard.shield));
  } catch {
    // Where storage is forbidden, the next page does without.
  }
}

function takeCarriedShield() {
  try {
    const { area, until } = JSON.parse(sessionStorage.getItem(CARRIED) ?? "");
    sessionStorage.removeItem(CARRIED);
    if (until > Date.now()) raise(area, Math.min(until - Date.now(), DOUBLE_TAP_MS));
  } catch {
    // Nothing was carried.
  }
}

/** @param {KeyboardEvent} event */
function ignoreHeldEnter(event) {
  const { key, repeat, target } = event;
  const presses = target instanceof Element && target.matches(`${CONTROLS}, input`);
  if (key === "Enter" && repeat && presses && !repeats(target)) event.preventDefault();
}
