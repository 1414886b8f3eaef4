// Where a player stands: their level on the bots' ladder, whom to play next, and how it has gone.

import { sentences } from "../advice/options.js";
import { lineChart } from "../board/chart.js";
import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { attempt } from "../core/page.js";
import { createTable } from "../core/saved-tables.js";
import { prefs, setPrefs } from "../core/storage.js";
import { say, t } from "../core/text.js";

/** @import { LadderPlace, PlayerProgress } from "../core/shapes.js" */

const RIVALS = 3;

/** @param {PlayerProgress} shown */
export function levelPanel({ progress, waiting }) {
  const [headline, ...more] = progress.say;
  return h(
    "section.felt.level",
    null,
    h("h2", null, say(headline)),
    progress.ladder && ladder(progress.ladder),
    h("p", null, sentences(more)),
    waiting > 0 && h("p", { role: "status" }, t("progress.waiting", { n: waiting })),
  );
}

/** The sentences say the same. @param {LadderPlace} place */
function ladder({ step, low, high }) {
  /** @param {number} at */
  const along = (at) => `${(100 * (at + 0.5)) / facts.ladder.length}%`;
  const style = { "--low": along(low), "--high": along(high), "--at": along(step) };
  const steps = facts.ladder.map((level) => h("span", null, t(`game.level_${level}`)));
  return h(
    "div.level-ladder",
    { "aria-hidden": true, style },
    h("div.level-track", null, h("span.level-range"), h("span.level-mark")),
    h("div.level-steps", null, steps),
  );
}

/** @param {PlayerProgress} shown */
export function playNext({ name, game, progress }) {
  // The pocket site has no expert.
  const level = facts.levels.find((one) => one === progress.next_bots) ?? facts.levels.at(-1) ?? "";
  const play = () => {
    setPrefs({ level });
    return attempt(() => createTable(game, name, { bots: Array(RIVALS).fill(level) }));
  };
  const label = t("progress.play_next", { level: t(`game.level_${level}`) });
  return button(label, play, { class: "primary", icon: "play" });
}

/** The level once it has had two points, and until then the loss. @param {PlayerProgress} shown */
export function overTime({ name, game, progress }) {
  const { chart, loss, decisions, left_out: leftOut } = progress;
  if (!loss) return null;
  const levelled = chart.filter((point) => point.step !== null);
  const ofLevel = levelled.length > 1;
  const points = ofLevel ? levelled : chart;
  const values = points.map((point) => (ofLevel ? (point.step ?? 0) : point.loss));
  const day = new Intl.DateTimeFormat(prefs().language, { month: "short", day: "numeric" });
  const days = points.map((point) => day.format(point.at));
  const isOneDay = days[0] === days.at(-1);
  const marks = [0, points.length - 1].map((at) => ({
    at,
    label: isOneDay ? t("progress.game_number", { n: points[at]?.games }) : days[at],
  }));
  const title = t(ofLevel ? "progress.level_chart" : `progress.loss_chart_${game}`);
  const scale = ofLevel ? facts.ladder.map((level) => t(`game.level_${level}`)) : undefined;
  /** @param {number} value */
  const spoken = (value) => scale?.[Math.round(value)] ?? value.toFixed(2);
  const told = `${title}: ${values.map(spoken).join(t("game.comma"))}`;
  const [mean, low, high] = [loss.mean, loss.low, loss.high].map((figure) => figure.toFixed(2));
  const amount = t(`review.amount_${game}`, { amount: mean });
  const line = { name: ofLevel ? name : (values.at(-1) ?? 0).toFixed(2), seat: 0, values };
  return h(
    "section.panel",
    null,
    h("h2", null, t("progress.over_time")),
    points.length > 1 && lineChart(title, [line], marks, { told, scale, leastGap: 0.25 }),
    h(
      "p.muted",
      null,
      t("progress.loss", { n: decisions, amount, low, high }),
      leftOut > 0 && [" ", t("progress.left_out", { n: leftOut })],
    ),
  );
}
