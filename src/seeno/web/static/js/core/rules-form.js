// Every option of a game, as fields and as sentences. Its words are the catalogue "options".

import { checkbox, choice, field, select } from "./controls.js";
import { h } from "./dom.js";
import { facts } from "./facts.js";
import { prefs } from "./storage.js";
import { t } from "./text.js";

/** @typedef {import("./facts.js").Rules} Rules */
/** @typedef {import("./facts.js").GameId} GameId */

/** The option that each line of the "my box" checklist decides. @type {Record<string, string | undefined>} */
export const BOX_OPTIONS = {
  carry_over: "no_taker",
  zero_pot: "zero_pot",
  final_tie: "final_tie",
  used_cards: "used_cards",
};

/** The checklist lines on which the player's own box agrees with `rules`. @param {Rules} rules */
export function confirmedByBox(rules) {
  if (!("edition" in rules)) return [];
  const { box } = prefs();
  return box.confirmed.filter((line) => {
    const option = BOX_OPTIONS[line];
    return !option || box.rules[option] === rules[option];
  });
}

/** A game's defaults, with what the player's own box says. @param {GameId} game @returns {Rules} */
export function usualRules(game) {
  const { defaults } = facts.games[game];
  return { ...defaults, ...("edition" in defaults && prefs().box.rules) };
}

/**
 * The rules after one option is set. A switch brings along what it needs, and goes off without it.
 * @param {GameId} game @param {Rules} before @param {string} name @param {unknown} value
 * @returns {Rules}
 */
export function withOption(game, before, name, value) {
  const { defaults, switches } = facts.games[game];
  let rules = { ...before, [name]: value };
  if (name === "edition") rules.used_cards = facts.editions[String(value)].used_cards;
  if (value === true) {
    for (const replaced of switches[name].replaces) rules[replaced] = defaults[replaced];
    for (const [other, needed] of Object.entries(switches[name].needs)) {
      rules = withOption(game, rules, other, needed);
    }
  }
  for (const [other, { needs }] of Object.entries(switches)) {
    if (rules[other] && name in needs && needs[name] !== value) {
      rules = withOption(game, rules, other, false);
    }
  }
  return rules;
}

/** The options that count under these rules. @param {GameId} game @param {Rules} rules */
export function optionsInForce(game, rules) {
  const { defaults, switches } = facts.games[game];
  const replaced = Object.keys(switches).flatMap((name) =>
    rules[name] ? switches[name].replaces : [],
  );
  // A game that can end at a score or after some rounds does one or the other.
  replaced.push(rules.rounds === null ? "rounds" : "end_score");
  return Object.keys(defaults).filter((name) => !replaced.includes(name));
}

/** @param {GameId} game @param {Rules} given @param {(rules: Rules) => unknown} onchange */
export function rulesForm(game, given, onchange) {
  const { defaults, spans, switches } = facts.games[game];
  const rules = { ...defaults, ...given };
  /** @param {string} name */
  const setter = (name) => (/** @type {unknown} */ value) =>
    onchange(withOption(game, rules, name, value));
  /** @param {string} name */
  const control = (name) => {
    const set = setter(name);
    if (name in switches) return checkbox(t(`options.${name}`), rules[name], set);
    if (name in spans) return numberField(game, name, rules[name], set);
    return select(t(`options.${name}`), optionValues(game, name), rules[name], set);
  };
  const names = optionsInForce(game, rules);
  /** @type {[boolean, string][]} */
  const endings = [
    [false, t("options.end_by_score")],
    [true, t("options.end_by_rounds")],
  ];
  const ending =
    "end_score" in defaults &&
    names.some((name) => name in spans) &&
    choice(t("options.ending"), endings, rules.rounds !== null, (byRounds) =>
      setter("rounds")(byRounds ? 1 : null),
    );
  return h("div.stack", null, ending, names.map(control));
}

/** @param {GameId} game @param {string} name @param {number} value @param {(value: number) => unknown} onchange */
function numberField(game, name, value, onchange) {
  const [low, high] = facts.games[game].spans[name];
  return field(t(`options.${name}_${game}`), {
    name,
    inputmode: "numeric",
    value,
    /** @param {{currentTarget: HTMLInputElement}} event */
    onchange({ currentTarget }) {
      const typed = currentTarget.value.normalize("NFKC").trim();
      const fits = /^\d+$/.test(typed) && Number(typed) >= low && Number(typed) <= high;
      currentTarget.setCustomValidity(fits ? "" : t("options.bad_number", { low, high }));
      if (currentTarget.reportValidity()) onchange(Number(typed));
    },
  });
}

/** @param {GameId} game @param {string} name @returns {[string, string][]} */
export function optionValues(game, name) {
  return facts.games[game].choices[name].map((value) => [value, t(`options.${name}_${value}`)]);
}

/**
 * The rules in force, a sentence each, with the checklist line that each belongs to.
 * @param {GameId} game
 * @param {Rules} rules
 * @returns {{text: string, line?: string}[]}
 */
export function rulesInWords(game, rules) {
  /** @param {string} name */
  const sentence = (name) => {
    const value = rules[name];
    if (typeof value === "boolean") return value ? [{ text: t(`options.says_${name}`) }] : [];
    if (typeof value === "string") return [{ text: t(`options.says_${name}_${value}`) }];
    const key = name === "rounds" ? `options.says_rounds_${game}` : `options.says_${name}`;
    return [{ text: t(key, { n: value }) }];
  };
  if (!("edition" in rules)) return optionsInForce(game, rules).flatMap(sentence);
  const lines = facts.checklist.map((line) => {
    const option = BOX_OPTIONS[line];
    const value = option ? t(`options.${option}_${rules[option]}`) : t("options.last_turn_nobody");
    return { line, text: t("options.says", { name: t(`options.${option ?? line}`), value }) };
  });
  return [{ text: t(`options.edition_${rules.edition}`) }, ...sentence("rounds"), ...lines];
}
