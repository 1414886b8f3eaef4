// The server keeps the clock and says how long is left; this only counts down from there.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { announce, redraw } from "../core/page.js";
import { t } from "../core/text.js";
import { session } from "./session.js";
import { linksDue, playSelected } from "./turn.js";

const HURRY_SECONDS = 10;
const LAST_SECONDS = 1;

function secondsLeft() {
  const clock = session.table?.clock;
  if (!clock) return null;
  const left = Math.min(session.links[0].deadline - performance.now(), clock.total_ms);
  return Math.max(0, Math.ceil(left / 1000));
}

export function startTicking() {
  let shown = secondsLeft();
  setInterval(() => {
    const n = secondsLeft();
    // On every tick: a tab in the background skips seconds, and a card may be selected late.
    if (n !== null && n <= LAST_SECONDS) playSelected();
    if (n === shown) return;
    shown = n;
    if (n === HURRY_SECONDS && linksDue().length) announce(t("table.seconds_left", { n }));
    redraw();
  }, 200);
}

export function clock() {
  const n = secondsLeft();
  if (n === null) return null;
  const label = t("table.seconds_left", { n });
  const props = { role: "timer", "aria-label": label, class: { hurry: n <= HURRY_SECONDS } };
  return h("span.clock", props, icon("clock"), n);
}
