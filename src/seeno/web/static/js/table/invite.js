// Getting friends in: the code, the QR code and the link.

import { api } from "../core/api.js";
import { shareLink } from "../core/controls.js";
import { h } from "../core/dom.js";
import { attempt } from "../core/page.js";
import { invitePhonesButton, loadServer, phoneHelp, server, viaChosen } from "../core/phones.js";
import { t } from "../core/text.js";
import { session } from "./session.js";

/** @type {{url: string, reachable: boolean} | null} */
let invite = null;

export function loadInvite() {
  return attempt(async () => {
    [invite] = await Promise.all([
      api(viaChosen(`${session.links[0].path}/invite`), { token: session.links[0].token }),
      loadServer(),
    ]);
  });
}

function tableCode() {
  return h(
    "p.table-code",
    null,
    h("small", null, t("table.code")),
    h("strong", null, session.code),
  );
}

function qrCode() {
  const src = viaChosen(`${session.links[0].path}/qr.svg`);
  return !!invite?.reachable && h("img.qr", { src, alt: t("table.qr"), width: 180, height: 180 });
}

function phonesButton() {
  return invite?.reachable === false && invitePhonesButton(loadInvite);
}

export function invitation() {
  const closed = invite?.reachable === false;
  const words = closed ? (server().owner ? "table.closed_owner" : "table.closed") : "table.scan";
  return h(
    "div.stack.invitation",
    null,
    h("div.code-and-qr", null, tableCode(), qrCode()),
    invite && h("p", null, t(words)),
    phonesButton(),
    invite && shareLink(invite.url),
    closed && server().lan && h("p.muted", null, t("table.no_network")),
    phoneHelp(loadInvite),
  );
}

export function cornerInvite() {
  return h("div.corner", null, qrCode(), tableCode(), phonesButton());
}
