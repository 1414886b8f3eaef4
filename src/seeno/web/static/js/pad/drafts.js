// The form for each kind of entry. A draft is an entry that may still have gaps.

import {
  avatar,
  bullCard,
  cardSlot,
  playerName,
  prizeCard,
  score,
  shortName,
} from "../board/cards.js";
import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { toast } from "../core/page.js";
import { signed, t } from "../core/text.js";
import { BOXES, ROWS } from "../widgets/games.js";
import { picker, toggled } from "../widgets/picker.js";
import { cardOrSlot, rowList, slot, slotLine } from "../widgets/pieces.js";
import { enterMovesOn, readScore, scoreField } from "../widgets/scores.js";
import { linesOf, notesOf } from "./entries.js";
import { noteForm, readNotes, typedNotes } from "./notes.js";
import { joinForm, leaveForm, returnForm, seatEntryOf } from "./seat-forms.js";

/** @import { PadLine, PadRound, UsualStarts } from "../core/shapes.js" */
/** @import { Entry, Pad } from "./entries.js" */

/**
 * @typedef {object} Draft
 * @property {Entry["kind"]} kind
 * @property {string[]} typed
 * @property {number[][]} taken
 * @property {(number | null)[]} start
 * @property {number | null} prize
 * @property {(number | null)[]} cards
 * @property {number[]} take
 * @property {number | null} aim The seat that the next tap is for, or PRIZE.
 * @property {import("./notes.js").TypedNote[]} notes By seat.
 * @property {number} writer The seat whose note is shown.
 * @property {string} name Of someone who joins.
 * @property {number} seat Of someone who leaves or comes back.
 * @property {string} score A starting score, as typed.
 */

/**
 * @typedef {object} Editing
 * @property {Pad} pad With the players as they are at this entry.
 * @property {Draft} draft
 * @property {(changes: Partial<Draft>) => unknown} change
 * @property {(changes: Partial<Draft>) => unknown} jot For what cannot alter the result.
 * @property {Entry[]} earlier The entries of this round before the draft.
 * @property {PadLine | null} line What the server makes of the draft.
 * @property {PadRound | null} round
 * @property {UsualStarts | null} usual Unknown while earlier entries wait to be sent.
 */

const PRIZE = -1;

/** @param {Pad} pad @param {Entry["kind"]} kind @param {Entry} [entry] @returns {Draft} */
export function draftOf(pad, kind, entry) {
  /** @template T @param {readonly (T | null)[]} written */
  const bySeat = (written) =>
    pad.players.map((_, seat) => (pad.playing.includes(seat) ? (written[seat] ?? null) : null));
  const turn = entry?.kind === "turn" ? entry : null;
  const first = kind === "turn" && BOXES[pad.game].hasPrizes ? PRIZE : pad.playing[0];
  return {
    kind,
    typed: bySeat(entry?.kind === "scores" ? entry.scores : []).map((n) => String(n ?? "")),
    taken: bySeat(entry?.kind === "taken" ? entry.taken : []).map((pile) => pile ?? []),
    start: ROWS.map((row) => (entry?.kind === "deal" && entry.start?.[row]) || null),
    prize: turn?.prize ?? null,
    cards: bySeat(turn?.cards ?? []),
    take: turn?.take ?? [],
    aim: turn ? null : first,
    notes: typedNotes(pad, notesOf(entry)),
    writer: notesOf(entry)[0]?.seat ?? pad.playing[0],
    name: entry?.kind === "join" ? entry.name : "",
    seat: entry && "seat" in entry ? entry.seat : 0,
    score: startAsTyped(entry),
  };
}

/** A newcomer's 0 is the empty field. @param {Entry} [entry] */
function startAsTyped(entry) {
  if (entry?.kind === "join") return String(entry.score || "");
  return entry?.kind === "return" ? String(entry.score ?? "") : "";
}

/**
 * The entry that a draft makes, or null while it has gaps.
 * @param {Pad} pad
 * @param {Draft} draft
 * @param {string} id
 * @returns {Entry | null}
 */
