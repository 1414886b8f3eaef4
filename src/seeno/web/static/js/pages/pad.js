import { pagePath } from "../core/address.js";
import { sitePage, startPage } from "../core/page.js";
import { t } from "../core/text.js";
import { openPad, Session } from "../pad/session.js";
import { padScreen } from "../pad/sheet.js";
import { freshPad, startScreen } from "../pad/start.js";

/** @param {Session | import("../pad/start.js").Fresh} state */
function render(state) {
  if (!(state instanceof Session)) return sitePage(t("pad.title"), startScreen(state));
  const game = state.received?.game;
  const title = game ? t("pad.title_of", { game: t(`game.${game}`) }) : t("pad.title");
  return sitePage(title, padScreen(state));
}

export const words = ["pad", "referee", "rules", "options", "board", "table", "you"];

export async function open() {
  const code = pagePath()?.split("/")[1];
  const state = code ? new Session(decodeURIComponent(code)) : freshPad();
  startPage(() => render(state));
  if (state instanceof Session) await openPad(state);
}
