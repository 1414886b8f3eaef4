// Everything that is one tap from the table.

import { playerName } from "../board/cards.js";
import { api } from "../core/api.js";
import { button, linkButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { attempt, confirmFirst, openDialog } from "../core/page.js";
import { prefsForm } from "../core/prefs-form.js";
import { confirmedByBox, usualRules } from "../core/rules-form.js";
import { remember, savedKeys, setResume } from "../core/saved-tables.js";
import { t } from "../core/text.js";
import { howToPlay } from "../how/how-to-play.js";
import { seatBack } from "./arrival.js";
import { invitation, loadInvite } from "./invite.js";
import { seatList, settingsInWords, tableSettings } from "./seats.js";
import { asHost, dropKey, hostLink, seatedLinks, seatInfo, seatOf, session } from "./session.js";

/** @typedef {import("./link.js").Snapshot} Snapshot */

/**
 * @param {string} title A key.
 * @param {(table: Snapshot, close: () => void) => import("../core/dom.js").Child} render
 */
function tableDialog(title, render) {
  openDialog(
    () => t(title),
    (close) => session.table && render(session.table, close),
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
  tableDialog("table.menu", (table, closeMenu) => {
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
    const comeBack = () =>
      tableDialog("table.was_here", (now, close) =>
        seatBack(now, () => {
          close();
          closeMenu();
        }),
      );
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
        !seated && !session.tv && button(t("table.was_here"), comeBack, { icon: "phone" }),
        !session.tv &&
          linkButton(t("table.as_tv"), `t/${table.code}?tv`, { icon: "tv", target: "_blank" }),
        hasHistory &&
          linkButton(t("table.step_through"), `t/${table.code}/replay`, { icon: "again" }),
        table.previous &&
          linkButton(t("table.previous_result"), `t/${table.previous}`, { icon: "back" }),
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
function askToLeave({ status, seats }) {
  const own = seatedLinks().map(seatOf);
  const othersPlay = seats.some(
    ({ bot, covered }, seat) => !bot && !covered && !own.includes(seat),
  );
  confirmFirst(
    t(status === "lobby" ? "table.leave_lobby" : "table.leave_playing"),
    t("table.leave"),
    () =>
      attempt(async () => {
        for (const link of seatedLinks()) {
          // On a shared device, someone whom a bot covered already may have gone home.
          const comesBack = own.length === 1 || !seatInfo(link)?.covered;
          // Not `link.send`: its look at the table afterwards would set the bots playing.
          await api(`${link.path}/leave`, { body: {}, token: link.token });
          if (status === "lobby") dropKey(link);
          else if (comesBack) setResume(session.code, link.token, true);
        }
        if (status === "playing") remember(session.code, { paused: !othersPlay });
        location.replace("./");
      }),
  );
}
