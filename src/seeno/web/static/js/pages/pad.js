import { sitePage, startPage } from "../core/page.js";
import { t } from "../core/text.js";
import { openPad, session } from "../pad/session.js";
import { startScreen } from "../pad/setup.js";
import { padScreen } from "../pad/sheet.js";

const [, code] = location.pathname.slice(new URL(document.baseURI).pathname.length).split("/");

function render() {
  const game = session.pad?.game;
  const title = game ? t("pad.title_of", { game: t(`game.${game}`) }) : t("pad.title");
  return sitePage(title, code ? padScreen() : startScreen());
}

await startPage(["pad", "referee", "rules", "options", "board", "table"], render);
if (code) await openPad(decodeURIComponent(code));
