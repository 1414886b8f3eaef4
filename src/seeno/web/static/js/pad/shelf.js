// The pads that this device has kept or followed.

import { api } from "../core/api.js";
import { load, save } from "../core/storage.js";

/** @typedef {{code: string, token: string | null, game: string, players: string[], seen: number}} Kept */

/** Newest first. @returns {Kept[]} */
export function shelf() {
  return load("pads", []);
}

/** @param {Omit<Kept, "seen">} pad */
export function shelve(pad) {
  // Another tab may have been given the key since this one was opened.
  const token = pad.token ?? shelf().find(({ code }) => code === pad.code)?.token ?? null;
  const others = shelf().filter(({ code }) => code !== pad.code);
  save("pads", [{ ...pad, token, seen: Date.now() }, ...others]);
}

/** @param {string} code */
export function unshelve(code) {
  save(
    "pads",
    shelf().filter((pad) => pad.code !== code),
  );
  for (const part of ["outbox", "draft"]) save(`pad.${code}.${part}`, null);
}

/** Make a pad and go to it. @param {string} game @param {import("./entries.js").Setup} setup */
export async function beginPad(game, setup) {
  const { code, token } = await api("api/pads", { body: { game, ...setup } });
  shelve({ code, token, game, players: setup.players });
  location.assign(`pad/${code}`);
}
