// Everything that is one tap from the table.

import { playerName } from "../board/cards.js";
import { button, linkButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { attempt, confirmFirst, openDialog } from "../core/page.js";
import { prefsForm } from "../core/prefs-form.js";
import { confirmedByBox, usualRules } from "../core/rules-form.js";
import { t } from "../core/text.js";
import { howToPlay } from "../how/how-to-play.js";
import { seatBack } from "./arrival.js";
import { invitation, loadInvite } from "./invite.js";
import { savedKeys } from "./saved.js";
import { seatList, settingsInWords, tableSettings } from "./seats.js";
import { asHost, dropKey, hostLink, seatedLinks, seatInfo, session } from "./session.js";

/** @typedef {import("./link.js").Snapshot} Snapshot */

/** @param {string} title A key. @param {(table: Snapshot) => import("../core/dom.js").Child} render */
function tableDialog(title, render) {
  openDialog(
    () => t(title),
    () => session.table && render(session.table),
  );
}

export function openHowToPlay() {
  tableDialog("how.title", (table) =>
    howToPlay(table.game, table.rules, table.unconfirmed, applyBox),
  );
}

export function openRulesInForce() {
  openHowToPlay();
  document.querySelector("dialog .in-force")?.parentElement?.scrollIntoView();
}

/** The host's own box speaks for the table. Once play has begun, the rules stay as they are. */
function applyBox() {
  const { table } = session;
  if (!table || !hostLink()) return;
  if (table.status !== "lobby") {
    asHost("settings", { confirmed: confirmedByBox(table.rules) });
    return;
  }
  const rules = { ...usualRules(table.game), rounds: table.rules.rounds };
  asHost("settings", { rules, confirmed: confirmedByBox(rules) });
}

export function openMenu() {
  tableDialog("table.menu", (table) => {
    const seated = seatedLinks().length > 0;
    const invite = () => {
      loadInvite();
      tableDialog("table.invite", invitation);
    };
    const players = () =>
      tableDialog("board.players", (now) => [
        seatList(now),
        hostLink() ? tableSettings(now) : settingsInWords(now),
      ]);
    // Under hidden used cards there is no history to offer until the round is over.
    const hasHistory =
      table.board && (table.board.spent === null ? table.board.round > 0 : table.last);
    return [
      h(
        "div.menu-grid",
        null,
        button(t("table.invite"), invite, { icon: "link" }),
        button(t(hostLink() ? "table.manage" : "board.players"), players, { icon: "people" }),
        seated &&
          button(
            t("table.recovery_code"),
            () => tableDialog("table.recovery_code", recoveryCodes),
            { icon: "phone" },
          ),
        !seated &&
          !session.tv &&
          button(t("table.was_here"), () => tableDialog("table.was_here", seatBack), {
            icon: "phone",
          }),
        !session.tv &&
          linkButton(t("table.as_tv"), `t/${table.code}?tv`, { icon: "tv", target: "_blank" }),
        hasHistory &&
          linkButton(t("table.step_through"), `t/${table.code}/replay`, { icon: "again" }),
        linkButton(t("ui.home"), "./", { icon: "back" }),
        seated &&
          table.status !== "finished" &&
          button(t("table.leave"), () => askToLeave(table), { icon: "away" }),
      ),
      prefsForm(),
    ];
  });
}

function recoveryCodes() {
  const keys = savedKeys(session.code);
  const codes = seatedLinks().map((link) => {
    const recovery = keys.find((key) => key.token === link.token)?.recovery;
    const name = h("small", null, playerName(seatInfo(link)?.name ?? ""));
    return h(
      "p.table-code.recovery",
      null,
      name,
      recovery ? h("strong", null, recovery) : t("table.no_recovery_code"),
    );
  });
  return [h("p", null, t("table.about_recovery")), codes];
}

/** @param {Snapshot} table */
function askToLeave({ status }) {
  confirmFirst(
    t(status === "lobby" ? "table.leave_lobby" : "table.leave_playing"),
    t("table.leave"),
    () =>
      attempt(async () => {
        for (const link of seatedLinks()) {
          await link.send("leave");
          if (status === "lobby") dropKey(link);
        }
        location.assign("./");
      }),
  );
}
