// Who sits at the table, with what the host may do about each.

import { avatar, playerName } from "../board/cards.js";
import { button, checkbox, iconButton, select } from "../core/controls.js";
import { h } from "../core/dom.js";
import { confirmFirst } from "../core/page.js";
import { setPrefs } from "../core/storage.js";
import { t } from "../core/text.js";
import { askForName } from "./name-dialog.js";
import { asHost, hostLink, seatedLinks, seatOf } from "./session.js";

/** @typedef {import("./link.js").Snapshot} Snapshot */
/** @typedef {import("./link.js").Seat} Seat */

const CLOCKS = [15, 30, 60, 120];

/** @param {Snapshot} table */
export function seatList({ seats, status }) {
  const mine = seatedLinks().map(seatOf);
  const items = seats.map((player, seat) => {
    const { id, name, bot, host, online, covered, removed, stand_in: standIn } = player;
    const tags = [
      mine.includes(seat) && t(mine.length > 1 ? "table.on_this_device" : "board.you"),
      host && t("table.host"),
      bot && t("table.bot_of_level", { level: t(`game.level_${bot}`) }),
      standIn && t("table.stand_in"),
      removed && t("table.removed"),
      covered && t("board.status_covered"),
      !bot && !online && !removed && t("board.status_away"),
    ];
    const words = h(
      "span.seat-words",
      null,
      playerName(name),
      h("small.muted", null, tags.filter(Boolean).join(" · ")),
    );
    const rename = !removed && !bot && status !== "finished" && renameButton(player, seat);
    const powers = !removed && !!hostLink() && !host && hostButtons(player, status);
    return h(
      "li.seat",
      { key: id },
      avatar(name, seat),
      words,
      rename,
      h("span.seat-powers", null, powers),
    );
  });
  return h("ul.plain-list.seats", null, items);
}

/** @param {Seat} player @param {number} seat */
function renameButton({ id, name }, seat) {
  const own = seatedLinks().find((link) => seatOf(link) === seat);
  const link = own ?? hostLink();
  if (!link) return null;
  const isYou = !!own && seatedLinks().length === 1;
  /** @param {string} typed */
  const send = async (typed) => {
    await link.send("name", { id, name: typed });
    if (isYou) setPrefs({ name: typed.trim() });
  };
  const label = isYou ? "table.your_name" : "table.their_name";
  const ask = () => askForName({ title: "table.rename", label, submit: "table.done" }, name, send);
  return iconButton("pencil", t("table.rename_name", { name }), ask);
}

/** @param {Seat} player @param {Snapshot["status"]} status */
function hostButtons({ id, name, bot, covered }, status) {
  const remove = () => asHost("remove", { id });
  const removeLabel = t("table.remove_name", { name });
  if (bot) return status === "lobby" && iconButton("close", removeLabel, remove);
  const question = t(status === "playing" ? "table.remove_playing" : "table.remove_lobby", {
    name,
  });
  const cover = () => asHost("cover", { id, on: !covered });
  const makeHost = () =>
    confirmFirst(t("table.make_host", { name }), t("table.to_host"), () => asHost("host", { id }));
  return [
    status === "playing" && button(t(covered ? "table.uncover" : "table.cover"), cover),
    status !== "finished" && button(t("table.to_host"), makeHost, { class: "quiet" }),
    iconButton("close", removeLabel, () => confirmFirst(question, t("table.remove"), remove)),
  ];
}

/** What the host may change at any time. @param {Snapshot} table */
export function tableSettings({ settings }) {
  const lengths = [...new Set([...CLOCKS, settings.clock ?? CLOCKS[0]])].sort((a, b) => a - b);
  /** @type {[number | null, string][]} */
  const clocks = lengths.map((n) => [n, t("table.clock_seconds", { n })]);
  return [
    select(t("table.clock"), [[null, t("table.no_clock")], ...clocks], settings.clock, (clock) =>
      asHost("settings", { settings: { clock } }),
    ),
    checkbox(t("table.allow_hints"), settings.hints, (hints) =>
      asHost("settings", { settings: { hints } }),
    ),
  ];
}

/** The same, for those who may only read it. @param {Snapshot} table */
export function settingsInWords({ settings }) {
  const clock = settings.clock
    ? t("table.clock_seconds", { n: settings.clock })
    : t("table.no_clock");
  return h("p.muted", null, clock, " · ", t(settings.hints ? "table.hints_on" : "table.hints_off"));
}
