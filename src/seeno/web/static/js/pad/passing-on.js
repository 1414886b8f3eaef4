// A pad leaves this page as a link or as a record.

import { handOver } from "../core/address.js";
import { request } from "../core/api.js";
import { button, shareLink } from "../core/controls.js";
import { h } from "../core/dom.js";
import { downloads } from "../core/downloads.js";
import { attempt, openDialog, redraw } from "../core/page.js";
import { loadServer, phoneHelp, viaChosen } from "../core/phones.js";
import { t } from "../core/text.js";
import { farFriends } from "../widgets/far-friends.js";
import { onlyThisComputer } from "../widgets/pieces.js";
import { roundName } from "./editor.js";
import { isOpen, isSeatChange, linesOf, roundCount } from "./entries.js";
import { outbox } from "./session.js";
import { linkIsKept, noteLinkKept } from "./shelf.js";

/** @import { PadRound } from "../core/shapes.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} session */
export async function openShare(session) {
  const invite = { url: "", reachable: false };
  async function loadInvite() {
    await loadServer();
    const call = { ...session.call, query: new URLSearchParams(viaChosen("")) };
    return Object.assign(invite, await request("GET api/pads/{code}/invite", call));
  }
  if (!(await attempt(loadInvite))) return;
  openDialog(
    () => t("pad.share"),
    () => [
      h("p", null, t("pad.share_follow")),
      invite.reachable ? qrCode(session) : onlyThisComputer(loadInvite),
      shareLink(invite.url),
      phoneHelp(loadInvite),
      farFriends(loadInvite),
      session.pad.keeper && linkForWriting(session, invite.url),
    ],
  );
}

/** @param {Session} session */
function qrCode(session) {
  const src = viaChosen(`api/pads/${session.pad.code}/qr.svg`);
  return h("img.pad-qr", { src, alt: t("pad.qr"), width: 200, height: 200 });
}

/** @param {Session} session @param {string} url */
function linkForWriting(session, url) {
  const about = h("p.muted", null, t("pad.share_write_about"));
  const link = shareLink(`${url}#key=${session.token}`);
  return h(
    "details",
    null,
    h("summary", null, t("pad.share_write")),
    h("div.stack", null, about, link),
  );
}

/** Said until the keeper has answered it. @param {Session} session */
export function linkToKeep(session) {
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

/** @param {Session} session */
export function openRecord(session) {
  const getRecord = () => request("GET api/pads/{code}/record", session.call);
  const review = () => attempt(async () => handOver("review", await getRecord()));
  openDialog(
    () => t("pad.record"),
    () => [
      leftOut(session).map((words) => h("p.caution", null, words)),
      downloads(`seeno-${session.pad.game}-${session.code}`, getRecord),
      session.pad.rounds.some((round) => hasTurns(round) && !hasEmptySeat(round)) &&
        button(t("pad.review"), review, { icon: "bulb" }),
    ],
  );
}

/** @param {PadRound} round */
function hasTurns({ lines }) {
  return lines.some(({ entry }) => entry.kind === "turn");
}

/** The record has such a round only by the cards taken, once it is over. @param {PadRound} round */
function hasEmptySeat({ scores }) {
  return !!scores?.includes(null);
}

/** What is on the pad and will not be in its record. @param {Session} session */
function leftOut(session) {
  const { flagged, rounds, keeper } = session.pad;
  const written = linesOf(session.pad).map((line) => line.entry);
  const round = roundName(session.pad, roundCount(written) - 1);
  const byCards = rounds.filter((played) => hasTurns(played) && hasEmptySeat(played));
  return [
    flagged > 0 && t("pad.record_partial"),
    isOpen(rounds.at(-1)?.lines[0].entry) &&
      t(keeper ? "pad.record_open_keeper" : "pad.record_open", { round }),
    byCards.length > 0 && t("pad.record_by_cards"),
    byCards.some((played) => played === rounds.at(-1) && !played.over) &&
      t("pad.record_open", { round }),
    written.slice(-1).some(isSeatChange) && t("pad.record_change_waits"),
    outbox(session).length > 0 && t("pad.record_unsent"),
  ].filter(Boolean);
}
