// A still picture of the table, as a bot saw it, with the coach's word if there is one.

import { restingFrame } from "../../../web/static/js/board/frames.js";
import { Stage } from "../../../web/static/js/board/stage.js";
import { judged } from "../../../web/static/js/coach/judged.js";
import { boardAndHand, stillHeld } from "../../../web/static/js/coach/scene.js";
import { draw, h } from "../../../web/static/js/core/dom.js";

/** @import { Board, JudgedDecision, Scene, StagedReport } from "../../../web/static/js/core/shapes.js" */

/** @param {Element} place It holds what positions.py wrote. */
export function drawPosition(place) {
  /** @type {StagedReport & {board: Board, last: Scene | null, hand: number[], decision?: JudgedDecision, held?: object}} */
  const position = JSON.parse(place.querySelector("script")?.textContent ?? "");
  const { board, last, hand, decision, held = {} } = position;
  const stage = new Stage();
  stage.frame = restingFrame(board, last);
  draw(
    place,
    boardAndHand(position, stage, hand.length ? hand : null, { marked: decision?.played }),
    decision &&
      h(
        "div.stack",
        null,
        judged(position, decision),
        stillHeld({ ...position, stages: [held] }, 0),
      ),
  );
}
