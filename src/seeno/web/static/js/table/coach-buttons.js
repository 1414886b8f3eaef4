// The coach beside the Play button: a hint, and a private guess and note.

import { iconButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { openDialog } from "../core/page.js";
import { t } from "../core/text.js";
import { openNote, unsavedNote } from "./note-form.js";

/** @typedef {import("./link.js").Snapshot} Snapshot */
/** @typedef {import("./link.js").Link} Link */

/** @param {Snapshot} table @param {Link} link The seat whose hand is open. */
export function coachButtons(table, link) {
  const { view, you } = link.table ?? {};
  if (!view?.ask || !you || you.seat === null) return [];
  const { seat, note } = you;
  const written = !!(note?.text || note?.guess?.some(Boolean));
  const unsaved = !!unsavedNote(link);
  const label = t(unsaved ? "board.note_unsaved" : written ? "coach.note_written" : "coach.note");
  return [
    table.settings.hints &&
      iconButton("bulb", t("coach.hint"), () => openHint(link, seat), { key: "hint" }),
    view.ask === "card" &&
      iconButton("pencil", label, () => openNote(link), {
        key: "note",
        class: { "note-written": written, "note-unsaved": unsaved },
      }),
  ];
}

/** @param {Link} link @param {number} seat */
async function openHint(link, seat) {
  const step = link.table?.view?.step;
  // Loaded on demand, to keep the table's first load small.
  const { Consultation } = await import("../advice/advice.js");
  const asking = new Consultation(`${link.path}/hint`, { token: link.token });
  openDialog(
    () => t("coach.hint"),
    () =>
      link.table?.view?.step === step ? asking.render(seat) : h("p", null, t("coach.moved_on")),
  );
}
