// This device's seats at a table, as they count towards its players.

import { countSeat, savedKeys } from "../core/saved-tables.js";
import { seatedLinks, seatInfo } from "./page.js";

/** @param {import("./page.js").TablePage} page @returns {import("../core/counting.js").CountableSeat[]} */
export function countableSeats(page) {
  const keys = savedKeys(page.code);
  return seatedLinks(page).map((link) => {
    const name = seatInfo(link)?.name ?? "";
    const counted = keys.find(({ token }) => token === link.token)?.counted;
    return {
      name,
      // A seat that is renamed stops counting.
      counted: counted?.name === name ? counted.tag : undefined,
      count: (player) => countSeat(page.code, link.token, name, player),
    };
  });
}
