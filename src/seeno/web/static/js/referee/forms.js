// Entering a position: the cards on the felt, and what to tap next.

import { avatar, bullCard, cardSlot, playerName, prizeCard, shortName } from "../board/cards.js";
import { button, checkbox, choice, iconButton } from "../core/controls.js";
import { h, withProps } from "../core/dom.js";
import { facts, GAMES } from "../core/facts.js";
import { toast } from "../core/page.js";
import { t } from "../core/text.js";
import { picker, toggled } from "../widgets/picker.js";
import { bestPrizeMenu, cardOrSlot, rowName, slot, slotLine } from "../widgets/pieces.js";
import { enterMovesOn, scoreField } from "../widgets/scores.js";
import { aim, change, desk, turnTo } from "./desk.js";
import { namedSeats, nameOf, ROWS, request } from "./position.js";

/** @typedef {import("../core/dom.js").Child} Child */

export function geierForm() {
  const { pot, cards, lastTurn } = desk.position;
  const { seat = cards.length } = desk.target;
  const askPot = t("referee.ask_pot");
  const askNumber = seat < cards.length ? askReplace(seat) : t("referee.ask_numbers");
  const inPot = h("div.cards", null, pot.length ? pot.map(prizeCard) : cardSlot());
  return [
    h(
      "div.position.felt.side-by-side",
      null,
      h("div.slot", null, inPot, h("span", null, t("referee.pot"))),
      playedSlots(seat),
    ),
    prompt(askPot),
    picker(
      "prizes",
      askPot,
      (prize) => change({ pot: toggled(pot, prize) }),
      (prize) => ({ chosen: pot.includes(prize) }),
    ),
    prompt(askNumber, seat < cards.length && removeButton(seat)),
    picker("numbers", askNumber, (number) => play(number, seat), undefined, seat),
    desk.ruling?.taker === null || lastTurn
      ? checkbox(t("referee.last_turn"), lastTurn, (on) => change({ lastTurn: on }))
      : null,
  ];
}

export function nimmtForm() {
  const { rows, cards } = desk.position;
  const { row, seat } = desk.target;
  const lines = ROWS.map((index) =>
    h(
      "button.row-line",
      { type: "button", "aria-pressed": row === index, onclick: () => aim({ row: index }) },
      rowName(index),
      h("span.cards", null, rows[index].length ? rows[index].map(bullCard) : cardSlot()),
    ),
  );
  const picking = row !== undefined || seat !== undefined;
  const felt = h(
    "div.position.felt",
    { class: { picking } },
    h("div.row-list", null, lines),
    playedSlots(seat),
  );
  if (!picking) return felt;

  const chosen = row === undefined ? cards : rows[row];
  const onTable = [...rows.flat(), ...cards];
  const [question, onward] = nimmtPrompt();
  /** @param {number} card */
  function pick(card) {
    if (onTable.includes(card) && !chosen.includes(card)) {
      return toast(t("referee.on_table", { card }));
    }
    if (row !== undefined) return putInRow(card, row);
    return cards.includes(card) ? removeSeat(cards.indexOf(card)) : play(card, seat ?? 0);
  }
  /** @param {number} card */
  const markOf = (card) => ({
    chosen: chosen.includes(card),
    used: onTable.includes(card) && !chosen.includes(card),
  });
  return [felt, prompt(question, onward), picker("bulls", question, pick, markOf)];
}

/** @returns {[string, Child]} */
function nimmtPrompt() {
  const { cards } = desk.position;
  const { row, seat = cards.length } = desk.target;
  if (row !== undefined) {
    const label = t(row + 1 in ROWS ? "referee.next_row" : "referee.to_played");
    return [t("referee.ask_row", { n: row + 1 }), button(label, () => aim(after(row)))];
  }
  if (seat < cards.length) return [askReplace(seat), removeButton(seat)];
  const ready = { class: { primary: !!request(desk.position) } };
  return [t("referee.ask_cards"), button(t("referee.see_ruling"), showRuling, ready)];
}

function showRuling() {
  if (request(desk.position)) aim({});
  document.getElementById("ruling")?.focus();
}

/** @param {number} row */
function after(row) {
  return row + 1 in ROWS ? { row: row + 1 } : { seat: desk.position.cards.length };
}

