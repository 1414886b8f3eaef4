// Before the start: invite, seat, choose the rules.

import { button, form, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { attempt, openDialog, redraw, sitePage } from "../core/page.js";
import { levelMenu } from "../core/prefs-form.js";
import { confirmedByBox, rulesForm } from "../core/rules-form.js";
import { prefs } from "../core/storage.js";
import { t } from "../core/text.js";
import { rulesInForce } from "../how/in-force.js";
import { join, joinForm } from "./arrival.js";
import { invitation } from "./invite.js";
import { openHowToPlay, openMenu } from "./menu.js";
import { askForName } from "./name-dialog.js";
import { seatList, settingsInWords, tableSettings } from "./seats.js";
import { asHost, hostLink, seatedLinks, session } from "./session.js";

/** @typedef {import("./link.js").Snapshot} Snapshot */

/** @param {Snapshot} table */
export function lobbyScreen(table) {
  const { seats, seat_limit: limit } = table;
  const room = seats.length < limit[1];
  const seated = seatedLinks().length > 0;
  const players = h(
    "section.panel.tall",
    null,
    h("h2", null, t("table.seats", { n: seats.length, most: limit[1] })),
    seatList(table),
    room && hostLink() && botAdder(),
    room && seated && button(t("table.add_local"), addLocalPlayer, { icon: "people" }),
    room && !seated && !session.tv && joinForm(),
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
      hostLink() && button(t("table.change_rules"), openRules, { icon: "sliders" }),
      button(t("how.title"), openHowToPlay, { icon: "help" }),
      button(t("table.menu"), openMenu, { icon: "menu" }),
    ),
  );
  const invite = h("section.panel", null, h("h2", null, t("table.invite")), invitation());
  const panels = hostLink() || session.tv ? [invite, players, rules] : [players, rules, invite];
  return sitePage(
    t(`game.${table.game}`),
    h("div.lobby", { class: { tv: session.tv } }, panels),
    startBar(table),
  );
}

/** @param {Snapshot} table */
function startBar({ seats, seat_limit: limit }) {
  const short = limit[0] - seats.length;
  const start = button(
    short > 0 ? t("table.need_more", { n: short }) : t("table.start"),
    () => asHost("start"),
    {
      class: "primary",
      disabled: short > 0,
    },
  );
  const hostIsHere = seats.some((seat) => seat.host && seat.online);
  const waiting = t(
    hostIsHere || session.tv ? "table.wait_for_host" : "table.wait_for_absent_host",
  );
  return h("div.start-bar", null, hostLink() ? start : h("p", { role: "status" }, waiting));
}

function botAdder() {
  const add = button(t("table.add_bot"), () => asHost("bots", { level: prefs().level }), {
    icon: "bot",
  });
  return h("div.field-row", null, levelMenu(), add);
}

function addLocalPlayer() {
  const words = { title: "table.add_local", about: "table.about_local", label: "table.their_name" };
  askForName({ ...words, submit: "table.add" }, "", join);
}

function openRules() {
  if (!session.table) return;
  const { game } = session.table;
  // Changes build on this draft and go one at a time, or a quick second would undo the first.
  let draft = session.table.rules;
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
    const body = { rules, confirmed: game === "geier" ? confirmedByBox(rules) : [] };
    sending = sending.then(() => {
      refusal = null;
      return attempt(() => (hostLink() ?? session.links[0]).send("settings", body), refuse);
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
        session.table && tableSettings(session.table),
        h("button.button.primary", { type: "submit" }, t("table.done")),
      ),
  );
}
