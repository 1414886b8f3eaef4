// A pad's entries and the edits that change them.

/** @import * as Shapes from "../core/shapes.js" */

/** @typedef {Shapes.PadLine["entry"]} Entry */
/** @typedef {Shapes.JoinEntry | Shapes.LeaveEntry | Shapes.ReturnEntry} SeatEntry */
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

/** Whether someone comes or goes by it. @param {Entry} entry @returns {entry is SeatEntry} */
export function isSeatChange(entry) {
  return ["join", "leave", "return"].includes(entry.kind);
}

/**
 * The pad with the `players` and the seats `playing` that these entries leave, sent or not.
 * @param {Pad} pad
 * @param {Entry[]} entries
 * @returns {Pad}
 */
export function padAfter(pad, entries) {
  const players = [...pad.setup.players];
  const playing = new Set(players.keys());
  for (const entry of entries.filter(isSeatChange)) {
    const seat = entry.kind === "join" ? players.push(entry.name) - 1 : entry.seat;
    const line = linesOf(pad).find((stored) => stored.entry.id === entry.id);
    if (line?.status === "misfit") continue;
    if (entry.kind === "leave") playing.delete(seat);
    else playing.add(seat);
  }
  return { ...pad, players, playing: [...players.keys()].filter((seat) => playing.has(seat)) };
}

/** @param {Shapes.ShownPad} pad */
export function namesPlaying({ players, playing }) {
  return playing.map((seat) => players[seat]);
}

/** @param {Entry[]} entries */
export function roundCount(entries) {
  return byRound(entries).filter(([first]) => !isSeatChange(first)).length;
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

/** A deal with its turns, or an entry that stands alone: a whole round, or a change of players. @param {Entry[]} entries */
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
