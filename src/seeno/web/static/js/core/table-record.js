// A table's record, as far as this device may know it.

import { api } from "./api.js";
import { savedKeys } from "./saved-tables.js";

/** @typedef {import("./downloads.js").GameRecord} GameRecord */

/**
 * The server gives each seat its own private notes, so those of every seat here are put together.
 * @param {string} code
 * @returns {Promise<GameRecord>}
 */
export async function tableRecord(code) {
  const path = `api/tables/${encodeURIComponent(code)}/record`;
  const tokens = savedKeys(code).map((key) => key.token);
  /** @type {GameRecord[]} */
  const [record, ...others] = await Promise.all(
    (tokens.length ? tokens : [null]).map((token) => api(path, { token })),
  );
  for (const [round, { turns = [] }] of record.rounds.entries()) {
    for (const [number, turn] of turns.entries()) {
      const copies = [turn, ...others.map((other) => other.rounds[round]?.turns?.[number])];
      const notes = copies.flatMap((copy) => copy?.notes ?? []);
      if (notes.length) turn.notes = [...new Map(notes.map((note) => [note.seat, note])).values()];
    }
  }
  return record;
}
