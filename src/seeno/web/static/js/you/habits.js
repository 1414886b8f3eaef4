// The habits that cost a player most, each with their own positions and a way to practise.

import { amount } from "../advice/options.js";
import { linkButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { prefs } from "../core/storage.js";
import { t } from "../core/text.js";

/** @import { CostlyHabit, OwnPosition, PlayerProgress } from "../core/shapes.js" */

const SHOWN = 3;
const WHOLE_FROM = 10;
// Once is no habit.
const FEWEST_TIMES = 2;

/** @param {PlayerProgress} shown @param {boolean} isOwn */
export function habitsPanel(shown, isOwn) {
  const habits = shown.progress.mistakes.filter(({ count }) => count >= FEWEST_TIMES);
  const items = habits.slice(0, SHOWN).map((one) => habit(shown, one, isOwn));
  return (
    items.length > 0 &&
    h(
      "section.stack",
      null,
      h("h2", null, t("progress.habits")),
      h("ol.plain-list.habits", null, items),
    )
  );
}

/** @param {PlayerProgress} shown @param {CostlyHabit} habit @param {boolean} isOwn */
function habit({ game, lessons }, { kind, count, loss, positions }, isOwn) {
  const cost = t(`review.amount_${game}`, {
    amount: loss < WHOLE_FROM ? amount(loss) : Math.round(loss),
  });
  const lesson = lessons[kind];
  // A puzzle has one position, and being predictable takes many.
  const hasPuzzles = kind !== "predictable";
  return h(
    "li.panel.habit",
    { key: kind },
    h("h3", null, t(`progress.habit_${kind}`)),
    h("p.muted", null, t("progress.habit_cost", { n: count, amount: cost })),
    h("p", null, t(`progress.instead_${kind}`)),
    isOwn &&
      positions.length > 0 &&
      h(
        "ul.plain-list.own-positions",
        { "aria-label": t("progress.own_positions") },
        positions.map((position) => positionLink(game, position)),
      ),
    h(
      "div.actions",
      null,
      hasPuzzles &&
        linkButton(t("progress.practise"), `puzzles?game=${game}&habit=${kind}`, {
          icon: "puzzle",
        }),
      lesson &&
        linkButton(t("progress.lesson"), `strategy?game=${game}&lesson=${lesson}`, {
          icon: "bulb",
        }),
    ),
  );
}

/** @param {string} game @param {OwnPosition} position */
function positionLink(game, { game: id, at, decision, round, turn }) {
  const day = new Intl.DateTimeFormat(prefs().language, { month: "short", day: "numeric" });
  const where = t("review.where", {
    round: t(`game.round_${game}`, { n: round + 1 }),
    turn: t("game.turn", { n: turn + 1 }),
  });
  const words = t("progress.own_position", { day: day.format(at), where });
  return h("li", null, h("a", { href: `review?game=${id}&decision=${decision}` }, words));
}
