// The parts of the review page that need no coach: games to choose from, and the result.

import { roundColumns, scoreChart, standings, verdict } from "../board/result.js";
import { linkButton, unconfirmedNote } from "../core/controls.js";
import { h } from "../core/dom.js";
import { downloads } from "../core/downloads.js";
import { savedTables } from "../core/saved-tables.js";
import { say, t } from "../core/text.js";

/** @typedef {import("./source.js").Source} Source */

const GAMES_OFFERED = 5;

export function finishedGames() {
  const links = Object.entries(savedTables())
    .filter(([, table]) => table.status === "finished")
    .sort(([, a], [, b]) => (b.at ?? 0) - (a.at ?? 0))
    .slice(0, GAMES_OFFERED)
    .map(([code, { game, names = [] }]) =>
      linkButton(`${t(`game.${game}`)} · ${names.join(t("game.comma"))}`, `review?table=${code}`),
    );
  return links.length > 0 && h("section.panel", null, h("h2", null, t("review.your_games")), links);
}

/** @param {Source} source */
export function outcome({ history, inPlay, record }) {
  const { game, players, result, rounds, totals, absent, changes } = history;
  const byRound = rounds.map((round) => round.scores);
  const more = { result, absent, columns: roundColumns(game, byRound) };
  const chart = scoreChart(history);
  return h(
    "div.ending",
    { key: "outcome" },
    h(
      "div.stack",
      null,
      result
        ? verdict(result)
        : [h("p", null, t("viewer.unfinished")), unconfirmedNote(history.unconfirmed)],
      h(
        "div.panel",
        null,
        standings(game, players, totals, more),
        changes.map((change) => h("p.muted", null, say(change))),
      ),
    ),
    h(
      "div.stack",
      null,
      chart && h("div.panel", null, chart),
      !inPlay && downloads(`seeno-${game}`, record),
    ),
  );
}
