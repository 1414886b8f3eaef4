// The position on the referee's page, and the link that holds all of it.

import { request } from "../core/api.js";
import { facts, GAMES } from "../core/facts.js";
import { prefs } from "../core/storage.js";
import { BOXES, checkedInMyBox, letter, ROWS } from "../widgets/games.js";
import { readNumber } from "../widgets/pieces.js";
import { readScore } from "../widgets/scores.js";

/** @import { GameId, Rules } from "../core/facts.js" */

/**
 * @typedef {object} Position
 * @property {GameId} game
 * @property {"turn" | "tie"} question
 * @property {number[]} pot
 * @property {number[][]} rows
 * @property {number | null} marker The marked row, from 0. It counts only under rules with one.
 * @property {number[]} cards By seat.
 * @property {number[]} take The rows chosen so far, from 0.
 * @property {boolean} lastTurn
 * @property {string[]} totals As typed.
 * @property {(number | null)[]} best Each seat's highest plus card, where known.
 * @property {string[]} names Empty where a letter will do.
 * @property {Rules} rules Only those that were set.
 * @property {string[]} confirmed
 */

const MOST_SEATS = 10;
const WORDS = new Map([
  ["true", true],
  ["false", false],
  ["null", null],
]);

/** @param {GameId} game @param {Position["question"]} question @returns {Position} */
export function emptyPosition(game, question) {
  const box = BOXES[game].hasChecklist ? prefs().box : { rules: {}, confirmed: [] };
  return {
    game,
    question,
    pot: [],
    rows: ROWS.map(() => []),
    marker: null,
    cards: [],
    take: [],
    lastTurn: false,
    totals: ["", "", ""],
    best: [],
    names: [],
    rules: { ...box.rules },
    confirmed: [...box.confirmed],
  };
}

/** @param {Position} position */
export function seatCount(position) {
  return (position.question === "tie" ? position.totals : position.cards).length;
}

/** The seats up to the last that has a name. @param {Position} position */
export function namedSeats(position) {
  return position.names.findLastIndex(Boolean) + 1;
}

/** @param {Position} position @param {number} seat */
export function nameOf(position, seat) {
  return position.names[seat]?.trim() || letter(seat);
}

/** @param {Position} position */
export function hasMarker({ game, rules }) {
  const switches = Object.entries(facts.games[game].switches);
  return switches.some(([name, { has_marker }]) => has_marker && rules[name] === true);
}

/** The marked row, under rules that have one. @param {Position} position */
export function markedRow(position) {
  return hasMarker(position) ? position.marker : null;
}

/** The message that says what the position lacks, or null. @param {Position} position */
export function missing(position) {
  const { game, question, pot, rows, cards, marker, totals } = position;
  if (question === "tie") return totals.map(readScore).includes(null) ? "referee.need_tie" : null;
  if (BOXES[game].hasPrizes) {
    return pot.length && cards.length >= facts.games[game].seats[0] ? null : "referee.need_geier";
  }
  if (!cards.length || rows.some((row) => !row.length)) return "referee.need_nimmt";
  return hasMarker(position) && marker === null ? "referee.need_marker" : null;
}

/** @param {Position} position One that lacks nothing. */
export function fetchRuling(position) {
  const { game, question, pot, rows, cards, take, best, rules, confirmed } = position;
  const names = position.names.slice(0, seatCount(position)).map((name) => name.trim());
  const given = { names, rules, confirmed };
  const { hasPrizes } = BOXES[game];
  if (question === "tie") {
    const totals = position.totals.map(readScore).map(Number);
    const bestPrizes = hasPrizes ? totals.map((_, seat) => best[seat] ?? null) : null;
    const body = { game, totals, best_prizes: bestPrizes, ...given };
    return request("POST api/judge/tie", { body });
  }
  if (hasPrizes) {
    const body = { pot, cards, last_turn: position.lastTurn, ...given };
    return request("POST api/judge/geier", { body });
  }
  const body = { rows, cards, take, marker: markedRow(position), ...given };
  return request("POST api/judge/nimmt", { body });
}

