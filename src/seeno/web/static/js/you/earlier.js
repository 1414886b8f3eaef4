// Games that this device played before it had the player: its seat keys still prove them.

import { ApiError, request } from "../core/api.js";
import { button, checkbox, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { attempt, openDialog, redraw } from "../core/page.js";
import { playerNamed } from "../core/players.js";
import { countSeat, noteKey, savedTables } from "../core/saved-tables.js";
import { t } from "../core/text.js";
import { countableLines } from "../pad/counting.js";
import { shelf } from "../pad/shelf.js";

/** @typedef {import("../core/players.js").Player} Player */
/** @typedef {{name: string, count: (player: Player) => Promise<unknown>}} EarlierSeat */

/** A table's saved status may be out of date, so any that was begun may have ended. */
function openKeys() {
  /** @param {import("../core/saved-tables.js").Key} key */
  const isOpen = ({ screen, counted, passed }) => !screen && !passed && !counted;
  return Object.entries(savedTables())
    .filter(([, table]) => table.status !== "lobby")
    .flatMap(([code, { keys }]) => keys.filter(isOpen).map(({ token }) => ({ code, token })));
}

/** Pads have no seat keys, so only the player's own name counts there. @param {Player} player */
function openLines(player) {
  return shelf().flatMap(({ code, players: names, seen }) =>
    countableLines(code, names, seen).filter(
      ({ name, counted }) => !counted && playerNamed(name)?.key === player.key,
    ),
  );
}

/** @param {Player} player @param {() => unknown} done */
export function earlierOffer(player, done) {
  return (
    openKeys().length + openLines(player).length > 0 &&
    h(
      "div.panel.earlier",
      null,
      h("p", null, t("you.earlier_games")),
      button(t("you.find_earlier"), () => attempt(() => openEarlier(player, done))),
    )
  );
}

/** @returns {Promise<(EarlierSeat & {pass: () => void})[]>} */
async function seatsAtTables() {
  const seats = [];
  for (const { code, token } of openKeys()) {
    const pass = () => noteKey(code, token, { passed: true });
    const table = await request("GET api/tables/{code}", { path: { code }, token }).catch(ifGone);
    const name = table?.seats[table.you?.seat ?? -1]?.name;
    /** @param {Player} player */
    const count = (player) => countSeat(code, token, name ?? "", player);
    if (name) seats.push({ name, count, pass });
    else pass();
  }
  return seats;
}

/** @param {unknown} error */
function ifGone(error) {
  if (error instanceof ApiError && [401, 404, 409].includes(error.status)) return null;
  throw error;
}

/** @param {Player} player @param {() => unknown} done */
async function openEarlier(player, done) {
  const atTables = await seatsAtTables();
  /** @type {EarlierSeat[]} */
  const seats = [...atTables, ...openLines(player)];
  const names = [...new Set(seats.map((seat) => seat.name))];
  const isOwn = (/** @type {string} */ name) => playerNamed(name)?.key === player.key;
  const chosen = new Set(names.length === 1 ? names : names.filter(isOwn));
  /** @type {string | null} */
  let refusal = null;
  /** @param {string} name */
  const box = (name) => {
    const n = seats.filter((seat) => seat.name === name).length;
    return checkbox(t("you.played_as", { name, n }), chosen.has(name), (on) => {
      if (on) chosen.add(name);
      else chosen.delete(name);
      redraw();
    });
  };
  /** @param {() => void} close */
  const count = (close) =>
    attempt(
      async () => {
        for (const seat of seats) if (chosen.has(seat.name)) await seat.count(player).catch(ifGone);
        close();
        await done();
      },
      (message) => {
        refusal = message;
      },
    );
  /** @param {() => void} close */
  const never = (close) => {
    for (const seat of atTables) seat.pass();
    close();
  };
  openDialog(
    () => t("you.find_earlier"),
    (close) =>
      names.length
        ? [
            h("p", null, t("you.which_were_you", { name: player.name })),
            h("div", null, names.map(box)),
            problem(refusal),
            button(t("you.count_them"), () => count(close), {
              class: "primary",
              disabled: !chosen.size,
            }),
            atTables.length > 0 &&
              button(t("you.never_ask"), () => never(close), { class: "quiet" }),
          ]
        : h("p", null, t("you.earlier_gone")),
  );
}
