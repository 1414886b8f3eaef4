// The forms for a change of players: who it is, and the total that they start from.

import { LOOKS } from "../board/cards.js";
import { button, field, problem, select } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { BOXES, letter } from "../widgets/games.js";
import { readScore, scoreField } from "../widgets/scores.js";
import { linesOf } from "./entries.js";

/** @import { Draft, Editing } from "./drafts.js" */
/** @import { Pad, SeatEntry } from "./entries.js" */

/**
 * Null while the draft has no name of its own, or no number.
 * @param {Pad} pad @param {Draft} draft @param {string} id @returns {SeatEntry | null}
 */
export function seatEntryOf(pad, draft, id) {
  const { kind, seat } = draft;
  if (kind === "leave") return { id, kind, seat };
  const score = readScore(draft.score);
  if (score === null && draft.score.trim()) return null;
  if (kind === "return") return { id, kind, seat, score };
  const name = newName(pad, draft);
  return pad.players.includes(name) ? null : { id, kind: "join", name, score: score ?? 0 };
}

/** @param {Pad} pad @param {Draft} draft */
function newName(pad, { name }) {
  return name.trim() || letter(pad.players.length);
}

/** @param {Pad} pad @param {SeatEntry} entry */
export function seatChangeName(pad, entry) {
  const name = entry.kind === "join" ? entry.name : pad.players[entry.seat];
  return t(`pad.${entry.kind}_line`, { name: name ?? t("game.nobody") });
}

/** A starting score in words, with the points that it leaves. @param {Pad} pad @param {number} n */
export function startInWords({ game, count_down_from: from }, n) {
  const score = BOXES[game].hasPrizes ? LOOKS[game].figure(n) : t("game.bullheads", { n });
  return from === null
    ? t("pad.starts_with", { score })
    : t("pad.starts_with_left", { score, left: from - n });
}

/** @param {Editing} editing */
export function joinForm(editing) {
  const { pad, draft, change } = editing;
  const name = newName(pad, draft);
  const hasTurns = linesOf(pad).some(({ entry }) => entry.kind === "turn");
  return h(
    "div.stack.seat-form",
    null,
    field(t("pad.name"), {
      name: "newcomer",
      value: draft.name,
      placeholder: letter(pad.players.length),
      /** @param {{currentTarget: HTMLInputElement}} event */
      oninput: (event) => change({ name: event.currentTarget.value }),
    }),
    pad.players.includes(name) && problem(t("pad.same_name", { name })),
    startingScore(editing, t("pad.start_zero")),
    hasTurns && h("p.muted", null, t("pad.record_by_cards")),
  );
}

/** @param {Editing} editing */
export function returnForm(editing) {
  const { players, playing } = editing.pad;
  const away = [...players.keys()].filter((seat) => !playing.includes(seat));
  const own = t("pad.start_own");
  return h("div.stack.seat-form", null, seatMenu(editing, away), startingScore(editing, own));
}

/** @param {Editing} editing */
export function leaveForm(editing) {
  return h("div.stack.seat-form", null, seatMenu(editing, editing.pad.playing));
}

/** @param {Editing} editing @param {readonly number[]} seats */
function seatMenu({ pad, draft, change }, seats) {
  // An entry that no longer fits still shows whom it names.
  const offered = [...new Set([...seats, draft.seat])].map(
    (seat) => /** @type {const} */ ([seat, pad.players[seat] ?? t("game.nobody")]),
  );
  return select(t("pad.name"), offered, draft.seat, (seat) => change({ seat }));
}

/** @param {Editing} editing @param {string} plain What an empty field means. */
function startingScore({ pad, draft, change, usual }, plain) {
  const { figure } = LOOKS[pad.game];
  /** @param {string} label @param {number} [n] */
  function offer(label, n) {
    const score = String(n ?? "");
    const face = [label, n !== undefined && h("strong", null, figure(n))];
    return button(face, () => change({ score }), { "aria-pressed": draft.score === score });
  }
  const label = t("pad.starting_score");
  const keys = {
    signKey: BOXES[pad.game].hasPrizes,
    placeholder: draft.kind === "join" ? "0" : "",
  };
  const typed = readScore(draft.score);
  return h(
    "fieldset.starting-score",
    null,
    h("legend", null, label),
    h(
      "div.usual-starts",
      null,
      offer(plain),
      usual && offer(t("pad.start_average"), usual.average),
      usual && offer(t("pad.start_last"), usual.last),
    ),
    h(
      "div.score-lines",
      null,
      h("span", null, t("pad.start_other")),
      scoreField(label, draft.score, (score) => change({ score }), keys),
    ),
    h("p.muted", { "aria-live": "polite" }, typed !== null && startInWords(pad, typed)),
  );
}
