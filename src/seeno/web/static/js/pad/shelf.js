// The pads that this device has kept or followed.

import { goTo } from "../core/address.js";
import { load, save } from "../core/storage.js";

/** @typedef {{code: string, token: string | null, game: string, players: string[], seen: number}} Kept */

/** Newest first. @returns {Kept[]} */
export function shelf() {
  return load("pads", []);
}

/** Whether it will outlive this page. @param {Omit<Kept, "seen">} pad */
export function shelve(pad) {
  // Another tab may have been given the key since this one was opened.
  const token = pad.token ?? shelf().find(({ code }) => code === pad.code)?.token ?? null;
  const others = shelf().filter(({ code }) => code !== pad.code);
  return save("pads", [{ ...pad, token, seen: Date.now() }, ...others]);
}

/** @param {string} code */
export function unshelve(code) {
  save(
    "pads",
    shelf().filter((pad) => pad.code !== code),
  );
  for (const part of ["outbox", "draft", "history", "linkKept", "counted"])
    save(`pad.${code}.${part}`, null);
}

/** @param {Omit<Kept, "seen">} pad */
export function goToPad(pad) {
  // Where storage is forbidden, the key would be gone before the pad had opened.
  const stored = shelve(pad);
  return goTo(`pad/${pad.code}${stored ? "" : `#key=${pad.token}`}`);
}

/** Whether the keeper has the link for writing, should this device forget the key. @param {string} code */
export function linkIsKept(code) {
  return load(`pad.${code}.linkKept`, false);
}

/** @param {string} code */
export function noteLinkKept(code) {
  save(`pad.${code}.linkKept`, true);
}
