import { playSound } from "../board/sound.js";
import { keepAwake } from "../core/awake.js";
import { button, linkButton, problem } from "../core/controls.js";
import { countByName } from "../core/counting.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { announce, redraw, sitePage, startPage } from "../core/page.js";
import { loadText, say, t } from "../core/text.js";
import { listen, whileHere } from "../core/visit.js";
import {
  arrivalScreen,
  claimingLink,
  claimScreen,
  troubleScreen,
  withdrawClaim,
} from "../table/arrival.js";
import { countableSeats } from "../table/counting.js";
import { direct, tellNews } from "../table/director.js";
import { guideAtRest } from "../table/guide.js";
import { loadInvite } from "../table/invite.js";
import { lobbyScreen } from "../table/lobby.js";
import { asHost, connect, hostLink, isArriving, seatedLinks, TablePage } from "../table/page.js";
import { announceTurn, listenToKeys, playingScreen, restoreFocus } from "../table/playing.js";
import { hearReactions, reactionFeed } from "../table/reactions.js";
import { startTicking } from "../table/turn.js";

/** @import { TableSnapshot } from "../core/shapes.js" */

/** @param {TablePage} page */
function render(page) {
  const { table, links } = page;
  queueMicrotask(() => restoreFocus(page));
  queueMicrotask(() => countByName(countableSeats(page), page.counting));
  if (table) return screen(page, table);
  const trouble = links[0]?.trouble;
  return trouble ? troubleScreen(page, trouble) : sitePage("", h("p", null, t("ui.loading")));
}

/** @param {TablePage} page @param {TableSnapshot} table */
function screen(page, table) {
  const claiming = claimingLink(page);
  if (claiming && !seatedLinks(page).length) return claimScreen(page, claiming);
  if (isArriving(page) && table.status !== "finished") return arrivalScreen(page, table);
  if (!page.stage.frame) return [lobbyScreen(page, table), reactionFeed(page, table)];
  if (table.result && !page.stage.playing) {
    return [
      page.ending?.endingScreen(page, table, table.result) ?? beforeEnding(page),
      reactionFeed(page, table),
    ];
  }
  return playingScreen(page, table, page.stage.frame);
}

/** @param {TablePage} page @param {TableSnapshot} table @param {TableSnapshot | null} previous */
function onTable(page, table, previous) {
  if (!facts.pocket && !previous && (table.status === "lobby" || page.tv)) loadInvite(page);
  if (previous?.status === "lobby" && table.status !== "lobby") scrollTo(0, 0);
  if (previous?.status !== table.status) keepAwake(page.tv || table.status !== "finished");
  if (table.status === "finished") withEnding(page, (ending) => ending.followRematch(page, table));
  else if (table.last) withEnding(page, () => {});
  tellNews(page, table);
  hearReactions(page, table);
  direct(page, table);
}

/**
 * The result's screen is no part of a table's first load. It is fetched once a turn is played.
 * @param {TablePage} page @param {(ending: typeof import("../table/ending.js")) => unknown} use
 */
async function withEnding(page, use) {
  if (!page.ending) {
    const loading = Promise.all([import("../table/ending.js"), loadText(["you"])]);
    const [ending] = await whileHere(loading.catch(() => []));
    Object.assign(page, { ending, lacksEnding: !ending });
    if (page.table?.result) redraw();
  }
  if (page.ending) use(page.ending);
}

/** A browser does not fetch a module again once that has failed. @param {TablePage} page */
function beforeEnding(page) {
  const retry = button(t("ui.retry"), () => location.reload());
  return sitePage(
    "",
    page.lacksEnding ? [problem(t("ui.unreachable")), retry] : h("p", null, t("ui.loading")),
  );
}

/** @param {TablePage} page */
function onRest(page) {
  const { table } = page;
  if (table?.result) {
    withEnding(page, (ending) => ending.loadHistory(page));
    announce(table.result.say.map(say).join(" "));
    playSound("end");
  } else if (table && !isArriving(page)) {
    announceTurn(page, table);
    guideAtRest(page);
  }
}

/**
 * What must be seen on any screen: a lost connection, or a claim on a seat.
 * @param {TablePage} page @param {TableSnapshot} table
 */
function banners(page, { claims, seats }) {
  // The pocket site's screen for a game that is not here says all there is to say.
  if (facts.pocket && isArriving(page)) return null;
  const link = page.links.find(({ trouble }) => trouble);
  const lost = link?.trouble && [
    h(
      "p",
      null,
      link.trouble.status || facts.pocket ? link.trouble.message : t("table.connection_lost"),
    ),
    link.trouble.status === 404
      ? linkButton(t("ui.home"), "./")
      : button(t("ui.retry"), () => link.wake()),
  ];
  const claim = hostLink(page) && claims[0];
  /** @param {boolean} approve */
  const answer = (approve) => () =>
    claim && asHost(page, "claims/answer", { id: claim.id, approve });
  const name = claim && seats.find((_, seat) => seat === claim.seat)?.name;
  const asked = name && [
    h(
      "p",
      null,
      claim.name
        ? t("table.take_over_asked", { name: claim.name, bot: name })
        : t("table.claim_asked", { name }),
    ),
    button(t("table.refuse"), answer(false)),
    button(t("table.allow"), answer(true), { class: "primary" }),
  ];
  const content = lost || asked;
  return (
    content &&
    h("div.banner", { role: "alert", key: lost ? "lost" : `claim ${claim?.id}` }, content)
  );
}

export const words = ["board", "table", "options", "how", "guide", "notice", "coach"];

export function open() {
  const page = new TablePage(onTable, onRest);
  startPage(
    () => render(page),
    () => page.table && banners(page, page.table),
  );
  connect(page);
  startTicking(page);
  listenToKeys(page);
  listen(window, "popstate", () => withdrawClaim(page, claimingLink(page)));
}
