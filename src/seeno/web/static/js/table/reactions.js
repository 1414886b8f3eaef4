// A few fixed reactions: sending one, and showing it by its sender's name for a moment.

import { playerName } from "../board/cards.js";
import { playSound } from "../board/sound.js";
import { iconButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { announce, attempt, redraw } from "../core/page.js";
import { prefs } from "../core/storage.js";
import { t } from "../core/text.js";
import { later } from "../core/visit.js";
import { face, REACTIONS } from "./faces.js";
import { isArriving, seatedLinks, seatOf } from "./page.js";

/** @import { ShownSeat, TableSnapshot } from "../core/shapes.js" */
/** @import { Link } from "./link.js" */
/** @import { TablePage } from "./page.js" */

const SHOWN_MS = 4000;

/** Call with each snapshot. What came before the page's first one is no news. @param {TablePage} page @param {TableSnapshot} table */
export function hearReactions(page, { seq, seats, reactions }) {
  const { heard, shown } = page.reactions;
  page.reactions.heard = Math.max(heard ?? 0, seq);
  if (heard === null || prefs().muteReactions || isArriving(page)) return;
  for (const news of reactions.filter(({ id }) => id > heard)) {
    const { id, name } = seats[news.seat];
    shown.set(id, news);
    announce(t("table.reacted", { name, words: t(`table.reaction_${news.reaction}`) }));
    playSound("react");
    later(() => {
      if (shown.get(id) === news) shown.delete(id);
      redraw();
    }, SHOWN_MS);
  }
}

/** This seat's reaction, if one is showing. It has been spoken already. @param {TablePage} page @param {ShownSeat} seat */
export function reactionOf(page, { id }) {
  const showing = page.reactions.shown.get(id);
  if (!showing || prefs().muteReactions) return null;
  return h(
    "span.reaction",
    { key: `reaction ${showing.id}`, "aria-hidden": true },
    face(showing.reaction),
    h("b", null, t(`table.reaction_${showing.reaction}`)),
  );
}

/** For the screens that scroll, where the sender's seat may be out of sight. @param {TablePage} page @param {TableSnapshot} table */
export function reactionFeed(page, { seats }) {
  const items = seats.map((seat) => {
    const reaction = reactionOf(page, seat);
    return reaction && h("p", { key: seat.id }, playerName(seat.name), reaction);
  });
  return h("div.reaction-feed", { "aria-hidden": true }, items);
}

/** It takes a seat, and someone on another device. @param {TablePage} page @param {TableSnapshot} table */
function mayReact(page, { seats, queue }) {
  const mine = seatedLinks(page).map(seatOf);
  const others = seats.filter(({ bot, removed }, seat) => !bot && !removed && !mine.includes(seat));
  const hasCompany = others.length + queue.length > 0;
  return !facts.pocket && !prefs().muteReactions && mine.length > 0 && hasCompany;
}

/** A button for each. @param {TablePage} page @param {TableSnapshot} table @param {Link} [link] */
export function reactionButtons(page, table, link = seatedLinks(page)[0]) {
  if (!mayReact(page, table)) return null;
  const buttons = REACTIONS.map((reaction) => {
    const onclick = () => {
      if (page.reactions.choosing) showButtons(page, false);
      return attempt(() => link.send("reactions", { reaction }));
    };
    const words = h("span", null, t(`table.reaction_${reaction}`));
    return h("button", { type: "button", onclick }, face(reaction), words);
  });
  return h("div.reaction-buttons", { role: "group", "aria-label": t("table.react") }, buttons);
}

/** In play the buttons take the place of the line under the hand, so they cover no card. @param {TablePage} page @param {TableSnapshot} table */
export function reactionToggle(page, table) {
  if (!mayReact(page, table)) return null;
  const open = page.reactions.choosing;
  const props = { key: "react", "aria-expanded": open, class: "react" };
  const toggle = () => showButtons(page, !open);
  return iconButton(open ? "close" : "smile", t("table.react"), toggle, props);
}

/** @param {TablePage} page @param {boolean} on */
function showButtons(page, on) {
  page.reactions.choosing = on;
  redraw();
}
