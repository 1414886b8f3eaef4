// A pad leaves this page as a link or as a record.

import { api } from "../core/api.js";
import { button, shareLink } from "../core/controls.js";
import { h } from "../core/dom.js";
import { downloads } from "../core/downloads.js";
import { attempt, openDialog, redraw } from "../core/page.js";
import { loadServer, phoneHelp, viaChosen } from "../core/phones.js";
import { handOver } from "../core/storage.js";
import { t } from "../core/text.js";
import { onlyThisComputer } from "../widgets/pieces.js";
import { roundName } from "./editor.js";
import { linesOf } from "./entries.js";
import { outbox, pad, padPath, session } from "./session.js";
import { linkIsKept, noteLinkKept } from "./shelf.js";

let invite = { url: "", reachable: false };

async function loadInvite() {
  await loadServer();
  invite = await api(viaChosen(padPath("/invite")), { token: session.token });
  return invite;
}

export async function openShare() {
  if (!(await attempt(loadInvite))) return;
  openDialog(
    () => t("pad.share"),
    () => [
      h("p", null, t("pad.share_follow")),
      invite.reachable ? qrCode() : onlyThisComputer(loadInvite),
      shareLink(invite.url),
      phoneHelp(loadInvite),
      pad().keeper && linkForWriting(),
    ],
  );
}

function qrCode() {
  const src = viaChosen(padPath("/qr.svg"));
  return h("img.pad-qr", { src, alt: t("pad.qr"), width: 200, height: 200 });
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

/** Said until the keeper has answered it. */
export function linkToKeep() {
  function done() {
    noteLinkKept(session.code);
    redraw();
  }
  const link = new URL(`pad/${session.code}#key=${session.token}`, document.baseURI).href;
  return (
    !linkIsKept(session.code) &&
    h(
      "section.panel.link-to-keep",
      null,
      h("h2", null, t("pad.keep_link")),
      h("p", null, t("pad.keep_link_about")),
      shareLink(link),
      button(t("pad.keep_link_done"), done),
    )
  );
}

export function openRecord() {
  const getRecord = () => api(padPath("/record"), { token: session.token });
  const review = () => attempt(async () => handOver("review", await getRecord()));
  openDialog(
    () => t("pad.record"),
    () => [
      leftOut().map((words) => h("p.caution", null, words)),
      downloads(`seeno-${pad().game}-${session.code}`, getRecord),
      linesOf(pad()).some(({ entry }) => entry.kind === "turn") &&
        button(t("pad.review"), review, { icon: "bulb" }),
    ],
  );
}

/** What is on the pad and will not be in its record. */
function leftOut() {
  const { flagged, rounds, keeper } = pad();
  const isOpen = rounds.at(-1)?.lines[0].entry.open;
  const round = roundName(rounds.length - 1);
  return [
    flagged > 0 && t("pad.record_partial"),
    isOpen && t(keeper ? "pad.record_open_keeper" : "pad.record_open", { round }),
    outbox().length > 0 && t("pad.record_unsent"),
  ].filter(Boolean);
}
