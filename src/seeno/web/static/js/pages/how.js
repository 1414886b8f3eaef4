import { pagePath } from "../core/address.js";
import { facts, GAMES } from "../core/facts.js";
import { sitePage, startPage } from "../core/page.js";
import { usualRules } from "../core/rules-form.js";
import { prefs } from "../core/storage.js";
import { t } from "../core/text.js";
import { howToPlay } from "../how/how-to-play.js";

export const words = ["board", "options", "how"];

export function open() {
  const game = GAMES.find((id) => pagePath() === `how/${id}`) ?? GAMES[0];
  startPage(() => {
    const unchecked = facts.games[game].checklist.filter(
      (line) => !prefs().box.confirmed.includes(line),
    );
    const title = t("how.title_of", { game: t(`game.${game}`) });
    return sitePage(title, howToPlay(game, usualRules(game), unchecked, { everyVariant: true }));
  });
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}
