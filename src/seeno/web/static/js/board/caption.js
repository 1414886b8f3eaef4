// The words around the board: where the game stands, and why the last turn went as it did.

import { button, iconButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { openDialog } from "../core/page.js";
import { say, t } from "../core/text.js";

/** @import { Board, Scene } from "../core/shapes.js" */

/** @param {Board} board @param {boolean} withRound */
export function whereabouts(board, withRound) {
  const of = board.turns_per_round;
  const turn =
    board.ask === "draft"
      ? t("board.draft")
      : t("board.turn_of", { n: Math.min(board.turn + 1, of), of });
  return withRound ? `${t(`game.round_${board.game}`, { n: board.round + 1 })} · ${turn}` : turn;
}

/**
 * @param {import("./stage.js").Stage} stage
 * @param {Scene | null} last
 * @param {() => void} watchAgain
 * @param {string} opening What to say before anything has happened in this round.
 * @param {{doubt?: HTMLElement | false, notes?: HTMLElement | false}} [marks] Buttons for a turn
 *   that rested on an unconfirmed rule, and for one with shared notes.
 */
export function caption(stage, last, watchAgain, opening, { doubt, notes } = {}) {
  const { frame } = stage;
  /** @param {string} text */
  const plain = (text) => h("p.caption-words", null, h("span", null, text));
  const text = frame?.lines.map(say).join(" ") ?? "";
  if (stage.playing) {
    return h(
      "div.caption",
      null,
      plain(text),
      iconButton("last", t("board.skip"), () => stage.skip()),
    );
  }
  if (!last) return h("div.caption", null, plain(opening));
  const again = iconButton("again", t("board.watch_again"), watchAgain);
  if (last.before.round !== frame?.board.round)
    return h("div.caption", null, plain(opening), notes, again);
  const words = h(
    "button.caption-words",
    { type: "button", title: t("board.last_turn"), onclick: () => explain(last, watchAgain) },
    h(
      "span",
      null,
      frame.lines.length > 1 ? inShort(last) : text,
      doubt && ` ${t("board.unconfirmed")}`,
    ),
  );
  return h("div.caption", null, doubt, words, notes, again);
}

/** Several rows were taken, and their sentences would not fit. @param {Scene} scene */
function inShort({ summary }) {
  const takes = summary.map(({ params }) => t("board.short_take", params));
  return t("board.several_takes", { takes: takes.join(t("game.comma")) });
}

/** @param {Scene} scene @param {() => void} watchAgain */
function explain(scene, watchAgain) {
  openDialog(
    () => t("board.last_turn"),
    (close) => {
      const watch = () => {
        close();
        watchAgain();
      };
      const steps = scene.events.map((event) => h("li", null, say(event.say)));
      return [h("ol.steps", null, steps), button(t("board.watch_again"), watch, { icon: "again" })];
    },
  );
}