export function entryOf(pad, draft, id) {
  const { kind, typed, taken, start, prize, cards, take, notes } = draft;
  /** @template T @param {T[]} bySeat */
  const seated = (bySeat) => bySeat.map((own, seat) => (pad.playing.includes(seat) ? own : null));
  if (kind === "join" || kind === "leave" || kind === "return") return seatEntryOf(pad, draft, id);
  if (kind === "taken")
    return taken.flat().length ? { id, kind, taken: seated(taken), open: false } : null;
  if (kind === "deal") return start.includes(null) ? null : { id, kind, start: start.map(Number) };
  if (kind === "turn") {
    const written = readNotes(pad, notes);
    if (firstGap(pad, cards) !== null || lacksPrize(pad, prize) || !written) return null;
    const turn = { id, kind, cards: seated(cards), prize, take };
    return written.length ? { ...turn, notes: written } : turn;
  }
  const scores = typed.map((text) => (text.trim() ? readScore(text) : 0));
  const whole = typed.some((text) => text.trim()) && !scores.includes(null);
  return whole ? { id, kind, scores: seated(scores) } : null;
}

/** The first seat at the table that has no card yet. @param {Pad} pad @param {(number | null)[]} cards */
function firstGap(pad, cards) {
  return pad.playing.find((seat) => cards[seat] === null) ?? null;
}

/** @param {Pad} pad @param {number | null} prize */
function lacksPrize(pad, prize) {
  return BOXES[pad.game].hasPrizes && prize === null;
}

/** @param {Editing} editing */
export function draftForm(editing) {
  const forms = {
    scores: scoresForm,
    taken: takenForm,
    deal: dealForm,
    turn: turnForm,
    join: joinForm,
    leave: leaveForm,
    return: returnForm,
  };
  return forms[editing.draft.kind](editing);
}

/** @param {string} name @param {number} seat */
export function who(name, seat) {
  return h("span.who", null, avatar(name, seat), playerName(name));
}

/** @param {readonly number[]} pot */
export function carriedCards(pot) {
  return pot.length > 0 && h("div.cluster.carried", null, t("pad.carried"), pot.map(prizeCard));
}

/** @param {string} question */
function prompt(question) {
  return h("div.prompt", null, h("h3", { "aria-live": "polite" }, question));
}

/** @param {Editing} editing */
function scoresForm({ pad, draft, change }) {
  const { game, players, playing } = pad;
  const keys = { signKey: BOXES[game].hasPrizes, plusKey: true, placeholder: "0" };
  const lines = playing.map((seat) => {
    const name = players[seat];
    /** @param {string} text */
    const type = (text) => change({ typed: draft.typed.with(seat, text) });
    return [who(name, seat), scoreField(name, draft.typed[seat], type, keys)];
  });
  return h("div.score-lines", { onkeydown: enterMovesOn }, lines);
}

/** @param {Editing} editing */
function takenForm({ pad, draft, change, line, round }) {
  const { game, players, playing } = pad;
  const box = BOXES[game];
  const active = draft.aim ?? playing[0];
  /** @param {number} card */
  const owner = (card) => draft.taken.findIndex((pile) => pile.includes(card));
  const seats = playing.map((seat) => {
    const name = players[seat];
    const sums = line && round?.plus && round.minus && [round.plus[seat], round.minus[seat]];
    const points = line?.points?.[seat];
    return h(
      "button.pile",
      { type: "button", "aria-pressed": seat === active, onclick: () => change({ aim: seat }) },
      h("span.who", null, avatar(name, seat), shortName(name, players)),
      h(
        "span.pile-sum",
        null,
        box.hasPrizes && h("small", null, sums ? sums.map(signed).join(" / ") : ""),
        points === undefined
          ? t("pad.cards", { n: draft.taken[seat].length })
          : score(game, points),
      ),
    );
  });
  /** @param {number} card */
  function pick(card) {
    const name = players[owner(card)];
    if (name && owner(card) !== active) return toast(t("pad.taken_already", { name }));
    return change({ taken: draft.taken.with(active, toggled(draft.taken[active], card)) });
  }
  /** @param {number} card */
  function markOf(card) {
    const seat = owner(card);
    if (seat < 0) return { chosen: false };
    const name = players[seat];
    const label = t("pad.taken_by", { name, card: box.hasPrizes ? signed(card) : card });
    return { chosen: seat === active, used: seat !== active, label, badge: avatar(name, seat) };
  }
  const question = t("pad.ask_taken", { name: players[active] });
  const cards = picker(box.taken, question, pick, markOf, { highest: pad.highest_card });
  return [h("div.piles", null, seats), prompt(question), cards];
}

