// A club's season, or one of its evenings: to read, to print and to save.

import { correctionButtons, gameCard } from "../club/games.js";
import { howItCounts, standingsTable } from "../club/standings.js";
import { pagePath, showQuery } from "../core/address.js";
import { fetchRoute, request } from "../core/api.js";
import { button, linkButton, needsComputer, problem, select } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { attempt, sitePage, startPage } from "../core/page.js";
import { saveFile } from "../core/save-file.js";
import { savedClubs } from "../core/saved-clubs.js";
import { cleanCode } from "../core/saved-tables.js";
import { prefs } from "../core/storage.js";
import { t } from "../core/text.js";

/** @import { ClubStandings } from "../core/shapes.js" */

class StandingsPage {
  path = { code: cleanCode(decodeURIComponent(pagePath()?.split("/")[1] ?? "")) };
  /** @type {ClubStandings | null} */
  shown = null;
  /** @type {string | null} */
  refusal = null;

  get organiser() {
    return savedClubs()[this.path.code]?.organiser;
  }

  /** @type {import("../club/visit.js").ClubVisit["send"]} */
  send = async (_, command, body) => {
    const call = { path: this.path, token: this.organiser, body };
    const answer = await request(`POST api/clubs/{code}/${command}`, call);
    await this.load();
    return answer;
  };

  load() {
    const query = location.search.slice(1);
    return attempt(
      async () => {
        const shown = await request("GET api/clubs/{code}/standings", { path: this.path, query });
        if (query === location.search.slice(1)) Object.assign(this, { shown, refusal: null });
      },
      (message) => {
        this.refusal = message;
      },
    );
  }

  /** @param {number} season @param {number | null} evening */
  turnTo(season, evening) {
    showQuery(`season=${season}${evening === null ? "" : `&evening=${evening}`}`);
    return this.load();
  }
}

/** @param {number} at */
function dayOf(at) {
  return new Intl.DateTimeFormat(prefs().language, { dateStyle: "medium" }).format(at);
}

/** @param {StandingsPage} page @param {ClubStandings} shown */
function chooser(page, { season, seasons, evening, evenings }) {
  /** @type {[number, string][]} */
  const allSeasons = Array.from({ length: seasons }, (_, index) => [
    index + 1,
    t("club.season", { n: index + 1 }),
  ]);
  /** @type {[number | null, string][]} */
  const allEvenings = evenings.map(({ id, at, games }) => [
    id,
    t("club.evening", { day: dayOf(at), n: games }),
  ]);
  return h(
    "div.cluster.unprinted",
    null,
    seasons > 1 &&
      select(t("club.which_season"), allSeasons, season, (other) => page.turnTo(other, null)),
    select(
      t("club.which_evening"),
      [[null, t("club.whole_season")], ...allEvenings],
      evening,
      (other) => page.turnTo(season, other),
    ),
  );
}

/** @param {StandingsPage} page */
function fileButtons({ path }) {
  const query = new URLSearchParams(location.search);
  /** @param {string} format */
  const sheet = async (format) => {
    const answer = await fetchRoute("GET api/clubs/{code}/standings.{format}", {
      path: { ...path, format },
      query,
    });
    await saveFile(`seeno-standings.${format}`, await answer.blob());
  };
  const plays = async () => {
    const local = `${query}&minutes_east=${-new Date().getTimezoneOffset()}`;
    const answer = await fetchRoute("GET api/clubs/{code}/plays", { path, query: local });
    await saveFile("seeno-plays.bgsplay", await answer.blob());
  };
  return h(
    "div.actions.unprinted",
    null,
    button(t("club.print"), () => print(), { icon: "print" }),
    ["csv", "xlsx"].map((format) =>
      button(t(`ui.save_${format}`), () => attempt(() => sheet(format)), { icon: "download" }),
    ),
    button(t("club.export"), () => attempt(plays), { icon: "download" }),
  );
}

/** @param {StandingsPage} page */
function render(page) {
  const { shown, refusal, path } = page;
  const back = linkButton(t("ui.to_club"), `club/${path.code}`, {
    icon: "back",
    class: "quiet unprinted",
  });
  if (!shown)
    return sitePage(t("club.standings"), problem(refusal) || h("p", null, t("ui.loading")), back);
  const evening = shown.evenings.find(({ id }) => id === shown.evening);
  const games = shown.games.map((game) =>
    gameCard(
      game,
      undefined,
      page.organiser && h("div.cluster.unprinted", null, correctionButtons(page, game)),
    ),
  );
  return sitePage(
    shown.name,
    h("div", null, back),
    problem(refusal),
    chooser(page, shown),
    h(
      "section.panel",
      null,
      h(
        "h2",
        null,
        evening
          ? t("club.standings_of", { day: dayOf(evening.at) })
          : t("club.season", { n: shown.season }),
      ),
      standingsTable(shown.standings),
      howItCounts(shown.evening === null),
    ),
    shown.standings.length > 0 && fileButtons(page),
    games.length > 0 && [
      h("h2", null, t("club.results", { n: games.length })),
      h("ol.plain-list.club-tables", null, games),
    ],
  );
}

export const words = ["club"];

export async function open() {
  if (facts.pocket) return startPage(() => sitePage(t("club.standings"), needsComputer()));
  const page = new StandingsPage();
  startPage(() => render(page));
  await page.load();
}
