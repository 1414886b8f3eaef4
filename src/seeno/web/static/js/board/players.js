// The players around the table: who has picked, what they played, and what they took.

import { unconfirmedNote } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { icon } from "../core/icons.js";
import { openDialog } from "../core/page.js";
import { signed, t } from "../core/text.js";
import {
  avatar,
  bullCard,
  cardBack,
  cardSlot,
  numberCard,
  score,
  shortName,
  takenCard,
} from "./cards.js";

/** @typedef {import("./frames.js").Frame} Frame */
/** @typedef {{name: string, picked?: boolean, you?: boolean, status?: keyof typeof STATUS_ICONS, standIn?: string, reaction?: HTMLElement | null}} Player */

const STATUS_ICONS = /** @type {const} */ ({
  bot: "bot",
  covered: "bot",
  stand_in: "bot",
  away: "away",
});

/**
 * @param {() => Frame} currentFrame
 * @param {readonly Player[]} players
 * @param {readonly string[]} [unconfirmed]
 */
export function playerList(currentFrame, players, unconfirmed = []) {
  const frame = currentFrame();
  const count = players.length;
  const columns = count > 5 ? Math.ceil(count / 2) : count;
  const items = players.map((player, seat) => {
    const open = () =>
      openDialog(
        () => player.name,
        () => [
          !!player.status && h("p.muted", null, statusWords(player)),
          belongings(currentFrame(), players, seat),
          unconfirmedNote(unconfirmed.filter((rule) => rule === "used_cards")),
        ],
      );
    return h("li", null, playerChip(frame, players, seat, open));
  });
  const props = {
    class: { crowd: count > 5 },
    style: { "--columns": columns, "--count": count },
    "aria-label": t("board.players"),
  };
  return h("ul.players.plain-list", props, items);
}

/** @param {Player} player */
function standInName({ standIn: level }) {
  return level ? t(`game.level_${level}`) : "";
}

/** @param {Player} player */
function statusWords(player) {
  return t(`board.status_${player.status}`, { level: standInName(player) });
}

/** @param {Frame} frame @param {readonly Player[]} players @param {number} seat @param {() => void} onclick */
function playerChip(frame, players, seat, onclick) {
  const { board } = frame;
  const player = players[seat];
  const names = players.map(({ name }) => name);
  const inRound = board.round_scores[seat];
  const active = frame.seat === seat || (board.ask === "draft" && board.actors[0] === seat);
  const status =
    player.status &&
    h(
      `span.status.${player.status}`,
      { title: statusWords(player) },
      icon(STATUS_ICONS[player.status]),
      player.status === "stand_in" && h("b", { "aria-hidden": true }, standInName(player)),
      h("span.sr-only", null, statusWords(player)),
    );
  const gain = frame.seat === seat && frame.gain !== undefined ? frame.gain : null;
  return h(
    `button.player.seat-${seat}`,
    { type: "button", class: { you: player.you, active }, "data-seat": seat, onclick },
    avatar(player.name, seat),
    h(
      "span.who",
      null,
      shortName(player.name, names),
      player.you && player.name !== t("board.you") && h("span.you-tag", null, t("board.you")),
      status,
    ),
    h(
      "span.place",
      { class: { out: frame.latestOut?.includes(seat) } },
      placeCard(frame, player, seat),
    ),
    h(
      "span.totals",
      null,
      score(board.game, board.scores[seat]),
      board.round > 0 &&
        h(
          "small",
          null,
          h("span.sr-only", null, t(`board.this_round_${board.game}`)),
          `(${signed(inRound)})`,
        ),
    ),
    h(
      "span.pile",
      { "aria-hidden": true },
      board.taken[seat].map((card) => takenCard(board.game, card)),
    ),
    player.reaction,
    gain !== null &&
      h(
        "span.gain",
        { class: { good: !facts.games[board.game].fewest_wins && gain > 0 } },
        score(board.game, gain),
      ),
  );
}

/** The card being played; or, where that lies by the pot, the top of the spent pile. @param {Frame} frame @param {Player} player @param {number} seat */
function placeCard({ board, plays, latest, calling }, player, seat) {
  if (board.pot) {
    if (seat in latest) return numberCard(latest[seat], seat);
    return board.turn ? cardBack() : cardSlot();
  }
  const card = plays[seat];
  if (card !== null) return bullCard(card);
  return calling || player.picked ? cardBack(t("board.has_picked")) : cardSlot();
}

/** @param {Frame} frame @param {readonly Player[]} players @param {number} seat */
function belongings({ board }, players, seat) {
  const { game } = board;
  /** @param {string} title @param {HTMLElement[]} cards */
  const pile = (title, cards) => [
    h("h3", null, title),
    cards.length ? h("div.cards", null, cards) : h("p.muted", null, t("board.no_cards")),
  ];
  const drafter = board.drafted_by && players[board.drafted_by[seat]];
  const hand = drafter ? t("board.hand_of", { name: drafter.name }) : t("board.open_hand");
  const spent = board.spent?.[seat].toSorted((a, b) => a - b);
  return [
    h(
      "p.cluster",
      null,
      h(
        "span",
        null,
        t(`board.this_round_${board.game}`),
        " ",
        score(game, board.round_scores[seat]),
      ),
      h("span", null, t("board.total"), " ", score(game, board.scores[seat])),
    ),
    pile(
      t(`board.taken_${game}`),
      board.taken[seat].map((card) => takenCard(game, card)),
    ),
    board.hands && pile(hand, board.hands[seat].map(bullCard)),
    spent &&
      pile(
        t("board.spent"),
        spent.map((number) => numberCard(number, seat)),
      ),
    board.spent === null && [
      h("h3", null, t("board.spent")),
      h("p.muted", null, t("board.spent_hidden")),
    ],
  ];
}

/** One seat's spent cards and prizes won, each in its own place. @param {Frame} frame @param {number} seat */
export function trays({ board }, seat) {
  const spent =
    board.spent?.[seat].map((number) => numberCard(number, seat)) ??
    Array.from({ length: board.turn }, () => cardBack());
  /** @param {string} title @param {HTMLElement[]} cards */
  const tray = (title, cards) =>
    h(
      "div.tray",
      { role: "group", "aria-label": title },
      h("small", { "aria-hidden": true }, title),
      h(
        "div.fan",
        null,
        cards.map((card) => h("span", null, card)),
      ),
    );
  const prizes = board.taken[seat].map((card) => takenCard(board.game, card));
  return h(
    "div.trays",
    null,
    tray(t("board.spent"), spent),
    tray(t(`board.taken_${board.game}`), prizes),
  );
}
