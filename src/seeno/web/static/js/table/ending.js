// After the last turn: the result, the chart, a rematch and the record.

import { roundColumn, scoreChart, standings, verdict } from "../board/result.js";
import { api } from "../core/api.js";
import { button, linkButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { downloads } from "../core/downloads.js";
import { attempt, sitePage } from "../core/page.js";
import { t } from "../core/text.js";
import { watchAgain } from "./director.js";
import { openMenu } from "./menu.js";
import { remember, savedKeys } from "./saved.js";
import { hostLink, seatedLinks, session } from "./session.js";

/** @typedef {import("./link.js").Snapshot} Snapshot */

// More rounds than this do not fit beside the names on a phone; the chart still has them all.
const MOST_ROUND_COLUMNS = 5;

/** @type {import("../board/types.js").History | null} */
let history = null;

export function loadHistory() {
  const { path, token } = session.links[0];
  return attempt(async () => {
    history = await api(`${path}/history`, { token });
  });
}

/** Every key of this table opens the same seat at its rematch. @param {string} code */
export function goToRematch(code) {
  const keys = savedKeys(session.code);
  if (keys.length && !savedKeys(code).length) remember(code, { keys });
  location.assign(`t/${code}${location.search}`);
}

async function rematch() {
  const host = hostLink();
  const { code } = await (host ?? seatedLinks()[0]).send("rematch");
  // If it cannot start, or has started already, the table itself says so.
  if (host)
    await api(`api/tables/${code}/start`, { body: {}, token: host.token }).catch(() => null);
  goToRematch(code);
}

/** @param {Snapshot} table @param {import("../board/types.js").Result} result */
export function endingScreen(table, result) {
  const { game, code, next, tally } = table;
  const names = table.seats.map((seat) => seat.name);
  const rounds = table.board?.past_rounds ?? [];
  const columns = rounds.map((scores, round) =>
    roundColumn(game, t(`board.round_mark_${game}`, { n: round + 1 }), scores),
  );
  const shown = columns.length > 1 && columns.length <= MOST_ROUND_COLUMNS ? columns : [];
  const wins = names.map((name, seat) => t("table.wins", { name, n: tally.wins[seat] }));
  const again = { class: "primary", icon: /** @type {const} */ ("play") };
  const onward =
    seatedLinks().length || hostLink()
      ? button(t(next ? "table.join_rematch" : "table.rematch"), () => attempt(rematch), again)
      : next && button(t("table.watch_rematch"), () => goToRematch(next), again);
  const { path, token } = session.links[0];
  return sitePage(
    t(`game.${game}`),
    h(
      "div.ending",
      { class: { tv: session.tv } },
      h(
        "div.stack",
        null,
        verdict(result),
        onward,
        h(
          "div.panel",
          null,
          standings(game, names, result.scores, { winners: result.winners, columns: shown }),
          tally.games > 1 &&
            h(
              "p.tally",
              null,
              t("table.tally", { n: tally.games, wins: wins.join(t("game.comma")) }),
            ),
        ),
      ),
      h(
        "div.stack",
        null,
        history && h("div.panel", null, scoreChart(history)),
        h(
          "div.menu-grid",
          null,
          linkButton(t("ui.review"), `review?table=${code}`, { icon: "bulb" }),
          button(t("table.last_turn_again"), watchAgain, { icon: "again" }),
          linkButton(t("table.step_through"), `t/${code}/replay`, { icon: "next" }),
          button(t("table.menu"), openMenu, { icon: "menu" }),
        ),
        downloads(`seeno-${game}-${code}`, () => api(`${path}/record`, { token })),
      ),
    ),
  );
}
