// Getting friends in: the code, the QR code and the link, and opening the home network.

import { api } from "../core/api.js";
import { button, shareLink } from "../core/controls.js";
import { h } from "../core/dom.js";
import { ownerHeaders } from "../core/owner.js";
import { attempt } from "../core/page.js";
import { t } from "../core/text.js";
import { session } from "./session.js";

/** @type {{url: string, reachable: boolean} | null} */
let invite = null;
let server = { owner: false, lan: false };

export function loadInvite() {
  return attempt(async () => {
    [invite, server] = await Promise.all([
      api(`${session.links[0].path}/invite`, { token: session.links[0].token }),
      api("api/server", { headers: ownerHeaders() }),
    ]);
  });
}

async function invitePhones() {
  await attempt(() => api("api/server/lan", { body: {}, headers: ownerHeaders() }));
  await loadInvite();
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
  const src = `${session.links[0].path}/qr.svg`;
  return !!invite?.reachable && h("img.qr", { src, alt: t("table.qr"), width: 180, height: 180 });
}

function phonesButton() {
  const props = { class: "primary", icon: /** @type {const} */ ("phone") };
  return (
    invite?.reachable === false &&
    server.owner &&
    button(t("table.invite_phones"), invitePhones, props)
  );
}

export function invitation() {
  const closed = invite?.reachable === false;
  const words = closed ? (server.owner ? "table.closed_owner" : "table.closed") : "table.scan";
  return h(
    "div.stack.invitation",
    null,
    h("div.code-and-qr", null, tableCode(), qrCode()),
    invite && h("p", null, t(words)),
    phonesButton(),
    invite && shareLink(invite.url),
    server.owner &&
      server.lan &&
      h("p.muted", null, t(closed ? "table.no_network" : "table.firewall")),
  );
}

export function cornerInvite() {
  return h("div.corner", null, qrCode(), tableCode(), phonesButton());
}