/** @param {Position} position */
export function toQuery(position) {
  const tie = position.question === "tie";
  const query = new URLSearchParams({ game: position.game });
  const marker = markedRow(position);
  const fields = {
    pot: position.pot.join("_"),
    rows: position.rows.flat().length ? position.rows.map((row) => row.join("_")).join(".") : "",
    marker: marker === null ? "" : String(marker + 1),
    cards: position.cards.join("_"),
    take: position.take.map((row) => row + 1).join("_"),
    last: position.lastTurn ? "1" : "",
    totals: tie ? position.totals.map((text) => readScore(text) ?? "x").join("_") : "",
    best: tie ? Array.from(position.best, (prize) => prize ?? "x").join("_") : "",
    confirmed: position.confirmed.join("."),
  };
  for (const [name, value] of Object.entries(fields)) if (value) query.set(name, value);
  const { defaults } = facts.games[position.game];
  const usual = { ...defaults, ...facts.editions[position.rules.edition] };
  for (const [name, value] of Object.entries(position.rules)) {
    if (value !== (name === "edition" ? defaults : usual)[name]) query.set(name, String(value));
  }
  for (const name of position.names.slice(0, namedSeats(position))) query.append("name", name);
  return query.toString();
}

/** `sound` is false if a part of the link made no sense. @param {string} search */
export function fromQuery(search) {
  const query = new URLSearchParams(search);
  const named = query.get("game");
  const game = GAMES.find((id) => id === named) ?? "geier";
  const position = emptyPosition(game, query.has("totals") ? "tie" : "turn");
  let sound = named === null || named === game;

  /** @param {string | null} text @param {(n: number) => boolean} exists @param {number} most */
  function numbers(text, exists, most) {
    const read = (text ?? "").split(/[_, ]/).filter(Boolean).map(readNumber);
    const good = read.flatMap((n) => (n !== null && exists(n) ? [n] : [])).slice(0, most);
    sound &&= good.length === read.length;
    return good;
  }
  /** @param {string} name */
  const bySeat = (name) => (query.get(name)?.split("_") ?? []).slice(0, MOST_SEATS).map(readNumber);
  /** @param {string} name @param {number} most */
  const rowNumbers = (name, most) =>
    numbers(query.get(name), (n) => ROWS.includes(n - 1), most).map((n) => n - 1);
  /** @param {number} card */
  const inDeck = (card) => facts.bullheads[card] > 0;
  /** @param {number} card */
  const playable = (card) =>
    BOXES[game].played === "bulls" ? inDeck(card) : facts.numbers.includes(card);

  const rows = query.get("rows")?.split(/[./]/) ?? [];
  sound &&= rows.length <= ROWS.length;
  position.rows = ROWS.map((row) => numbers(rows[row], inDeck, facts.row_limit));
  position.pot = numbers(query.get("pot"), (n) => facts.prizes.includes(n), facts.prizes.length);
  position.cards = numbers(query.get("cards"), playable, MOST_SEATS);
  position.take = rowNumbers("take", MOST_SEATS);
  position.marker = rowNumbers("marker", 1)[0] ?? null;
  position.lastTurn = query.get("last") === "1";
  if (query.has("totals")) position.totals = bySeat("totals").map((total) => String(total ?? ""));
  position.best = bySeat("best");
  position.names = query.getAll("name").slice(0, MOST_SEATS);
  if (isBare(query)) return { position, sound };

  // A link is ruled by its own rules, whatever box the reader has.
  position.rules = {};
  for (const name of Object.keys(facts.games[game].defaults)) {
    const value = query.get(name);
    if (value !== null)
      position.rules[name] = WORDS.has(value) ? WORDS.get(value) : (readNumber(value) ?? value);
  }
  const marks = [
    ...(query.get("confirmed")?.split(".") ?? []),
    ...checkedInMyBox(game, position.rules),
  ];
  position.confirmed = facts.checklist.filter((rule) => marks.includes(rule));
  sound &&= position.marker === markedRow(position);
  return { position, sound };
}

/** @param {URLSearchParams} query */
function isBare(query) {
  return [...query.keys()].every((name) => name === "game");
}
