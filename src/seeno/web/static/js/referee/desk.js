// The referee page's state. Every change goes through `change`, which asks for a new ruling.

import { showQuery } from "../core/address.js";
import { ApiError } from "../core/api.js";
import { facts } from "../core/facts.js";
import { announce, redraw } from "../core/page.js";
import { say } from "../core/text.js";
import { BOXES } from "../widgets/games.js";
import {
  emptyPosition,
  fetchRuling,
  fromQuery,
  missing,
  namedSeats,
  seatCount,
  toQuery,
} from "./position.js";

/** @import { Consultation } from "../advice/advice.js" */
/** @import { PotRuling, RowRuling, TieRuling } from "../core/shapes.js" */
/** @import { Position } from "./position.js" */

/** Any of the three. @typedef {TieRuling | PotRuling | RowRuling} Answer */
/** @typedef {Answer & Partial<PotRuling & RowRuling>} Ruling */

/** Where the next tap goes: a row, a seat (one past the last adds a player), or nowhere. */
/** @typedef {{row?: number, seat?: number}} Target */

export class Desk {
  /** @type {Ruling | null} */
  ruling = null;
  /** @type {ApiError | null} */
  refusal = null;
  /** True while `ruling` is still that of an earlier position. */
  asking = false;
  /** How many rulings were asked for. Only the latest is shown. */
  asked = 0;
  spoken = "";
  /** What was entered under the other tabs. @type {Map<string, Position>} */
  setAside = new Map();
  /** Each game's rules, which hold under both of its tabs. @type {Map<string, Pick<Position, "rules" | "confirmed">>} */
  rulesOf = new Map();
  /** What the coach is asked. It is kept from turn to turn, since most of it stays the same. */
  coach = {
    players: 4,
    hand: /** @type {number[]} */ ([]),
    seen: /** @type {number[]} */ ([]),
    tapping: /** @type {"hand" | "seen"} */ ("hand"),
    prize: /** @type {number | null} */ (null),
    turns: "",
    consultation: /** @type {Consultation | null} */ (null),
    refusal: /** @type {string | null} */ (null),
  };

  /** @param {string} query */
  constructor(query) {
    const { position, sound } = fromQuery(query);
    this.position = position;
    this.target = firstTarget(position);
    this.damagedLink = !sound;
  }
}

/** @param {Position} position @returns {Target} */
function firstTarget(position) {
  if (!BOXES[position.game].hasRows || !missing(position)) return {};
  const row = position.rows.findIndex((cards) => !cards.length);
  return row < 0 ? { seat: position.cards.length } : { row };
}

/** @param {Desk} desk @param {Partial<Position>} changes @param {Target} [target] */
export function change(desk, changes, target = desk.target) {
  // A row choice belongs to the very cards and rules that called for it.
  const moved = ["rows", "marker", "cards", "rules"].some((name) => name in changes);
  desk.position = { ...desk.position, ...(moved && { take: [] }), ...changes };
  desk.target = target;
  desk.damagedLink = false;
  showQuery(toQuery(desk.position));
  return ask(desk);
}

/** @param {Desk} desk @param {Target} target */
export function aim(desk, target) {
  desk.target = target;
  redraw();
}

/** The same people stay at the table. @param {Desk} desk @param {Position["game"]} game @param {Position["question"]} question */
export function turnTo(desk, game, question) {
  const left = desk.position;
  desk.setAside.set(left.game + left.question, left);
  desk.rulesOf.set(left.game, { rules: left.rules, confirmed: left.confirmed });
  const entered = desk.setAside.get(game + question) ?? emptyPosition(game, question);
  const position = { ...entered, ...desk.rulesOf.get(game), names: left.names };
  if (!position.totals.some(Boolean)) position.totals = emptyTotals(game, left);
  desk.ruling = null;
  return change(desk, position, firstTarget(position));
}

/** Clear the cards, and keep the names and the rules. @param {Desk} desk @param {Partial<Position>} [kept] */
export function startOver(desk, kept) {
  const { game, question, names, rules, confirmed } = desk.position;
  const position = { ...emptyPosition(game, question), names, rules, confirmed, ...kept };
  position.totals = emptyTotals(game, desk.position);
  return change(desk, position, firstTarget(position));
}

/** A field for everyone at the table. @param {Position["game"]} game @param {Position} position */
function emptyTotals(game, position) {
  const [fewest, most] = facts.games[game].seats;
  const players = Math.max(seatCount(position), namedSeats(position));
  if (players < fewest) return emptyPosition(game, "tie").totals;
  return Array(Math.min(players, most)).fill("");
}

/** @param {Desk} desk */
export async function ask(desk) {
  const mine = ++desk.asked;
  desk.asking = !desk.damagedLink && !missing(desk.position);
  desk.refusal = null;
  if (!desk.asking) [desk.ruling, desk.spoken] = [null, ""];
  redraw();
  if (!desk.asking) return;
  const answer = await fetchRuling(desk.position).catch((error) => {
    if (error instanceof ApiError) return error;
    throw error;
  });
  if (mine !== desk.asked) return;
  desk.asking = false;
  [desk.ruling, desk.refusal] = answer instanceof ApiError ? [null, answer] : [answer, null];
  redraw();
  const verdict = desk.ruling?.verdict.map(say).join(" ") ?? "";
  if (verdict && verdict !== desk.spoken) announce(verdict);
  desk.spoken = verdict;
}
