// The entries, round by round. The keeper taps one to correct it.

import {
  bullCard,
  cardBack,
  playedCard,
  prizeCard,
  score,
  shortName,
  takenCard,
} from "../board/cards.js";
import { button, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { confirmFirst } from "../core/page.js";
import { say, t } from "../core/text.js";
import { openEditor, roundName } from "./editor.js";
import { byRound, linesOf, spotAt } from "./entries.js";
import { noteLine } from "./notes.js";
import { entries, pad, session, write } from "./session.js";

/** @typedef {import("./entries.js").Entry} Entry */
/** @typedef {import("./entries.js").Line} Line */

/** @param {boolean} canWrite */
export function roundList(canWrite) {
  const written = entries();
  const rounds = byRound(written);
  const lines = new Map(linesOf(pad()).map((line) => [JSON.stringify(line.entry), line]));
  /** @param {Entry} entry @param {string} label */
  function row(entry, label) {
    const correct = () => openEditor(entry.kind, written.indexOf(entry), 1);
    return entryRow(entry, label, lines.get(JSON.stringify(entry)), canWrite ? correct : null);
  }
  return rounds.map((round, index) => {
    const [first] = round;
    const reckoned = pad().rounds.find(({ lines }) => lines[0].entry.id === first.id);
    const gap = problem(reckoned?.gap ? say(reckoned.gap) : null);
    if (first.kind === "scores" || first.kind === "taken") {
      return h("section.pad-round", { key: first.id }, row(first, roundName(index)), gap);
    }
    const turns = round.filter((entry) => entry.kind === "turn");
    const flagged = !!reckoned?.gap || !!reckoned?.lines.some((line) => line.status !== "ok");
    const refused = reckoned?.lines[0].status === "misfit" ? say(reckoned.lines[0].say[0]) : null;
    return h(
      "details.pad-round",
      { key: first.id, open: flagged || index === rounds.length - 1 },
      h(
        "summary",
        null,
        roundName(index),
        turns.length > 0 && ` · ${t("pad.turns_noted", { n: turns.length })}`,
        !!reckoned?.scores && bySeat(reckoned.scores.map((n) => score(pad().game, n))),
      ),
      first.start?.length ? row(first, t("pad.start")) : first.kind === "deal" && problem(refused),
      turns.map((turn, at) => row(turn, t("game.turn", { n: at + 1 }))),
      gap,
      canWrite && roundActions(written.indexOf(first), round.length, !!reckoned?.gap),
    );
  });
}

/** @param {number} at @param {number} count @param {boolean} isShort */
function roundActions(at, count, isShort) {
  const quiet = { class: "quiet" };
  return h(
    "div.cluster",
    null,
    isShort && button(t("pad.add_turn", { n: count }), () => openEditor("turn", at + count)),
    button(t("pad.to_totals"), () => openEditor("scores", at, count), quiet),
    button(t("pad.remove_round"), () => removeRound(at, count), quiet),
  );
}

/** @param {number} at @param {number} count */
function removeRound(at, count) {
  const spot = spotAt(entries(), at, count);
  const remove = () => write(spot, []);
  return count > 1
    ? confirmFirst(t("pad.remove_sure", { n: count - 1 }), t("pad.remove"), remove)
    : remove();
}

/** @param {Entry} entry @param {string} label @param {Line | undefined} line @param {(() => void) | null} correct */
function entryRow(entry, label, line, correct) {
  const notes = [entry.open && t("pad.still_open"), !line && session.trouble && t("pad.not_sent")];
  const said = line?.say.map(say).join(" ");
  return h(
    correct ? "button.entry" : "div.entry",
    {
      key: entry.id,
      class: line?.status ?? "unsent",
      ...(correct && { type: "button", onclick: correct }),
    },
    h(
      "span.entry-head",
      null,
      h("strong", null, label),
      notes.map((note) => note && h("span.tag", null, note)),
      correct && [h("span.sr-only", null, t("pad.correct")), icon("pencil")],
    ),
    entryCards(entry, line),
    !!said && h("span.entry-says", null, line?.status === "misfit" && icon("warning"), said),
    entry.notes?.map(noteLine),
  );
}

/** What an entry says, as cards and figures. @param {Entry} entry @param {Line} [line] */
export function entryCards(entry, line) {
  const { game } = pad();
  if (entry.scores) return bySeat(entry.scores.map((n) => score(game, n)));
  if (entry.start) return h("span.cards", null, entry.start.map(bullCard));
  if (entry.taken) {
    const piles = entry.taken.map((pile, seat) => [
      !!line?.points && score(game, line.points[seat]),
      h(
        "span.cards",
        null,
        pile.map((card) => takenCard(game, card)),
      ),
    ]);
    return bySeat(piles, "piled");
  }
  const prize = typeof entry.prize === "number" && prizeCard(entry.prize);
  const cards = pad().setup.players.map((_, seat) => {
    const card = entry.cards?.[seat];
    return card === undefined ? cardBack(t("pad.face_down")) : playedCard(game, card, seat);
  });
  return h("span.turn-cards", null, prize, bySeat(cards));
}

/** @param {import("../core/dom.js").Child[]} cells */
function bySeat(cells, look = "") {
  const { players } = pad().setup;
  const named = cells.map((cell, seat) =>
    h("span.by-seat", null, shortName(players[seat] ?? "", players), cell),
  );
  return h("span.seats-line", { class: look }, named);
}
