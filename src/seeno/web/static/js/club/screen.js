// The big screen: the code, every table and the standings. It holds no key, and so no hand.

import { h } from "../core/dom.js";
import { setTitle } from "../core/page.js";
import { t } from "../core/text.js";
import { followPublicLink } from "../widgets/far-friends.js";
import { gameCard } from "./games.js";
import { byName } from "./member.js";
import { codeAndQr, loadInvite } from "./organising.js";
import { standingsTable } from "./standings.js";
import { isInPlay } from "./visit.js";

// Nobody scrolls a screen on the wall, so long standings take turns.
const ROWS_AT_ONCE = 15;
const PAGE_MS = 8000;

// In em, as the style sheet draws them, and the share of the screen that the tables have.
const CARD = { width: 13, line: 1.5, frame: 5 };
const NAME = { width: 8, height: 2.2 };
const ROOM = { width: 0.66, height: 0.94 };
const MOST_COLUMNS = 8;

/** The columns with which the tables fit in the largest letters. @param {import("../core/shapes.js").ClubGame[]} games @param {number} waiting */
function fitting(games, waiting) {
  const height = CARD.frame + CARD.line * Math.max(0, ...games.map(({ seats }) => seats.length));
  const layouts = Array.from({ length: MOST_COLUMNS }, (_, index) => {
    const columns = index + 1;
    const width = columns * CARD.width;
    const nameLines = waiting && 1 + Math.ceil((waiting * NAME.width) / width);
    const whole = Math.ceil(games.length / columns) * height + nameLines * NAME.height;
    const size = Math.min((ROOM.width * innerWidth) / width, (ROOM.height * innerHeight) / whole);
    return { columns, size };
  });
  const [{ columns, size }] = layouts.sort((a, b) => b.size - a.size);
  return { "--columns": columns, "--fitting": `${Math.floor(size)}px` };
}

/** Long names and wrapped lines are known only once they are drawn. */
function shrinkToFit() {
  const page = document.documentElement;
  for (let percent = 100; percent >= 50; percent -= 5) {
    page.style.setProperty("--shrink", String(percent / 100));
    if (page.scrollHeight <= innerHeight) return;
  }
}

/** @param {import("./visit.js").ClubVisit} visit */
export function bigScreen(visit) {
  const { name, games, standings, evening } = visit.club;
  setTitle(name);
  queueMicrotask(shrinkToFit);
  followPublicLink(() => loadInvite(visit));
  const inPlay = games.filter(isInPlay);
  const latestStart = Math.max(...games.filter(({ table }) => table).map(({ at }) => at));
  const numbers = inPlay.map(({ table }) => table);
  const justOver = games.filter(
    (game) => game.at === latestStart && !game.struck && !numbers.includes(game.table),
  );
  const shown = [...inPlay, ...justOver].sort((a, b) => (a.table ?? 0) - (b.table ?? 0));
  const cards = shown.map((game) =>
    gameCard(
      { ...game, changes: [] },
      visit.tables.find((table) => table.game === game.id),
    ),
  );
  const pages = Math.max(Math.ceil(standings.length / ROWS_AT_ONCE), 1);
  const first = (Math.floor(Date.now() / PAGE_MS) % pages) * ROWS_AT_ONCE;
  const waiting = byName(visit.waiting).map((member) =>
    h("li", { key: member.id }, h("bdi", null, member.name)),
  );
  return h(
    "main.club-screen",
    { style: fitting(shown, waiting.length) },
    h(
      "div.stack.screen-side",
      null,
      h("h1", null, h("bdi", null, name)),
      evening.on ? codeAndQr(visit) : h("p", null, t("club.no_evening")),
      evening.on &&
        visit.invite &&
        h("p.muted", null, visit.invite.reachable ? visit.invite.url : t("club.closed")),
      standings.length > 0 && standingsTable(standings.slice(first, first + ROWS_AT_ONCE)),
    ),
    h(
      "div.stack.screen-tables",
      null,
      h("ol.plain-list.club-tables", null, cards),
      waiting.length > 0 && [
        h("h2", null, t("club.waiting", { n: waiting.length })),
        h("ul.plain-list.names.waiting", null, waiting),
      ],
    ),
  );
}
