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

const [, code] = location.pathname.slice(new URL(document.baseURI).pathname.length).split("/");
const state = code ? new Session(decodeURIComponent(code)) : freshPad();
await startPage(["pad", "referee", "rules", "options", "board", "table"], () => render(state));
if (state instanceof Session) await openPad(state);
