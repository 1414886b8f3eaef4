// A player's games, the latest first.

import { button, iconButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { confirmFirst } from "../core/page.js";
import { prefs } from "../core/storage.js";
import { t } from "../core/text.js";

/** @import { ListedGame, PlayerProgress } from "../core/shapes.js" */

/**
 * @param {PlayerProgress} shown
 * @param {() => unknown} showMore
 * @param {((id: string) => unknown) | null} remove Null on someone else's page, where no game opens.
 */
export function gameList({ game, listed, progress }, showMore, remove) {
  return (
    listed.length > 0 &&
    h(
      "section.panel",
      null,
      h("h2", null, t("progress.games", { n: progress.games })),
      h(
        "ol.plain-list",
        null,
        listed.map((one) => item(game, one, remove)),
      ),
      listed.length < progress.games && button(t("progress.more"), showMore, { class: "quiet" }),
    )
  );
}

/** @param {string} game @param {ListedGame} listed @param {((id: string) => unknown) | null} remove */
function item(game, { id, origin, at, seat, seats, reviewed, loss }, remove) {
  const { place, score } = seats[seat];
  const when = new Intl.DateTimeFormat(prefs().language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const standing = place
    ? t("progress.place", { place, of: seats.length })
    : t("progress.unfinished");
  const points = t(`progress.score_${game}`, { n: score, score: String(score).replace("-", "−") });
  const skill = loss === null ? "" : t("progress.game_loss", { amount: loss.toFixed(2) });
  const details = [when.format(at), origin !== "table" && t(`progress.from_${origin}`)];
  const content = [
    h("strong", null, standing, " · ", points),
    h("span", null, reviewed ? skill : t("progress.reviewing")),
    h("span.muted", null, t("progress.against"), " ", rivals(seats, seat)),
    h("span.muted", null, details.filter(Boolean).join(" · ")),
  ];
  const ask = () =>
    confirmFirst(t("progress.remove_question"), t("progress.remove"), () => remove?.(id));
  return h(
    "li.played-game",
    { key: id, class: { won: place === 1 } },
    remove ? h("a", { href: `review?game=${id}` }, content) : h("div", null, content),
    remove && iconButton("trash", t("progress.remove_of", { when: when.format(at) }), ask),
  );
}

/** People and the owner's bots by name, and other bots by how many there were of each level. @param {ListedGame["seats"]} seats @param {number} own */
function rivals(seats, own) {
  const others = seats.filter((_, seat) => seat !== own);
  const levels = others.flatMap(({ bot }) => (bot && facts.ladder.includes(bot) ? bot : []));
  const bots = [...new Set(levels)].map((level) =>
    t("progress.bots", {
      n: levels.filter((one) => one === level).length,
      level: t(`game.level_${level}`),
    }),
  );
  const named = others
    .filter(({ bot }) => !bot || !levels.includes(bot))
    .map(({ name, bot }) => [h("bdi", null, name), bot && t("progress.own_bot")]);
  return [...named, ...bots].map((rival, index) => [index > 0 && t("game.comma"), rival]);
}
