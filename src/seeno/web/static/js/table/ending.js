// After the last turn: the result, the chart and the record.

import { roundColumns, scoreChart, standings, verdict } from "../board/result.js";
import { api } from "../core/api.js";
import { button, linkButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { downloads } from "../core/downloads.js";
import { attempt, sitePage } from "../core/page.js";
import { tableRecord } from "../core/table-record.js";
import { t } from "../core/text.js";
import { watchAgain } from "./director.js";
import { openMenu } from "./menu.js";
import { rematchOffer } from "./rematch.js";
import { session } from "./session.js";

/** @typedef {import("./link.js").Snapshot} Snapshot */

/** @type {import("../board/types.js").History | null} */
let history = null;

export function loadHistory() {
  const { path, token } = session.links[0];
  return attempt(async () => {
    history = await api(`${path}/history`, { token });
  });
}

/** @param {Snapshot} table @param {import("../board/types.js").Result} result */
function scores({ game, seats, board, tally }, result) {
  const names = seats.map((seat) => seat.name);
  const columns = roundColumns(game, board?.past_rounds ?? []);
  const wins = names.map((name, seat) => t("table.wins", { name, n: tally.wins[seat] }));
  return h(
    "div.panel",
    null,
    standings(game, names, result.scores, { result, columns }),
    tally.games > 1 &&
      h("p.tally", null, t("table.tally", { n: tally.games, wins: wins.join(t("game.comma")) })),
  );
}

/** @param {Snapshot} table @param {import("../board/types.js").Result} result */
export function endingScreen(table, result) {
  const { game, code } = table;
  const chart = history && h("div.panel", null, scoreChart(history));
  if (session.tv) {
    return h(
      "main.ending.tv",
      null,
      h("h1.sr-only", null, t(`game.${game}`)),
      h("div.stack", null, verdict(result), chart),
      h("div.stack", null, scores(table, result), rematchOffer(table)),
    );
  }
  const more = h(
    "div.menu-grid",
    null,
    linkButton(t("ui.review"), `review?table=${code}`, { icon: "bulb" }),
    button(t("table.last_turn_again"), watchAgain, { icon: "again" }),
    button(t("table.menu"), openMenu, { icon: "menu" }),
  );
  const files = downloads(`seeno-${game}-${code}`, () => tableRecord(code));
  return sitePage(
    t(`game.${game}`),
    h(
      "div.ending",
      null,
      h("div.stack", null, verdict(result), rematchOffer(table), scores(table, result)),
      h("div.stack", null, chart, more, files),
    ),
  );
}
