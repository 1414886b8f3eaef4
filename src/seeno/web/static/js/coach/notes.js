// Guesses and notes. They are opinions, so they stand in a box of their own beside the facts.

import { sentences } from "../advice/options.js";
import { avatar, playerName } from "../board/cards.js";
import { checkbox } from "../core/controls.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { attempt } from "../core/page.js";
import { say, t } from "../core/text.js";

/** @import { MarkedGuess, ReviewedNote, StagedReport } from "../core/shapes.js" */
/** @typedef {import("./source.js").ShownSource} Source */

/** @param {StagedReport} review @param {ReviewedNote} note @param {Source} source */
export function noteBox({ players, seat }, note, { own, share }) {
  /** @param {MarkedGuess} guess */
  const line = ({ seat: other, guess, played, mark }) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, h("bdi", null, players[other])),
      h("td", null, guess),
      h("td", null, played),
      h("td", null, t(`review.mark_${mark}`)),
    );
  const titles = ["board.players", "review.guessed", "review.really"];
  const head = titles.map((key) => h("th", { scope: "col" }, t(key)));
  /** @param {boolean} shared */
  const change = (shared) =>
    attempt(async () => {
      await share?.(note, shared);
      note.shared = shared;
    });
  return h(
    "div.opinion",
    { key: `${note.round}/${note.turn}/${note.seat}` },
    h("h3", null, icon("pencil"), t("review.thought", { name: players[note.seat] })),
    !!note.text && h("blockquote", { dir: "auto" }, note.text),
    note.guesses.length > 0 &&
      h(
        "table.data-table",
        null,
        h("thead", null, h("tr", null, head, h("td"))),
        h("tbody", null, note.guesses.map(line)),
      ),
    note.seat === seat && own.includes(seat) && checkbox(t("review.share"), note.shared, change),
  );
}

/** @param {StagedReport} review @param {(note: ReviewedNote) => HTMLElement} linkTo */
export function readingPanel({ notes, reading }, linkTo) {
  const turns = new Map(notes.map((note) => [`${note.round}/${note.turn}`, note]));
  return h(
    "section.panel",
    null,
    h("h2", null, t("review.notes")),
    reading.length > 0 && h("p", null, sentences(reading)),
    notes.length
      ? h("div.cluster", null, [...turns.values()].map(linkTo))
      : h("p.muted", null, t("review.no_notes")),
  );
}

/** @param {StagedReport} review */
export function habitsPanel({ habits, players }) {
  const items = habits.map(({ seat, say: lines }) =>
    h(
      "li",
      null,
      h("strong.who", null, avatar(players[seat], seat), playerName(players[seat])),
      lines.map((line) => h("p", null, say(line))),
    ),
  );
  return h(
    "section.panel",
    null,
    h("h2", null, t("review.habits")),
    h("ul.plain-list.stack.habits", null, items),
  );
}
