// The two pages that only lead on: what there is for real cards, and for learning.

import { pagePath } from "../core/address.js";
import { h } from "../core/dom.js";
import { facts, GAMES } from "../core/facts.js";
import { icon } from "../core/icons.js";
import { sitePage, startPage } from "../core/page.js";
import { t } from "../core/text.js";

/** @typedef {import("../core/icons.js").IconName} IconName */

/** @type {Record<string, [string, IconName][]>} */
const TOOLS = {
  cards: [
    ["pad", "pencil"],
    ["referee", "scales"],
    ["paper", "print"],
    ["club", "people"],
    ["review", "eye"],
  ],
  learn: [
    ["practice", "check"],
    ["strategy", "bulb"],
    ["puzzles", "puzzle"],
    ["review", "eye"],
  ],
};

/** @param {string} href @param {IconName} picture @param {string} title @param {string} about */
function tool(href, picture, title, about) {
  return h(
    "a.tool",
    { href },
    icon(picture),
    h("strong", null, title),
    h("span.muted", null, about),
  );
}

/** @param {string} part */
function render(part) {
  const rules = GAMES.map((game) =>
    tool(
      `how/${game}`,
      "book",
      t("home.how_of", { game: t(`game.${game}`) }),
      t(`home.about_${game}`),
    ),
  );
  const tools = TOOLS[part]
    .filter(([path]) => path !== "club" || !facts.pocket)
    .map(([path, picture]) => tool(path, picture, t(`home.${path}`), t(`home.about_${path}`)));
  return sitePage(t(`ui.nav_${part}`), h("div.tools", null, part === "learn" && rules, tools));
}

export const words = ["home"];

export function open() {
  startPage(() => render(pagePath() ?? "learn"));
}
