// Whose hand is open on this device, what they have selected, their time, and sending their move.

import { choosing } from "../board/chooser.js";
import { ApiError } from "../core/api.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { announce, redraw, toast } from "../core/page.js";
import { t } from "../core/text.js";
import { later, onLeave, pause } from "../core/visit.js";
import { seatedLinks, seatInfo } from "./page.js";

/** @import { Link } from "./link.js" */
/** @import { TablePage } from "./page.js" */

const RETRY_MS = 1500;
// No answer, and a server that cannot store anything for the moment.
const PASSING_TROUBLES = [0, 503];
// Enter and the clock also hide the hands, and a press meant for the move must not open the next one.
const STAY_HIDDEN_MS = 700;
const HURRY_SECONDS = 10;
const LAST_SECONDS = 1;

/** @param {TablePage} page */
function thisTurn(page) {
  const { turn } = page;
  const step = page.table?.board?.step ?? -1;
  if (step !== turn.step)
    Object.assign(turn, { step, holder: null, selected: null, sending: null });
  return turn;
}

/** The seats on this device that still have to move. @param {TablePage} page */
export function linksDue(page) {
  return seatedLinks(page).filter((link) => {
    const view = link.table?.view;
    const asked = view?.ask && view.step === page.table?.board?.step;
    return asked && link.table?.picked === null && !seatInfo(link)?.covered;
  });
}

/** The seat that has the device, or null while every hand is hidden. @param {TablePage} page */
export function openLink(page) {
  const links = seatedLinks(page);
  if (links.length === 1) return links[0];
  // Rows and draft picks are chosen in the open, so nobody has to open a hand for them.
  return (
    thisTurn(page).holder ??
    (page.table?.board?.ask === "card" ? null : (linksDue(page)[0] ?? null))
  );
}

/** @param {TablePage} page */
export function mayShowHand(page) {
  return (
    seatedLinks(page).length === 1 || !!thisTurn(page).holder || page.table?.board?.ask === "draft"
  );
}

/** @param {TablePage} page @param {Link | null} link Null hides every hand. */
export function passTo(page, link) {
  Object.assign(thisTurn(page), { holder: link, selected: null });
  if (!link) {
    page.justHidden = true;
    later(() => {
      page.justHidden = false;
      redraw();
    }, STAY_HIDDEN_MS);
  }
  redraw();
}

/** The choice that the open seat faces, if any. @param {TablePage} page */
export function openChoice(page) {
  const link = openLink(page);
  const view = link?.table?.view;
  if (!link?.table || !view?.ask || view.step !== thisTurn(page).step) return null;
  const { selected, sending } = page.turn;
  const picked = link.table.picked;
  const ready = selected !== null && selected !== picked && sending === null && !page.stage.playing;
  /** @param {number} move */
  const select = (move) => {
    page.turn.selected = move;
    page.reactions.choosing = false; // Their buttons lie where the move is confirmed.
    redraw();
  };
  const confirm = () => ready && sendMove(page, link, view.step, selected);
  const base = choosing({ selected, picked }, select, confirm);
  return { ...base, ask: view.ask, ready, select, confirm, sending: sending !== null };
}

/**
 * Time is nearly up: someone who has selected a move and forgotten the button meant that move.
 * @param {TablePage} page
 */
function playSelected(page) {
  const link = openLink(page);
  const choice = openChoice(page);
  if (!link || !choice || choice.sending) return;
  const { selected, picked } = choice;
  if (selected !== null && selected !== picked) sendMove(page, link, page.turn.step, selected);
}

/**
 * Sent again until it is heard: the server counts a repeated move once.
 * @param {TablePage} page @param {Link} link @param {number} step @param {number} move
 */
async function sendMove(page, link, step, move) {
  page.attempts = Math.max(page.attempts, link.table?.you?.attempt ?? 0) + 1;
  const body = { step, move, attempt: page.attempts };
  page.turn.sending = move;
  redraw();
  let told = "";
  while (thisTurn(page).step === step) {
    try {
      await link.send("moves", body);
      if (thisTurn(page).step === step) {
        // The answer can outrun the push, and the card must not look unpicked in between.
        if (link.table?.view?.step === step) link.table.picked = move;
        announce(t("table.move_is_in"));
        passTo(page, null);
      }
      break;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status !== 0 && error.code !== told) toast(error.message);
      told = error.code;
      if (!PASSING_TROUBLES.includes(error.status)) break;
      await pause(RETRY_MS);
    }
  }
  if (thisTurn(page).step === step) Object.assign(page.turn, { sending: null, selected: null });
  redraw();
}

/**
 * The server keeps the clock and says how long is left; this only counts down from there.
 * @param {TablePage} page
 */
function secondsLeft(page) {
  const clock = page.table?.clock;
  if (!clock) return null;
  const left = Math.min(page.links[0].deadline - performance.now(), clock.total_ms);
  return Math.max(0, Math.ceil(left / 1000));
}

/** @param {TablePage} page */
export function startTicking(page) {
  let shown = secondsLeft(page);
  const ticking = setInterval(() => {
    const n = secondsLeft(page);
    // On every tick: a tab in the background skips seconds, and a card may be selected late.
    if (n !== null && n <= LAST_SECONDS) playSelected(page);
    if (n === shown) return;
    shown = n;
    if (n === HURRY_SECONDS && linksDue(page).length) announce(t("table.seconds_left", { n }));
    redraw();
  }, 200);
  onLeave(() => clearInterval(ticking));
}

/** @param {TablePage} page */
export function clock(page) {
  const n = secondsLeft(page);
  if (n === null) return null;
  const label = t("table.seconds_left", { n });
  const props = { role: "timer", "aria-label": label, class: { hurry: n <= HURRY_SECONDS } };
  return h("span.clock", props, icon("clock"), n);
}
