// The guided first game: it says what a selected card would do, and stops at each new thing.

import { request } from "../core/api.js";
import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { announce, attempt, openDialog, redraw } from "../core/page.js";
import { savedTables } from "../core/saved-tables.js";
import { ruby, t } from "../core/text.js";
import { lessons } from "../how/lessons.js";
import { openChoice } from "./turn.js";

/** @import { TablePage } from "./page.js" */

// The rest of the rules are explained when they first happen.
const OPENING_LESSONS = 3;

/** @param {TablePage} page */
export function isGuided(page) {
  return !page.tv && !!savedTables()[page.code]?.guided;
}

/** Call whenever the table comes to rest at a new step. @param {TablePage} page */
export function guideAtRest(page) {
  const { table, links } = page;
  if (!isGuided(page) || !table?.board || table.result) return;
  page.stage.afterEvent = (event) => explain(page, event);
  if (table.board.step === 0) introduce(table.game);
  if (!table.board.rows || table.board.ask !== "card") return;
  attempt(async () => {
    page.guide.prospects = await request("GET api/tables/{code}/prospects", links[0].call);
  });
}

/**
 * Where the selected card would go if nobody came between, and words for it.
 * @param {TablePage} page
 */
export function guideAdvice(page) {
  const board = page.table?.board;
  const choice = openChoice(page);
  if (!isGuided(page) || !board || !choice || page.stage.playing) return null;
  if (choice.ask === "row") return { words: ruby("guide.choose_row") };
  if (choice.selected === null)
    return board.step === 0 ? { words: ruby("guide.tap_a_card") } : null;
  if (board.goes_to)
    return { words: ruby(`guide.aim_${board.goes_to}`, { card: choice.selected }) };
  const { prospects } = page.guide;
  const prospect = prospects?.step === board.step ? prospects.cards[choice.selected] : null;
  return (
    prospect && {
      words: ruby(prospect.say.key, prospect.say.params),
      row: prospect.row ?? undefined,
    }
  );
}

/** @param {TablePage} page */
export function guideTip(page) {
  const { tip } = page.guide;
  const gotIt = tip && button(t("guide.got_it"), tip.resume, { class: "primary go-on" });
  return tip && h("div.dock-notice.tip", { key: tip.key }, h("p", null, ruby(tip.key)), gotIt);
}

/** @param {TablePage} page @param {import("../board/frames.js").GameEvent} event */
function explain(page, event) {
  const key = tipFor(page, event);
  if (!key || page.guide.explained.has(key)) return;
  page.guide.explained.add(key);
  announce(t(key));
  return new Promise((/** @type {(value: void) => void} */ resolve) => {
    const resume = () => {
      page.guide.tip = null;
      resolve();
    };
    page.guide.tip = { key, resume };
    redraw();
    /** @type {HTMLElement | null} */ (document.querySelector(".tip button"))?.focus();
  });
}

/** @param {TablePage} page @param {import("../board/frames.js").GameEvent} event */
function tipFor(page, event) {
  switch (event.type) {
    case "revealed":
      return `guide.tip_reveal_${page.table?.game}`;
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
  let lesson = 0;
  openDialog(
    () => t("guide.title", { n: lesson + 1, of: OPENING_LESSONS }),
    (close) => {
      const last = lesson === OPENING_LESSONS - 1;
      const next = () => {
        lesson += 1;
        redraw();
      };
      const props = { class: "primary", autofocus: true };
      return [
        h("div", { "aria-live": "polite" }, lessons(game)[lesson]),
        button(t(last ? "guide.begin" : "guide.next"), last ? close : next, props),
      ];
    },
  );
}
