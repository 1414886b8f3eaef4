// The coach beside the Play button: a hint, and a private guess and note.

import { button, checkbox, field, form, iconButton, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { attempt, openDialog, redraw, toast } from "../core/page.js";
import { t } from "../core/text.js";

/** @typedef {import("../table/link.js").Snapshot} Snapshot */
/** @typedef {import("../table/link.js").Link} Link */

const LONGEST_NOTE = 500;

/** @param {Snapshot} table @param {Link} link The seat whose hand is open. */
export function coachButtons(table, link) {
  const { view, you } = link.table ?? {};
  if (!view?.ask || !you || you.seat === null) return [];
  const { seat, note } = you;
  const written = !!(note?.text || note?.guess?.some(Boolean));
  return [
    table.settings.hints &&
      iconButton("bulb", t("coach.hint"), () => openHint(link, seat), { key: "hint" }),
    view.ask === "card" &&
      iconButton(
        "pencil",
        t(written ? "coach.note_written" : "coach.note"),
        () => openNote(table, link, seat),
        { key: "note", class: { "note-written": written } },
      ),
  ];
}

/** @param {Link} link @param {number} seat */
async function openHint(link, seat) {
  const step = link.table?.view?.step;
  // Loaded on demand, to keep the table's first load small.
  const { Consultation } = await import("./advice.js");
  const asking = new Consultation(`${link.path}/hint`, { token: link.token });
  openDialog(
    () => t("coach.hint"),
    () =>
      link.table?.view?.step === step ? asking.render(seat) : h("p", null, t("coach.moved_on")),
  );
}

/** @param {Snapshot} table @param {Link} link @param {number} seat */
function openNote({ game, seats, board }, link, seat) {
  const old = link.table?.you?.note ?? {};
  const highest = game === "nimmt" ? facts.bullheads.length - 1 : facts.numbers.length;
  let shared = !!old.shared;
  /** @type {string | null} */
  let refusal = null;
  /** @param {string} message */
  const refuse = (message) => {
    refusal = message;
    redraw();
  };

  /** @param {Record<string, string>} fields @param {() => void} close */
  async function save(fields, close) {
    const typed = seats.map((_, other) => (fields[`guess${other}`] ?? "").normalize("NFKC").trim());
    const bad = typed.findIndex(
      (text) => text && !(/^\d+$/.test(text) && +text && +text <= highest),
    );
    if (bad >= 0) return refuse(t("coach.bad_guess", { name: seats[bad].name, highest }));
    const body = {
      round: board?.round,
      turn: board?.turn,
      guess: typed.some(Boolean) ? typed.map((text) => Number(text) || null) : null,
      text: fields.text.trim() || null,
      shared,
    };
    return attempt(async () => {
      await link.send("notes", body);
      close();
      setTimeout(() => toast(t("coach.note_saved")));
    }, refuse);
  }

  /** @param {{name: string}} other @param {number} index */
  const guess = ({ name }, index) =>
    index !== seat &&
    field(name, { name: `guess${index}`, inputmode: "numeric", value: old.guess?.[index] ?? "" });
  openDialog(
    () => t("coach.note"),
    (close) =>
      form(
        (fields) => save(fields, close),
        { class: "stack" },
        h("p.muted", null, t("coach.note_about")),
        h("div.guess-fields", null, seats.map(guess)),
        field(t("coach.note_text"), { name: "text", maxlength: LONGEST_NOTE, value: old.text }),
        checkbox(t("coach.note_share"), shared, (on) => {
          shared = on;
        }),
        problem(refusal),
        button(t("coach.note_save"), () => {}, { type: "submit", class: "primary" }),
      ),
  );
}
