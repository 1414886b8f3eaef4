// The guided first game: it says what a selected card would do, and stops at each new thing.

import { api } from "../core/api.js";
import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { announce, attempt, openDialog, redraw } from "../core/page.js";
import { savedTables } from "../core/saved-tables.js";
import { ruby, t } from "../core/text.js";
import { lessons } from "../how/lessons.js";
import { stage } from "./director.js";
import { session } from "./session.js";
import { openChoice } from "./turn.js";

/** @typedef {import("../core/text.js").Message} Message */

// The rest of the rules are explained when they first happen.
const OPENING_LESSONS = 3;

/** @type {Set<string>} */
const explained = new Set();
/** @type {{key: string, resume: () => void} | null} */
let tip = null;
/** @type {{step: number, cards: Record<number, {row: number | null, say: Message}>} | null} */
let prospects = null;

export function isGuided() {
  return !session.tv && !!savedTables()[session.code]?.guided;
}

/** Call whenever the table comes to rest at a new step. */
export function guideAtRest() {
  const { table, links } = session;
  if (!isGuided() || !table?.board || table.result) return;
  stage.afterEvent = explain;
  if (table.board.step === 0) introduce(table.game);
  if (table.game !== "nimmt" || table.board.ask !== "card") return;
  attempt(async () => {
    prospects = await api(`${links[0].path}/prospects`, { token: links[0].token });
  });
}

/** Where the selected card would go if nobody came between, and words for it. */
export function guideAdvice() {
  const board = session.table?.board;
  const choice = openChoice();
  if (!isGuided() || !board || !choice || stage.playing) return null;
  if (choice.ask === "row") return { words: ruby("guide.choose_row") };
  if (choice.selected === null)
    return board.step === 0 ? { words: ruby("guide.tap_a_card") } : null;
  if (board.game === "geier")
    return { words: ruby(`guide.aim_${board.goes_to}`, { card: choice.selected }) };
  const prospect = prospects?.step === board.step ? prospects.cards[choice.selected] : null;
  return (
    prospect && {
      words: ruby(prospect.say.key, prospect.say.params),
      row: prospect.row ?? undefined,
    }
  );
}

export function guideTip() {
  const gotIt = tip && button(t("guide.got_it"), tip.resume, { class: "primary lift" });
  return tip && h("div.cover.tip", { key: tip.key }, h("p", null, ruby(tip.key)), gotIt);
}

/** @param {import("../board/types.js").GameEvent} event */
function explain(event) {
  const key = tipFor(event);
  if (!key || explained.has(key)) return;
  explained.add(key);
  announce(t(key));
  return new Promise((/** @type {(value: void) => void} */ resolve) => {
    const resume = () => {
      tip = null;
      resolve();
    };
    tip = { key, resume };
    redraw();
    /** @type {HTMLElement | null} */ (document.querySelector(".tip button"))?.focus();
  });
}

/** @param {import("../board/types.js").GameEvent} event */
function tipFor(event) {
  switch (event.type) {
    case "revealed":
      return `guide.tip_reveal_${session.table?.game}`;
    case "must_choose":
      return "guide.tip_too_low";
    case "took_row":
      return event.why === "sixth" ? "guide.tip_sixth" : null;
    case "left_out":
      return "guide.tip_left_out";
    case "took_pot":
      return event.total < 0 ? "guide.tip_minus" : "guide.tip_plus";
    case "no_taker":
      return event.fate === "carried" ? "guide.tip_carry" : null;
    default:
      return null;
  }
}

/** @param {import("../core/facts.js").GameId} game */
function introduce(game) {
  let page = 0;
  openDialog(
    () => t("guide.title", { n: page + 1, of: OPENING_LESSONS }),
    (close) => {
      const last = page === OPENING_LESSONS - 1;
      const next = () => {
        page += 1;
        redraw();
      };
      const props = { class: "primary", autofocus: true };
      return [
        h("div", { "aria-live": "polite" }, lessons(game)[page]),
        button(t(last ? "guide.begin" : "guide.next"), last ? close : next, props),
      ];
    },
  );
}
