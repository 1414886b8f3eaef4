// For someone without a seat: join, watch, get a seat back, or learn why none of that works.

import { avatar, playerName } from "../board/cards.js";
import { addEntry, entryState, reload, replaceEntry } from "../core/address.js";
import { request } from "../core/api.js";
import { button, field, form, linkButton, needsComputer, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { attempt, redraw, sitePage } from "../core/page.js";
import { codeForm, savedKeys } from "../core/saved-tables.js";
import { prefs, setPrefs } from "../core/storage.js";
import { t } from "../core/text.js";
import { backToClub } from "../widgets/back-to-club.js";
import { lateForm } from "./latecomers.js";
import { addKey, dropKey, tryAt } from "./page.js";

/** @import { TableSnapshot } from "../core/shapes.js" */
/** @import { Link } from "./link.js" */
/** @import { TablePage } from "./page.js" */

/** @param {TablePage} page @param {string} name */
export async function join(page, name) {
  const path = { code: page.code };
  addKey(page, await request("POST api/tables/{code}/seats", { path, body: { name } }));
}

/** @param {TablePage} page @param {TableSnapshot} table */
export function arrivalScreen(page, table) {
  if (facts.pocket) return notHereScreen(page);
  const { seats, status } = table;
  const full = seats.length >= table.seat_limit[1];
  const closed = status === "lobby" ? full && "table.is_full" : "table.has_started";
  const watch = () => {
    replaceEntry(null, `${location.pathname}?watch`);
    page.watching = true;
    redraw();
  };
  const people = seats.map(({ name }, seat) =>
    h("li.who", null, avatar(name, seat), playerName(name)),
  );
  return sitePage(
    t("table.title", { game: t(`game.${table.game}`), code: table.code }),
    h(
      "div.stack.narrow",
      null,
      page.unseated && problem(t("table.unseated")),
      h(
        "div.panel",
        null,
        h("ul.cluster.plain-list.company", { "aria-label": t("board.players") }, people),
        closed
          ? [h("p", null, t(closed)), backToClub(table.club) ?? lateForm(page, table)]
          : joinForm(page),
        h(
          "div.actions",
          null,
          button(t("table.watch"), watch, { icon: "eye" }),
          closed && linkButton(t("table.own_table"), "./"),
        ),
      ),
      !table.club &&
        h(
          "details.panel",
          { open: status === "playing" || !!page.refusals.recover },
          h("summary", null, t("table.was_here")),
          seatBack(page, table),
        ),
    ),
  );
}

/** @param {TablePage} page */
export function joinForm(page) {
  /** @param {Record<string, string>} fields */
  const submit = ({ name }) =>
    tryAt(page, "join", async () => {
      await join(page, name);
      setPrefs({ name: name.trim() });
    });
  return form(
    submit,
    { class: "stack" },
    field(t("table.your_name"), {
      name: "name",
      required: true,
      value: prefs().name,
      autocomplete: "nickname",
    }),
    problem(page.refusals.join ?? null),
    h("button.button.primary", { type: "submit" }, t("table.join")),
  );
}

/**
 * A name alone never opens a hand: it takes the recovery code, or the host's word.
 * @param {TablePage} page
 * @param {TableSnapshot} table
 * @param {() => void} [done]
 */
export function seatBack(page, { seats, next }, done) {
  const path = { code: page.code };
  /** @param {Record<string, string>} fields */
  const recover = ({ recovery }) =>
    tryAt(page, "recover", async () => {
      const seat = await request("POST api/tables/{code}/recover", { path, body: { recovery } });
      addKey(page, { ...seat, recovery });
      done?.();
    });
  /** @param {number} seat */
  const claim = (seat) =>
    tryAt(page, "recover", async () => {
      const { token } = await request("POST api/tables/{code}/claims", { path, body: { seat } });
      addKey(page, { token, resume: true });
      // So the browser's Back stays on this page, which can then withdraw the request.
      addEntry({ claim: true });
      done?.();
    });
  const names = seats.map(
    ({ name, bot }, seat) =>
      !bot && button([avatar(name, seat), playerName(name)], () => claim(seat)),
  );
  const input = {
    name: "recovery",
    required: true,
    autocapitalize: "characters",
    spellcheck: "false",
  };
  return h(
    "div.stack",
    null,
    // The host has moved on with the rematch, and would not see the request.
    h("p", null, t(next ? "table.ask_at_next" : "table.ask_host")),
    !next && h("div.actions", null, names),
    form(
      recover,
      { class: "field-row" },
      field(t("table.or_recovery_code"), input),
      h("button.button", { type: "submit" }, t("table.recover")),
    ),
    problem(page.refusals.recover ?? null),
  );
}

/** The link that has asked the host for a seat, if any. @param {TablePage} page */
export function claimingLink(page) {
  return page.links.find((link) => link.table?.you?.claim);
}

/** @param {TablePage} page @param {Link | undefined} link */
export function withdrawClaim(page, link) {
  if (!link) return;
  return attempt(async () => {
    await request("POST api/tables/{code}/claims/withdraw", { ...link.call, body: {} });
    dropKey(page, link);
  });
}

/** @param {TablePage} page @param {Link} link */
export function claimScreen(page, link) {
  const denied = link.table?.you?.claim === "denied";
  const back = () => (entryState()?.claim ? history.back() : withdrawClaim(page, link));
  // Only a request for a bot's seat comes with a recovery code.
  const forBot = savedKeys(page.code).some((key) => key.token === link.token && key.recovery);
  const words = denied
    ? problem(t(forBot ? "table.take_over_denied" : "table.claim_denied"))
    : h("p", { role: "status" }, t("table.claim_waiting"));
  const hostAway = !denied && !link.table?.seats.some((seat) => seat.host && seat.online);
  return sitePage(
    t(forBot ? "table.take_over" : "table.was_here"),
    h(
      "div.panel.narrow",
      null,
      words,
      hostAway && h("p", null, t(forBot ? "table.host_offline" : "table.host_away")),
      button(t("table.back"), back),
    ),
  );
}

/** In the pocket site nobody joins: this is someone else's link, or a removed game. @param {TablePage} page */
function notHereScreen(page) {
  return sitePage(
    t("table.cannot_open", { code: page.code }),
    h(
      "div.panel.narrow",
      null,
      h("p", null, t("table.not_here")),
      needsComputer(),
      linkButton(t("table.own_table"), "./"),
    ),
  );
}

/** @param {TablePage} page @param {import("../core/api.js").ApiError} trouble */
export function troubleScreen(page, trouble) {
  if (facts.pocket && trouble.status === 404) return notHereScreen(page);
  const retry = button(t("ui.retry"), reload);
  const onward = trouble.status === 404 ? codeForm() : retry;
  return sitePage(
    t("table.cannot_open", { code: page.code }),
    h(
      "div.panel.narrow",
      null,
      problem(trouble.message),
      onward,
      linkButton(t("table.own_table"), "./"),
    ),
  );
}
