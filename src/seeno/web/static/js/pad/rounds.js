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
import {
  byRound,
  isOpen,
  isSeatChange,
  linesOf,
  notesOf,
  padAfter,
  roundCount,
  spotAt,
} from "./entries.js";
import { noteLine } from "./notes.js";
import { seatChangeName, startInWords } from "./seat-forms.js";
import { entries, write } from "./session.js";

/** @import { Session } from "./session.js" */
/** @import { PadLine } from "../core/shapes.js" */
/** @import { Entry, Pad } from "./entries.js" */

/** @param {Session} session @param {boolean} canWrite */
export function roundList(session, canWrite) {
  const written = entries(session);
  const rounds = byRound(written);
  const lines = new Map(linesOf(session.pad).map((line) => [JSON.stringify(line.entry), line]));
  return rounds.map((round, index) => {
    const [first] = round;
    const earlier = written.slice(0, written.indexOf(first));
    const pad = padAfter(session.pad, earlier);
    /** @param {Entry} entry @param {string} label */
    function row(entry, label) {
      const correct = () => openEditor(session, entry.kind, written.indexOf(entry), 1);
      const line = lines.get(JSON.stringify(entry));
      return entryRow(session, pad, entry, label, line, canWrite ? correct : null);
    }
    if (isSeatChange(first)) {
      const change = row(first, seatChangeName(pad, first));
      return h("section.pad-round.seat-change", { key: first.id }, change);
    }
    const name = roundName(pad, roundCount(earlier));
    const reckoned = session.pad.rounds.find(({ lines }) => lines[0].entry.id === first.id);
    const gap = problem(reckoned?.gap ? say(reckoned.gap) : null);
    if (first.kind === "scores" || first.kind === "taken") {
      return h("section.pad-round", { key: first.id }, row(first, name), gap);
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
        name,
        turns.length > 0 && ` · ${t("pad.turns_noted", { n: turns.length })}`,
        !!reckoned?.scores && scoresBySeat(pad, reckoned.scores),
      ),
      first.kind === "deal" &&
        (first.start?.length ? row(first, t("pad.start")) : problem(refused)),
      turns.map((turn, at) => row(turn, t("game.turn", { n: at + 1 }))),
      gap,
      canWrite && roundActions(session, written.indexOf(first), round.length, !!reckoned?.gap),
    );
  });
}

/** @param {Session} session @param {number} at @param {number} count @param {boolean} isShort */
function roundActions(session, at, count, isShort) {
  const quiet = { class: "quiet" };
  return h(
    "div.cluster",
    null,
    isShort &&
      button(t("pad.add_turn", { n: count }), () => openEditor(session, "turn", at + count)),
    button(t("pad.to_totals"), () => openEditor(session, "scores", at, count), quiet),
    button(t("pad.remove_round"), () => removeRound(session, at, count), quiet),
  );
}

/** @param {Session} session @param {number} at @param {number} count */
function removeRound(session, at, count) {
  const spot = spotAt(entries(session), at, count);
  const remove = () => write(session, spot, []);
  return count > 1
    ? confirmFirst(t("pad.remove_sure", { n: count - 1 }), t("pad.remove"), remove)
    : remove();
}

/**
 * @param {Session} session
 * @param {Pad} pad With the players as they are at this entry.
 * @param {Entry} entry
 * @param {string} label
 * @param {PadLine | undefined} line
 * @param {(() => void) | null} correct
 */
function entryRow(session, pad, entry, label, line, correct) {
  const notes = [
    isOpen(entry) && t("pad.still_open"),
    !line && session.trouble && t("pad.not_sent"),
  ];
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
    entryCards(pad, entry, line),
    !!said && h("span.entry-says", null, line?.status === "misfit" && icon("warning"), said),
    notesOf(entry).map((note) => noteLine(pad, note)),
  );
}

/** What an entry says, as cards and figures. @param {Pad} pad @param {Entry} entry @param {PadLine} [line] */
export function entryCards(pad, entry, line) {
  const { game } = pad;
  if (entry.kind === "leave") return null;
  if (entry.kind === "join" || entry.kind === "return") {
    const start = entry.score ?? null;
    return h("span.muted", null, start === null ? t("pad.goes_on") : startInWords(pad, start));
  }
  if (entry.kind === "scores") return scoresBySeat(pad, entry.scores);
  if (entry.kind === "deal") return h("span.cards", null, entry.start?.map(bullCard));
  if (entry.kind === "taken") {
    const piles = entry.taken.map(
      (pile, seat) =>
        pile && [
          !!line?.points && score(game, line.points[seat]),
          h(
            "span.cards",
            null,
            pile.map((card) => takenCard(game, card)),
          ),
        ],
    );
    return bySeat(pad, piles, "piled");
  }
  const prize = typeof entry.prize === "number" && prizeCard(entry.prize);
  const cards = entry.cards.length
    ? entry.cards.map((card, seat) => (card === null ? null : playedCard(game, card, seat)))
    : pad.players.map((_, seat) => pad.playing.includes(seat) && cardBack(t("pad.face_down")));
  return h("span.turn-cards", null, prize, bySeat(pad, cards));
}

/** @param {Pad} pad @param {readonly (number | null)[]} scores */
function scoresBySeat(pad, scores) {
  return bySeat(
    pad,
    scores.map((n) => (n === null ? null : score(pad.game, n))),
  );
}

/** An empty seat has no cell. @param {Pad} pad @param {import("../core/dom.js").Child[]} cells */
function bySeat(pad, cells, look = "") {
  const { players } = pad;
  const named = cells.map(
    (cell, seat) =>
      !!cell && h("span.by-seat", null, shortName(players[seat] ?? "", players), cell),
  );
  return h("span.seats-line", { class: look }, named);
}
