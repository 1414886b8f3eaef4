// Entering a position: the cards on the felt, and what to tap next.

import { avatar, bullCard, cardSlot, playerName, prizeCard, shortName } from "../board/cards.js";
import { button, checkbox, choice, iconButton } from "../core/controls.js";
import { h, withProps } from "../core/dom.js";
import { facts, GAMES } from "../core/facts.js";
import { toast } from "../core/page.js";
import { t } from "../core/text.js";
import { BOXES, ROWS } from "../widgets/games.js";
import { picker, toggled } from "../widgets/picker.js";
import { bestPrizeMenu, cardOrSlot, rowName, slot, slotLine } from "../widgets/pieces.js";
import { enterMovesOn, scoreField } from "../widgets/scores.js";
import { aim, change, turnTo } from "./desk.js";
import { hasMarker, markedRow, missing, namedSeats, nameOf } from "./position.js";

/** @import { Desk } from "./desk.js" */
/** @import { Child } from "../core/dom.js" */

/** @param {Desk} desk */
export function geierForm(desk) {
  const { pot, cards, lastTurn } = desk.position;
  const { seat = cards.length } = desk.target;
  const askPot = t("referee.ask_pot");
  const askNumber = seat < cards.length ? askReplace(desk, seat) : t("referee.ask_numbers");
  const inPot = h("div.cards", null, pot.length ? pot.map(prizeCard) : cardSlot());
  return [
    h(
      "div.position.felt.side-by-side",
      null,
      h("div.slot", null, inPot, h("span", null, t("referee.pot"))),
      playedSlots(desk, seat),
    ),
    prompt(askPot),
    picker(
      "prizes",
      askPot,
      (prize) => change(desk, { pot: toggled(pot, prize) }),
      (prize) => ({ chosen: pot.includes(prize) }),
    ),
    prompt(askNumber, seat < cards.length && removeButton(desk, seat)),
    picker("numbers", askNumber, (number) => play(desk, number, seat), undefined, { seat }),
    desk.ruling?.taker === null || lastTurn
      ? checkbox(t("referee.last_turn"), lastTurn, (on) => change(desk, { lastTurn: on }))
      : null,
  ];
}

/** @param {Desk} desk */
export function nimmtForm(desk) {
  const { rows, cards } = desk.position;
  const { row, seat } = desk.target;
  const lines = ROWS.map((index) =>
    h(
      "button.row-line",
      { type: "button", "aria-pressed": row === index, onclick: () => aim(desk, { row: index }) },
      rowName(index),
      h("span.cards", null, rows[index].length ? rows[index].map(bullCard) : cardSlot()),
      markedRow(desk.position) === index && h("span.marker-tag", null, t("referee.marker")),
    ),
  );
  const picking = row !== undefined || seat !== undefined;
  const felt = h(
    "div.position.felt",
    { class: { picking } },
    h("div.row-list", null, lines),
    playedSlots(desk, seat),
  );
  if (!picking) return [felt, markerChoice(desk)];

  const chosen = row === undefined ? cards : rows[row];
  const onTable = [...rows.flat(), ...cards];
  const [question, onward] = nimmtPrompt(desk);
  /** @param {number} card */
  function pick(card) {
    if (onTable.includes(card) && !chosen.includes(card)) {
      return toast(t("referee.on_table", { card }));
    }
    if (row !== undefined) return putInRow(desk, card, row);
    return cards.includes(card)
      ? removeSeat(desk, cards.indexOf(card))
      : play(desk, card, seat ?? 0);
  }
  /** @param {number} card */
  const markOf = (card) => ({
    chosen: chosen.includes(card),
    used: onTable.includes(card) && !chosen.includes(card),
  });
  return [
    felt,
    markerChoice(desk),
    prompt(question, onward),
    picker("bulls", question, pick, markOf),
  ];
}

/** @param {Desk} desk */
function markerChoice(desk) {
  const rows = ROWS.map((row) => /** @type {const} */ ([row, t("game.row", { n: row + 1 })]));
  const { position } = desk;
  return (
    hasMarker(position) &&
    choice(t("referee.ask_marker"), rows, position.marker, (marker) => change(desk, { marker }))
  );
}

/** @param {Desk} desk @returns {[string, Child]} */
function nimmtPrompt(desk) {
  const { cards } = desk.position;
  const { row, seat = cards.length } = desk.target;
  if (row !== undefined) {
    const label = t(row + 1 in ROWS ? "referee.next_row" : "referee.to_played");
    return [t("referee.ask_row", { n: row + 1 }), button(label, () => aim(desk, after(desk, row)))];
  }
  if (seat < cards.length) return [askReplace(desk, seat), removeButton(desk, seat)];
  const ready = { class: { primary: !missing(desk.position) } };
  return [t("referee.ask_cards"), button(t("referee.see_ruling"), () => showRuling(desk), ready)];
}

/** @param {Desk} desk */
function showRuling(desk) {
  if (!missing(desk.position)) aim(desk, {});
  document.getElementById("ruling")?.focus();
}

