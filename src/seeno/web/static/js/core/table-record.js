// A table's record, as far as this device may know it.

import { request } from "./api.js";
import { savedKeys } from "./saved-tables.js";

/**
 * The server gives each seat its own notes and hints, so those of every seat here are put together.
 * @param {string} code
 */
export async function tableRecord(code) {
  const tokens = savedKeys(code).map((key) => key.token);
  const [record, ...others] = await Promise.all(
    (tokens.length ? tokens : [null]).map((token) =>
      request("GET api/tables/{code}/record", { path: { code }, token }),
    ),
  );
  for (const [round, { turns = [] }] of record.rounds.entries()) {
    for (const [number, turn] of turns.entries()) {
      const copies = [turn, ...others.map((other) => other.rounds[round]?.turns?.[number])];
      const notes = copies.flatMap((copy) => copy?.notes ?? []);
      if (notes.length) turn.notes = [...new Map(notes.map((note) => [note.seat, note])).values()];
    }
  }
  const hinted = record.players.map((_, seat) => [
    ...new Set([record, ...others].flatMap((copy) => copy.hinted?.[seat] ?? [])),
  ]);
  return hinted.flat().length ? { ...record, hinted } : record;
}
