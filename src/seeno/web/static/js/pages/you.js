// A player's own page: who they are, and their progress in each game. With `?shared`, someone else's.

import { replaceEntry, showQuery } from "../core/address.js";
import { ApiError, request } from "../core/api.js";
import { button, choice, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { GAMES } from "../core/facts.js";
import { attempt, openDialog, redraw, sitePage, startPage, toast } from "../core/page.js";
import { choosePlayer, currentPlayer, forgetPlayer, players } from "../core/players.js";
import { isSharedScreen } from "../core/shared-screen.js";
import { prefs } from "../core/storage.js";
import { t } from "../core/text.js";
import { later, listen } from "../core/visit.js";
import { Arrival, offerLinkedPlayer } from "../you/arrival.js";
import { earlierOffer } from "../you/earlier.js";
import { gameList } from "../you/games.js";
import { habitsPanel } from "../you/habits.js";
import { keepingPanel } from "../you/keeping.js";
import { levelPanel, overTime, playNext } from "../you/level.js";

/** @import { PlayerProgress } from "../core/shapes.js" */
/** @typedef {import("../core/players.js").Player} Player */

const FIRST_LISTED = 10;
const MORE_LISTED = 50;
const POLL_MS = 2500;

class YouPage {
  share = new URLSearchParams(location.search).get("shared");
  /** @type {Player | null} */
  player = null;
  /** @type {PlayerProgress | null} */
  shown = null;
  /** @type {ApiError | null} */
  failure = null;
  listed = FIRST_LISTED;
  latestCall = 0;
  timer = 0;
  arrival = new Arrival((news) => arrive(this, news));
}

/** Show whoever is this device's player now. @param {YouPage} page @param {string} [news] */
function arrive(page, news) {
  const player = page.share ? null : currentPlayer();
  if (player?.key !== page.player?.key) Object.assign(page, { shown: null, listed: FIRST_LISTED });
  Object.assign(page, { player, failure: null });
  redraw();
  if (news) toast(news);
  return refresh(page);
}

/** @param {YouPage} page */
async function refresh(page) {
  const thisCall = ++page.latestCall;
  clearTimeout(page.timer);
  if (!page.share && !page.player) return;
  const answer = await ask(page).catch((error) => {
    if (error instanceof ApiError) return error;
    throw error;
  });
  if (thisCall !== page.latestCall) return;
  if (answer instanceof ApiError) page.failure = answer;
  else {
    Object.assign(page, { shown: answer, failure: null });
    // It may have been changed on another device.
    if (page.player && page.player.name !== answer.name) {
      page.player = { ...page.player, name: answer.name };
      choosePlayer(page.player);
    }
    if (answer.waiting) page.timer = later(() => refresh(page), POLL_MS);
  }
  redraw();
}

/** @param {YouPage} page */
function ask({ share, player, listed }) {
  const wanted = new URLSearchParams(location.search).get("game");
  const game = GAMES.find((one) => one === wanted);
  const query = new URLSearchParams({ listed: String(listed), ...(game && { game }) });
  if (share) return request("GET api/shared/{share}", { path: { share }, query });
  return request("GET api/player/progress", { token: player?.key, query });
}

/** @param {YouPage} page */
function playerChooser(page) {
  /** @param {Player} player */
  const choose = (player) => {
    choosePlayer(player);
    return arrive(page);
  };
  const add = () => {
    const arrival = new Arrival((news) => {
      close();
      return arrive(page, news);
    });
    const close = openDialog(
      () => t("you.add_player"),
      () => arrival.render(""),
    );
  };
  const others = players()
    .filter(({ key }) => key !== page.player?.key)
    .sort((a, b) => a.name.localeCompare(b.name));
  return h(
    "div.cluster.other-players",
    { role: "group", "aria-label": t("you.other_players") },
    others.map((player) =>
      button(h("bdi", null, player.name), () => choose(player), {
        key: player.key,
        icon: "person",
      }),
    ),
    button(t("you.add_player"), add, { class: "quiet", icon: "plus", key: "add" }),
  );
}

/** @param {YouPage} page @param {PlayerProgress} shown */
function progressOf(page, shown) {
  const { player } = page;
  const games = GAMES.map((game) => /** @type {const} */ ([game, t(`game.${game}`)]));
  /** @param {string} game */
  const turnTo = (game) => {
    showQuery(new URLSearchParams({ ...(page.share && { shared: page.share }), game }));
    page.listed = FIRST_LISTED;
    return refresh(page);
  };
  const showMore = () => {
    page.listed += MORE_LISTED;
    return refresh(page);
  };
  /** @param {string} id */
  const remove = (id) =>
    attempt(async () => {
      await request("DELETE api/player/games/{id}", { path: { id }, token: player?.key });
      await refresh(page);
    });
  return [
    choice(t("progress.game"), games, shown.game, turnTo),
    h(
      "div.you-columns",
      null,
      h(
        "div.stack",
        null,
        levelPanel(shown),
        player && playNext(shown),
        habitsPanel(shown, !!player),
      ),
      h("div.stack", null, overTime(shown), gameList(shown, showMore, player && remove)),
    ),
  ];
}

/** @param {YouPage} page @param {ApiError} failure */
function trouble(page, failure) {
  const { player } = page;
  if (player && failure.status === 401) {
    const forget = () => {
      forgetPlayer(player);
      return arrive(page);
    };
    return [problem(t("you.player_gone", player)), button(t("you.forget"), forget)];
  }
  const retry = failure.status !== 404 && button(t("ui.retry"), () => refresh(page));
  return [problem(failure.message), retry];
}

/** @param {YouPage} page */
function render(page) {
  const { share, player, shown, failure } = page;
  if (!share && isSharedScreen())
    return sitePage(t("ui.nav_you"), h("p", null, t("you.on_screen")));
  if (!share && !player) {
    return sitePage(t("you.who"), h("div.panel.welcome", null, page.arrival.render(prefs().name)));
  }
  const name = player?.name ?? shown?.name;
  const isGone = failure?.status === 401 || failure?.status === 404;
  return sitePage(
    name ? t("you.progress_of", { name }) : t("you.shared"),
    player && playerChooser(page),
    failure && trouble(page, failure),
    !failure && !shown && h("p", { role: "status" }, t("ui.loading")),
    shown &&
      !isGone && [
        player && earlierOffer(player, () => refresh(page)),
        progressOf(page, shown),
        player && keepingPanel(player, (news) => arrive(page, news)),
      ],
  );
}

/** The key leaves the address at once, so that it is not passed on with it. @param {YouPage} page */
function takeLinkedKey(page) {
  const link = location.hash;
  if (!link.startsWith("#key=")) return;
  replaceEntry(null, location.pathname + location.search);
  if (!isSharedScreen()) offerLinkedPlayer(link, () => arrive(page));
}

/** Another tab may have chosen someone else, but the links here are this player's. @param {YouPage} page */
function standByPlayer({ player }) {
  const kept = players().find(({ key }) => key === player?.key);
  if (kept && kept.key !== currentPlayer()?.key) choosePlayer(kept);
}

export const words = ["you", "progress", "review", "coach", "table", "pocket"];

export async function open() {
  const page = new YouPage();
  page.player = page.share ? null : currentPlayer();
  startPage(() => render(page));
  listen(window, "hashchange", () => takeLinkedKey(page));
  listen(document, "click", () => standByPlayer(page), { capture: true });
  listen(window, "online", () => refresh(page));
  /** @param {PageTransitionEvent} event */
  const cameBack = ({ persisted }) => persisted && arrive(page);
  listen(window, "pageshow", cameBack);
  takeLinkedKey(page);
  await arrive(page);
}
