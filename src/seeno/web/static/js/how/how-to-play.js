// The whole how-to-play: the lessons, the variants, the rules in force, and the "my box" checklist.

import { button, select } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { changePrefs } from "../core/page.js";
import { BOX_OPTIONS, optionValues } from "../core/rules-form.js";
import { prefs } from "../core/storage.js";
import { ruby, t } from "../core/text.js";
import { rulesInForce } from "./in-force.js";
import { lesson, lessons, variantsOf } from "./lessons.js";

/** @import { GameId, Rules } from "../core/facts.js" */

const SOURCES = {
  nimmt: { even_odd: "https://www.mobius-games.co.jp/Amigo/6nimmt_even_odd-webrule.html" },
  geier: {
    mobius: "https://www.mobius-games.co.jp/mobiusgames/Hagetaka.html",
    amigo: "https://blog.amigo-spiele.de/content/ap/rule/01943-DE-AmigoRule.pdf",
    tournament: "https://mobius-games.co.jp/25th/rule.html",
  },
};

/**
 * @param {GameId} game
 * @param {Rules} rules
 * @param {readonly string[]} unconfirmed
 * @param {{everyVariant?: boolean, onBoxChange?: () => void}} more Without `everyVariant`, it
 *   teaches only the variants in force.
 */
export function howToPlay(game, rules, unconfirmed, { everyVariant, onBoxChange }) {
  const variants = variantsOf(game, everyVariant ? undefined : rules);
  return h(
    "div.how",
    null,
    variants.length > 0 &&
      variantIndex(game, variants, everyVariant ? "how.variants" : "how.variants_in_force"),
    lessons(game, rules, unconfirmed),
    variants.length > 0 &&
      h(
        "div.variants-intro",
        null,
        h("h2", null, t("how.variants")),
        h("p", null, ruby(everyVariant ? "how.about_variants" : "how.about_variants_in_force")),
      ),
    variants.map((name) => lesson(game, name)),
    h(
      "section.panel",
      null,
      h("h2", null, t("how.in_force")),
      rulesInForce(game, rules, unconfirmed),
    ),
    rules.edition === "mobius" && myBox(game, onBoxChange),
    sources(game),
  );
}

/** @param {GameId} game @param {string[]} variants @param {string} title A key. */
function variantIndex(game, variants, title) {
  /** @param {string} name */
  const goTo = (name) => {
    const section = document.getElementById(name);
    section?.scrollIntoView();
    section?.focus();
  };
  const buttons = variants.map((name) =>
    button(t(`how.${game}_${name}_title`), () => goTo(name), { class: "quiet" }),
  );
  return h("nav.variant-index", { "aria-label": t(title) }, h("strong", null, t(title)), buttons);
}

/** @param {GameId} game */
function sources(game) {
  const links = Object.entries(SOURCES[game]).map(([name, href]) =>
    h("li", null, h("a", { href, target: "_blank", rel: "noreferrer" }, t(`how.source_${name}`))),
  );
  return h(
    "section.panel",
    null,
    h("h2", null, t("how.sources")),
    h("p", null, t(`how.sources_${game}`)),
    h("ul.sources.plain-list", null, links),
  );
}

/** @param {GameId} game @param {() => void} [onchange] */
function myBox(game, onchange) {
  const { box } = prefs();
  const menus = facts.checklist.map((line) => {
    const option = BOX_OPTIONS[line];
    /** @type {[string | null, string][]} */
    const findings = option
      ? optionValues(game, option).map(([value]) => [value, t(`how.box_${option}_${value}`)])
      : [["same", t("options.last_turn_nobody")]];
    const found = box.confirmed.includes(line) ? (option ? box.rules[option] : "same") : null;
    /** @param {string | null} value */
    const note = async (value) => {
      const confirmed = facts.checklist.filter((other) =>
        other === line ? value !== null : box.confirmed.includes(other),
      );
      const { [option ?? ""]: _, ...others } = box.rules;
      await changePrefs({
        box: { confirmed, rules: option && value ? { ...others, [option]: value } : others },
      });
      onchange?.();
    };
    return select(
      t(`options.${option ?? line}`),
      [[null, t("how.not_checked")], ...findings],
      found,
      note,
    );
  });
  return h(
    "section.panel",
    { id: "box" },
    h("h2", null, t("ui.my_box")),
    h("p", null, t("how.about_box")),
    menus,
  );
}
