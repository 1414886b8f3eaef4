// For pages about a table, such as its review: the reader stays online there, and hears of a rematch.

import { iconButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { redraw } from "../core/page.js";
import { savedKeys } from "../core/saved-tables.js";
import { t } from "../core/text.js";
import { LatestGame } from "./latest-game.js";

/** @type {{code: string, latest: LatestGame, dismissed: string | null} | null} */
let stay = null;

/** @param {string} code */
export function stayAtTable(code) {
  if (!savedKeys(code).length) return;
  stay = { code, latest: new LatestGame(code, [], redraw), dismissed: null };
}

export function presenceBanner() {
  if (!stay) return null;
  const { code, latest, dismissed } = stay;
  const isOn = latest.status === "lobby" || latest.status === "playing";
  if (latest.code === code || !isOn || latest.words() === dismissed) return null;
  const dismiss = () => {
    if (stay) stay.dismissed = latest.words();
    redraw();
  };
  return h(
    "div.banner",
    { role: "status" },
    h("p", null, latest.words()),
    latest.button(),
    iconButton("close", t("ui.close"), dismiss),
  );
}
