// Saving a game as a file. Files get passed on, so private notes stay out unless they are asked for.

import { fetchRoute } from "./api.js";
import { button, checkbox } from "./controls.js";
import { h } from "./dom.js";
import { attempt, openDialog, redraw } from "./page.js";
import { saveFile } from "./save-file.js";
import { loadText, t } from "./text.js";
import { whileHere } from "./visit.js";

/** @import { GameRecord } from "./shapes.js" */

/** Buttons that save a game as a record or a sheet. @param {string} name @param {() => Promise<GameRecord>} getRecord */
export function downloads(name, getRecord) {
  /** @param {string} format */
  const start = async (format) => {
    const record = await getRecord();
    await (privateWriters(record).length ? askAboutNotes : save)(name, format, record);
  };
  const buttons = ["json", "csv", "xlsx"].map((format) =>
    button(t(`ui.save_${format}`), () => attempt(() => start(format)), { icon: "download" }),
  );
  return h("div.actions.downloads", { role: "group", "aria-label": t("ui.save") }, buttons);
}

/** The seats that have a note which they did not share. @param {GameRecord} record */
export function privateWriters(record) {
  const notes = turnsOf(record).flatMap((turn) => turn.notes ?? []);
  const seats = [...record.players.keys()];
  return seats.filter((seat) => notes.some((note) => note.seat === seat && !note.shared));
}

/** @param {string} name @param {string} format @param {GameRecord} record */
async function askAboutNotes(name, format, record) {
  await loadText(["viewer"]);
  /** @type {Set<number>} */
  const included = new Set();
  /** @param {number} seat */
  const box = (seat) =>
    checkbox(
      t("viewer.include_notes", { name: record.players[seat] }),
      included.has(seat),
      (on) => {
        if (on) included.add(seat);
        else included.delete(seat);
        redraw();
      },
    );
  openDialog(
    () => t("ui.save"),
    (close) => {
      const agree = async () => {
        await save(name, format, withNotesOf(included, record));
        close();
      };
      return [
        h("p", null, t("viewer.private_notes")),
        privateWriters(record).map(box),
        button(t(`ui.save_${format}`), () => attempt(agree), {
          class: "primary",
          icon: "download",
        }),
      ];
    },
  );
}

/** A copy with the shared notes, and the private ones of these seats. @param {Set<number>} seats @param {GameRecord} record */
function withNotesOf(seats, record) {
  const copy = structuredClone(record);
  for (const turn of turnsOf(copy)) {
    const kept = turn.notes?.filter((note) => note.shared || seats.has(note.seat));
    turn.notes = kept?.length ? kept : undefined;
  }
  return copy;
}

/** @param {GameRecord} record */
function turnsOf(record) {
  return record.rounds.flatMap((round) => round.turns ?? []);
}

/** @param {string} name @param {string} format @param {GameRecord} body */
async function save(name, format, body) {
  const file = `${name}.${format}`;
  if (format === "json") {
    return saveFile(file, new Blob([JSON.stringify(body)], { type: "application/json" }));
  }
  const sheet = fetchRoute("POST api/export", { query: `format=${format}`, body });
  return saveFile(file, await whileHere(sheet.then((response) => response.blob())));
}