/** @param {Editing} editing */
function dealForm({ pad, draft: { start }, change }) {
  const places = start.map((card) => (card ? bullCard(card) : cardSlot()));
  /** @param {number} card */
  function pick(card) {
    // A card tapped off leaves its row open: later row choices count on the rows' order.
    if (start.includes(card)) return change({ start: start.with(start.indexOf(card), null) });
    if (!start.includes(null)) return toast(t("pad.start_full"));
    return change({ start: start.with(start.indexOf(null), card) });
  }
  const question = t("pad.ask_start");
  return [
    h("div.position.felt", null, h("div.cards", null, places)),
    prompt(question),
    picker("bulls", question, pick, (card) => ({ chosen: start.includes(card) }), {
      highest: pad.highest_card,
    }),
  ];
}

/** @param {Editing} editing */
function turnForm(editing) {
  const { pad, draft, change } = editing;
  const { game, players, playing } = pad;
  const before = editing.earlier.at(-1);
  const carried = linesOf(pad).find(({ entry }) => entry.id === before?.id)?.pot ?? [];
  const prize = draft.prize !== null && prizeCard(draft.prize);
  const slots = playing.map((seat) =>
    slot(
      shortName(players[seat], players),
      cardOrSlot(game, draft.cards[seat], seat),
      draft.aim === seat,
      () => change({ aim: seat }),
    ),
  );
  const prizeSlot = slot(h("span", null, t("pad.prize")), prize, draft.aim === PRIZE, () =>
    change({ aim: PRIZE }),
  );
  const places = BOXES[game].hasPrizes ? [prizeSlot, ...slots] : slots;
  return [
    h("div.position.felt", null, carriedCards(carried), slotLine(places, players)),
    draft.aim === null ? wholeTurn(editing) : turnPicker(editing, draft.aim),
    noteForm(editing),
  ];
}

/** @param {Editing} editing @param {number} aim */
function turnPicker({ pad, draft, change, earlier }, aim) {
  const { game, players } = pad;
  /** @param {number} card */
  function pick(card) {
    const prize = aim === PRIZE ? card : draft.prize;
    const cards = aim === PRIZE ? draft.cards : draft.cards.with(aim, card);
    const gap = firstGap(pad, cards);
    return change({ prize, cards, take: [], aim: lacksPrize(pad, prize) ? PRIZE : gap });
  }
  const used = usedCards(pad, draft, earlier, aim);
  const current = aim === PRIZE ? draft.prize : draft.cards[aim];
  /** @param {number} card */
  const markOf = (card) => ({ chosen: card === current, used: used.includes(card) });
  if (aim === PRIZE)
    return [prompt(t("pad.ask_prize")), picker("prizes", t("pad.ask_prize"), pick, markOf)];
  const question = t("referee.ask_replace", { name: players[aim] });
  const more = { seat: aim, highest: pad.highest_card };
  return [prompt(question), picker(BOXES[game].played, question, pick, markOf, more)];
}

/**
 * The cards that cannot be the one asked for.
 * @param {Pad} pad
 * @param {Draft} draft
 * @param {Entry[]} earlier
 * @param {number} aim
 */
function usedCards(pad, draft, earlier, aim) {
  const turns = earlier.filter((entry) => entry.kind === "turn");
  if (aim === PRIZE) return turns.map((turn) => turn.prize);
  // Number cards come in one set for each player. All other cards come from one deck.
  if (BOXES[pad.game].played === "numbers") return turns.map((turn) => turn.cards[aim]);
  return [
    ...earlier.flatMap((entry) => (entry.kind === "deal" ? entry.start : [])),
    ...turns.flatMap((turn) => turn.cards),
    ...draft.cards.toSpliced(aim, 1),
  ];
}

/** @param {Editing} editing */
function wholeTurn({ draft, change, line }) {
  const asked = typeof line?.chooser === "number";
  /** @param {number} row */
  const take = (row) => change({ take: [...draft.take, row] });
  const again = button(t("referee.choose_again"), () => change({ take: [] }), { icon: "again" });
  return [
    line?.rows && rowList(line.rows, asked ? take : undefined),
    draft.take.length > 0 && again,
    !asked && h("p.muted", null, t("pad.ask_done")),
  ];
}
