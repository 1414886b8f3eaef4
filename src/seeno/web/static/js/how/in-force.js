import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { rulesInWords } from "../core/rules-form.js";
import { t } from "../core/text.js";

/**
 * The rules in force, with a mark on those that nobody has checked against the edition's leaflet.
 * @param {import("../core/facts.js").GameId} game
 * @param {import("../core/facts.js").Rules} rules
 * @param {readonly string[]} unconfirmed
 */
export function rulesInForce(game, rules, unconfirmed) {
  const items = rulesInWords(game, rules).map(({ text, line }) =>
    h("li", null, text, " ", !!line && unconfirmed.includes(line) && unconfirmedMark()),
  );
  return [
    h("ul.in-force", null, items),
    unconfirmed.length > 0 && h("p.muted", null, t("how.about_unconfirmed")),
  ];
}

export function unconfirmedMark() {
  return h("span.unconfirmed", null, icon("warning"), t("how.unconfirmed"));
}
