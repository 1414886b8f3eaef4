// The dialog in which one entry is written or corrected. The server previews each change.

import { ApiError, request } from "../core/api.js";
import { button, form, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { openDialog, redraw } from "../core/page.js";
import { load, randomId, save } from "../core/storage.js";
import { say, t } from "../core/text.js";
import { BOXES } from "../widgets/games.js";
import { isGarbled } from "../widgets/scores.js";
import { draftForm, draftOf, entryOf } from "./drafts.js";
import { byRound, isOpen, isSeatChange, linesOf, padAfter, roundCount, spotAt } from "./entries.js";
import { guessProblem } from "./notes.js";
import { seatChangeName } from "./seat-forms.js";
import { entries, outbox, write } from "./session.js";

/** @import { Session } from "./session.js" */
/** @import { ShownPad } from "../core/shapes.js" */
/** @import { Draft } from "./drafts.js" */
/** @import { Entry, Pad, Spot } from "./entries.js" */

const PREVIEW_PATIENCE_MS = 3000;

/** @param {Pad} pad @param {number} index */
export function roundName(pad, index) {
  return t(`game.round_${pad.game}`, { n: index + 1 });
}

/** @param {Pad} pad @param {Entry[]} written */
export function lastEntryName(pad, written) {
  const last = written.at(-1);
  if (last && isSeatChange(last)) return seatChangeName(padAfter(pad, written), last);
  const round = roundName(pad, roundCount(written) - 1);
  const n = (byRound(written).at(-1)?.length ?? 0) - 1;
  return last?.kind === "turn" ? t("pad.heading_turn", { round, n }) : round;
}

/**
 * Write an entry in the place of `count` others.
 * @param {Session} session @param {Entry["kind"]} kind @param {number} at
 * @param {number} [seat] Of whoever comes back.
 */
export function openEditor(session, kind, at, count = 0, seat = undefined) {
  const written = entries(session);
  const spot = spotAt(written, at, count);
  const old = spot.was[0]?.kind === kind ? spot.was[0] : undefined;
  const id = old?.id ?? randomId();
  if (kind === "deal" && !old && !BOXES[session.pad.game].hasRows) {
    write(session, spot, [{ id, kind, start: [] }]);
    return openEditor(session, "turn", at + 1);
  }
  const blank = /** @type {Entry} */ ({ id, kind });
  const upTo = [...written.slice(0, at), blank];
  const earlier = byRound(upTo).at(-1)?.slice(0, -1) ?? [];
  const pad = padAfter(session.pad, written.slice(0, at));
  const draft = draftOf(pad, kind, old);
  const editor = new Editor(
    session,
    spot,
    id,
    { ...draft, seat: seat ?? draft.seat },
    earlier,
    pad,
  );
  openDialog(
    () => (isSeatChange(blank) ? t(`pad.${blank.kind}_title`) : lastEntryName(session.pad, upTo)),
    (close) => editor.render(close),
  );
  if (kind === "scores" || (kind === "join" && !old))
    document.querySelector("dialog")?.querySelector("input")?.focus();
}

class Editor {
  /** @type {ShownPad | null} */
  preview = null;
  /** The preview that is on its way. @type {Promise<void> | null} */
  asking = null;
  /** Why the server would not take the draft at all. @type {string | null} */
  refusal = null;
  done = false;

  /** @param {Session} session @param {Spot} spot @param {string} id @param {Draft} draft @param {Entry[]} earlier @param {Pad} seated */
  constructor(session, spot, id, draft, earlier, seated) {
    this.seating = { players: seated.players, playing: seated.playing };
    this.session = session;
    this.spot = spot;
    this.id = id;
    this.earlier = earlier;
    // Half-entered cards come back after a reload or a stray tap; a correction that was let go does not.
    const isCorrection = spot.was.some((entry) => !isOpen(entry));
    const isKept = !isCorrection && draft.kind !== "return";
    this.place = isKept ? JSON.stringify([draft.kind, spot]) : null;
    const [place, kept] = load(`pad.${session.code}.draft`, ["", draft]);
    const fits = place === this.place && kept.cards.length === draft.cards.length;
    this.draft = /** @type {Draft} */ (fits ? { ...draft, ...kept } : draft);
    this.ask();
  }

  /** @returns {Pad} */
  get pad() {
    return { ...this.session.pad, ...this.seating };
  }

  get usualStarts() {
    const { pad } = this.session;
    if (outbox(this.session).length) return null;
    return linesOf(pad).find(({ entry }) => entry.id === this.id)?.usual_starts ?? pad.usual_starts;
  }

  get round() {
    return (
      this.preview?.rounds.find(({ lines }) => lines.some(({ entry }) => entry.id === this.id)) ??
      null
    );
  }

  get line() {
    return this.round?.lines.find(({ entry }) => entry.id === this.id) ?? null;
  }

  /** @param {Partial<Draft>} changes */
  keep(changes) {
    this.draft = { ...this.draft, ...changes };
    if (this.place) save(`pad.${this.session.code}.draft`, [this.place, this.draft]);
  }

  /** @param {Partial<Draft>} changes */
  jot = (changes) => {
    this.keep(changes);
    redraw();
  };

  /** @param {Partial<Draft>} changes */
  change = (changes) => {
    this.keep(changes);
    // Only sums may lag behind: an old question about a row must not be answered twice.
    if (this.draft.kind === "turn") this.preview = null;
    this.ask();
    redraw();
    if (!document.activeElement?.closest("dialog")) this.refocus();
  };

  /** The button that had the focus has just gone. */
  refocus() {
    const dialog = document.querySelector("dialog");
    const next = dialog?.querySelector(".pick[tabindex='0'], button.row-line, .primary:enabled");
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }

  ask() {
    const entry = entryOf(this.pad, { ...this.draft, notes: [] }, this.id);
    [this.asking, this.refusal] = [null, null];
    if (!entry || outbox(this.session).length) {
      this.preview = null;
      return;
    }
    const body = { ...this.spot, id: randomId(), now: [entry] };
    const call = { ...this.session.call, body, patience: PREVIEW_PATIENCE_MS };
    /** @type {Promise<void>} */
    const asking = request("POST api/pads/{code}/preview", call)
      .catch((error) => {
        if (!(error instanceof ApiError)) throw error;
        // A bad name is best mended here. Anything else can wait in the outbox.
        if (entry.kind === "join" && error.status === 400 && this.asking === asking)
          this.refusal = error.message;
        return null;
      })
      .then((preview) => {
        if (this.asking !== asking) return;
        [this.preview, this.asking] = [preview, null];
        redraw();
      });
    this.asking = asking;
  }

  /** @param {() => void} close @param {{open: boolean}} [more] */
  async save(close, more) {
    const unseen = this.asking;
    await unseen;
    const entry = entryOf(this.pad, this.draft, this.id);
    // Nobody saves a misfit without having seen why it is one.
    if (!entry || this.refusal || (unseen && this.line?.status === "misfit")) return;
    if (this.place) save(`pad.${this.session.code}.draft`, null);
    this.finish(close, [{ ...entry, ...more }]);
  }

  /** @param {() => void} close @param {Entry[]} now */
  finish(close, now) {
    if (this.done) return;
    this.done = true;
    close();
    if (JSON.stringify(now) !== JSON.stringify(this.spot.was)) write(this.session, this.spot, now);
  }

  /** @param {() => void} close */
  render(close) {
    const { draft, change, jot, earlier, line, round, pad, usualStarts: usual } = this;
    const asksForRow = typeof line?.chooser === "number";
    return form(
      () => this.save(close),
      { class: "editor" },
      draftForm({ pad, draft, change, jot, earlier, line, round, usual }),
      h("div.editor-foot", null, this.remarks(asksForRow), this.saveButtons(close, asksForRow)),
      this.otherActions(close),
    );
  }

  /** @param {boolean} asksForRow */
  remarks(asksForRow) {
    const { line, preview, spot, draft } = this;
    const { pad } = this.session;
    const said = line?.say.map(say).join(" ") ?? "";
    const misfit = line?.status === "misfit";
    const newlyFlagged = preview && !misfit ? preview.flagged - pad.flagged : 0;
    const replaced = spot.was.length - 1;
    const tapped =
      draft.kind === "taken" && BOXES[pad.game].hasPrizes ? draft.taken.flat().length : 0;
    const untapped = tapped && facts.prizes.length - tapped;
    return h(
      "div.remarks",
      { role: "status" },
      [...draft.typed, draft.score].some(isGarbled) && problem(t("referee.whole_numbers")),
      problem(this.refusal),
      guessProblem(pad, draft.notes),
      misfit && !asksForRow ? problem(said) : !!said && h("p.decision", null, said),
      untapped > 0 && h("p.muted", null, t("pad.untapped", { n: untapped })),
      newlyFlagged > 0 && h("p.caution", null, t("pad.would_flag", { n: newlyFlagged })),
      replaced > 0 && h("p.caution", null, t("pad.replaces_turns", { n: replaced })),
    );
  }

  /** @param {() => void} close @param {boolean} asksForRow */
  saveButtons(close, asksForRow) {
    const disabled = !entryOf(this.pad, this.draft, this.id) || !!this.refusal;
    const misfit = this.line?.status === "misfit";
    const piles = this.draft.kind === "taken";
    const mayStayOpen = piles && this.spot.before === null;
    const label = t(misfit ? "pad.save_anyway" : mayStayOpen ? "pad.save_over" : "pad.save");
    const props = { type: "submit", disabled, class: { primary: !misfit } };
    const keepOpen = button(t("pad.save_open"), () => this.save(close, { open: true }), {
      disabled,
    });
    return (
      !asksForRow &&
      h("div.actions", null, mayStayOpen && keepOpen, h("button.button", props, label))
    );
  }

  /** @param {() => void} close */
  otherActions(close) {
    const [old] = this.spot.was;
    if (old?.kind !== this.draft.kind || old.kind === "deal") return null;
    const { session } = this;
    function insertBefore() {
      const at = entries(session).findIndex(({ id }) => id === old.id);
      close();
      openEditor(session, "turn", at);
    }
    // To remove any but the last who joined would move the others to another's seat.
    const lastJoin = entries(session).findLast(({ kind }) => kind === "join");
    if (old.kind === "join" && old.id !== lastJoin?.id) return null;
    const remove = () => this.finish(close, []);
    return h(
      "div.actions",
      null,
      old.kind === "turn" && button(t("pad.insert_before"), insertBefore, { class: "quiet" }),
      button(t("pad.remove"), remove, { class: "quiet", icon: "trash" }),
    );
  }
}
