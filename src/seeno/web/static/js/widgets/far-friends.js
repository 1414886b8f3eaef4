// The owner's public link for friends elsewhere: asking first, waiting for it, and ending it.

import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { announce, attempt, confirmFirst, openDialog } from "../core/page.js";
import { changeInvitation, loadServer, server } from "../core/phones.js";
import { say, t } from "../core/text.js";
import { later } from "../core/visit.js";

/** How soon to ask again, in the states that can change by themselves. @type {Record<string, number>} */
const FOLLOW_MS = { starting: 1000, on: 4000 };
const CAUTIONS = ["share.anyone", "share.kept_private", "share.cloudflare", "share.no_promise"];
const INSTALL = {
  macOS: "brew install cloudflared",
  Windows: "winget install --id Cloudflare.cloudflared",
};

let isFollowing = false;

/**
 * Goes under any invitation link, once `loadServer` has run. Only the owner sees anything.
 * @param {() => unknown} reload Fetches the link again.
 */
export function farFriends(reload) {
  followPublicLink(reload);
  const { owner, share } = server();
  if (!owner || !share) return false;
  const stop = () => changeInvitation("DELETE api/server/share", reload);
  if (share.state === "starting") {
    return [h("p", null, t("share.starting")), button(t("ui.cancel"), stop, { class: "quiet" })];
  }
  if (share.state === "on") {
    const askToStop = () => confirmFirst(t("share.stop_question"), t("share.stop"), stop);
    return [
      h("p.caution", null, t("share.is_public")),
      h("p.muted", null, t("share.may_take_a_moment")),
      button(t("share.stop"), askToStop, { class: "quiet" }),
    ];
  }
  return [
    share.problem && h("p.problem.quoting", { role: "alert" }, say(share.problem)),
    button(t("share.button"), () => askFirst(reload), { icon: "link" }),
  ];
}

/**
 * Keeps an invitation up to date for as long as it is drawn: each drawing asks the server once more.
 * @param {() => unknown} reload
 */
export function followPublicLink(reload) {
  const before = server().share;
  const wait = FOLLOW_MS[before?.state ?? "off"];
  // Whoever came by the link could not be told that it has gone.
  if (!wait || isFollowing || before?.url === location.origin) return;
  async function check() {
    try {
      await loadServer();
      const { owner, share } = server();
      if (share?.url === before?.url) return;
      await reload();
      if (owner && share?.url) announce(t("share.is_public"));
    } finally {
      isFollowing = false;
    }
  }
  isFollowing = true;
  // The page has its own way to say that the server is out of reach.
  later(() => attempt(check, () => {}), wait);
}

/** @param {() => unknown} reload */
async function askFirst(reload) {
  await attempt(loadServer);
  const downloads = server().share?.install;
  openDialog(
    () => t("share.button"),
    (close) => (downloads ? howToInstall(downloads) : whatItExposes(close, reload)),
  );
}

/** @param {() => void} close @param {() => unknown} reload */
function whatItExposes(close, reload) {
  function agree() {
    close();
    return changeInvitation("POST api/server/share", reload);
  }
  const start = button(t("share.start"), agree, { class: "primary" });
  return [
    h("p", null, t("share.intro")),
    h(
      "ul.bullets",
      null,
      CAUTIONS.map((key) => h("li", null, t(key))),
    ),
    h("div.actions", null, button(t("ui.cancel"), close), start),
  ];
}

/** @param {string} downloads */
function howToInstall(downloads) {
  const commands = Object.entries(INSTALL).map(([system, command]) =>
    h("li", null, `${system}: `, h("code", null, command)),
  );
  const link = h("a", { href: downloads, target: "_blank" }, t("share.downloads"));
  return [
    h("p", null, t("share.needs_cloudflared")),
    h("ul.bullets", null, commands, h("li", null, link)),
  ];
}
