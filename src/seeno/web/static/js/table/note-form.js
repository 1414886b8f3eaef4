// Writing a guess and a note. What is typed stays on this device until it has been saved.

import { shortName } from "../board/cards.js";
import { ApiError } from "../core/api.js";
import { button, checkbox, field, form, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { attempt, openDialog, redraw, toast } from "../core/page.js";
import { load, save } from "../core/storage.js";
import { t } from "../core/text.js";

/** @typedef {import("./link.js").Link} Link */
/** @typedef {{round: number, turn: number, text: string, guess: string[], shared: boolean}} Draft */

const LONGEST_NOTE = 500;
const DRAFTS_KEPT = 20;

/** @returns {[string, Draft][]} The oldest first. */
function storedDrafts() {
  return load("note-drafts", []);
}

/** @param {Link} link */
function draftKey({ path, table }) {
  return `${path}/${table?.you?.seat}`;
}

/** @param {Link} link @param {Draft | null} draft */
function storeDraft(link, draft) {
  const others = storedDrafts().filter(([key]) => key !== draftKey(link));
  save("note-drafts", draft ? [...others, [draftKey(link), draft]].slice(-DRAFTS_KEPT) : others);
}

/** What this seat has typed and not saved, if any of it can still be kept. @param {Link} link */
export function unsavedNote(link) {
  const draft = storedDrafts().find(([key]) => key === draftKey(link))?.[1];
  return draft && (draft.text.trim() || !isLate(link, draft)) ? draft : null;
}

/** Its turn's cards have been shown. @param {Link} link @param {Draft} draft */
function isLate({ table }, { round, turn }) {
  const board = table?.board;
  return board?.ask !== "card" || board.round !== round || board.turn !== turn;
}

/** @param {Link} link */
export function openNote(link) {
  if (!link.table?.board || !link.table.you) return;
  const { game, seats, board, you } = link.table;
  const names = seats.map(({ name }) => name);
  const highest = facts.games[game].highest_card;
  const draft = unsavedNote(link) ?? {
    round: board.round,
    turn: board.turn,
    text: you.note?.text ?? "",
    guess: seats.map((_, seat) => String(you.note?.guess?.[seat] ?? "")),
    shared: !!you.note?.shared,
  };
  // The fields are drawn with these values throughout, so that a redraw leaves the typing alone.
  const opening = { ...draft };
  /** @type {string | null} */
  let refusal = null;
  /** @param {string} message */
  const refuse = (message) => {
    refusal = message;
    redraw();
  };
  /** @param {Partial<Draft>} changes */
  const change = (changes) => storeDraft(link, Object.assign(draft, changes));

  /** @param {() => void} close */
  function submit(close) {
    const typed = isLate(link, draft) ? null : draft.guess.map((text) => text.normalize("NFKC"));
    const bad = (typed ?? []).findIndex(
      (text) => text && !(/^\d+$/.test(text) && +text && +text <= highest),
    );
    if (bad >= 0) return refuse(t("coach.bad_guess", { name: names[bad], highest }));
    return attempt(async () => {
      const inTime = await send(link, draft, typed);
      storeDraft(link, null);
      close();
      toast(t(inTime ? "coach.note_saved" : "board.note_saved_late"));
    }, refuse);
  }

  /** @param {string} name @param {number} seat */
  const guessField = (name, seat) =>
    seat !== you.seat &&
    field(shortName(name, names), {
      name: `guess${seat}`,
      inputmode: "numeric",
      value: opening.guess[seat],
      disabled: isLate(link, draft),
      oninput: typing((text) => change({ guess: draft.guess.with(seat, text.trim()) })),
    });
  openDialog(
    () => t("coach.note"),
    (close) =>
      form(
        () => submit(close),
        { class: "stack" },
        isLate(link, draft)
          ? h("p.caution", { role: "status" }, t("board.note_late", { n: draft.turn + 1 }))
          : h("p.muted", null, t("coach.note_about")),
        h("div.guess-fields", null, names.map(guessField)),
        field(t("coach.note_text"), {
          name: "text",
          maxlength: LONGEST_NOTE,
          value: opening.text,
          oninput: typing((text) => change({ text })),
        }),
        checkbox(t("coach.note_share"), draft.shared, (shared) => change({ shared })),
        problem(refusal),
        button(t("coach.note_save"), () => {}, { type: "submit", class: "primary" }),
      ),
  );
}

/** @param {(text: string) => void} take */
function typing(take) {
  return (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
    take(event.currentTarget.value);
}

/**
 * The words are kept even if the cards are shown first. Answers whether the guess was in time.
 * @param {Link} link @param {Draft} draft @param {string[] | null} typed Null, if it is too late.
 */
async function send(link, { round, turn, text, shared }, typed) {
  const words = { round, turn, text: text.trim() || null, shared };
  if (typed) {
    const guess = typed.some(Boolean) ? typed.map((number) => Number(number) || null) : null;
    try {
      await link.send("notes", { ...words, guess });
      return true;
    } catch (error) {
      if (!(error instanceof ApiError) || error.code !== "note_too_late") throw error;
    }
  }
  await link.send("notes", words);
  return false;
}
