// Stepping through a recorded game on the real board.

import { iconButton, positionSlider } from "../core/controls.js";
import { h, withProps } from "../core/dom.js";
import { say, t } from "../core/text.js";
import { whereabouts } from "./caption.js";
import { playedCard } from "./cards.js";
import { cardChooser } from "./chooser.js";
import { felt } from "./felt.js";
import { playerList } from "./players.js";
import { Stage } from "./stage.js";

export class Viewer {
  stage = new Stage();
  /** How many turns have been played on the board. */
  at = 0;
  #journey = 0;

  /** @param {import("./types.js").History} history It has at least one turn. */
  constructor(history) {
    this.history = history;
  }

  /** Show the table as it was before turn `index`. @param {number} index */
  go(index) {
    const { turns } = this.history;
    this.#journey += 1;
    this.at = Math.max(0, Math.min(index, turns.length));
    this.stage.cancel();
    this.stage.rest(turns[this.at]?.before ?? turns[this.at - 1].after, turns[this.at - 1] ?? null);
  }

  /** Play the next turn, or finish the one that is playing. */
  async forward() {
    const turn = this.history.turns[this.at];
    if (this.stage.playing) this.go(this.at + 1);
    else if (turn) {
      const journey = this.#journey;
      await this.stage.play(turn);
      if (journey === this.#journey) this.go(this.at + 1);
    }
  }

  render() {
    const { frame } = this.stage;
    if (!frame) return null;
    const { turns, seat, game } = this.history;
    const players = this.history.players.map((name, index) => ({ name, you: index === seat }));
    const place = whereabouts(
      frame.board,
      turns.some((turn) => turn.before.round > 0),
    );
    const hand = turns[this.at]?.hand ?? [];
    const slider = positionSlider(this.at, turns.length, place, (to) => this.go(to));
    const atEnd = this.at === turns.length;
    return h(
      `div.stage.viewer.${game}`,
      null,
      playerList(() => this.stage.frame ?? frame, players),
      felt(frame, players),
      h(
        "p.viewer-words",
        null,
        h("strong", null, atEnd ? t("board.the_end") : place),
        " ",
        frame.lines.map(say).join(" "),
      ),
      h(
        "div.viewer-controls",
        null,
        iconButton("back", t("board.previous"), () => this.go(this.at - 1), {
          "aria-disabled": this.at === 0,
        }),
        slider,
        iconButton("play", t("board.play_turn"), () => this.forward(), { "aria-disabled": atEnd }),
        iconButton("next", t("board.next"), () => this.go(this.at + 1), { "aria-disabled": atEnd }),
      ),
      seat !== null &&
        withProps(
          cardChooser(t("board.open_hand"), hand, (card) => playedCard(game, card, seat), null),
          { class: { "viewer-hand": true } },
        ),
    );
  }
}
