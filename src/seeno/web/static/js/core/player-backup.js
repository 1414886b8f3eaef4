// The players in a backup file. It may be far larger than one request, so it goes in parts.

import { ApiError, request } from "./api.js";
import { choosePlayer, currentPlayer, playerNamed, players, takeIn } from "./players.js";
import { t } from "./text.js";

/** @import { BackedUpPlayer, RestoredGames } from "./shapes.js" */

const FORMAT = "seeno-backup";
const VERSION = 1;
const AT_ONCE = { games: 25, puzzles: 200 };
const PATIENCE_MS = 120_000;

/**
 * A player whose name this device has already is taken for the same person, so nothing doubles.
 * @param {Blob} file
 * @returns {Promise<RestoredGames & {players: number}>}
 */
export async function restorePlayers(file) {
  const before = currentPlayer();
  const done = { players: 0, added: 0, known: 0, damaged: 0 };
  for (const given of await playersIn(file)) {
    const { key, name } = given ?? {};
    if (typeof key !== "string" || typeof name !== "string") {
      done.damaged += 1;
      continue;
    }
    const namesake = playerNamed(name);
    const same = players().find((player) => player.key === key);
    const here = same ?? (namesake && !(await isEmpty(namesake)) ? namesake : null);
    const body = here ?? { key, name };
    const player = await request("POST api/players", { body }, here ? choosePlayer : takeIn);
    done.players += 1;
    for (const part of partsOf(given)) {
      const call = { token: player.key, body: part, patience: PATIENCE_MS };
      const { added, known, damaged } = await request("POST api/player/restore", call);
      done.added += added;
      done.known += known;
      done.damaged += damaged;
    }
  }
  if (before && players().some(({ key }) => key === before.key)) choosePlayer(before);
  return done;
}

/** Whether nothing is lost if a namesake with another key takes their place. @param {import("./players.js").Player} player */
export async function isEmpty({ key }) {
  try {
    const { played } = await request("GET api/player/progress", { token: key, query: "listed=0" });
    return Object.values(played).every((games) => games === 0);
  } catch (error) {
    if (error instanceof ApiError && error.status === 401) return true;
    throw error;
  }
}

/** @param {RestoredGames} restored */
export function restoredWords({ added, known, damaged }) {
  const counts = Object.entries({ added, known, damaged }).filter(([, n]) => n > 0);
  return counts.map(([what, n]) => t(`you.restored_${what}`, { n }));
}

/** @param {BackedUpPlayer} player */
function* partsOf(player) {
  for (const kind of /** @type {const} */ (["games", "puzzles"])) {
    const all = Array.isArray(player[kind]) ? player[kind] : [];
    for (let first = 0; first < all.length; first += AT_ONCE[kind]) {
      yield { [kind]: all.slice(first, first + AT_ONCE[kind]) };
    }
  }
}

/** @param {Blob} file @returns {Promise<BackedUpPlayer[]>} */
async function playersIn(file) {
  const text = decode(new Uint8Array(await file.arrayBuffer()));
  let backup;
  try {
    backup = JSON.parse(text);
  } catch {
    const isCutShort = text.includes(`"${FORMAT}"`);
    throw refusal(isCutShort ? "pocket.backup_cut_short" : "pocket.not_a_backup");
  }
  if (backup?.format !== FORMAT) throw refusal("pocket.not_a_backup");
  if (backup.version > VERSION) throw refusal("pocket.backup_too_new");
  return Array.isArray(backup.players) ? backup.players : [];
}

/** Seeno writes ASCII, which an editor may have saved again as UTF-16. @param {Uint8Array} bytes */
function decode(bytes) {
  const [first, second] = bytes;
  let encoding = "utf-8";
  if (first === 0xff || second === 0) encoding = "utf-16le";
  if (first === 0xfe || first === 0) encoding = "utf-16be";
  const text = new TextDecoder(encoding).decode(bytes);
  // What lies around the JSON, such as padding or a second mark, is no part of it.
  return text.slice(Math.max(text.indexOf("{"), 0), text.lastIndexOf("}") + 1 || undefined);
}

/** @param {string} key */
function refusal(key) {
  return new ApiError("not_a_backup", t(key), 400);
}
