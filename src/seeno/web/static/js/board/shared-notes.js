// The guesses and notes that players let the others see, once a turn's cards are face up.

import { iconButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { openDialog, toast } from "../core/page.js";
import { t } from "../core/text.js";
import { avatar, playerName } from "./cards.js";

/** @import { Note, Scene } from "../core/shapes.js" */

// A toast lies over the table. The button has the rest.
const LONGEST_TOAST = 120;

/** @param {Scene} scene @param {readonly string[]} names */
export function notesButton(scene, names) {
  const notes = scene.notes ?? [];
  /** @param {Note} note */
  const item = (note) =>
    h(
      "li.shared-note",
      null,
      h("h3.who", null, avatar(names[note.seat], note.seat), playerName(names[note.seat])),
      !!note.text && h("blockquote", { dir: "auto" }, note.text),
      guesses(note, scene, names).map((line) => h("p", null, line)),
    );
  const open = () =>
    openDialog(
      () => t("board.shared_notes"),
      () => h("ul.plain-list.stack", null, notes.map(item)),
    );
  const props = { class: "has-notes", key: "notes" };
  return notes.length > 0 && iconButton("book", t("board.shared_notes"), open, props);
}

/** @param {readonly Note[]} notes @param {Scene} scene @param {readonly string[]} names */
export function tellNotes(notes, scene, names) {
  const lines = notes.map((note) =>
    t("board.note_by", {
      name: names[note.seat],
      words: note.text || guesses(note, scene, names).join(" "),
    }),
  );
  const letters = [...lines.join(" ")];
  const more = letters.length > LONGEST_TOAST ? "…" : "";
  if (letters.length) toast(letters.slice(0, LONGEST_TOAST).join("") + more);
}

/** @param {Note} note @param {Scene} scene @param {readonly string[]} names */
function guesses({ guess = [] }, { events: [reveal] }, names) {
  if (reveal.type !== "revealed") return [];
  return guess.flatMap((card, seat) =>
    card ? t("board.guessed", { name: names[seat], guess: card, card: reveal.cards[seat] }) : [],
  );
}
