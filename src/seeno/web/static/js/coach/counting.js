// An opened file's seats, as they count towards this device's players.

import { PATIENCE_MS } from "../advice/advice.js";
import { request } from "../core/api.js";
import { tagOf } from "../core/players.js";

/** @param {import("../core/shapes.js").GameRecord} record */
export function countableInFile(record) {
  /** @type {import("../core/counting.js").CountableSeat[]} */
  const seats = record.players.map((name, seat) => ({
    name,
    counted: undefined,
    async count(player) {
      const call = {
        token: player.key,
        query: `seat=${seat}`,
        body: record,
        patience: PATIENCE_MS,
      };
      await request("POST api/player/games", call);
      for (const other of seats) if (other.counted === tagOf(player)) other.counted = undefined;
      seats[seat].counted = tagOf(player);
    },
  }));
  return seats;
}
