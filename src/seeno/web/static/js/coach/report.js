// What the coach says of a player's whole game: a summary above the stepper, and details below it.

import { quickNote, sentences, signedAmount } from "../advice/options.js";
import { prizeCard } from "../board/cards.js";
import { lineChart } from "../board/chart.js";
import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { say, t } from "../core/text.js";
import { judged } from "./judged.js";
import { habitsPanel, readingPanel } from "./notes.js";
import { where } from "./scene.js";

/** @import { ReviewedNote, StagedReport } from "../core/shapes.js" */
/** @typedef {import("./stepper.js").Stepper} Stepper */

const PARTS = /** @type {const} */ (["expected", "loss", "luck", "lead"]);

/** @param {StagedReport} review @param {Stepper} stepper @param {() => unknown} tryAgain */
export function summary(review, stepper, tryAgain) {
  const [headline, ...more] = review.say;
  return [
    h("div.verdict.felt", null, h("h2", null, say(headline)), h("p", null, sentences(more))),
    quickNote(review, "review"),
    review.missing.map((line) => h("p.caution", null, icon("warning"), say(line))),
    review.key.length > 0 && keyDecisions(review, stepper, tryAgain),
  ];
}

/** @param {StagedReport} review @param {Stepper} stepper @param {HTMLElement | false} cover Stands in for the notes. */
export function details(review, stepper, cover) {
  /** @param {ReviewedNote} note */
  const toNote = (note) => {
    const place = review.decisions.findIndex(
      ({ round, turn, ask }) => round === note.round && turn === note.turn && ask === "card",
    );
    const props = { icon: /** @type {const} */ ("pencil"), disabled: place < 0 };
    return button(where(review, note), () => stepper.visit(place), props);
  };
  return [
    skillAndLuck(review),
    h("div.ending", null, cover || readingPanel(review, toNote), habitsPanel(review)),
  ];
}

/** @param {StagedReport} review @param {Stepper} stepper @param {() => unknown} tryAgain */
function keyDecisions(review, stepper, tryAgain) {
  const items = review.key.map((place) => {
    const decision = review.decisions[place];
    const pot = review.stages[place].board.pot ?? [];
    return h(
      "li.panel.key-decision",
      null,
      h("h3", null, where(review, decision), h("span.cards", null, pot.map(prizeCard))),
      judged(review, decision),
      button(t("review.show"), () => stepper.visit(place), { icon: "eye" }),
    );
  });
  return h(
    "section.stack",
    null,
    h("h2", null, t("review.key_decisions")),
    h("ol.plain-list.key-decisions", null, items),
    h("p.muted", null, say(review.assumes)),
    button(t("review.puzzles", { n: review.puzzles.length }), tryAgain, {
      class: "primary try-again",
      icon: "again",
    }),
  );
}

/** @param {StagedReport} review */
function skillAndLuck(review) {
  const { game, totals } = review;
  const rows = PARTS.map((part) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, t(`review.part_${part}`)),
      h("td", null, signedAmount(part === "loss" ? -totals.loss : totals[part])),
    ),
  );
  return h(
    "section.panel",
    null,
    h("h2", null, t("review.skill_and_luck")),
    h(
      "div.ending",
      null,
      chart(review),
      h(
        "div.stack",
        null,
        h("table.data-table.parts", null, h("tbody", null, rows)),
        h("p.muted", null, t(`review.about_parts_${game}`)),
      ),
    ),
  );
}

/** @param {StagedReport} review */
function chart({ game, decisions, outcomes }) {
  /** @param {"loss" | "luck"} part @param {number} sign @param {number} colour */
  const line = (part, sign, colour) => {
    const values = [0];
    for (const [place, parts] of outcomes.entries()) {
      values.push(values[place] + sign * (parts?.[part] ?? 0));
    }
    return { name: t(`review.line_${part}`), seat: colour, values };
  };
  const byRound = decisions.some(({ round }) => round !== decisions[0].round);
  const marks = decisions.flatMap(({ round, turn }, place) => {
    const next = decisions[place + 1];
    const ends = byRound ? next?.round !== round : next?.turn !== turn && (turn + 1) % 5 === 0;
    const label = byRound
      ? t(`board.round_mark_${game}`, { n: round + 1 })
      : t("game.turn", { n: turn + 1 });
    return ends ? [{ at: place + 1, label }] : [];
  });
  return lineChart(t("review.chart"), [line("loss", -1, 0), line("luck", 1, 1)], marks);
}
