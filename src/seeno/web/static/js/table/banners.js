// What must be seen on any screen: a lost connection, a claim on a seat, and the table's news.

import { button, linkButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { toast } from "../core/page.js";
import { say, t } from "../core/text.js";
import { stage } from "./director.js";
import { asHost, hostLink, session } from "./session.js";

/** @typedef {import("./link.js").Snapshot} Snapshot */

const REVEAL_FOLLOWS_MS = 250;

/** @type {number | null} */
let lastNotice = null;

/** @param {Snapshot} table */
export function tellNews({ notices }) {
  const heard = lastNotice;
  lastNotice = Math.max(heard ?? -1, ...notices.map((notice) => notice.id));
  const news = notices.filter((notice) => heard !== null && notice.id > heard);
  if (news.length) toastWhenStill(news.map((notice) => say(notice.say)).join(" "));
}

/** News often comes just before a reveal, and on a phone it would lie over the cards. @param {string} words */
function toastWhenStill(words) {
  setTimeout(() => (stage.playing ? toastWhenStill(words) : toast(words)), REVEAL_FOLLOWS_MS);
}

/** @param {Snapshot} table */
export function banners({ claims, seats }) {
  const link = session.links.find(({ trouble }) => trouble);
  const lost = link?.trouble && [
    h("p", null, link.trouble.status ? link.trouble.message : t("table.connection_lost")),
    link.trouble.status === 404
      ? linkButton(t("ui.home"), "./")
      : button(t("ui.retry"), () => link.wake()),
  ];
  const claim = hostLink() && claims[0];
  /** @param {boolean} approve */
  const answer = (approve) => () => claim && asHost("claims/answer", { id: claim.id, approve });
  const asked = claim && [
    h("p", null, t("table.claim_asked", { name: seats[claim.seat].name })),
    button(t("table.refuse"), answer(false)),
    button(t("table.allow"), answer(true), { class: "primary" }),
  ];
  const content = lost || asked;
  return content && h("div.banner", { role: "alert", key: lost ? "lost" : "claim" }, content);
}
