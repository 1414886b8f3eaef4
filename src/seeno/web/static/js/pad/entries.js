// A pad's entries and the edits that change them.

/** @import * as Shapes from "../core/shapes.js" */

/** @typedef {Shapes.PadLine["entry"]} Entry */
/** The server spells out every part of a setup. @typedef {Required<Shapes.PadSetup>} Setup */
/** @typedef {Omit<Shapes.ShownPad, "setup"> & {setup: Setup}} Pad */
/** @typedef {Required<Shapes.Splice>} Splice */
/** @typedef {Omit<Splice, "id" | "now">} Spot */
/** @typedef {Shapes.SetupChange & {old: Setup, new: Setup}} SetupChange */
/** @typedef {Splice | SetupChange} Edit */

/** Whether it is a round that is still being played. @param {Entry | undefined} entry */
export function isOpen(entry) {
  return entry?.kind === "taken" && !!entry.open;
}

/** @param {Entry | undefined} entry */
export function notesOf(entry) {
  return (entry?.kind === "turn" && entry.notes) || [];
}

/** @param {Shapes.ShownPad} pad */
export function linesOf(pad) {
  return pad.rounds.flatMap((round) => round.lines);
}

/** The place of `count` entries from `at`. @param {Entry[]} entries @param {number} at @returns {Spot} */
export function spotAt(entries, at, count = 0) {
  return {
    was: entries.slice(at, at + count),
    after: entries[at - 1]?.id ?? null,
    before: entries[at + count]?.id ?? null,
  };
}

/** Where an edit would go among entries that may have changed since. @param {Entry[]} entries @param {Splice} edit */
export function locate(entries, edit) {
  const ids = entries.map((entry) => entry.id);
  const found = edit.was.map((entry) => ids.indexOf(entry.id)).filter((index) => index >= 0);
  if (found.length) return { at: found[0], count: Math.max(...found) - found[0] + 1, newcomers: 0 };
  const follows = edit.before === null ? -1 : ids.indexOf(edit.before);
  const end = follows < 0 ? ids.length : follows;
  const anchored = edit.after === null || ids.includes(edit.after);
  const at = anchored ? Math.min(ids.indexOf(edit.after ?? "") + 1, end) : end;
  return { at, count: 0, newcomers: end - at };
}

/** @param {Entry[]} entries @param {Splice} edit */
export function spliced(entries, edit) {
  const { at, count, newcomers } = locate(entries, edit);
  return entries.toSpliced(at + newcomers, count, ...edit.now);
}

/** A deal with its turns, or an entry that is a round by itself. @param {Entry[]} entries */
export function byRound(entries) {
  /** @type {Entry[][]} */
  const rounds = [];
  for (const entry of entries) {
    const last = rounds.at(-1);
    if (entry.kind === "turn" && last && ["deal", "turn"].includes(last[0].kind)) last.push(entry);
    else rounds.push([entry]);
  }
  return rounds;
}
