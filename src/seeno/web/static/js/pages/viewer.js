// A table's game, or a record or sheet from a file, to step through.

import { roundColumns, scoreChart, standings, verdict } from "../board/result.js";
import { Viewer } from "../board/viewer.js";
import { api } from "../core/api.js";
import { button, choice, linkButton, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { downloads } from "../core/downloads.js";
import { GAMES } from "../core/facts.js";
import { icon } from "../core/icons.js";
import { attempt, redraw, sitePage, startPage } from "../core/page.js";
import { handedOver, handOver } from "../core/storage.js";
import { say, t } from "../core/text.js";
import { savedKeys } from "../table/saved.js";

/** @typedef {import("../board/types.js").History & {rounds: {scores: number[]}[]}} History */

const code = location.pathname.match(/\/t\/([^/]+)\/replay$/)?.[1];

/** @type {{history: History, record: object, findings: string[], viewer: Viewer | null} | null} */
let opened = null;
/** @type {string | null} */
let refusal = null;
/** @type {{file: Blob | string | null, game: string}} */
const upload = { file: handedOver("open"), game: "" };

/** @param {() => Promise<{history: History, record: object, findings?: string[]}>} read */
async function open(read) {
  refusal = null;
  opened = null;
  await attempt(
    async () => {
      const { history, record, findings = [] } = await read();
      const viewer = history.turns.length ? new Viewer(history) : null;
      opened = { history, record, findings, viewer };
      viewer?.go(0);
    },
    (message) => {
      refusal = message;
    },
  );
}

/** @param {string} table */
async function readTable(table) {
  const keys = savedKeys(table);
  // On a device that is passed around, no one hand is "yours" to show.
  const token = keys.length === 1 ? keys[0].token : null;
  const [history, record] = await Promise.all(
    ["history", "record"].map((part) => api(`api/tables/${table}/${part}`, { token })),
  );
  return { history, record };
}

/** @param {Partial<typeof upload>} changes */
function readUpload(changes = {}) {
  const { file, game } = Object.assign(upload, changes);
  if (!file) return redraw();
  return open(async () => {
    const read = await api(`api/import${game && `?game=${game}`}`, { body: file });
    return { ...read, findings: read.findings.map(say) };
  });
}

function uploadForm() {
  const input = h("input", {
    type: "file",
    /** @param {{currentTarget: HTMLInputElement}} event */
    onchange: ({ currentTarget }) => readUpload({ file: currentTarget.files?.[0] ?? null }),
    /** So that the same file, corrected, can be chosen again. @param {{currentTarget: HTMLInputElement}} event */
    onclick: ({ currentTarget }) => Object.assign(currentTarget, { value: "" }),
  });
  /** @type {[string, string][]} */
  const games = GAMES.map((game) => [game, t(`game.${game}`)]);
  return h(
    "div.panel",
    null,
    h("label.field", null, h("span", null, t("viewer.choose_file")), input),
    !opened && h("p.muted", null, t("viewer.about_files")),
    !opened &&
      choice(t("viewer.game"), [["", t("viewer.any_game")], ...games], upload.game, (game) =>
        readUpload({ game }),
      ),
  );
}

/** @param {NonNullable<typeof opened>} game */
function gameParts({ history, record, findings, viewer }) {
  const { game, players, result, rounds } = history;
  const totals = players.map((_, seat) =>
    rounds.reduce((sum, round) => sum + round.scores[seat], 0),
  );
  const columns = roundColumns(
    game,
    rounds.map((round) => round.scores),
  );
  const list = h(
    "ul",
    null,
    findings.map((finding) => h("li", null, finding)),
  );
  return [
    findings.length > 0 &&
      h(
        "div.caution",
        { role: "status" },
        icon("warning"),
        h("div", null, h("strong", null, t("viewer.findings", { n: findings.length })), list),
      ),
    viewer ? viewer.render() : h("p", null, t("viewer.no_turns")),
    h(
      "div.ending",
      null,
      h(
        "div.stack",
        null,
        result && verdict(result),
        h(
          "div.panel",
          null,
          standings(game, players, totals, { winners: result?.winners, columns }),
        ),
      ),
      h(
        "div.stack",
        null,
        viewer && h("div.panel", null, scoreChart(history)),
        (result || !code) &&
          viewer &&
          button(t("ui.review"), () => handOver("review", record), { icon: "bulb" }),
        (result || !code) && downloads(`seeno-${game}`, async () => record),
        !!code && linkButton(t("viewer.to_table"), `t/${code}`, { icon: "back" }),
      ),
    ),
  ];
}

await startPage(["board", "viewer", "sheet"], () =>
  sitePage(
    opened ? t(`game.${opened.history.game}`) : t("viewer.title"),
    !code && uploadForm(),
    problem(refusal),
    opened && gameParts(opened),
  ),
);
if (code) open(() => readTable(code));
else readUpload();
