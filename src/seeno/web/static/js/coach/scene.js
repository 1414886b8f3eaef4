// The real board and a hand, as the stepper, the puzzles and playing on all draw it.

import { amount } from "../advice/options.js";
import { playedCard, playerName } from "../board/cards.js";
import { cardChooser, choosing } from "../board/chooser.js";
import { felt } from "../board/felt.js";
import { playerList } from "../board/players.js";
import { button } from "../core/controls.js";
import { h, withProps } from "../core/dom.js";
import { redraw } from "../core/page.js";
import { signed, t } from "../core/text.js";

/** @import { StagedReport } from "../core/shapes.js" */
/** @typedef {import("../board/stage.js").Stage} Stage */

/** A move in two steps, as at the table: a tap selects, and a button confirms. */
export class MovePicker {
  /** @type {number | null} */
  selected = null;

  /** @param {(move: number) => unknown} onmove */
  constructor(onmove) {
    this.onmove = onmove;
  }

  get choosing() {
    /** @param {number} move */
    const select = (move) => {
      this.selected = move;
      redraw();
    };
    return choosing({ selected: this.selected, picked: null }, select, () => this.#confirm());
  }

  /** @param {string} ask @param {import("../core/dom.js").Child} prompt Shown until something is selected. */
  button(ask, prompt) {
    const { selected } = this;
    if (selected === null) return h("p.pick-prompt", null, prompt);
    const move =
      ask === "row"
        ? t("coach.the_row", { n: selected + 1 })
        : t("coach.the_card", { card: selected });
    return button(t("review.choose", { move }), () => this.#confirm(), { class: "primary" });
  }

  #confirm() {
    const move = this.selected;
    this.selected = null;
    return move !== null && this.onmove(move);
  }
}

/**
 * @param {Pick<StagedReport, "game" | "players" | "seat">} whose
 * @param {Stage} stage
 * @param {readonly number[] | null} hand Null where it is not known.
 * @param {{pick?: MovePicker | null, marked?: number | null, yours?: boolean, words?: import("../core/dom.js").Child}} [more]
 *   `marked` is a move to point out. `words` go between the table and the hand.
 */
export function boardAndHand({ game, players, seat }, stage, hand, more = {}) {
  const { frame } = stage;
  if (!frame) return null;
  const { pick = null, marked = null, yours = true, words } = more;
  const named = players.map((name, index) => ({ name, you: yours && index === seat }));
  const { ask } = frame.board;
  const choice = pick?.choosing ?? null;
  /** @param {number} card */
  const face = (card) =>
    withProps(playedCard(game, card, seat), {
      class: { marked: ask === "card" && card === marked },
    });
  const cards =
    hand && cardChooser(t("board.open_hand"), hand, face, ask === "card" ? choice : null);
  return h(
    `div.stage.study-board.${game}`,
    null,
    playerList(() => stage.frame ?? frame, named),
    felt(frame, named, {
      choosing: ask === "card" ? null : choice,
      pointAt: ask === "row" && marked !== null ? marked : frame.row,
    }),
    words,
    cards && withProps(cards, { class: { "study-hand": true } }),
  );
}

/**
 * In Hol's der Geier, what a player who counts the cards knows.
 * @param {Pick<StagedReport, "players" | "seat"> & {stages: {hands?: number[][], prizes?: number[]}[]}} review
 * @param {number} place
 * @param {boolean} [open]
 */
export function stillHeld({ stages, players, seat }, place, open = false) {
  const { hands, prizes } = stages[place];
  if (!hands || !prizes) return null;
  /** @param {string} name @param {readonly (number | string)[]} cards */
  const line = (name, cards) => [h("dt", null, playerName(name)), h("dd", null, cards.join(" "))];
  return h(
    "details.still-held",
    open ? { open } : null,
    h("summary", null, t("review.still_held")),
    h(
      "dl",
      null,
      prizes.length > 0 && line(t("review.to_come"), prizes.map(signed)),
      hands.map((hand, other) => other !== seat && line(players[other], hand)),
    ),
  );
}

/** Show the table as it lay at a decision. @param {Stage} stage @param {StagedReport} review @param {number} place */
export function restAt(stage, { stages }, place) {
  const { board, scene, from } = stages[place];
  const before = board.ask === "card" && board.turn ? (stages[place - 1]?.scene ?? null) : null;
  stage.cancel();
  stage.rest(board, from ? { ...scene, events: scene.events.slice(0, from) } : before);
}

/** @param {StagedReport} review @param {{round: number, turn: number, ask?: string}} moment */
export function where({ game, decisions }, { round, turn, ask }) {
  const when = ask === "draft" ? t("review.draft") : t("game.turn", { n: turn + 1 });
  if (decisions.at(-1)?.round === 0) return when;
  return t("review.where", { round: t(`game.round_${game}`, { n: round + 1 }), turn: when });
}

/** So many bullheads or points. @param {string} game @param {number} figure */
export function size(game, figure) {
  return t(`review.amount_${game}`, { amount: amount(Math.abs(figure)) });
}

/** The keyboard goes to the next choice when the button that it was on has gone. */
export function refocus() {
  if (document.activeElement !== document.body) return;
  const next = document.querySelector(
    ':is(.retry, .exercise) :is(button.row, [data-move][tabindex="0"], .primary)',
  );
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}
