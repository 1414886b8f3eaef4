// Getting friends in: the code, the QR code and the link.

import { request } from "../core/api.js";
import { shareLink } from "../core/controls.js";
import { h } from "../core/dom.js";
import { attempt } from "../core/page.js";
import { invitePhonesButton, loadServer, phoneHelp, server, viaChosen } from "../core/phones.js";
import { t } from "../core/text.js";
import { farFriends, followPublicLink } from "../widgets/far-friends.js";

/** @import { TablePage } from "./page.js" */

/** @param {TablePage} page */
export function loadInvite(page) {
  const query = new URL(viaChosen(""), document.baseURI).searchParams;
  return attempt(async () => {
    [page.invite] = await Promise.all([
      request("GET api/tables/{code}/invite", { ...page.links[0].call, query }),
      loadServer(),
    ]);
  });
}

/** @param {TablePage} page */
function tableCode(page) {
  return h("p.table-code", null, h("small", null, t("table.code")), h("strong", null, page.code));
}

/** @param {TablePage} page */
function qrCode(page) {
  const src = viaChosen(`${page.links[0].path}/qr.svg`);
  return (
    !!page.invite?.reachable && h("img.qr", { src, alt: t("table.qr"), width: 180, height: 180 })
  );
}

/** @param {TablePage} page */
function phonesButton(page) {
  return page.invite?.reachable === false && invitePhonesButton(() => loadInvite(page));
}

/** @param {TablePage} page */
export function invitation(page) {
  const { invite } = page;
  const closed = invite?.reachable === false;
  const words = closed ? (server().owner ? "table.closed_owner" : "table.closed") : "table.scan";
  return h(
    "div.stack.invitation",
    null,
    h("div.code-and-qr", null, tableCode(page), qrCode(page)),
    invite && h("p", null, withWholeFlags(t(words))),
    phonesButton(page),
    invite && shareLink(invite.url),
    closed && server().lan && h("p.muted", null, t("table.no_network")),
    phoneHelp(() => loadInvite(page)),
    farFriends(() => loadInvite(page)),
  );
}

/** A line may not break inside a flag that someone has to type. @param {string} sentence */
function withWholeFlags(sentence) {
  return sentence
    .split(/(--\w+)/)
    .map((part) => (part.startsWith("--") ? h("code", null, part) : part));
}

/** @param {TablePage} page */
export function cornerInvite(page) {
  followPublicLink(() => loadInvite(page));
  return h("div.corner", null, qrCode(page), tableCode(page), phonesButton(page));
}
