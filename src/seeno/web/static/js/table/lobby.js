// Before the start: invite, seat, choose the rules.

import { button, form, needsComputer, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { attempt, openDialog, redraw, sitePage } from "../core/page.js";
import { botLevel, levelMenu } from "../core/prefs-form.js";
import { confirmedByBox, rulesForm } from "../core/rules-form.js";
import { t } from "../core/text.js";
import { rulesInForce } from "../how/in-force.js";
import { join, joinForm } from "./arrival.js";
import { invitation } from "./invite.js";
import { isOnlyWatching, lateForm, ownPlace, queueList } from "./latecomers.js";
import { openHowToPlay, openMenu } from "./menu.js";
import { otherGameButtons } from "./other-game.js";
import { asHost, hostLink, seatedLinks } from "./page.js";
import { reactionButtons } from "./reactions.js";
import { askForName, seatList, settingsInWords, tableSettings } from "./seats.js";

/** @import { TableSnapshot } from "../core/shapes.js" */
/** @import { TablePage } from "./page.js" */

/** @param {TablePage} page @param {TableSnapshot} table */
export function lobbyScreen(page, table) {
  const { seats, seat_limit: limit } = table;
  const room = seats.length < limit[1];
  const seated = seatedLinks(page).length > 0;
  const addBot = hostLink(page) && botAdder(page, table.game);
  const addPerson =
    seated && button(t("table.add_local"), () => addLocalPlayer(page), { icon: "people" });
  const players = h(
    "section.panel.tall",
    null,
    h("h2", null, t("table.seats", { n: seats.length, most: limit[1] })),
    seatList(page, table),
    queueList(page, table),
    ownPlace(page),
    room && (facts.pocket ? [addPerson, addBot] : [addBot, addPerson]),
    isOnlyWatching(page) && (room ? joinForm(page) : lateForm(page, table)),
    reactionButtons(page, table),
    needsComputer(),
  );
  const rules = h(
    "section.panel",
    null,
    h("h2", null, t("how.in_force")),
    rulesInForce(table.game, table.rules, table.unconfirmed),
    settingsInWords(table),
    h(
      "div.actions",
      null,
      hostLink(page) && button(t("table.change_rules"), () => openRules(page), { icon: "sliders" }),
      hostLink(page) && otherGameButtons(table.game, (other) => asHost(page, "settings", other)),
      button(t("how.title"), () => openHowToPlay(page), { icon: "help" }),
      button(t("table.menu"), () => openMenu(page), { icon: "menu" }),
    ),
  );
  const invite =
    !facts.pocket && h("section.panel", null, h("h2", null, t("table.invite")), invitation(page));
  const panels = hostLink(page) || page.tv ? [invite, players, rules] : [players, rules, invite];
  return sitePage(
    t(`game.${table.game}`),
    h("div.lobby", { class: { tv: page.tv } }, panels),
    startBar(page, table),
  );
}

/** @param {TablePage} page @param {TableSnapshot} table */
function startBar(page, { seats, seat_limit: limit }) {
  const short = limit[0] - seats.length;
  const start = button(
    short > 0 ? t("table.need_more", { n: short }) : t("table.start"),
    () => asHost(page, "start", {}),
    {
      class: "primary",
      disabled: short > 0,
    },
  );
  const hostIsHere = seats.some((seat) => seat.host && seat.online);
  const waiting = t(hostIsHere || page.tv ? "table.wait_for_host" : "table.wait_for_absent_host");
  return h("div.start-bar", null, hostLink(page) ? start : h("p", { role: "status" }, waiting));
}

/** @param {TablePage} page @param {string} game */
function botAdder(page, game) {
  const own = facts.own_bots[game];
  const add = button(t("table.add_bot"), () => asHost(page, "bots", { level: botLevel(own) }), {
    icon: "bot",
  });
  return h("div.field-row", null, levelMenu(own), add);
}

/** @param {TablePage} page */
function addLocalPlayer(page) {
  const words = { title: "table.add_local", about: "table.about_local", label: "table.their_name" };
  askForName({ ...words, submit: "table.add" }, "", (name) => join(page, name));
}

/** @param {TablePage} page */
function openRules(page) {
  if (!page.table) return;
  const { game } = page.table;
  // Changes build on this draft and go one at a time, or a quick second would undo the first.
  let draft = page.table.rules;
  /** @type {Promise<unknown>} */
  let sending = Promise.resolve();
  /** @type {string | null} */
  let refusal = null;
  /** @param {string} message */
  const refuse = (message) => {
    refusal = message;
  };
  /** @param {import("../core/facts.js").Rules} rules */
  const change = (rules) => {
    draft = rules;
    const body = { rules, confirmed: confirmedByBox(rules) };
    sending = sending.then(() => {
      refusal = null;
      return attempt(() => (hostLink(page) ?? page.links[0]).send("settings", body), refuse);
    });
    redraw();
  };
  openDialog(
    () => t("table.change_rules"),
    (close) =>
      form(
        () => sending.then(() => refusal || close()),
        { class: "stack" },
        rulesForm(game, draft, change),
        problem(refusal),
        page.table && tableSettings(page, page.table),
        h("button.button.primary", { type: "submit" }, t("table.done")),
      ),
  );
}
