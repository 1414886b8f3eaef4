// Running the club: the code for the room, evenings, seasons, the organiser's key and BG Stats.

import { goTo } from "../core/address.js";
import { request } from "../core/api.js";
import { button, field, fileButton, linkButton, shareLink } from "../core/controls.js";
import { h } from "../core/dom.js";
import { attempt, confirmFirst, openDialog } from "../core/page.js";
import { invitePhonesButton, loadServer, phoneHelp, viaChosen } from "../core/phones.js";
import { forgetClub, rememberClub } from "../core/saved-clubs.js";
import { say, t } from "../core/text.js";
import { farFriends } from "../widgets/far-friends.js";
import { askInDialog } from "./forms.js";
import { isInPlay } from "./visit.js";

/** @typedef {import("./visit.js").ClubVisit} ClubVisit */

const EVENING_MS = 18 * 3_600_000;
const IMPORT_MS = 120_000;

/** @param {ClubVisit} visit */
export function loadInvite(visit) {
  const query = new URL(viaChosen(""), document.baseURI).searchParams;
  return attempt(async () => {
    [visit.invite] = await Promise.all([
      request("GET api/clubs/{code}/invite", { path: visit.path, query }),
      loadServer(),
    ]);
  });
}

/** @param {ClubVisit} visit */
export function codeAndQr({ code, invite }) {
  const src = viaChosen(`api/clubs/${code}/qr.svg`);
  return h(
    "div.code-and-qr",
    null,
    h("p.table-code", null, h("small", null, t("club.code")), h("strong", null, code)),
    !!invite?.reachable &&
      h("img.qr", { src, key: invite.url, alt: t("table.qr"), width: 180, height: 180 }),
  );
}

/** @param {ClubVisit} visit */
export function invitationPanel(visit) {
  const { invite, code } = visit;
  const reload = () => loadInvite(visit);
  return h(
    "section.panel.invitation",
    null,
    h("h2", null, t("club.invite")),
    codeAndQr(visit),
    invite && h("p", null, t(invite.reachable ? "club.scan" : "club.closed")),
    invite?.reachable === false && invitePhonesButton(reload),
    invite && shareLink(invite.url),
    phoneHelp(reload),
    farFriends(reload),
    linkButton(t("club.big_screen"), `club/${code}?tv`, { icon: "tv", target: "_blank" }),
  );
}

/** @param {ClubVisit} visit */
export function beginEvening(visit) {
  const begin = () => visit.organise("evening", { on: true });
  const resume = () => visit.organise("evening", { on: true, resume: true });
  const { evening, games } = visit.club;
  const isRecent = games.length > 0 && Date.now() - evening.at < EVENING_MS;
  return [
    button(t("club.begin_evening"), begin, { class: "primary", icon: "play" }),
    isRecent && button(t("club.resume_evening"), resume, { icon: "again", key: "resume" }),
  ];
}

/** @param {ClubVisit} visit */
export function clubPanel(visit) {
  const { evening, season, name, games } = visit.club;
  const end = () =>
    confirmFirst(
      t(games.some(isInPlay) ? "club.end_in_play" : "club.end_question"),
      t("club.end_evening"),
      () => visit.organise("evening", { on: false }),
    );
  const nextSeason = () =>
    confirmFirst(t("club.season_question", { n: season + 1 }), t("club.next_season"), () =>
      visit.organise("season", { after: season }),
    );
  const rename = () =>
    askInDialog(
      t("club.rename_club"),
      t("club.rename"),
      () => field(t("club.club_name"), { name: "name", required: true, value: name }),
      (typed) => visit.send("organiser", "name", { name: typed.name }),
    );
  const erase = () =>
    confirmFirst(t("club.delete_question", { name }), t("club.delete"), () =>
      attempt(async () => {
        const call = { path: visit.path, token: visit.saved.organiser };
        await request("DELETE api/clubs/{code}", call, () => forgetClub(visit.code));
        await goTo("club", { replace: true });
      }),
    );
  return h(
    "section.panel",
    null,
    h("h2", null, t("club.organising")),
    evening.on
      ? button(t("club.end_evening"), end, { icon: "away", key: "end" })
      : button(t("club.next_season"), nextSeason, { icon: "again", key: "season" }),
    button(t("club.key"), () => openKey(visit), { icon: "link" }),
    fileButton(t("club.import"), (file) => attempt(() => importPlays(visit, file))),
    h(
      "div.actions",
      null,
      button(t("club.rename_club"), rename, { class: "quiet" }),
      button(t("club.delete"), erase, { class: "quiet" }),
    ),
  );
}

/** @param {ClubVisit} visit */
export function openKey(visit) {
  const replace = () =>
    confirmFirst(t("club.replace_question"), t("club.replace"), () =>
      attempt(() =>
        visit.send("organiser", "keys", {}, ({ token, recovery }) =>
          rememberClub(visit.code, { organiser: token, recovery }),
        ),
      ),
    );
  openDialog(
    () => t("club.key"),
    () => {
      const { organiser, recovery } = visit.saved;
      const link = visit.invite?.url ?? new URL(`club/${visit.code}`, document.baseURI).href;
      return [
        recovery && [
          h("p", null, t("club.about_recovery", { code: visit.code })),
          h(
            "p.table-code.recovery",
            null,
            h("small", null, t("club.recovery")),
            h("strong", null, recovery),
          ),
        ],
        h("p", null, t("club.about_key")),
        shareLink(`${link}#key=${organiser}`),
        button(t("club.replace"), replace, { class: "quiet" }),
      ];
    },
  );
}

/** @param {ClubVisit} visit */
export function recoveryButton(visit) {
  const input = {
    name: "recovery",
    required: true,
    autocapitalize: "characters",
    spellcheck: "false",
  };
  const ask = () =>
    askInDialog(
      t("club.am_organiser"),
      t("club.recover"),
      () => field(t("club.recovery"), input),
      ({ recovery }) =>
        visit.send("anyone", "recover", { recovery }, ({ token }) =>
          rememberClub(visit.code, { organiser: token, recovery }),
        ),
    );
  return button(t("club.am_organiser"), ask, { class: "quiet" });
}

/** @param {ClubVisit} visit @param {File} file */
async function importPlays(visit, file) {
  const { added, known, findings } = await request("POST api/clubs/{code}/plays", {
    path: visit.path,
    token: visit.saved.organiser,
    query: `minutes_east=${-new Date().getTimezoneOffset()}`,
    body: file,
    patience: IMPORT_MS,
  });
  await visit.refresh();
  openDialog(
    () => t("club.import"),
    () => [
      h("p", null, t("club.imported", { added, known })),
      findings.map((finding) => h("p.muted", null, say(finding))),
      linkButton(t("club.season_standings"), `club/${visit.code}/standings`),
    ],
  );
}
