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
  const { box } = prefs();
  return box.confirmed.filter((line) => {
    const option = BOX_OPTIONS[line];
    return !option || box.rules[option] === rules[option];
  });
}

/** A game's defaults, with what the player's own box says. @param {GameId} game @returns {Rules} */
export function usualRules(game) {
  return { ...facts.games[game].defaults, ...(game === "geier" && prefs().box.rules) };
}

/** @param {GameId} game @param {Rules} given @param {(rules: Rules) => unknown} onchange */
export function rulesForm(game, given, onchange) {
  const rules = { ...facts.games[game].defaults, ...given };
  /** @param {Rules} changes */
  const change = (changes) => onchange({ ...rules, ...changes });
  /** @param {string} name @param {(value: any) => Rules} [changes] */
  const menu = (name, changes = (value) => ({ [name]: value })) =>
    select(t(`options.${name}`), optionValues(game, name), rules[name], (value) =>
      change(changes(value)),
    );
  /** @param {string} name */
  const count = (name) =>
    field(t(`options.${name}_${game}`), {
      name,
      inputmode: "numeric",
      value: rules[name],
      /** @param {{currentTarget: HTMLInputElement}} event */
      onchange({ currentTarget }) {
        const typed = currentTarget.value.normalize("NFKC").trim();
        const [low, high] = facts.games[game].spans[name];
        const fits = /^\d+$/.test(typed) && Number(typed) >= low && Number(typed) <= high;
        currentTarget.setCustomValidity(fits ? "" : t("options.bad_number", { low, high }));
        if (currentTarget.reportValidity()) change({ [name]: Number(typed) });
      },
    });
  if (game === "geier") {
    /** @param {string} edition */
    const withEdition = (edition) => ({ edition, used_cards: facts.editions[edition].used_cards });
    const rest = Object.values(BOX_OPTIONS).map((name) => name && menu(name));
    return h("div.stack", null, menu("edition", withEdition), count("rounds"), rest);
  }
  const byRounds = rules.rounds !== null;
  /** @type {[boolean, string][]} */
  const endings = [
    [false, t("options.end_by_score")],
    [true, t("options.end_by_rounds")],
  ];
  return h(
    "div.stack",
    null,
    choice(t("options.ending"), endings, byRounds, (on) => change({ rounds: on ? 1 : null })),
    count(byRounds ? "rounds" : "end_score"),
    menu("deck", (deck) => ({ deck, draft: rules.draft && deck === "tactics" })),
    checkbox(t("options.draft"), rules.draft, (draft) =>
      change({ draft, ...(draft && { deck: "tactics" }) }),
    ),
    checkbox(t("options.both_ends"), rules.both_ends, (on) => change({ both_ends: on })),
  );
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
  if (game === "nimmt") {
    const texts = [
      rules.rounds === null
        ? t("options.says_end_score", { n: rules.end_score })
        : t("options.says_rounds_nimmt", { n: rules.rounds }),
      t(`options.says_deck_${rules.deck}`),
      rules.draft && t("options.says_draft"),
      rules.both_ends && t("options.says_both_ends"),
    ];
    return texts.filter(Boolean).map((text) => ({ text }));
  }
  const lines = facts.checklist.map((line) => {
    const option = BOX_OPTIONS[line];
    const value = option ? t(`options.${option}_${rules[option]}`) : t("options.last_turn_nobody");
    return { line, text: t("options.says", { name: t(`options.${option ?? line}`), value }) };
  });
  return [
    { text: t(`options.edition_${rules.edition}`) },
    { text: t("options.says_rounds_geier", { n: rules.rounds }) },
    ...lines,
  ];
}
