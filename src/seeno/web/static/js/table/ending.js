// After the last turn: the result, the chart, a rematch and the record.

import { roundColumns, scoreChart, standings, verdict } from "../board/result.js";
import { api } from "../core/api.js";
import { button, linkButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { downloads } from "../core/downloads.js";
import { attempt, sitePage, toast } from "../core/page.js";
import { t } from "../core/text.js";
import { watchAgain } from "./director.js";
import { Link } from "./link.js";
import { openMenu } from "./menu.js";
import { savedKeys, saveKeys } from "./saved.js";
import { hostLink, seatedLinks, session } from "./session.js";

/** @typedef {import("./link.js").Snapshot} Snapshot */

/** @type {import("../board/types.js").History | null} */
let history = null;

export function loadHistory() {
  const { path, token } = session.links[0];
  return attempt(async () => {
    history = await api(`${path}/history`, { token });
  });
}

/** Every key of this table opens the same seat at its rematch. @param {string} code */
function goToRematch(code) {
  const keys = savedKeys(session.code);
  if (keys.length && !savedKeys(code).length) saveKeys(code, keys);
  location.assign(`t/${code}${location.search}`);
}

/** Everyone may stay with the result until the next game really starts. @param {string} code */
export function followRematch(code) {
  toast(t("table.rematch_ready"));
  const link = new Link(code, null, ({ table }) => {
    // Nobody stands at a shared screen to tap it.
    if (!table || (table.status === "lobby" && !session.tv)) return;
    link.close();
    goToRematch(code);
  });
}

/** @param {boolean} atOnce */
async function rematch(atOnce) {
  const host = hostLink();
  const { code } = await (host ?? seatedLinks()[0]).send("rematch");
  // If it cannot start, or has started already, the table itself says so.
  if (host && atOnce) {
    await api(`api/tables/${code}/start`, { body: {}, token: host.token }).catch(() => null);
  }
  goToRematch(code);
}

/** @param {Snapshot} table */
function rematchButtons({ next }) {
  const look = { class: "primary", icon: /** @type {const} */ ("play") };
  if (!seatedLinks().length && !hostLink()) {
    return next && button(t("table.watch_rematch"), () => goToRematch(next), look);
  }
  const again = () => attempt(() => rematch(true));
  const changed = () => attempt(() => rematch(false));
  return [
    button(t(next ? "table.join_rematch" : "table.rematch"), again, look),
    hostLink() && button(t("table.rematch_changed"), changed, { class: "quiet" }),
  ];
}

/** @param {Snapshot} table @param {import("../board/types.js").Result} result */
function scores({ game, seats, board, tally }, result) {
  const names = seats.map((seat) => seat.name);
  const columns = roundColumns(game, board?.past_rounds ?? []);
  const wins = names.map((name, seat) => t("table.wins", { name, n: tally.wins[seat] }));
  return h(
    "div.panel",
    null,
    standings(game, names, result.scores, { winners: result.winners, columns }),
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
      h("div.stack", null, scores(table, result), h("div.actions", null, rematchButtons(table))),
    );
  }
  const { path, token } = session.links[0];
  const more = h(
    "div.menu-grid",
    null,
    linkButton(t("ui.review"), `review?table=${code}`, { icon: "bulb" }),
    button(t("table.last_turn_again"), watchAgain, { icon: "again" }),
    linkButton(t("table.step_through"), `t/${code}/replay`, { icon: "next" }),
    button(t("table.menu"), openMenu, { icon: "menu" }),
  );
  const files = downloads(`seeno-${game}-${code}`, () => api(`${path}/record`, { token }));
  return sitePage(
    t(`game.${game}`),
    h(
      "div.ending",
      null,
      h(
        "div.stack",
        null,
        verdict(result),
        h("div.actions", null, rematchButtons(table)),
        scores(table, result),
      ),
      h("div.stack", null, chart, more, files),
    ),
  );
}
