// For a friend who finds no free seat: take over a bot's, or wait for the next game.

import { playerName } from "../board/cards.js";
import { addEntry } from "../core/address.js";
import { request } from "../core/api.js";
import { button, field, form, iconButton, problem, select } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { attempt, confirmFirst, openDialog } from "../core/page.js";
import { prefs, setPrefs } from "../core/storage.js";
import { t } from "../core/text.js";
import { addKey, asHost, dropKey, hostLink, queuedLink, seatedLinks, tryAt } from "./page.js";

/** @import { TableSnapshot } from "../core/shapes.js" */
/** @import { TablePage } from "./page.js" */

/** @param {TablePage} page */
export function isOnlyWatching(page) {
  return !facts.pocket && !page.tv && !seatedLinks(page).length && !queuedLink(page);
}

/** @param {TablePage} page @param {TableSnapshot} table @param {() => void} [done] */
export function lateForm(page, table, done) {
  const path = { code: page.code };
  const bots = botSeats(table);
  const chosen = () => (bots.find(([seat]) => seat === page.wantedSeat) ?? bots[0])[0];
  /** @param {string} name @param {() => Promise<{token: string, recovery?: string}>} send */
  const ask = (name, send) =>
    tryAt(page, "join", async () => {
      addKey(page, { ...(await send()), resume: true });
      setPrefs({ name: name.trim() });
      done?.();
    });
  /** @param {string} name */
  const wait = (name) =>
    ask(name, () => request("POST api/tables/{code}/queue", { path, body: { name } }));
  /** @param {string} name */
  const takeOver = (name) =>
    ask(name, async () => {
      const body = { seat: chosen(), name };
      const keys = await request("POST api/tables/{code}/claims", { path, body });
      // So the browser's Back stays on this page, which can then withdraw the request.
      addEntry({ claim: true });
      return keys;
    });
  /** @param {{currentTarget: {form: HTMLFormElement}}} event */
  const waitInstead = ({ currentTarget: { form: fields } }) =>
    fields.reportValidity() && wait(String(new FormData(fields).get("name")));
  /** @param {number} seat */
  const choose = (seat) => {
    page.wantedSeat = seat;
  };
  const input = { name: "name", required: true, value: prefs().name, autocomplete: "nickname" };
  const ways = bots.length
    ? [
        select(
          t(table.board ? "table.which_bot_in_play" : "table.which_bot"),
          bots,
          chosen(),
          choose,
        ),
        h("button.button.primary", { type: "submit" }, t("table.take_over")),
        h("button.button", { type: "button", onclick: waitInstead }, t("table.wait_for_next")),
      ]
    : h("button.button.primary", { type: "submit" }, t("table.wait_for_next"));
  return form(
    ({ name }) => (bots.length ? takeOver(name) : wait(name)),
    { class: "stack", key: "late" },
    field(t("table.your_name"), input),
    problem(page.refusals.join ?? null),
    ways,
  );
}

/** Each seat that can be taken over, with its words. @param {TableSnapshot} table @returns {[number, string][]} */
function botSeats({ game, seats, board, status }) {
  return seats.flatMap(({ name, bot }, seat) => {
    if (!bot || status === "finished") return [];
    const words = board ? t(`table.bot_with_${game}`, { name, n: board.scores[seat] }) : name;
    return [[seat, words]];
  });
}

/** For a spectator who would like to play after all. @param {TablePage} page */
export function joinInButton(page) {
  const open = () => {
    page.refusals = {};
    openDialog(
      () => t("table.join_in"),
      (close) => page.table && lateForm(page, page.table, close),
    );
  };
  return (
    isOnlyWatching(page) && !page.table?.club && button(t("table.join_in"), open, { icon: "plus" })
  );
}

/** What someone who waits is told, and their way out. @param {TablePage} page */
export function ownPlace(page) {
  const link = queuedLink(page);
  if (!link) return null;
  const stop = () =>
    attempt(async () => {
      link.leaving = true;
      await request("POST api/tables/{code}/leave", { ...link.call, body: {} });
      dropKey(page, link);
    }).finally(() => {
      link.leaving = false;
    });
  const words = t(link.table?.status === "lobby" ? "table.you_wait_for_seat" : "table.you_wait");
  return h(
    "div.own-place",
    null,
    h("p", { role: "status" }, words),
    button(t("table.stop_waiting"), stop),
  );
}

/** @param {TableSnapshot} table */
export function queueInWords({ queue, next }) {
  const names = queue.map(({ name }) => name);
  return !next && names.length > 0 && t("table.queue_is", { names });
}

/** Who waits, each with the host's way to turn them away. @param {TablePage} page @param {TableSnapshot} table */
export function queueList(page, { queue, next }) {
  if (next || !queue.length) return null;
  const items = queue.map(({ id, name }) => {
    const label = t("table.turn_away_name", { name });
    const turnAway = () =>
      confirmFirst(t("table.turn_away_question", { name }), t("table.turn_away"), () =>
        asHost(page, "remove", { id }),
      );
    return h(
      "li.seat",
      { key: id },
      h("span.seat-words", null, playerName(name)),
      hostLink(page) && iconButton("close", label, turnAway),
    );
  });
  return h("div.queue", null, h("h3", null, t("table.queue")), h("ul.plain-list", null, items));
}
