// The catalogues of seeno/text, rendered as its Python side renders them.

import { h } from "./dom.js";
import { facts } from "./facts.js";
import { prefs } from "./storage.js";
import { pause, whileHere } from "./visit.js";

/** @import { Sentence } from "./shapes.js" */

/** @typedef {Sentence} Message */
/** @typedef {string | number | Message | readonly Param[]} Param */
/** @typedef {Record<string, Param>} Params */
/** @typedef {Record<string, Record<string, string | {one: string, other: string}>>} Catalogues */

const RETRY_MS = 1500;
const NUMBER = /^[+−]?[0-9]+$/;
const FURIGANA = /\[([^|\]]+)\|([^\]]+)\]/g;

/** @type {Catalogues} */
let catalogues = {};
/** The language of `catalogues`. */
let spoken = "";
/** @type {Set<string>} */
const wanted = new Set();

/** Have these areas, and those asked for before, in the chosen language. @param {string[]} areas */
export async function loadText(areas = []) {
  for (const area of areas) wanted.add(area);
  const { language } = prefs();
  const isLoaded = () => spoken === language && [...wanted].every((area) => area in catalogues);
  // Without words a page cannot even say what is wrong, so it keeps trying.
  while (!isLoaded()) {
    const answer = await whileHere(
      fetch(`${facts.files}text/${language}?wanted=${[...wanted]}`)
        .then((response) => response.ok && response.json())
        .catch(() => null),
    );
    if (answer) {
      catalogues = spoken === language ? { ...catalogues, ...answer } : answer;
      spoken = language;
      break;
    }
    await pause(RETRY_MS);
  }
  document.documentElement.lang = language;
}

/** A message as plain text. @param {string} key @param {Params} [params] */
export function t(key, params = {}) {
  return fill(template(key, params).replace(FURIGANA, "$1"), params);
}

/** A message that the server composed. @param {Message} message */
export function say(message) {
  return t(message.key, message.params);
}

/** A message with its furigana. @param {string} key @param {Params} [params] */
export function ruby(key, params = {}) {
  const parts = template(key, params).split(FURIGANA);
  return parts.map((part, index) => {
    if (index % 3 === 0) return fill(part, params);
    return index % 3 === 1 && h("ruby", null, part, h("rt", null, parts[index + 1]));
  });
}

/** Points with their sign always shown. @param {number} points */
export function signed(points) {
  return points > 0 ? `+${points}` : String(points).replace("-", "−");
}

/** @param {string} key @param {Params} params */
function template(key, params) {
  const dot = key.indexOf(".");
  const [area, name] = [catalogues[key.slice(0, dot)], key.slice(dot + 1)];
  // What would not be true without a server has a second wording.
  const found = (facts.pocket && area?.[`${name}_pocket`]) || area?.[name];
  if (found === undefined) {
    console.error(`No message ${key}`);
    return key;
  }
  return typeof found === "string" ? found : found[params.n === 1 ? "one" : "other"];
}

/** @param {string} text @param {Params} params @returns {string} */
function fill(text, params) {
  return text.replace(/\{(\w+)\}/g, (_, name) => spell(params[name] ?? ""));
}

/** @param {Param} value @returns {string} */
function spell(value) {
  if (typeof value !== "object") return String(value);
  if ("key" in value) return say(value);
  const most = value.map(spell);
  const last = most.pop() ?? "";
  let key = most.length === 1 ? "game.and" : "game.and_last";
  if (most.length === 1 && NUMBER.test(most[0]) && NUMBER.test(last)) key = "game.and_numbers";
  return most.length ? t(key, { most: most.join(t("game.comma")), last }) : last;
}
