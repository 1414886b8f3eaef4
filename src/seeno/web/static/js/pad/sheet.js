// An open pad: the totals, what to write next, and the rounds so far.

import { score } from "../board/cards.js";
import { lineChart } from "../board/chart.js";
import { verdict } from "../board/result.js";
import { button, linkButton, problem, unconfirmedNote } from "../core/controls.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { toast } from "../core/page.js";
import { BOX_OPTIONS } from "../core/rules-form.js";
import { prefs } from "../core/storage.js";
import { say, signed, t } from "../core/text.js";
import { checkedInMyBox } from "../referee/position.js";
import { rowList } from "../widgets/pieces.js";
import { clashPanel } from "./clash.js";
import { carriedCards, who } from "./drafts.js";
import { lastEntryName, openEditor, roundName } from "./editor.js";
import { bestPrizeForm, nextGame } from "./ending.js";
import { byRound, linesOf } from "./entries.js";
import { historyOf } from "./history.js";
import { linkToKeep, openRecord, openShare } from "./passing-on.js";
import { roundList } from "./rounds.js";
import { changeSetup, entries, isDeleted, outbox, pad, session, step } from "./session.js";
import { forgetOpenPad, openSetup } from "./setup.js";
import { shelf } from "./shelf.js";

export function padScreen() {
  if (!session.pad) {
    const back = linkButton(t("pad.new"), "pad");
    return session.trouble
      ? [problem(session.trouble.message), h("div.actions", null, forgetButton(), back)]
      : h("p", null, t("ui.loading"));
  }
  const { keeper, flagged, result } = pad();
  const [clash] = outbox().filter((unsent) => unsent.refusal);
  const canWrite = keeper && !clash && !isDeleted();
  const rounds = roundList(canWrite);
  return h(
    "div.pad",
    null,
    h(
      "div.stack",
      null,
      connection(),
      clash && clashPanel(clash),
      result && verdict(result),
      canWrite && bestPrizeForm(),
      !isDeleted() && nextGame(),
      standings(),
      flagged > 0 && problem(t("pad.flagged", { n: flagged })),
      boxNote(),
      canWrite && nextEntry(),
      onTheTable(),
      canWrite && undoAndRedo(),
      !isDeleted() && tools(),
      canWrite && linkToKeep(),
    ),
    h(
      "div.stack",
      null,
      result && chart(),
      rounds.length ? rounds : !keeper && h("p.muted", null, t("pad.nothing_yet")),
    ),
  );
}

function connection() {
  const { trouble } = session;
  const n = outbox().length;
  if (trouble && isDeleted()) return [problem(t("pad.deleted")), forgetButton()];
  const words = trouble && (n ? t("pad.unsent", { n }) : t("pad.offline"));
  if (words) return h("p.caution", { role: "status" }, icon("clock"), words);
  return !pad().keeper && h("p.muted.who", null, icon("eye"), t("pad.following"));
}

function forgetButton() {
  const isShelved = shelf().some(({ code }) => code === session.code);
  return isDeleted() && isShelved && button(t("pad.forget"), forgetOpenPad, { icon: "trash" });
}

/** The totals after each entry. */
function chart() {
  const { game, setup, rounds } = pad();
  /** @param {import("./entries.js").Line[]} lines */
  const scoring = (lines) => lines.filter(({ entry, points }) => entry.kind !== "deal" && points);
  const steps = scoring(linesOf(pad()));
  const series = setup.players.map((name, seat) => {
    let total = 0;
    const running = steps.map(({ points }) => {
      total += points?.[seat] ?? 0;
      return total;
    });
    return { name, seat, values: [0, ...running] };
  });
  const marks = rounds.map((_, index) => ({
    at: scoring(rounds.slice(0, index + 1).flatMap(({ lines }) => lines)).length,
    label: t(`board.round_mark_${game}`, { n: index + 1 }),
  }));
  return (
    steps.length > 1 && h("div.panel", null, lineChart(t(`board.chart_${game}`), series, marks))
  );
}

