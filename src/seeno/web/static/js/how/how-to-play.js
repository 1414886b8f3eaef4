// The whole how-to-play: the pictures, the rules in force, and the "my box" checklist.

import { select } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { changePrefs } from "../core/page.js";
import { BOX_OPTIONS, optionValues } from "../core/rules-form.js";
import { prefs } from "../core/storage.js";
import { t } from "../core/text.js";
import { rulesInForce } from "./in-force.js";
import { lessons } from "./lessons.js";

const SOURCES = {
  nimmt: { even_odd: "https://www.mobius-games.co.jp/Amigo/6nimmt_even_odd-webrule.html" },
  geier: {
    mobius: "https://www.mobius-games.co.jp/mobiusgames/Hagetaka.html",
    amigo: "https://blog.amigo-spiele.de/content/ap/rule/01943-DE-AmigoRule.pdf",
    tournament: "https://mobius-games.co.jp/25th/rule.html",
  },
};

/**
 * @param {import("../core/facts.js").GameId} game
 * @param {import("../core/facts.js").Rules} rules
 * @param {readonly string[]} unconfirmed
 * @param {() => void} [onBoxChange]
 */
export function howToPlay(game, rules, unconfirmed, onBoxChange) {
  return h(
    "div.how",
    null,
    lessons(game, rules, unconfirmed),
    h(
      "section.panel",
      null,
      h("h2", null, t("how.in_force")),
      rulesInForce(game, rules, unconfirmed),
    ),
    rules.edition === "mobius" && myBox(onBoxChange),
    sources(game),
  );
}

/** @param {import("../core/facts.js").GameId} game */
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

/** @param {() => void} [onchange] */
function myBox(onchange) {
  const { box } = prefs();
  const menus = facts.checklist.map((line) => {
    const option = BOX_OPTIONS[line];
    /** @type {[string | null, string][]} */
    const findings = option
      ? optionValues("geier", option).map(([value]) => [value, t(`how.box_${option}_${value}`)])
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
