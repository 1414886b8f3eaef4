import { facts, GAMES } from "../core/facts.js";
import { sitePage, startPage } from "../core/page.js";
import { usualRules } from "../core/rules-form.js";
import { prefs } from "../core/storage.js";
import { t } from "../core/text.js";
import { howToPlay } from "../how/how-to-play.js";

const game = GAMES.find((id) => location.pathname.endsWith(id)) ?? GAMES[0];

await startPage(["board", "options", "how"], () => {
  const unchecked = facts.games[game].checklist.filter(
    (line) => !prefs().box.confirmed.includes(line),
  );
  const title = t("how.title_of", { game: t(`game.${game}`) });
  return sitePage(title, howToPlay(game, usualRules(game), unchecked, { everyVariant: true }));
});
document.getElementById(location.hash.slice(1))?.scrollIntoView();