/** @param {Desk} desk @param {number} row */
function after(desk, row) {
  return row + 1 in ROWS ? { row: row + 1 } : { seat: desk.position.cards.length };
}

/** @param {Desk} desk @param {number} card @param {number} row */
function putInRow(desk, card, row) {
  const { rows } = desk.position;
  const cards = toggled(rows[row], card).sort((a, b) => a - b);
  if (cards.length > facts.row_limit) return toast(t("referee.row_full", { n: facts.row_limit }));
  const target = cards.length === facts.row_limit ? after(desk, row) : desk.target;
  return change(desk, { rows: rows.with(row, cards) }, target);
}

/** @param {Desk} desk @param {number} card @param {number} seat */
function play(desk, card, seat) {
  const cards = [...desk.position.cards];
  if (seat >= mostSeats(desk)) return toast(t("referee.table_full", { n: mostSeats(desk) }));
  cards[seat] = card;
  return change(desk, { cards }, { seat: cards.length });
}

/** @param {Desk} desk */
function mostSeats(desk) {
  return facts.games[desk.position.game].seats[1];
}

/** @param {Desk} desk @param {number} seat */
function removeSeat(desk, seat) {
  const { cards, totals, best, names, question } = desk.position;
  /** @template T @param {T[]} list */
  const without = (list) => list.filter((_, index) => index !== seat);
  if (question === "tie") {
    return change(desk, { totals: without(totals), best: without(best), names: without(names) });
  }
  // The last card is taken off to be tapped again, so its player keeps their name.
  const kept = seat === cards.length - 1 ? names : without(names);
  return change(desk, { cards: without(cards), names: kept }, { seat: cards.length - 1 });
}

/** @param {Desk} desk @param {number | undefined} active */
function playedSlots(desk, active) {
  const { position, ruling, asking } = desk;
  const next = position.cards.length;
  const count = Math.min(Math.max(next + 1, namedSeats(position)), mostSeats(desk));
  const names = Array.from({ length: count }, (_, seat) => nameOf(position, seat));
  const slots = names.map((_, seat) => {
    const card = cardOrSlot(position.game, position.cards[seat], seat);
    const place = slot(shortName(names[seat], names), card, seat === active, () =>
      aim(desk, { seat: Math.min(seat, next) }),
    );
    const out = !asking && ruling?.left_out?.includes(seat);
    return withProps(place, { class: { out, taker: !asking && ruling?.taker === seat } });
  });
  return slotLine(slots, names);
}

/** @param {Desk} desk @param {number} seat */
function askReplace(desk, seat) {
  return t("referee.ask_replace", { name: nameOf(desk.position, seat) });
}

/** @param {Desk} desk @param {number} seat */
function removeButton(desk, seat) {
  const label = t("referee.remove_player", { name: nameOf(desk.position, seat) });
  return iconButton("trash", label, () => removeSeat(desk, seat), {
    disabled: tooFewToRemove(desk),
  });
}

/** @param {Desk} desk */
function tooFewToRemove(desk) {
  const { game, question, totals } = desk.position;
  return question === "tie" && totals.length <= facts.games[game].seats[0];
}

/** @param {string} question @param {Child} [action] */
function prompt(question, action) {
  return h("div.prompt", null, h("h2", { "aria-live": "polite" }, question), action);
}

/** @param {Desk} desk */
export function tieForm(desk) {
  const { game, totals } = desk.position;
  const games = GAMES.map((id) => /** @type {const} */ ([id, t(`game.${id}`)]));
  const { hasPrizes } = BOXES[game];
  const lines = totals.map((text, seat) => {
    const name = nameOf(desk.position, seat);
    /** @param {string} typed */
    const type = (typed) => change(desk, { totals: totals.with(seat, typed) });
    return h(
      "div.tie-line",
      { key: seat },
      h("span.who", null, avatar(name, seat), !!desk.position.names[seat] && playerName(name)),
      scoreField(t("referee.total", { name }), text, type, { signKey: hasPrizes }),
      hasPrizes &&
        bestPrizeMenu(name, desk.position.best[seat], (prize) => nameBest(desk, seat, prize)),
      removeButton(desk, seat),
    );
  });
  const heads = ["", t("referee.totals"), ...(hasPrizes ? [t("referee.best")] : []), ""];
  const more = { icon: /** @type {const} */ ("plus"), disabled: totals.length >= mostSeats(desk) };
  return [
    choice(t("referee.game"), games, game, (id) => turnTo(desk, id, "tie")),
    h(
      "div.tie-grid",
      {
        class: { "with-best": hasPrizes, named: namedSeats(desk.position) > 0 },
        onkeydown: enterMovesOn,
      },
      heads.map((head) => h("span.muted", { "aria-hidden": true }, head)),
      lines,
    ),
    button(t("referee.add_player"), () => change(desk, { totals: [...totals, ""] }), more),
  ];
}

/** @param {Desk} desk @param {number} seat @param {number | null} prize */
function nameBest(desk, seat, prize) {
  const { best, totals } = desk.position;
  return change(desk, {
    best: totals.map((_, other) => (other === seat ? prize : (best[other] ?? null))),
  });
}
