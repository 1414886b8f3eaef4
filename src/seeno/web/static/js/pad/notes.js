// Guesses and notes on a turn. They are opinions, so they stand apart from the cards.

import { field, problem, select } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { readNumber } from "../widgets/pieces.js";
import { enterMovesOn } from "../widgets/scores.js";

/** @import { Pad } from "./entries.js" */
/** @import { PadNote } from "../core/shapes.js" */

/** One player's note, as typed. @typedef {{guess: string[], text: string}} TypedNote */

const LONGEST_NOTE = 500;

/** One for each seat. @param {Pad} pad @param {readonly PadNote[]} notes @returns {TypedNote[]} */
export function typedNotes(pad, notes) {
  const { players } = pad;
  return players.map((_, seat) => {
    const note = notes.find((written) => written.seat === seat);
    const guess = players.map((_, other) => String(note?.guess?.[other] ?? ""));
    return { guess, text: note?.text ?? "" };
  });
}

/**
 * Those that say something, or null while a guess is no card.
 * @param {Pad} pad
 * @param {TypedNote[]} typed
 * @returns {PadNote[] | null}
 */
export function readNotes(pad, typed) {
  if (typed.some(({ guess }) => guess.some((card) => isBadGuess(pad, card)))) return null;
  const notes = typed.map(({ guess, text }, seat) => ({
    seat,
    guess: guess.some((card) => card.trim()) ? guess.map(readNumber) : null,
    text: text.trim(),
  }));
  return notes.filter(({ guess, text }) => guess || text);
}

/** @param {Pad} pad @param {TypedNote[]} typed */
export function guessProblem(pad, typed) {
  return !readNotes(pad, typed) && problem(t("pad.bad_guess", { highest: pad.highest_card }));
}

/** @param {Pad} pad @param {string} text */
function isBadGuess(pad, text) {
  const card = readNumber(text) ?? 0;
  return !!text.trim() && (card < 1 || card > pad.highest_card);
}

/** @param {import("./drafts.js").Editing} editing */
export function noteForm({ pad, draft, jot }) {
  const { players, playing } = pad;
  const { notes } = draft;
  const writer = playing.includes(draft.writer) ? draft.writer : playing[0];
  const { guess, text } = notes[writer];
  /** @param {Partial<TypedNote>} changes */
  const write = (changes) => jot({ notes: notes.with(writer, { guess, text, ...changes }) });
  const guesses = players.map(
    (name, seat) =>
      seat !== writer &&
      playing.includes(seat) &&
      field(name, {
        name: `guess${writer}-${seat}`,
        inputmode: "numeric",
        value: guess[seat],
        "aria-label": t("pad.guess_for", { name }),
        "aria-invalid": isBadGuess(pad, guess[seat]),
        /** @param {{currentTarget: HTMLInputElement}} event */
        oninput: (event) => write({ guess: guess.with(seat, event.currentTarget.value) }),
      }),
  );
  const line = field(t("pad.note_text"), {
    name: `note${writer}`,
    maxlength: LONGEST_NOTE,
    value: text,
    /** @param {{currentTarget: HTMLInputElement}} event */
    oninput: (event) => write({ text: event.currentTarget.value }),
  });
  const writers = [...players.entries()].filter(([seat]) => playing.includes(seat));
  const written = readNotes(pad, notes)?.length !== 0;
  return h(
    "details.note-form",
    null,
    h("summary", null, t(written ? "pad.note_written" : "pad.note")),
    h(
      "div.stack",
      { onkeydown: enterMovesOn },
      select(t("pad.note_by"), writers, writer, (seat) => jot({ writer: seat })),
      h("p.muted", null, t("pad.note_about", { name: players[writer] })),
      h("div.name-fields", null, guesses),
      line,
    ),
  );
}

/** @param {Pad} pad @param {PadNote} note */
export function noteLine(pad, { seat, guess, text }) {
  const { players } = pad;
  const guessed = (guess ?? []).flatMap((card, other) =>
    card === null ? [] : [t("game.play", { name: players[other], card })],
  );
  const name = players[seat];
  return h(
    "span.entry-note",
    null,
    guessed.length > 0 &&
      h("span", null, t("pad.guessed", { name, cards: guessed.join(t("game.comma")) })),
    !!text && h("span", null, t("pad.noted", { name }), h("bdi", null, text)),
  );
}