function standings() {
  const { game, setup, totals, plus, minus, to_end: toEnd } = pad();
  const end = setup.rules.end_score;
  const heads = [
    t("pad.name"),
    ...(plus && minus ? [t("pad.plus"), t("pad.minus")] : []),
    ...(toEnd ? [t("pad.to_end", { end })] : []),
    t("pad.total"),
  ];
  const rows = setup.players.map((name, seat) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, who(name, seat)),
      plus && minus && [plus[seat], minus[seat]].map((sum) => h("td", null, signed(sum))),
      toEnd &&
        h(
          "td.to-end",
          { class: `seat-${seat}`, style: { "--part": 1 - toEnd[seat] / end } },
          toEnd[seat] ? t("pad.to_go", { n: toEnd[seat] }) : t("pad.reached"),
        ),
      h("td.total", null, score(game, totals[seat])),
    ),
  );
  const head = h(
    "thead",
    null,
    h(
      "tr",
      null,
      heads.map((text) => h("th", { scope: "col" }, text)),
    ),
  );
  const goal = toEnd
    ? t("pad.ends_at", { end })
    : t(`pad.ends_after_${game}`, { n: setup.rules.rounds });
  return h(
    "section.panel.pad-totals",
    { "aria-label": t("pad.standings") },
    h("table.data-table", null, head, h("tbody", null, rows)),
    !pad().result && h("p.muted", null, goal),
  );
}

/** What "my box" says settles the rules in doubt, whether or not it agrees with the pad. */
function boxNote() {
  const { game, setup, unconfirmed, keeper } = pad();
  const { box } = prefs();
  const settled = unconfirmed.filter((line) => box.confirmed.includes(line));
  const rules = { ...setup.rules };
  for (const option of settled.map((line) => BOX_OPTIONS[line])) {
    if (option) rules[option] = box.rules[option] ?? rules[option];
  }
  const confirmed = [...new Set([...setup.confirmed, ...checkedInMyBox(game, rules)])];
  const helps = keeper && !outbox().length && settled.some((line) => confirmed.includes(line));
  const mine = { ...setup, rules, confirmed };
  const apply = button(t("pad.use_my_box"), () => changeSetup(setup, mine));
  return [!pad().result && unconfirmedNote(unconfirmed), helps && apply];
}

function nextEntry() {
  const { game, ended, turns_per_round: turns } = pad();
  const written = entries();
  const rounds = byRound(written);
  const last = rounds.at(-1) ?? [];
  const end = written.length;
  const big = { class: "primary next-entry", key: "next", icon: /** @type {const} */ ("pencil") };
  if (ended) return null;
  if (last[0]?.open) return button(t("pad.go_on"), () => openEditor("taken", end - 1, 1), big);
  if (last[0]?.kind === "deal" && last.length <= turns) {
    return button(t("pad.add_turn", { n: last.length }), () => openEditor("turn", end), big);
  }
  const usual = last[0]?.kind ?? (game === "geier" ? "taken" : "scores");
  const ways = /** @type {const} */ (["scores", "taken", "deal"]).map((kind) => {
    const label = t(kind === "deal" ? "pad.how_deal" : `pad.how_${kind}_${game}`);
    return button(label, () => openEditor(kind, end), { class: { primary: kind === usual } });
  });
  return h(
    "section.stack.ways",
    null,
    h("h2", null, roundName(rounds.length)),
    h("div", null, ways),
  );
}

/** The rows or the carried pot, to hold against the real table. */
function onTheTable() {
  const line = linesOf(pad()).at(-1);
  if (line?.status !== "ok" || pad().rounds.at(-1)?.over || outbox().length) return null;
  const said = line.say.length > 0 && h("p", null, line.say.map(say).join(" "));
  const carried = carriedCards(line.pot ?? []);
  return [said, line.rows ? rowList(line.rows) : carried && h("div.position.felt", null, carried)];
}

function undoAndRedo() {
  const history = historyOf(session.code);
  /** @param {"undo" | "redo"} way */
  function go(way) {
    const before = entries();
    const change = step(way);
    if (!change) return;
    const [{ id }] = [...change.now, ...change.was];
    const written = change.now.length ? entries() : before;
    const upTo = written.slice(0, written.findIndex((entry) => entry.id === id) + 1);
    if (upTo.length) toast(t(`pad.${way}_done`, { entry: lastEntryName(upTo) }));
  }
  const buttons = /** @type {const} */ (["undo", "redo"]).map((way) =>
    button(t(`pad.${way}`), () => go(way), {
      icon: way === "undo" ? "back" : "next",
      disabled: !history[way].length,
    }),
  );
  return (
    history.undo.length + history.redo.length > 0 &&
    h("div.actions.pad-tools", { key: "history" }, buttons)
  );
}

function tools() {
  const { keeper, has_record: hasRecord } = pad();
  return h(
    "div.actions.pad-tools",
    null,
    button(t("pad.share"), openShare, { icon: "link", key: "share" }),
    hasRecord && button(t("pad.record"), openRecord, { icon: "download", key: "record" }),
    keeper && button(t("pad.settings"), openSetup, { icon: "sliders", key: "setup" }),
  );
}
