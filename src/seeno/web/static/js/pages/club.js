// A club's evening: a member's phone, the organiser's desk, or with `?tv` the big screen.

import { correctionButtons, gameCard } from "../club/games.js";
import { joiningForm, openPad, ownPanel } from "../club/member.js";
import {
  beginEvening,
  clubPanel,
  invitationPanel,
  loadInvite,
  openKey,
  recoveryButton,
} from "../club/organising.js";
import { peoplePanel, requestBanner } from "../club/people.js";
import { seatingPanel } from "../club/planning.js";
import { bigScreen } from "../club/screen.js";
import { howItCounts, standingsTable } from "../club/standings.js";
import { foundingForm, startScreen } from "../club/start.js";
import { ClubVisit, isInPlay } from "../club/visit.js";
import { pagePath, replaceEntry } from "../core/address.js";
import { keepAwake } from "../core/awake.js";
import { button, linkButton, needsComputer, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { announce, attempt, sitePage, startPage } from "../core/page.js";
import { cleanCode } from "../core/saved-tables.js";
import { isSharedScreen } from "../core/shared-screen.js";
import { prefs } from "../core/storage.js";
import { t } from "../core/text.js";

/** @import { ClubGame } from "../core/shapes.js" */
/** @typedef {import("../club/forms.js").RefusableForm} RefusableForm */

/** @param {ClubVisit} visit @param {ClubGame[]} games */
function gameList(visit, games) {
  /** @param {ClubGame} game */
  const actions = (game) => {
    const isOwn = game.seats.some(({ member }) => member && member === visit.club.you.member);
    const hasPad = game.played_with === "cards" && !game.struck && visit.club.evening.on;
    const open = () => attempt(() => openPad(visit, game));
    return h(
      "div.cluster",
      null,
      hasPad &&
        (isOwn || visit.isOrganiser) &&
        button(t("club.open_pad"), open, { class: "quiet", key: "pad" }),
      visit.isOrganiser && correctionButtons(visit, game),
    );
  };
  const cards = games.map((game) =>
    gameCard(
      game,
      visit.tables.find((table) => table.game === game.id),
      actions(game),
    ),
  );
  return h("ol.plain-list.club-tables", null, cards);
}

/** @param {ClubVisit} visit */
function gamesOfTheEvening(visit) {
  const inPlay = visit.club.games.filter(isInPlay);
  const over = visit.club.games.filter((game) => !isInPlay(game)).reverse();
  return [
    inPlay.length > 0 &&
      h("section.stack", null, h("h2", null, t("club.in_play")), gameList(visit, inPlay)),
    over.length > 0 &&
      h(
        "details.results",
        null,
        h("summary", null, t("club.results", { n: over.length })),
        gameList(visit, over),
      ),
  ];
}

/** @param {ClubVisit} visit */
function standingsPanel({ club, code }) {
  const day = new Intl.DateTimeFormat(prefs().language, { dateStyle: "medium" }).format(
    club.evening.at,
  );
  return h(
    "section.panel",
    null,
    h("h2", null, t("club.standings_of", { day })),
    standingsTable(club.standings, club.you.member),
    h("details", null, h("summary", null, t("club.how")), howItCounts(false)),
    linkButton(t("club.season_standings"), `club/${code}/standings`, { icon: "crown" }),
  );
}

/** @param {ClubVisit} visit @param {RefusableForm} joining */
function render(visit, joining) {
  const { received, trouble } = visit;
  if (!received || trouble?.status === 404) {
    const content = trouble
      ? [problem(trouble.message), linkButton(t("club.title"), "club")]
      : h("p", null, t("ui.loading"));
    return sitePage(t("club.title"), content);
  }
  if (isSharedScreen()) return bigScreen(visit);
  if (!visit.isOrganiser) {
    return sitePage(
      received.name,
      h(
        "div.club-columns",
        null,
        h("div.stack", null, ownPanel(visit, joining), standingsPanel(visit)),
        h("div.stack", null, gamesOfTheEvening(visit), recoveryButton(visit)),
      ),
    );
  }
  const isEmpty = visit.waiting.length === 0 && !received.games.some(isInPlay);
  return sitePage(
    received.name,
    h(
      "div.club-columns",
      { class: { empty: isEmpty && received.evening.on } },
      h(
        "div.stack",
        null,
        ownPanel(visit, joining),
        received.evening.on ? seatingPanel(visit) : beginEvening(visit),
        gamesOfTheEvening(visit),
        standingsPanel(visit),
      ),
      h("div.stack.desk-side", null, invitationPanel(visit), peoplePanel(visit), clubPanel(visit)),
    ),
  );
}

/** @param {ClubVisit} visit */
function connection({ received, trouble }) {
  const words = trouble?.status ? trouble.message : t("table.connection_lost");
  return (
    received &&
    trouble &&
    trouble.status !== 404 &&
    h("div.banner", { role: "alert" }, h("p", null, words))
  );
}

export const words = ["club", "table", "options", "bgstats"];

export async function open() {
  const typed = pagePath()?.split("/")[1];
  if (facts.pocket) return startPage(() => sitePage(t("club.title"), needsComputer()));
  if (!typed) {
    const founding = foundingForm();
    return startPage(() => sitePage(t("club.title"), startScreen(founding)));
  }
  /** @type {{game?: number, isInviting: boolean}} */
  const told = { isInviting: false };
  const visit = new ClubVisit(cleanCode(decodeURIComponent(typed)), () => {
    const game = visit.me && visit.gameOf(visit.me.id);
    if (game && game.id !== told.game) {
      announce(t("club.go_to", { n: game.table ?? 0 }));
      scrollTo(0, 0);
    }
    told.game = game?.id;
    if (!told.isInviting && (visit.isOrganiser || isSharedScreen())) {
      told.isInviting = true;
      loadInvite(visit);
    }
  });
  const joining = joiningForm(visit);
  startPage(
    () => render(visit, joining),
    () => connection(visit) || requestBanner(visit),
  );
  keepAwake(isSharedScreen());
  await visit.open();
  // The founder must see the recovery code before this device can be lost.
  if (location.hash === "#new" && visit.isOrganiser) {
    replaceEntry(null, location.pathname);
    openKey(visit);
  }
}
