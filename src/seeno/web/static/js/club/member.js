// What a member's phone shows: who are you, and where to go.

import { goTo } from "../core/address.js";
import { ApiError } from "../core/api.js";
import { button, field } from "../core/controls.js";
import { h } from "../core/dom.js";
import { attempt, confirmFirst } from "../core/page.js";
import { canKeepClubs, noteClubPad, rememberClub } from "../core/saved-clubs.js";
import { saveKeys } from "../core/saved-tables.js";
import { prefs } from "../core/storage.js";
import { t } from "../core/text.js";
import { goToPad } from "../pad/shelf.js";
import { RefusableForm } from "./forms.js";

/** @import { ClubGame, ShownMember } from "../core/shapes.js" */
/** @typedef {import("./visit.js").ClubVisit} ClubVisit */

/** @param {ClubVisit} visit @param {string} name */
async function join(visit, name) {
  if (!canKeepClubs()) throw new ApiError("no_storage", t("club.no_storage"), 0);
  await visit.send("anyone", "join", { name }, ({ token }) =>
    rememberClub(visit.code, { member: token }),
  );
}

/** @param {ClubVisit} visit */
export function joiningForm(visit) {
  return new RefusableForm(({ name }) => join(visit, name));
}

/** @param {ClubVisit} visit */
function release(visit) {
  return attempt(() =>
    visit.send("member", "release", {}, () => rememberClub(visit.code, { member: null })),
  );
}

/** @param {ClubVisit} visit @param {RefusableForm} joining */
export function ownPanel(visit, joining) {
  const { evening, you } = visit.club;
  const { me } = visit;
  const game = me && visit.gameOf(me.id);
  if (game) return whereToGo(visit, game);
  if (!evening.on) return !visit.isOrganiser && h("p.panel", null, t("club.no_evening"));
  if (me) return betweenGames(visit, me);
  if (you.claim) {
    const { id, name, denied } = you.claim;
    return h(
      "section.panel",
      null,
      h(
        "p",
        { role: "status" },
        t(denied ? "club.claim_denied" : "club.claim_waiting", { name, id }),
      ),
      button(t("club.other_name"), () => release(visit)),
    );
  }
  const choosing = nameChooser(visit, joining);
  return visit.isOrganiser
    ? h(
        "details.panel",
        null,
        h("summary", null, t("club.play_too")),
        h("div.stack", null, choosing),
      )
    : h("section.panel", null, h("h2", null, t("club.who")), choosing);
}

/** @param {ClubVisit} visit @param {RefusableForm} joining */
function nameChooser(visit, joining) {
  const members = byName(visit.club.members);
  /** @param {ShownMember} member */
  const tap = ({ id, name }) =>
    button(h("bdi", null, name), () => attempt(() => join(visit, name)), { key: id });
  const unseen = members.filter(({ here, phone }) => !(here && phone));
  const seen = members.filter(({ here, phone }) => here && phone);
  const input = { name: "name", required: true, value: prefs().name, autocomplete: "nickname" };
  return [
    unseen.length > 0 && [h("p", null, t("club.tap_name")), h("div.names", null, unseen.map(tap))],
    joining.render(
      t("club.join"),
      field(t(unseen.length ? "club.not_listed" : "club.your_name"), input),
    ),
    seen.length > 0 &&
      h(
        "details",
        null,
        h("summary", null, t("club.new_phone")),
        h("div.names", null, seen.map(tap)),
      ),
  ];
}

/** @template {{name: string}} Named @param {readonly Named[]} members */
export function byName(members) {
  return members.toSorted((a, b) => a.name.localeCompare(b.name, prefs().language));
}

/** @param {ClubVisit} visit @param {ShownMember} me */
function betweenGames(visit, { id: member, name, here }) {
  const attend = () => attempt(() => visit.send("member", "attend", { member, here: !here }));
  const notMe = () =>
    confirmFirst(t("club.release_question", { name }), t("club.release"), () => release(visit));
  return h(
    "section.panel.between-games",
    null,
    h("h2", null, t("club.hello", { name })),
    h("p", { role: "status" }, t(here ? "club.wait" : "club.not_here")),
    h(
      "div.actions",
      null,
      button(t(here ? "club.leave" : "club.arrive"), attend, {
        class: here ? "" : "primary",
        key: `${here}`,
      }),
      button(t("club.not_me", { name }), notMe, { class: "quiet" }),
    ),
  );
}

/** @param {ClubVisit} visit @param {ClubGame} game */
function whereToGo(visit, game) {
  const others = game.seats.filter(({ member }) => member !== visit.club.you.member);
  const withCards = game.played_with === "cards";
  const go = () => attempt(() => (withCards ? openPad(visit, game) : openTable(visit, game)));
  return h(
    "section.felt.go-to",
    null,
    h("p", null, t("club.hello", { name: visit.me?.name ?? "" })),
    h("h2", null, t("club.go_to", { n: game.table ?? 0 })),
    h(
      "p",
      null,
      t(`club.with_${game.played_with}`, {
        game: t(`game.${game.game}`),
        names: others.map(({ name }) => name),
      }),
    ),
    button(t(withCards ? "club.open_pad" : "club.open_table"), go, {
      class: "primary",
      icon: withCards ? "pencil" : "play",
    }),
  );
}

/** @param {ClubVisit} visit @param {ClubGame} game */
function openTable(visit, { code }) {
  saveKeys(code, [{ token: visit.saved.member ?? "" }]);
  return goTo(`t/${code}`);
}

/** @param {ClubVisit} visit @param {ClubGame} game */
export async function openPad(visit, { id, game, seats }) {
  const { code, token } = await visit.send(visit.isOrganiser ? "organiser" : "member", "pad", {
    game: id,
  });
  noteClubPad(visit.code, code);
  await goToPad({ code, token, game, players: seats.map(({ name }) => name) });
}
