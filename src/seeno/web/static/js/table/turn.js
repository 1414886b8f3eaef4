// Whose hand is open on this device, what they have selected, and sending their move.

import { choosing } from "../board/chooser.js";
import { ApiError } from "../core/api.js";
import { announce, redraw, toast } from "../core/page.js";
import { t } from "../core/text.js";
import { stage } from "./director.js";
import { seatedLinks, seatInfo, session } from "./session.js";

/** @typedef {import("./link.js").Link} Link */

const RETRY_MS = 1500;
// No answer, and a server that cannot store anything for the moment.
const PASSING_TROUBLES = [0, 503];
// The cover can also come on by Enter or by the clock, and a press meant for the move must not lift it.
const COVER_HOLDS_MS = 700;

/** Each holds for one step only. */
const turn = {
  step: -1,
  /** Who has lifted the cover of a device that is passed around. @type {Link | null} */
  holder: null,
  /** @type {number | null} */
  selected: null,
  /** @type {number | null} */
  sending: null,
};
let attempts = 0;
let coverHolds = false;

function current() {
  const step = session.table?.board?.step ?? -1;
  if (step !== turn.step)
    Object.assign(turn, { step, holder: null, selected: null, sending: null });
  return turn;
}

/** The seats on this device that still have to move. */
export function linksDue() {
  return seatedLinks().filter((link) => {
    const view = link.table?.view;
    const asked = view?.ask && view.step === session.table?.board?.step;
    return asked && link.table?.picked === null && !seatInfo(link)?.covered;
  });
}

/** The seat that has the device, or null while the cover is on. */
export function openLink() {
  const links = seatedLinks();
  if (links.length === 1) return links[0];
  // Rows and draft picks are chosen in the open, so nobody has to lift the cover for them.
  return (
    current().holder ?? (session.table?.board?.ask === "card" ? null : (linksDue()[0] ?? null))
  );
}

export function mayShowHand() {
  return seatedLinks().length === 1 || !!current().holder || session.table?.board?.ask === "draft";
}

/** @param {Link | null} link Null puts the cover back. */
export function passTo(link) {
  Object.assign(current(), { holder: link, selected: null });
  if (!link) holdCover();
  redraw();
}

export function mayLiftCover() {
  return !coverHolds;
}

function holdCover() {
  coverHolds = true;
  setTimeout(() => {
    coverHolds = false;
    redraw();
  }, COVER_HOLDS_MS);
}

/** The choice that the open seat faces, if any. */
export function openChoice() {
  const link = openLink();
  const view = link?.table?.view;
  if (!link?.table || !view?.ask || view.step !== current().step) return null;
  const { selected, sending } = turn;
  const picked = link.table.picked;
  const ready = selected !== null && selected !== picked && sending === null && !stage.playing;
  /** @param {number} move */
  const select = (move) => {
    turn.selected = move;
    redraw();
  };
  const confirm = () => ready && sendMove(link, view.step, selected);
  const base = choosing({ selected, picked }, select, confirm);
  return { ...base, ask: view.ask, ready, select, confirm, sending: sending !== null };
}

/** Time is nearly up: someone who has selected a move and forgotten the button meant that move. */
export function playSelected() {
  const link = openLink();
  const choice = openChoice();
  if (!link || !choice || choice.sending) return;
  const { selected, picked } = choice;
  if (selected !== null && selected !== picked) sendMove(link, turn.step, selected);
}

/** Sent again until it is heard: the server counts a repeated move once. @param {Link} link @param {number} step @param {number} move */
async function sendMove(link, step, move) {
  attempts = Math.max(attempts, link.table?.you?.attempt ?? 0) + 1;
  const body = { step, move, attempt: attempts };
  turn.sending = move;
  redraw();
  let told = "";
  while (current().step === step) {
    try {
      await link.send("moves", body);
      if (current().step === step) {
        // The answer can outrun the push, and the card must not look unpicked in between.
        if (link.table?.view?.step === step) link.table.picked = move;
        announce(t("table.move_is_in"));
        passTo(null);
      }
      break;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status !== 0 && error.code !== told) toast(error.message);
      told = error.code;
      if (!PASSING_TROUBLES.includes(error.status)) break;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  if (current().step === step) Object.assign(turn, { sending: null, selected: null });
  redraw();
}
