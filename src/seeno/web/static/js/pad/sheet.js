// An open pad: the totals, what to write next, and the rounds so far.

import { scoresByHand, verdict } from "../board/result.js";
import { button, linkButton, needsComputer, problem, unconfirmedNote } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { icon } from "../core/icons.js";
import { toast } from "../core/page.js";
import { BOX_OPTIONS } from "../core/rules-form.js";
import { prefs } from "../core/storage.js";
import { say, t } from "../core/text.js";
import { countingButtons } from "../widgets/counting.js";
import { BOXES, checkedInMyBox } from "../widgets/games.js";
import { rowList } from "../widgets/pieces.js";
import { clashPanel } from "./clash.js";
import { countableLines } from "./counting.js";
import { carriedCards } from "./drafts.js";
import { lastEntryName, openEditor, roundName } from "./editor.js";
import { bestPrizeForm, nextGame } from "./ending.js";
import { byRound, isOpen, isSeatChange, linesOf, roundCount } from "./entries.js";
import { historyOf } from "./history.js";
import { linkToKeep, openRecord, openShare } from "./passing-on.js";
import { openPlayers } from "./players.js";
import { roundList } from "./rounds.js";
import { changeSetup, entries, isDeleted, outbox, step } from "./session.js";
import { forgetOpenPad, openSetup } from "./setup.js";
import { shelf } from "./shelf.js";
import { chart, standings } from "./totals.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session */
function counting({ code, pad }) {
  return h("div.actions", null, countingButtons(pad.game, countableLines(code, pad.players)));
}

/** @param {Session} session */
export function padScreen(session) {
  if (!session.received) {
    const back = linkButton(t("pad.new"), "pad");
    return session.trouble
      ? [
          problem(isDeleted(session) ? t("pad.no_such_pad") : session.trouble.message),
          h("div.actions", null, forgetButton(session), back),
        ]
      : h("p", null, t("ui.loading"));
  }
  const { keeper, flagged, result, setup } = session.pad;
  const [clash] = outbox(session).filter((unsent) => unsent.refusal);
  const canWrite = keeper && !clash && !isDeleted(session);
  const rounds = roundList(session, canWrite);
  return h(
    "div.pad",
    null,
    h(
      "div.stack",
      null,
      connection(session),
      clash && clashPanel(session, clash),
      result && verdict(result),
      canWrite && bestPrizeForm(session),
      !isDeleted(session) && nextGame(session),
      standings(session.pad),
      result && !isDeleted(session) && counting(session),
      result?.by_hand &&
        h("section.panel.pad-hands", null, scoresByHand(setup.players, result.by_hand)),
      flagged > 0 && problem(t("pad.flagged", { n: flagged })),
      boxNote(session),
      canWrite && nextEntry(session),
      onTheTable(session),
      canWrite && undoAndRedo(session),
      !isDeleted(session) && tools(session),
      needsComputer("pad.needs_computer") || (canWrite && linkToKeep(session)),
    ),
    h(
      "div.stack",
      null,
      result && chart(session.pad),
      rounds.length ? rounds : !keeper && h("p.muted", null, t("pad.nothing_yet")),
    ),
  );
}

/** @param {Session} session */
function connection(session) {
  const { trouble } = session;
  const n = outbox(session).length;
  if (trouble && isDeleted(session)) return [problem(t("pad.deleted")), forgetButton(session)];
  const words = trouble && (n ? t("pad.unsent", { n }) : t("pad.offline"));
  // There the cause is nothing that passes by itself, such as full storage.
  const cause = facts.pocket && trouble && problem(trouble.message);
  if (words) return [h("p.caution", { role: "status" }, icon("clock"), words), cause];
  return !session.pad.keeper && h("p.muted.who", null, icon("eye"), t("pad.following"));
}

/** @param {Session} session */
function forgetButton(session) {
  const isShelved = shelf().some(({ code }) => code === session.code);
  return (
    isDeleted(session) &&
    isShelved &&
    button(t("pad.forget"), () => forgetOpenPad(session), { icon: "trash" })
  );
}

