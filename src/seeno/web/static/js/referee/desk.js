// The referee page's state. Every change goes through `change`, which asks for a new ruling.

import { showQuery } from "../core/address.js";
import { ApiError, api } from "../core/api.js";
import { facts } from "../core/facts.js";
import { announce, redraw } from "../core/page.js";
import { say } from "../core/text.js";
import { emptyPosition, fromQuery, namedSeats, request, seatCount, toQuery } from "./position.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("../core/text.js").Message} Message */

/**
 * @typedef {object} Ruling
 * @property {string[]} players
 * @property {Message[]} verdict
 * @property {{title: Message, lines: Message[]}[]} steps
 * @property {string[]} unconfirmed
 * @property {number | null} [taker]
 * @property {number[]} [left_out]
 * @property {number[]} [carried]
 * @property {number} [chooser]
 * @property {import("../widgets/pieces.js").Row[]} [board_rows]
 */

/** Where the next tap goes: a row, a seat (one past the last adds a player), or nowhere. */
/** @typedef {{row?: number, seat?: number}} Target */

const opened = fromQuery(location.search);

export const desk = {
  position: opened.position,
  /** @type {Target} */
  target: firstTarget(opened.position),
  /** @type {Ruling | null} */
  ruling: null,
  /** @type {ApiError | null} */
  refusal: null,
  /** True while `ruling` is still that of an earlier position. */
  asking: false,
  damagedLink: !opened.sound,
};

/** What was entered under the other tabs. @type {Map<string, Position>} */
const setAside = new Map();
/** Each game's rules, which hold under both of its tabs. @type {Map<string, Pick<Position, "rules" | "confirmed">>} */
const rulesOf = new Map();
let asked = 0;
let spoken = "";

/** @param {Position} position @returns {Target} */
function firstTarget(position) {
  if (position.game === "geier" || request(position)) return {};
  const row = position.rows.findIndex((cards) => !cards.length);
  return row < 0 ? { seat: position.cards.length } : { row };
}

/** @param {Partial<Position>} changes @param {Target} [target] */
export function change(changes, target = desk.target) {
  // A row choice belongs to the very cards and rules that called for it.
  const moved = ["rows", "cards", "rules"].some((name) => name in changes);
  desk.position = { ...desk.position, ...(moved && { take: [] }), ...changes };
  desk.target = target;
  desk.damagedLink = false;
  showQuery(toQuery(desk.position));
  return ask();
}

/** @param {Target} target */
export function aim(target) {
  desk.target = target;
  redraw();
}

/** The same people stay at the table. @param {Position["game"]} game @param {Position["question"]} question */
export function turnTo(game, question) {
  const left = desk.position;
  setAside.set(left.game + left.question, left);
  rulesOf.set(left.game, { rules: left.rules, confirmed: left.confirmed });
  const entered = setAside.get(game + question) ?? emptyPosition(game, question);
  const position = { ...entered, ...rulesOf.get(game), names: left.names };
  if (!position.totals.some(Boolean)) position.totals = emptyTotals(game, left);
  desk.ruling = null;
  return change(position, firstTarget(position));
}

/** Clear the cards, and keep the names and the rules. @param {Partial<Position>} [kept] */
export function startOver(kept) {
  const { game, question, names, rules, confirmed } = desk.position;
  const position = { ...emptyPosition(game, question), names, rules, confirmed, ...kept };
  position.totals = emptyTotals(game, desk.position);
  return change(position, firstTarget(position));
}

/** A field for everyone at the table. @param {Position["game"]} game @param {Position} position */
function emptyTotals(game, position) {
  const [fewest, most] = facts.games[game].seats;
  const players = Math.max(seatCount(position), namedSeats(position));
  if (players < fewest) return emptyPosition(game, "tie").totals;
  return Array(Math.min(players, most)).fill("");
}

export async function ask() {
  const mine = ++asked;
  const wanted = desk.damagedLink ? null : request(desk.position);
  Object.assign(desk, { asking: !!wanted, refusal: null, ruling: wanted && desk.ruling });
  redraw();
  if (!wanted) {
    spoken = "";
    return;
  }
  const answer = await api(wanted.path, { body: wanted.body }).catch((error) => {
    if (error instanceof ApiError) return error;
    throw error;
  });
  if (mine !== asked) return;
  const refused = answer instanceof ApiError;
  Object.assign(desk, {
    asking: false,
    refusal: refused ? answer : null,
    ruling: refused ? null : answer,
  });
  redraw();
  const verdict = desk.ruling?.verdict.map(say).join(" ") ?? "";
  if (verdict && verdict !== spoken) announce(verdict);
  spoken = verdict;
}
