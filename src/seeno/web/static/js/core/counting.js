// Counting a seat, unasked, for the player of this device who has its name.

import { ApiError } from "./api.js";
import { redraw } from "./page.js";
import { playerNamed, tagOf } from "./players.js";

/** @typedef {import("./players.js").Player} Player */

/**
 * @typedef {object} CountableSeat
 * @property {string} name
 * @property {string | undefined} counted The tag of the player that it counts for.
 * @property {(player: Player) => Promise<unknown>} count
 */

/**
 * Count each seat that has the name of a player here. `asked` keeps a refusal from being repeated.
 * @param {CountableSeat[]} seats @param {Set<string>} asked
 */
export function countByName(seats, asked) {
  for (const seat of seats) {
    const player = playerNamed(seat.name);
    const request = `${player?.key} ${seat.name}`;
    if (!player || seat.counted === tagOf(player) || asked.has(request)) continue;
    asked.add(request);
    seat.count(player).then(redraw, (error) => {
      if (!(error instanceof ApiError)) throw error;
      if (!error.status || error.status >= 500) asked.delete(request);
    });
  }
}
