// The screen while cards are being played. All of it fits without scrolling.

import { caption, whereabouts } from "../board/caption.js";
import { markerInWords } from "../board/cards.js";
import { felt } from "../board/felt.js";
import { playerList } from "../board/players.js";
import { notesButton } from "../board/shared-notes.js";
import { iconButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { icon } from "../core/icons.js";
import { announce, setTitle } from "../core/page.js";
import { optionsInForce } from "../core/rules-form.js";
import { signed, t } from "../core/text.js";
import { listen } from "../core/visit.js";
import { watchAgain } from "./director.js";
import { dock, prompt } from "./dock.js";
import { guideAdvice, isGuided } from "./guide.js";
import { cornerInvite } from "./invite.js";
import { queueInWords } from "./latecomers.js";
import { openHowToPlay, openMenu, openRulesInForce } from "./menu.js";
import { seatedLinks, seatOf } from "./page.js";
import { reactionOf } from "./reactions.js";
import { clock, linksDue, openChoice } from "./turn.js";

/** @import { Player } from "../board/players.js" */
/** @import { Board, ShownSeat, TableSnapshot } from "../core/shapes.js" */
/** @import { TablePage } from "./page.js" */

/** @typedef {import("../board/frames.js").Frame} Frame */

/** @param {TablePage} page @param {TableSnapshot} table @param {Frame} frame */
export function playingScreen(page, table, frame) {
  const { game, rules } = table;
  const title = t(`game.${game}`);
  setTitle(linksDue(page).length && !page.stage.playing ? t("table.your_turn", { title }) : title);
  const players = playersOf(page, table);
  const choice = openChoice(page);
  const onFelt = choice && choice.ask !== "card" && !page.stage.playing ? choice : null;
  const advice = guideAdvice(page);
  const opening = openingWords(table, frame.board, players);
  const inDoubt = table.last?.rests_on.some((rule) => table.unconfirmed.includes(rule));
  const doubt =
    inDoubt &&
    iconButton("warning", t("table.rule_in_doubt"), () => openRulesInForce(page), {
      class: "in-doubt",
      key: "doubt",
    });
  const names = players.map(({ name }) => name);
  const notes = !!table.last && notesButton(table.last, names);
  return h(
    `main.stage.table-screen.${game}`,
    { class: { tv: page.tv, guided: isGuided(page), drafting: frame.board.ask === "draft" } },
    h(
      "div.table-bar",
      null,
      iconButton("menu", t("table.menu"), () => openMenu(page), {
        "data-waiting": table.queue.length > 0 && `+${table.queue.length}`,
        title: queueInWords(table) || t("table.menu"),
      }),
      h("h1", null, h("span.game-name", null, title), whereabouts(frame.board, rules.rounds !== 1)),
      table.settings.hints &&
        h(
          "span.hints-on",
          { role: "img", "aria-label": t("table.hints_on"), title: t("table.hints_on") },
          icon("bulb"),
        ),
      clock(page),
      iconButton("help", t("how.title"), () => openHowToPlay(page)),
    ),
    playerList(() => page.stage.frame ?? frame, players, table.unconfirmed),
    felt(frame, players, { choosing: onFelt, pointAt: advice?.row }),
    advice
      ? h(
          "div.caption.advice",
          { role: "status" },
          h("p.caption-words", null, h("span", null, advice.words)),
        )
      : caption(page.stage, table.last, () => watchAgain(page), opening, {
          doubt,
          notes,
        }),
    dock(page, table, frame),
    page.tv && !facts.pocket && cornerInvite(page),
  );
}

/**
 * What the caption says before anything has happened in a round.
 * @param {TableSnapshot} table @param {Board} board @param {Player[]} players
 */
function openingWords({ game, rules }, board, players) {
  if (board.ask === "draft") return t("table.about_draft");
  if (board.drafted_by) {
    const drafter = players[board.drafted_by[players.findIndex((player) => player.you)]];
    return drafter ? t("table.holding", { name: drafter.name }) : t("table.hands_passed");
  }
  const endsAtScore = optionsInForce(game, rules).includes("end_score");
  const goal = t(`board.goal_${game}`);
  return endsAtScore ? `${goal} ${t("table.ends_at", { n: rules.end_score })}` : goal;
}

/**
 * @param {TablePage} page
 * @param {TableSnapshot} table
 * @returns {Player[]}
 */
function playersOf(page, { seats, board }) {
  const mine = seatedLinks(page).map(seatOf);
  return seats.map((player, seat) => ({
    name: player.name,
    // While a turn is being shown, picks for the next one would look like part of it.
    picked: player.picked && board?.ask === "card" && !page.stage.playing,
    you: mine.length === 1 && mine[0] === seat,
    status: statusOf(player),
    standIn: player.stand_in_level,
    reaction: reactionOf(page, player),
  }));
}

/** @param {ShownSeat} seat */
function statusOf({ bot, covered, online, stand_in: standIn }) {
  if (standIn) return "stand_in";
  if (bot) return "bot";
  if (covered) return "covered";
  return online ? undefined : "away";
}

/**
 * Tell a screen reader what lies on the table and what is wanted.
 * @param {TablePage} page @param {TableSnapshot} table
 */
export function announceTurn(page, table) {
  const { board } = table;
  if (!board) return;
  const rows = board.rows?.map(({ cards, bullheads: n, marker }, row) => {
    const ends = t("table.row_ends", {
      row: row + 1,
      card: cards.at(-1) ?? 0,
      n: cards.length,
      cost: t("game.bullheads", { n }),
    });
    return marker ? `${ends} ${markerInWords(marker)}` : ends;
  });
  const pot = () =>
    t("table.pot_is", { total: signed(board.pot_sum ?? 0), to: t(`board.to_${board.goes_to}`) });
  announce(
    [
      board.ask === "draft"
        ? ""
        : t("table.turn_spoken", { n: board.turn + 1, of: board.turns_per_round }),
      ...(rows ?? [pot()]),
      prompt(page, table),
    ].join(" "),
  );
}

/** @param {TablePage} page */
export function listenToKeys(page) {
  const noteTouch = () => {
    page.touched = true;
  };
  for (const type of ["keydown", "click"])
    listen(window, type, noteTouch, { capture: true, once: true });
  listen(window, "keydown", (/** @type {KeyboardEvent} */ event) => reachChoice(page, event));
}

/**
 * An arrow key reaches the choice from anywhere on the page.
 * @param {TablePage} page @param {KeyboardEvent} event
 */
function reachChoice(page, event) {
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  const scrolls = /Up|Down/.test(event.key) && document.body.scrollHeight > innerHeight;
  if (!/^Arrow/.test(event.key) || event.defaultPrevented || modified || scrolls) return;
  if (document.querySelector("dialog[open]")) return;
  const next =
    document.querySelector('.table-screen [data-move][aria-pressed="true"]') ??
    document.querySelector(".table-screen :is(.go-on, [data-move])");
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
  if (next.dataset.move) openChoice(page)?.select(Number(next.dataset.move));
}

/**
 * When the focused button has gone, put the keyboard on the next choice.
 * @param {TablePage} page
 */
export function restoreFocus(page) {
  if (!page.touched || document.activeElement !== document.body) return;
  const next = document.querySelector('.go-on, button.row, [data-move][tabindex="0"], .verdict h2');
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}
