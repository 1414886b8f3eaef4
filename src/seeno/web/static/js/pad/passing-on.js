// A pad leaves this page as a link or as a record.

import { api } from "../core/api.js";
import { button, shareLink } from "../core/controls.js";
import { h } from "../core/dom.js";
import { downloads } from "../core/downloads.js";
import { ownerHeaders } from "../core/owner.js";
import { attempt, openDialog } from "../core/page.js";
import { handOver } from "../core/storage.js";
import { t } from "../core/text.js";
import { linesOf } from "./entries.js";
import { outbox, pad, padPath, session } from "./session.js";

let invite = { url: "", reachable: false };
let server = { owner: false, lan: false };

async function loadInvite() {
  [invite, server] = await Promise.all([
    api(padPath("/invite"), { token: session.token }),
    api("api/server", { headers: ownerHeaders() }),
  ]);
  return invite;
}

async function invitePhones() {
  await api("api/server/lan", { body: {}, headers: ownerHeaders() });
  await loadInvite();
}

export async function openShare() {
  if (!(await attempt(loadInvite))) return;
  openDialog(
    () => t("pad.share"),
    () => [
      h("p", null, t("pad.share_follow")),
      wayIn(),
      shareLink(invite.url),
      pad().keeper && linkForWriting(),
    ],
  );
}

function wayIn() {
  const picture = { src: padPath("/qr.svg"), alt: t("pad.qr"), width: 200, height: 200 };
  const firewall = server.owner && server.lan && h("p.muted", null, t("table.firewall"));
  if (invite.reachable) return [h("img.pad-qr", picture), firewall];
  if (!server.owner) return h("p.caution", null, t("pad.closed"));
  if (server.lan) return h("p.caution", null, t("table.no_network"));
  const open = button(t("table.invite_phones"), () => attempt(invitePhones), {
    class: "primary",
    icon: "phone",
  });
  return [h("p", null, t("pad.closed_owner")), open];
}

function linkForWriting() {
  const about = h("p.muted", null, t("pad.share_write_about"));
  const link = shareLink(`${invite.url}#key=${session.token}`);
  return h(
    "details",
    null,
    h("summary", null, t("pad.share_write")),
    h("div.stack", null, about, link),
  );
}

export function openRecord() {
  const getRecord = () => api(padPath("/record"), { token: session.token });
  /** @param {string} page */
  const openIn = (page) => () => attempt(async () => handOver(page, await getRecord()));
  openDialog(
    () => t("pad.record"),
    () => [
      (pad().flagged > 0 || outbox().length > 0) && h("p.caution", null, t("pad.record_partial")),
      downloads(`seeno-${pad().game}-${session.code}`, getRecord),
      linesOf(pad()).some(({ entry }) => entry.kind === "turn") &&
        h(
          "div.actions",
          null,
          button(t("pad.step_through"), openIn("open"), { icon: "play" }),
          button(t("pad.review"), openIn("review"), { icon: "bulb" }),
        ),
    ],
  );
}