/** What "my box" says settles the rules in doubt, whether or not it agrees with the pad. @param {Session} session */
function boxNote(session) {
  const { game, setup, unconfirmed, keeper } = session.pad;
  const { box } = prefs();
  const settled = unconfirmed.filter((line) => box.confirmed.includes(line));
  const rules = { ...setup.rules };
  for (const option of settled.map((line) => BOX_OPTIONS[line])) {
    if (option) rules[option] = box.rules[option] ?? rules[option];
  }
  const confirmed = [...new Set([...setup.confirmed, ...checkedInMyBox(game, rules)])];
  const helps =
    keeper && !outbox(session).length && settled.some((line) => confirmed.includes(line));
  const mine = { ...setup, rules, confirmed };
  const apply = button(t("pad.use_my_box"), () => changeSetup(session, setup, mine));
  return [!session.pad.result && unconfirmedNote(unconfirmed), helps && apply];
}

/** @param {Session} session */
function nextEntry(session) {
  const { game, ended, turns_per_round: turns } = session.pad;
  const written = entries(session);
  const rounds = byRound(written);
  const last = rounds.at(-1) ?? [];
  const end = written.length;
  const big = { class: "primary next-entry", key: "next", icon: /** @type {const} */ ("pencil") };
  if (ended) return null;
  if (isOpen(last[0]))
    return button(t("pad.go_on"), () => openEditor(session, "taken", end - 1, 1), big);
  if (last[0]?.kind === "deal" && last.length <= turns) {
    return button(
      t("pad.add_turn", { n: last.length }),
      () => openEditor(session, "turn", end),
      big,
    );
  }
  const latest = rounds.findLast(([first]) => !isSeatChange(first));
  const usual = latest?.[0].kind ?? (BOXES[game].hasPrizes ? "taken" : "scores");
  const kinds = /** @type {const} */ (["scores", "taken", "deal"]);
  const offered = kinds.filter((kind) => kind !== "deal" || session.pad.follows_turns);
  const ways = offered.map((kind) => {
    const label = t(kind === "deal" ? "pad.how_deal" : `pad.how_${kind}_${game}`);
    return button(label, () => openEditor(session, kind, end), {
      class: { primary: kind === usual },
    });
  });
  return h(
    "section.stack.ways",
    null,
    h("h2", null, roundName(session.pad, roundCount(written))),
    session.pad.hands_pass_on && h("p", null, t("pad.pass_hands")),
    h("div", null, ways),
    !session.pad.follows_turns && h("p.muted", null, t("pad.by_rounds_only")),
    button(t("pad.change_players"), () => openPlayers(session), { class: "quiet", icon: "people" }),
  );
}

/** The rows or the carried pot, to hold against the real table. @param {Session} session */
function onTheTable(session) {
  const line = linesOf(session.pad).at(-1);
  if (line?.status !== "ok" || session.pad.rounds.at(-1)?.over || outbox(session).length)
    return null;
  const said = line.say.length > 0 && h("p", null, line.say.map(say).join(" "));
  const carried = carriedCards(line.pot ?? []);
  return [said, line.rows ? rowList(line.rows) : carried && h("div.position.felt", null, carried)];
}

/** @param {Session} session */
function undoAndRedo(session) {
  const history = historyOf(session.code);
  /** @param {"undo" | "redo"} way */
  function go(way) {
    const before = entries(session);
    const change = step(session, way);
    if (!change) return;
    const [{ id }] = [...change.now, ...change.was];
    const written = change.now.length ? entries(session) : before;
    const upTo = written.slice(0, written.findIndex((entry) => entry.id === id) + 1);
    if (upTo.length) toast(t(`pad.${way}_done`, { entry: lastEntryName(session.pad, upTo) }));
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

/** @param {Session} session */
function tools(session) {
  const { keeper, has_record: hasRecord } = session.pad;
  return h(
    "div.actions.pad-tools",
    null,
    !facts.pocket &&
      button(t("pad.share"), () => openShare(session), { icon: "link", key: "share" }),
    hasRecord &&
      button(t("pad.record"), () => openRecord(session), { icon: "download", key: "record" }),
    keeper &&
      button(t("pad.settings"), () => openSetup(session), { icon: "sliders", key: "setup" }),
  );
}
