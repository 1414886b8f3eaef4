// Who sits at the table, with what the host may do about each.

import { avatar, playerName } from "../board/cards.js";
import { button, checkbox, field, form, iconButton, problem, select } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { attempt, confirmFirst, openDialog } from "../core/page.js";
import { setPrefs } from "../core/storage.js";
import { t } from "../core/text.js";
import { asHost, hostLink, seatedLinks, seatOf } from "./page.js";

/** @import { ShownSeat, TableSnapshot } from "../core/shapes.js" */
/** @import { TablePage } from "./page.js" */

const CLOCKS = [15, 30, 60, 120];

/** @param {TablePage} page @param {TableSnapshot} table */
export function seatList(page, { seats, status, club, game }) {
  const mine = seatedLinks(page).map(seatOf);
  const items = seats.map((player, seat) => {
    const { id, name, bot, host, online, covered, removed } = player;
    const own = bot && !facts.ladder.includes(bot);
    const absent = own && status === "lobby" && !facts.own_bots[game].includes(bot);
    const standIn = absent ? "easy" : player.stand_in_level;
    const tags = [
      mine.includes(seat) &&
        name !== t("board.you") &&
        (mine.length === 1 ? t("board.you") : !facts.pocket && t("table.on_this_device")),
      host && !facts.pocket && t("table.host"),
      own ? t("table.own_bot") : bot && t("table.bot_of_level", { level: t(`game.level_${bot}`) }),
      standIn && t("table.stand_in", { level: t(`game.level_${standIn}`) }),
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
    const rename =
      !club && !removed && !bot && status !== "finished" && renameButton(page, player, seat);
    const powers = !removed && !!hostLink(page) && hostButtons(page, player, status);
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

/** @param {TablePage} page @param {ShownSeat} player @param {number} seat */
function renameButton(page, { id, name }, seat) {
  const own = seatedLinks(page).find((link) => seatOf(link) === seat);
  const link = own ?? hostLink(page);
  if (!link) return null;
  const isYou = !!own && seatedLinks(page).length === 1;
  /** @param {string} typed */
  const send = async (typed) => {
    await link.send("name", { id, name: typed });
    if (isYou) setPrefs({ name: typed.trim() });
  };
  const label = isYou ? "table.your_name" : "table.their_name";
  const ask = () => askForName({ title: "table.rename", label, submit: "table.done" }, name, send);
  return iconButton("pencil", t("table.rename_name", { name }), ask);
}

/** @param {TablePage} page @param {ShownSeat} player @param {TableSnapshot["status"]} status */
function hostButtons(page, { id, name, bot, host, covered }, status) {
  const remove = () => asHost(page, "remove", { id });
  const removeLabel = t("table.remove_name", { name });
  if (bot) return status === "lobby" && iconButton("close", removeLabel, remove);
  const question = t(status === "playing" ? "table.remove_playing" : "table.remove_lobby", {
    name,
  });
  const cover = () => asHost(page, "cover", { id, on: !covered });
  const coverButton =
    status === "playing" && button(t(covered ? "table.uncover" : "table.cover"), cover);
  // The pocket site has no "Leave", and the first player may have to go home too.
  if (host) return facts.pocket && seatedLinks(page).length > 1 && coverButton;
  const makeHost = () =>
    confirmFirst(t("table.make_host", { name }), t("table.to_host"), () =>
      asHost(page, "host", { id }),
    );
  return [
    coverButton,
    status !== "finished" &&
      !facts.pocket &&
      button(t("table.to_host"), makeHost, { class: "quiet" }),
    !page.table?.club &&
      iconButton("close", removeLabel, () => confirmFirst(question, t("table.remove"), remove)),
  ];
}

/** What the host may change at any time. @param {TablePage} page @param {TableSnapshot} table */
export function tableSettings(page, { settings, club }) {
  const lengths = [...new Set([...CLOCKS, settings.clock ?? CLOCKS[0]])].sort((a, b) => a - b);
  /** @type {[number | null, string][]} */
  const clocks = lengths.map((n) => [n, t("table.clock_seconds", { n })]);
  return [
    // A turn has one clock, which would run out while a single device goes round.
    !facts.pocket &&
      select(t("table.clock"), [[null, t("table.no_clock")], ...clocks], settings.clock, (clock) =>
        asHost(page, "settings", { settings: { clock } }),
      ),
    !club &&
      checkbox(t("table.allow_hints"), settings.hints, (hints) =>
        asHost(page, "settings", { settings: { hints } }),
      ),
  ];
}

/** The same, for those who may only read it. @param {TableSnapshot} table */
export function settingsInWords({ settings }) {
  const clock = settings.clock
    ? t("table.clock_seconds", { n: settings.clock })
    : t("table.no_clock");
  const hints = t(settings.hints ? "table.hints_on" : "table.hints_off");
  return h("p.muted", null, facts.pocket ? hints : `${clock} · ${hints}`);
}

/**
 * A dialog for a player's name. It stays open while the name is refused.
 * @param {{title: string, about?: string, label: string, submit: string}} words Keys.
 * @param {string} value
 * @param {(name: string) => Promise<unknown>} send
 */
export function askForName({ title, about, label, submit }, value, send) {
  /** @type {string | null} */
  let refusal = null;
  /** @param {string} message */
  const refuse = (message) => {
    refusal = message;
  };
  openDialog(
    () => t(title),
    (close) =>
      form(
        ({ name }) => attempt(() => send(name).then(close), refuse),
        { class: "stack" },
        about && h("p", null, t(about)),
        field(t(label), { name: "name", value, required: true, autofocus: true }),
        problem(refusal),
        h("button.button.primary", { type: "submit" }, t(submit)),
      ),
  );
}
