// What this device remembers. Where the browser forbids storage, it lasts as long as it can.

import { facts } from "./facts.js";

// A server and the pocket site that it offers share an origin, but cannot open each other's games.
const APART_IN_POCKET = ["tables", "pads", "players"];

/** @type {Map<string, string>} */
const unsaved = new Map();
/** Tells of each `save`, with its name. */
export const saves = new EventTarget();

/** Its key in `localStorage`. @param {string} name */
export function storageKey(name) {
  return facts.pocket && APART_IN_POCKET.includes(name) ? `seeno.pocket.${name}` : `seeno.${name}`;
}

/** @template T @param {string} name @param {T} fallback @returns {T} */
export function load(name, fallback) {
  try {
    return (
      JSON.parse(unsaved.get(name) ?? localStorage.getItem(storageKey(name)) ?? "") ?? fallback
    );
  } catch {
    return fallback;
  }
}

/** Whether it will outlive this page. @param {string} name @param {unknown} value */
export function save(name, value) {
  try {
    localStorage.setItem(storageKey(name), JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, JSON.stringify(value));
  }
  saves.dispatchEvent(new CustomEvent("save", { detail: name }));
  return !unsaved.has(name);
}

/** Every name that may have a value. */
export function savedNames() {
  const names = new Set([...APART_IN_POCKET, ...unsaved.keys()]);
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith("seeno.")) names.add(key.slice("seeno.".length));
    }
  } catch {
    // Storage is forbidden, so `unsaved` has them all.
  }
  return [...names];
}

/**
 * @typedef {object} Prefs
 * @property {"en" | "ja"} language
 * @property {"auto" | "light" | "dark"} theme
 * @property {"slow" | "normal" | "fast"} speed
 * @property {"auto" | "reduced"} motion
 * @property {boolean} sound
 * @property {boolean} muteReactions
 * @property {string} name
 * @property {string} level
 * @property {string} ownBot
 * @property {{confirmed: string[], rules: Record<string, string>}} box What the leaflet in the
 *   player's own box of Hol's der Geier was found to say.
 */

/** @returns {Prefs} */
export function prefs() {
  return {
    language: navigator.language.startsWith("ja") ? "ja" : "en",
    theme: "auto",
    speed: "normal",
    motion: "auto",
    sound: false,
    muteReactions: false,
    name: "",
    level: "easy",
    ownBot: "",
    box: { confirmed: [], rules: {} },
    ...load("prefs", {}),
  };
}

/** @param {Partial<Prefs>} changes */
export function setPrefs(changes) {
  save("prefs", { ...load("prefs", {}), ...changes });
}

/** An unguessable name. `crypto.randomUUID` is missing on plain http; this is not. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
