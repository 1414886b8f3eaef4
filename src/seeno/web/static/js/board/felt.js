// The middle of the table: the rows, the draft's open cards, or the pot.

import { h, withProps } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { icon } from "../core/icons.js";
import { signed, t } from "../core/text.js";
import {
  bullCard,
  bullheads,
  cardBack,
  cardSlot,
  markerInWords,
  numberCard,
  prizeCard,
  rowMarker,
  shortName,
} from "./cards.js";
import { cardChooser } from "./chooser.js";

/** @typedef {import("./frames.js").Frame} Frame */
/** @typedef {import("./chooser.js").Choosing} Choosing */

// A phone has to scroll through a draft of more cards than this.
const LARGEST_SMALL_POOL = 24;

/**
 * @param {Frame} frame
 * @param {readonly import("./players.js").Player[]} players
 * @param {{choosing?: Choosing | null, pointAt?: number}} [options] `choosing` makes the rows, or
 *   the draft's cards, buttons. `pointAt` marks a row.
 */
export function felt(frame, players, { choosing = null, pointAt = frame.row } = {}) {
  const { board } = frame;
  let content;
  if (board.pot) content = [pot(frame), numbersPlayed(frame, players)];
  else if (board.pool?.length) content = pool(board, choosing);
  else content = rows(frame, choosing, pointAt);
  const call = frame.calling && h("div.call", { "aria-hidden": true }, t("game.seeno"));
  return h(
    `section.felt.table-felt.${board.game}`,
    { "aria-label": t("board.table") },
    content,
    call,
  );
}

/** @param {Frame} frame @param {Choosing | null} choosing @param {number | undefined} pointAt */
function rows({ board, latest, refused }, choosing, pointAt) {
  const hasMarker = !!board.rows?.some((row) => row.marker);
  /** @param {number} card */
  const laid = (card) => {
    const seat = latest.indexOf(card);
    return withProps(bullCard(card), { class: { fresh: seat >= 0, [`seat-${seat}`]: seat >= 0 } });
  };
  const drawn = (board.rows ?? []).map(({ cards, bullheads: n, full, marker }, row) => {
    const label = t(full ? "board.full_row" : "board.row", {
      row: t("game.row", { n: row + 1 }),
      cards: cards.join(t("game.comma")),
      cost: t("game.bullheads", { n }),
    });
    const free = Array.from({ length: facts.row_limit - cards.length }, cardSlot);
    const sixth = h("span.card.card-slot.sixth", null, full && icon("warning"));
    const content = [
      hasMarker && h("span.marker-place", null, marker && rowMarker(marker)),
      h("span.row-cost", null, h("small", null, t("game.row", { n: row + 1 })), bullheads(n)),
      cards.map(laid),
      free,
      cards.length <= facts.row_limit && sixth,
    ];
    const props = {
      key: row,
      class: { full, pointed: row === pointAt, refusing: row === refused },
    };
    const parts = [
      h("span.sr-only", null, label, marker && ` ${markerInWords(marker)}`),
      h("span.row-parts", { "aria-hidden": true }, content),
    ];
    if (!choosing) return h("div.row", props, parts);
    const pressed = { "aria-pressed": choosing.selected === row, "data-move": row };
    return h(
      "button.row",
      { ...props, ...pressed, type: "button", onclick: choosing.tap(row) },
      parts,
    );
  });
  return h(
    "div.rows",
    { class: { "with-marker": hasMarker }, onkeydown: choosing?.onkeydown },
    drawn,
  );
}

/** Each card keeps its place as others are taken. @param {Frame["board"]} board @param {Choosing | null} choosing */
function pool({ pool = [], hands }, choosing) {
  const length = pool.length + (hands?.flat().length ?? 0);
  const cards = Array.from({ length }, (_, index) => (pool.includes(index + 1) ? index + 1 : null));
  return withProps(cardChooser(t("board.pool"), cards, bullCard, choosing), {
    class: { pool: true, large: length > LARGEST_SMALL_POOL },
    style: { "--share": 1 / Math.sqrt(length) },
    tabindex: choosing ? null : 0,
  });
}

/** @param {Frame} frame */
function pot({ board, fate }) {
  const cards = board.pot ?? [];
  const sum = board.pot_sum ?? 0;
  const left = board.prizes_left ?? 0;
  const words = fate ? t(`board.${fate}`) : t(`board.to_${board.goes_to}`);
  return h(
    "div.pot",
    { class: { [`fate-${fate}`]: !!fate }, style: { "--count": Math.max(cards.length, 1) } },
    h("div.prize-pile", null, left ? cardBack() : cardSlot(), t("board.prizes_left", { n: left })),
    h("div.pot-cards", null, cards.length ? cards.map(prizeCard) : cardSlot()),
    h(
      "p.pot-sum",
      { class: { empty: !cards.length, minus: sum < 0 } },
      h("small", null, t(cards.length > 1 ? "board.pot_with_carry" : "board.pot")),
      h("strong", null, signed(sum)),
      h("span", null, words),
    ),
  );
}

/** @param {Frame} frame @param {readonly import("./players.js").Player[]} players */
function numbersPlayed({ plays, out, seat: taker, calling }, players) {
  const names = players.map(({ name }) => name);
  const places = players.map(({ name, picked }, seat) => {
    const number = plays[seat];
    const faceDown = calling || picked ? cardBack(t("board.has_picked")) : cardSlot();
    const isOut = out.includes(seat);
    return h(
      "li.play",
      { class: { out: isOut, taker: seat === taker } },
      number === null ? faceDown : numberCard(number, seat),
      isOut && h("span.out-mark", null, t("board.left_out")),
      seat === taker && h("span.taker-mark", null, icon("check")),
      shortName(name, names),
    );
  });
  return h("ul.plays.plain-list", { style: { "--count": players.length } }, places);
}
