// A pad's lines, as they count towards this device's players.

import { request } from "../core/api.js";
import { tagOf } from "../core/players.js";
import { load, save } from "../core/storage.js";

/** Each player's name on the pad, by their tag. @param {string} code @returns {Record<string, string>} */
function countedOn(code) {
  return load(`pad.${code}.counted`, {});
}

/**
 * @param {string} code @param {string[]} names @param {number} [at] When it was played, if not just now.
 * @returns {import("../core/counting.js").CountableSeat[]}
 */
export function countableLines(code, names, at) {
  const counted = Object.entries(countedOn(code));
  return names.map((name) => ({
    name,
    counted: counted.find(([, line]) => line === name)?.[0],
    count: (player) =>
      request(
        "POST api/pads/{code}/player",
        { path: { code }, token: player.key, body: { name, at } },
        () => save(`pad.${code}.counted`, { ...countedOn(code), [tagOf(player)]: name }),
      ),
  }));
}
