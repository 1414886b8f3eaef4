// The organiser's roster: requests for names, who is here, and adding people.

import { button, checkbox, field, iconButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { confirmFirst, redraw } from "../core/page.js";
import { t } from "../core/text.js";
import { askInDialog } from "./forms.js";
import { byName } from "./member.js";

/** @import { ShownMember } from "../core/shapes.js" */
/** @typedef {import("./visit.js").ClubVisit} ClubVisit */

/** The oldest request for a name, which stays in sight wherever the page is. @param {ClubVisit} visit */
export function requestBanner(visit) {
  const [claim] = visit.received?.claims ?? [];
  if (!claim || !visit.isOrganiser) return null;
  const { id, name, member } = claim;
  const hasPhone = visit.club.members.find((one) => one.id === member)?.phone;
  /** @param {boolean} approve */
  const answer = (approve) => () => visit.organise("claims/answer", { id, approve });
  return h(
    "div.banner.request",
    { role: "alert", key: `claim ${id}` },
    h("p", null, t(hasPhone ? "club.claim_of_held" : "club.claim_asked", { name, id })),
    button(t("table.refuse"), answer(false)),
    button(t("table.allow"), answer(true), { class: "primary" }),
  );
}

/** @param {ClubVisit} visit */
export function peoplePanel(visit) {
  const { members, evening } = visit.club;
  /** @param {ShownMember} member */
  const line = (member) => {
    const { id, name, here, phone } = member;
    const words = [h("bdi", null, name), !phone && h("small.muted", null, " ", t("club.no_phone"))];
    return h(
      "li",
      { key: id },
      checkbox(words, here, (on) => visit.organise("attend", { member: id, here: on }), {
        disabled: !evening.on,
      }),
      iconButton("pencil", t("club.edit", { name }), () => askAboutMember(visit, member)),
    );
  };
  const here = members.filter((member) => member.here).length;
  return h(
    "section.panel",
    null,
    h("h2", null, t("club.people", { here, n: members.length })),
    button(t("club.add_people"), () => askForNames(visit), { icon: "plus" }),
    members.length > 0 &&
      h(
        "details",
        null,
        h("summary", null, t("club.roster")),
        h("ul.plain-list.roster", null, byName(members).map(line)),
      ),
  );
}

/** @param {ClubVisit} visit */
function askForNames(visit) {
  let here = false;
  const fields = () => [
    h(
      "label.field",
      null,
      h("span", null, t("club.names")),
      h("textarea", { name: "names", rows: 5, required: true }),
    ),
    visit.club.evening.on &&
      checkbox(t("club.here_without_phone"), here, (on) => {
        here = on;
        redraw();
      }),
  ];
  askInDialog(t("club.add_people"), t("club.add"), fields, (typed) => {
    const names = typed.names.split(/[\r\n]+/).filter((name) => name.trim());
    return visit.send("organiser", "members", { names, here });
  });
}

/** @param {ClubVisit} visit @param {ShownMember} who */
function askAboutMember(visit, { id: member, name }) {
  /** @param {() => void} close */
  const remove = (close) => {
    close();
    confirmFirst(t("club.remove_question", { name }), t("club.remove"), () =>
      visit.organise("members/remove", { member }),
    );
  };
  askInDialog(
    t("club.edit", { name }),
    t("club.rename"),
    () => field(t("club.name"), { name: "name", required: true, value: name }),
    (typed) => visit.send("organiser", "members/name", { member, name: typed.name }),
    (close) => button(t("club.remove"), () => remove(close), { class: "quiet", icon: "trash" }),
  );
}