/** @param {number} card @param {number} row */
function putInRow(card, row) {
  const { rows } = desk.position;
  const cards = toggled(rows[row], card).sort((a, b) => a - b);
  if (cards.length > facts.row_limit) return toast(t("referee.row_full", { n: facts.row_limit }));
  const target = cards.length === facts.row_limit ? after(row) : desk.target;
  return change({ rows: rows.with(row, cards) }, target);
}

/** @param {number} card @param {number} seat */
function play(card, seat) {
  const cards = [...desk.position.cards];
  if (seat >= mostSeats()) return toast(t("referee.table_full", { n: mostSeats() }));
  cards[seat] = card;
  return change({ cards }, { seat: cards.length });
}

function mostSeats() {
  return facts.games[desk.position.game].seats[1];
}

/** @param {number} seat */
function removeSeat(seat) {
  const { cards, totals, best, names, question } = desk.position;
  /** @template T @param {T[]} list */
  const without = (list) => list.filter((_, index) => index !== seat);
  if (question === "tie") {
    return change({ totals: without(totals), best: without(best), names: without(names) });
  }
  // The last card is taken off to be tapped again, so its player keeps their name.
  const kept = seat === cards.length - 1 ? names : without(names);
  return change({ cards: without(cards), names: kept }, { seat: cards.length - 1 });
}

/** @param {number | undefined} active */
function playedSlots(active) {
  const { position, ruling, asking } = desk;
  const next = position.cards.length;
  const count = Math.min(Math.max(next + 1, namedSeats(position)), mostSeats());
  const names = Array.from({ length: count }, (_, seat) => nameOf(position, seat));
  const slots = names.map((_, seat) => {
    const card = cardOrSlot(position.game, position.cards[seat], seat);
    const place = slot(shortName(names[seat], names), card, seat === active, () =>
      aim({ seat: Math.min(seat, next) }),
    );
    const out = !asking && ruling?.left_out?.includes(seat);
    return withProps(place, { class: { out, taker: !asking && ruling?.taker === seat } });
  });
  return slotLine(slots, names);
}

/** @param {number} seat */
function askReplace(seat) {
  return t("referee.ask_replace", { name: nameOf(desk.position, seat) });
}

/** @param {number} seat */
function removeButton(seat) {
  const label = t("referee.remove_player", { name: nameOf(desk.position, seat) });
  return iconButton("trash", label, () => removeSeat(seat), { disabled: tooFewToRemove() });
}

function tooFewToRemove() {
  const { game, question, totals } = desk.position;
  return question === "tie" && totals.length <= facts.games[game].seats[0];
}

/** @param {string} question @param {Child} [action] */
function prompt(question, action) {
  return h("div.prompt", null, h("h2", { "aria-live": "polite" }, question), action);
}

export function tieForm() {
  const { game, totals } = desk.position;
  const games = GAMES.map((id) => /** @type {const} */ ([id, t(`game.${id}`)]));
  const geier = game === "geier";
  const lines = totals.map((text, seat) => {
    const name = nameOf(desk.position, seat);
    /** @param {string} typed */
    const type = (typed) => change({ totals: totals.with(seat, typed) });
    return h(
      "div.tie-line",
      { key: seat },
      h("span.who", null, avatar(name, seat), !!desk.position.names[seat] && playerName(name)),
      scoreField(t("referee.total", { name }), text, type, { signKey: geier }),
      geier && bestPrizeMenu(name, desk.position.best[seat], (prize) => nameBest(seat, prize)),
      removeButton(seat),
    );
  });
  const heads = ["", t("referee.totals"), ...(geier ? [t("referee.best")] : []), ""];
  const more = { icon: /** @type {const} */ ("plus"), disabled: totals.length >= mostSeats() };
  return [
    choice(t("referee.game"), games, game, (id) => turnTo(id, "tie")),
    h(
      "div.tie-grid",
      {
        class: { "with-best": geier, named: namedSeats(desk.position) > 0 },
        onkeydown: enterMovesOn,
      },
      heads.map((head) => h("span.muted", { "aria-hidden": true }, head)),
      lines,
    ),
    button(t("referee.add_player"), () => change({ totals: [...totals, ""] }), more),
  ];
}

/** @param {number} seat @param {number | null} prize */
function nameBest(seat, prize) {
  const { best, totals } = desk.position;
  return change({
    best: totals.map((_, other) => (other === seat ? prize : (best[other] ?? null))),
  });
}
