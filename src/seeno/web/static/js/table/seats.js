// Who sits at the table, with what the host may do about each.

import { avatar, playerName } from "../board/cards.js";
import { button, checkbox, iconButton, select } from "../core/controls.js";
import { h } from "../core/dom.js";
import { confirmFirst } from "../core/page.js";
import { t } from "../core/text.js";
import { asHost, hostLink, seatedLinks, seatOf } from "./session.js";

/** @typedef {import("./link.js").Snapshot} Snapshot */

const CLOCKS = [15, 30, 60, 120];

/** @param {Snapshot} table */
export function seatList({ seats, status }) {
  const mine = seatedLinks().map(seatOf);
  const items = seats.map(({ id, name, bot, host, online, covered }, seat) => {
    const tags = [
      mine.includes(seat) && t(mine.length > 1 ? "table.on_this_device" : "board.you"),
      host && t("table.host"),
      bot && t("table.bot_of_level", { level: t(`game.level_${bot}`) }),
      covered && t("board.status_covered"),
      !bot && !online && t("board.status_away"),
    ];
    const remove = () =>
      bot
        ? asHost("remove", { id })
        : confirmFirst(
            t(`table.remove_${status === "lobby" ? "lobby" : "playing"}`, { name }),
            t("table.remove"),
            () => asHost("remove", { id }),
          );
    const powers = !!hostLink() &&
      !host && [
        !bot &&
          status === "playing" &&
          button(t(covered ? "table.uncover" : "table.cover"), () =>
            asHost("cover", { id, on: !covered }),
          ),
        !bot &&
          status !== "finished" &&
          button(
            t("table.to_host"),
            () =>
              confirmFirst(t("table.make_host", { name }), t("table.to_host"), () =>
                asHost("host", { id }),
              ),
            { class: "quiet" },
          ),
        (!bot || status === "lobby") &&
          iconButton("close", t("table.remove_name", { name }), remove),
      ];
    const words = h(
      "span.seat-words",
      null,
      playerName(name),
      h("small.muted", null, tags.filter(Boolean).join(" · ")),
    );
    return h("li.seat", { key: id }, avatar(name, seat), words, powers);
  });
  return h("ul.plain-list.seats", null, items);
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
