// Everything that is one tap from the table.

import { playerName } from "../board/cards.js";
import { goTo } from "../core/address.js";
import { request } from "../core/api.js";
import { button, linkButton, needsComputer } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { attempt, confirmFirst, openDialog, toast } from "../core/page.js";
import { prefsForm } from "../core/prefs-form.js";
import { confirmedByBox, usualRules } from "../core/rules-form.js";
import { noteKey, remember, savedKeys } from "../core/saved-tables.js";
import { t } from "../core/text.js";
import { whileHere } from "../core/visit.js";
import { backToClub } from "../widgets/back-to-club.js";
import { seatBack } from "./arrival.js";
import { invitation, loadInvite } from "./invite.js";
import { queueList } from "./latecomers.js";
import { asHost, dropKey, hostLink, seatedLinks, seatInfo, seatOf } from "./page.js";
import { seatList, settingsInWords, tableSettings } from "./seats.js";

/** @import { TableSnapshot } from "../core/shapes.js" */
/** @import { TablePage } from "./page.js" */

/**
 * @param {TablePage} page
 * @param {string} title A key.
 * @param {(table: TableSnapshot, close: () => void) => import("../core/dom.js").Child} render
 */
function tableDialog(page, title, render) {
  openDialog(
    () => t(title),
    (close) => page.table && render(page.table, close),
  );
}

/** Its pictures are no part of a table's first load. @param {TablePage} page */
export async function openHowToPlay(page) {
  const found = await whileHere(import("../how/how-to-play.js").catch(() => null));
  if (!found) return toast(t("table.reload_for_this"));
  const { howToPlay } = found;
  tableDialog(page, "how.title", (table) =>
    howToPlay(table.game, table.rules, table.unconfirmed, { onBoxChange: () => applyBox(page) }),
  );
}

/** @param {TablePage} page */
export async function openRulesInForce(page) {
  await openHowToPlay(page);
  document.querySelector("dialog .in-force")?.parentElement?.scrollIntoView();
}

/**
 * The host's own box speaks for the table. Once play has begun, the rules stay as they are.
 * @param {TablePage} page
 */
function applyBox(page) {
  const { table } = page;
  if (!table || !hostLink(page)) return;
  if (table.status !== "lobby") {
    asHost(page, "settings", { confirmed: confirmedByBox(table.rules) });
    return;
  }
  const rules = { ...usualRules(table.game), rounds: table.rules.rounds };
  asHost(page, "settings", { rules, confirmed: confirmedByBox(rules) });
}

/** @param {TablePage} page */
export function openMenu(page) {
  tableDialog(page, "table.menu", (table, closeMenu) => {
    const seated = seatedLinks(page).length > 0;
    const invite = () => {
      loadInvite(page);
      tableDialog(page, "table.invite", () => invitation(page));
    };
    const players = () =>
      tableDialog(page, "board.players", (now) => [
        seatList(page, now),
        hostLink(page) ? tableSettings(page, now) : settingsInWords(now),
      ]);
    const comeBack = () =>
      tableDialog(page, "table.was_here", (now, close) =>
        seatBack(page, now, () => {
          close();
          closeMenu();
        }),
      );
    const showCodes = () => tableDialog(page, "table.recovery_code", () => recoveryCodes(page));
    const otherDevices = [
      seated && !table.club && button(t("table.recovery_code"), showCodes, { icon: "phone" }),
      !seated &&
        !page.tv &&
        !table.club &&
        button(t("table.was_here"), comeBack, { icon: "phone" }),
      !page.tv &&
        linkButton(t("table.as_tv"), `t/${table.code}?tv`, { icon: "tv", target: "_blank" }),
    ];
    // Under hidden used cards there is no history to offer until the round is over.
    const hasHistory =
      table.board && (table.board.spent === null ? table.board.round > 0 : table.last);
    return [
      table.status !== "lobby" && queueList(page, table),
      h(
        "div.menu-grid",
        null,
        backToClub(table.club),
        !facts.pocket && button(t("table.invite"), invite, { icon: "link" }),
        button(t(hostLink(page) ? "table.manage" : "board.players"), players, { icon: "people" }),
        !facts.pocket && otherDevices,
        hasHistory &&
          linkButton(t("table.step_through"), `t/${table.code}/replay`, { icon: "again" }),
        table.previous &&
          linkButton(t("table.previous_result"), `t/${table.previous}`, { icon: "back" }),
        linkButton(t("ui.home"), "./", { icon: "back" }),
        // On one device a game simply waits while nobody looks at it.
        !facts.pocket &&
          seated &&
          table.status !== "finished" &&
          button(t("table.leave"), () => askToLeave(page, table), { icon: "away" }),
      ),
      prefsForm(),
      needsComputer(),
    ];
  });
}

/** @param {TablePage} page */
function recoveryCodes(page) {
  const keys = savedKeys(page.code);
  const codes = seatedLinks(page).map((link) => {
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

/** @param {TablePage} page @param {TableSnapshot} table */
function askToLeave(page, { status, seats }) {
  const own = seatedLinks(page).map(seatOf);
  const othersPlay = seats.some(
    ({ bot, covered }, seat) => !bot && !covered && !own.includes(seat),
  );
  confirmFirst(
    t(status === "lobby" ? "table.leave_lobby" : "table.leave_playing"),
    t("table.leave"),
    () =>
      attempt(async () => {
        for (const link of seatedLinks(page)) {
          // On a shared device, someone whom a bot covered already may have gone home.
          const comesBack = own.length === 1 || !seatInfo(link)?.covered;
          // Not `link.send`: its look at the table afterwards would set the bots playing.
          await request("POST api/tables/{code}/leave", { ...link.call, body: {} });
          if (status === "lobby") dropKey(page, link);
          else if (comesBack) noteKey(page.code, link.token, { resume: true });
        }
        if (status === "playing") remember(page.code, { paused: !othersPlay });
        await goTo("./", { replace: true });
      }),
  );
}
