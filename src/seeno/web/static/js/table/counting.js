// This device's seats at a table, as they count towards its players.

import { countSeat, savedKeys } from "../core/saved-tables.js";
import { seatedLinks, seatInfo } from "./page.js";

/** @param {import("./page.js").TablePage} page @returns {import("../widgets/counting.js").CountableSeat[]} */
export function countableSeats(page) {
  const keys = savedKeys(page.code);
  return seatedLinks(page).map((link) => ({
    name: seatInfo(link)?.name ?? "",
    counted: keys.find(({ token }) => token === link.token)?.player,
    count: (player) => countSeat(page.code, link.token, player.key),
  }));
}
