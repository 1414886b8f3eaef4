// A pad's entries and the edits that change them, as study/pad/entries.py has them.

/** @typedef {import("../core/text.js").Message} Message */

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {"scores" | "taken" | "deal" | "turn"} kind
 * @property {number[]} [scores]
 * @property {number[][]} [taken]
 * @property {boolean} [open]
 * @property {number[]} [start]
 * @property {number[]} [cards]
 * @property {number | null} [prize]
 * @property {number[]} [take]
 * @property {Note[]} [notes]
 */

/** @typedef {{seat: number, guess: (number | null)[] | null, text: string}} Note */

/**
 * @typedef {object} Setup
 * @property {string[]} players
 * @property {import("../core/facts.js").Rules} rules
 * @property {string[]} confirmed
 * @property {(number | null)[]} [best_prizes]
 */

/** @typedef {{was: Entry[], after: string | null, before: string | null}} Spot */
/** @typedef {Spot & {id: string, now: Entry[]}} Splice */
/** @typedef {{id: string, old: Setup, new: Setup}} Resetup */
/** @typedef {Splice | Resetup} Edit */

/**
 * @typedef {object} Line An entry, and what the server made of it.
 * @property {Entry} entry
 * @property {"ok" | "misfit" | "waiting"} status
 * @property {Message[]} say
 * @property {number[] | null} points
 * @property {number | null} chooser
 * @property {import("../widgets/pieces.js").Row[]} [rows]
 * @property {number[]} [pot]
 */

/** @typedef {{plus: number[] | null, minus: number[] | null}} Sums */
/** @typedef {Sums & {lines: Line[], scores: number[] | null, over: boolean, gap: Message | null}} Round */

/**
 * @typedef {object} Sheet
 * @property {string} code
 * @property {number} revision
 * @property {boolean} keeper
 * @property {import("../core/facts.js").GameId} game
 * @property {Setup} setup
 * @property {Round[]} rounds
 * @property {number[]} totals
 * @property {number[] | null} to_end
 * @property {number} turns_per_round
 * @property {boolean} ended
 * @property {number} flagged
 * @property {import("../board/types.js").Result | null} result
 * @property {string[]} unconfirmed
 * @property {boolean} has_record
 * @property {number[]} ask_best_of
 * @property {string | null} next
 */

/** @typedef {Sheet & Sums} Pad */

/** @param {Pad} pad */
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
