// What the coach says of a player's whole game: a summary above the stepper, and details below it.

import { quickNote, sentences } from "../advice/options.js";
import { prizeCard } from "../board/cards.js";
import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { say, t } from "../core/text.js";
import { judged } from "./judged.js";
import { habitsPanel, readingPanel } from "./notes.js";
import { where } from "./scene.js";
import { ladder, skillAndLuck } from "./skill.js";

/** @import { ReviewedNote, StagedReport } from "../core/shapes.js" */
/** @typedef {import("./stepper.js").Stepper} Stepper */

/** @param {StagedReport} review @param {Stepper} stepper @param {() => unknown} tryAgain */
export function summary(review, stepper, tryAgain) {
  const [headline, ...more] = review.say;
  return [
    h(
      "div.verdict.felt",
      null,
      h("h2", null, say(headline)),
      h("p", null, sentences(more)),
      ladder(review),
    ),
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
