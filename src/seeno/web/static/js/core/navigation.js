// The site's four parts, as every page's bar offers them.

import { pageAt } from "./address.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./text.js";

/** `pages` are the first words of the addresses in each.
 * @type {{name: string, href: string, picture: import("./icons.js").IconName, pages: string[]}[]} */
const PARTS = [
  { name: "play", href: "./", picture: "play", pages: ["", "t"] },
  {
    name: "cards",
    href: "cards",
    picture: "cards",
    pages: ["cards", "referee", "pad", "paper", "club"],
  },
  {
    name: "learn",
    href: "learn",
    picture: "book",
    pages: ["learn", "how", "practice", "strategy", "puzzles", "review", "open"],
  },
  { name: "you", href: "you", picture: "person", pages: ["you"] },
];

export function navigation() {
  const [here] = (pageAt()?.address ?? "").split("/");
  const links = PARTS.map(({ name, href, picture, pages }) =>
    h(
      "a",
      { href, key: name, "aria-current": pages.includes(here) ? "true" : null },
      icon(picture),
      h("span", null, t(`ui.nav_${name}`)),
    ),
  );
  return h("nav.site-nav", { "aria-label": t("ui.navigation") }, links);
}
