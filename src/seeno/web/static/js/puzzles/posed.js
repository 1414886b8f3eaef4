// An `Exercise` for a position as `study/puzzles/posing.py` sends it. It knows no schedule.
//
//   const exercise = exerciseOf(puzzle, { ontry: (right, isFirst) => … });
//   exercise.start();  // once the page's state holds it
//   h("div.exercise", null, exercise.render({ onward: button(…, { class: "primary" }) }))
//
// The page needs the words "board", "coach", "review", "options" and "puzzles", and puzzles.css.

import { aboutFigures, optionTable, quickNote } from "../advice/options.js";
import { Exercise } from "../coach/puzzles.js";
import { size, stillHeld } from "../coach/scene.js";
import { unconfirmedNote } from "../core/controls.js";
import { h } from "../core/dom.js";
import { prefs } from "../core/storage.js";
import { ruby, t } from "../core/text.js";

/** @import { Child } from "../core/dom.js" */
/** @import { PosedPuzzle } from "../core/shapes.js" */

/**
 * @param {PosedPuzzle} puzzle
 * @param {{ontry?: (right: boolean, isFirst: boolean) => unknown, prompt?: () => Child, played?: number | null}} [more]
 *   `played` is the move that the player once made here.
 */
export function exerciseOf(puzzle, { ontry, prompt, played } = {}) {
  const { game, board, hand, answers, tempting } = puzzle;
  const ask = board.ask ?? "card";
  const whose = {
    game,
    seat: 0,
    get players() {
      return puzzle.players.map((name, seat) => (seat ? name : t("board.you")));
    },
  };
  /** @type {import("../coach/puzzles.js").Position} */
  const position = {
    whose,
    ask,
    hand,
    answers,
    tempting: played ?? tempting,
    lay: (stage) => stage.rest(board, puzzle.scene),
    prompt: prompt ?? (() => h("span", null, ruby(`puzzles.ask_${ask}`))),
    worse: ({ loss }) =>
      loss ? t("puzzles.worse_by", { amount: size(game, loss) }) : t("puzzles.worse"),
    words: () => h("p.study-words", null, whereabouts(puzzle)),
    known: () => [
      stillHeld({ ...whose, stages: [puzzle] }, 0, true),
      gone(puzzle),
      unconfirmedNote(puzzle.unconfirmed.filter((rule) => !prefs().box.confirmed.includes(rule))),
    ],
    figures: () => figures(puzzle, played ?? undefined),
  };
  return new Exercise(position, ontry);
}

/** The turn, and any rule that is not the usual one. @param {PosedPuzzle} puzzle */
function whereabouts({ game, board, rules }) {
  const turn = t("puzzles.turn", { n: board.turn + 1, of: board.turns_per_round });
  const round = t(`game.round_${game}`, { n: board.round + 1 });
  const unusual = Object.entries(rules).map(([name, value]) => {
    if (value === true) return t(`options.says_${name}`);
    if (name === "rounds") return t(`options.says_rounds_${game}`, { n: value });
    if (typeof value === "number") return t(`options.says_${name}`, { n: value });
    if (game === "nimmt") return t(`options.says_${name}_${value}`);
    return t("options.says", { name: t(`options.${name}`), value: t(`options.${name}_${value}`) });
  });
  return [
    board.round ? t("review.where", { round, turn }) : turn,
    unusual.map((rule) => h("small.unusual-rule", null, rule)),
  ];
}

/** @param {PosedPuzzle} puzzle */
function gone({ gone: cards = [] }) {
  if (!cards.length) return null;
  return h(
    "details.still-held",
    null,
    h("summary", null, t("puzzles.gone")),
    h("p.gone-cards", null, cards.join(" ")),
  );
}

/** @param {PosedPuzzle} puzzle @param {number} [played] */
function figures({ figures: found }, played) {
  if (!found) return null;
  return h(
    "details.still-held.puzzle-figures",
    null,
    h("summary", null, t("coach.options")),
    h(
      "div.stack",
      null,
      optionTable(found, { ...found, played }, 0),
      quickNote(found, "hint"),
      aboutFigures(found),
    ),
  );
}
