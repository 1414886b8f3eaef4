// The words around the board: where the game stands, and why the last turn went as it did.

import { button, iconButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { openDialog } from "../core/page.js";
import { say, t } from "../core/text.js";

/** @param {import("./types.js").Board} board @param {boolean} withRound */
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
 * @param {import("./types.js").Scene | null} last
 * @param {() => void} watchAgain
 * @param {string} opening What to say before anything has happened.
 */
export function caption(stage, last, watchAgain, opening) {
  const text = stage.frame?.lines.map(say).join(" ") ?? "";
  if (stage.playing) {
    const skip = iconButton("last", t("board.skip"), () => stage.skip());
    return h("div.caption", null, h("p", null, h("span", null, text)), skip);
  }
  if (!last) return h("div.caption", null, h("p", null, h("span", null, opening)));
  const explain = () =>
    openDialog(
      () => t("board.last_turn"),
      (close) => [
        h(
          "ol.steps",
          null,
          last.events.map((event) => h("li", null, say(event.say))),
        ),
        button(
          t("board.watch_again"),
          () => {
            close();
            watchAgain();
          },
          { icon: "again" },
        ),
      ],
    );
  const words = h(
    "button",
    { type: "button", title: t("board.last_turn"), onclick: explain },
    h("span", null, text),
  );
  return h("div.caption", null, words, iconButton("again", t("board.watch_again"), watchAgain));
}
